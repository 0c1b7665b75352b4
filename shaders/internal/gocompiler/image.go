package gocompiler

import (
	"maps"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// maxImageExtent is more than any device lets an image have along an axis, or of anything else.
const maxImageExtent = 1 << 20

const samplersAreInputs = "a shader cannot make or look into a sampler; pass it in the inputs, or give it to the image on the host with WithSampler"

// An imageView is an image or sampler of the inputs, and what the shader has chosen of it.
// The path of a target that leads to one is the layer and the level.
type imageView struct {
	name, sampler      string
	oneLayer, oneLevel bool
}

const (
	pathLayer = iota
	pathLevel
	// A pointer to a texel goes on with these.
	pathX
	pathY
)

// An imageBinding is one way in which an image is bound.
type imageBinding struct {
	name     string
	kind     ir.ImageKind
	texel    *ir.Type
	combined bool // with its own sampler
}

type images struct {
	storages    map[imageView]*storage
	descriptors map[imageBinding]*ir.Variable
	uniforms    map[string]value
	// written holds the images that the shader stores to, and fetched those that it has loaded from as textures.
	written, fetched map[string]bool
}

func newImages(written map[string]bool) images {
	return images{
		storages:    map[imageView]*storage{},
		descriptors: map[imageBinding]*ir.Variable{},
		uniforms:    map[string]value{},
		written:     written,
		fetched:     map[string]bool{},
	}
}

// needsRecompile reports an image that turned out to be written, and so should have been read as a storage image.
func (img *images) needsRecompile() bool {
	for name, fetched := range img.fetched {
		if fetched && img.written[name] {
			return true
		}
	}
	return false
}

func (img *images) storageOf(v imageView) *storage {
	if img.storages[v] == nil {
		img.storages[v] = &storage{view: &v}
	}
	return img.storages[v]
}

func (img *images) reference(s *shaderType, v imageView, layer, level *ir.Value) value {
	return value{
		shaderType: s,
		targets: []target{{
			guard:   ir.True,
			storage: img.storageOf(v),
			path:    []*ir.Value{layer, level},
		}},
	}
}

func (c *compiler) descriptor(binding imageBinding) *ir.Variable {
	if c.images.descriptors[binding] == nil {
		t := &ir.Type{Kind: ir.Image, Elem: binding.texel, Image: binding.kind, Name: binding.name}
		if binding.texel == nil {
			t = ir.SamplerType
		} else if binding.combined {
			t = &ir.Type{Kind: ir.SampledImage, Elem: t}
		}
		c.images.descriptors[binding] = c.b.Global(ir.Variable{Name: binding.name, Type: t, Class: ir.Handle})
	}
	return c.images.descriptors[binding]
}

// imageProperty returns a number that the host passes along with an image, by its suffix in package spirv.
func (c *compiler) imageProperty(img value, suffix string, s *shaderType) value {
	var choices []guardedValue
	for _, t := range img.targets {
		view := t.storage.view
		v := c.propertyOfView(view, suffix, s)
		switch {
		case suffix == spirv.FirstMipSuffix:
			v = c.b.Integer(ir.Add, v, t.path[pathLevel])
		case suffix == spirv.MipsSuffix && view.oneLevel, suffix == spirv.LayersSuffix && view.oneLayer:
			v = ir.IntConst(1)
		}
		choices = append(choices, guardedValue{guard: t.guard, value: ssaValue(s, v)})
	}
	return c.merge(s, choices)
}

// imageExtent returns the width, height or depth of an image's first level.
func (c *compiler) imageExtent(img value, suffix string) value {
	extent := c.imageProperty(img, suffix, indexType)
	level := c.imageProperty(img, spirv.FirstMipSuffix, indexType)
	return c.invoke(&closure{object: c.program.Function(gosource.SL, "mipSide")}, call{args: []value{extent, level}})
}

func (c *compiler) imageSize(call call) value {
	return results(c.imageExtent(call.args[0], spirv.WidthSuffix), c.imageExtent(call.args[0], spirv.HeightSuffix))
}

func (c *compiler) imageDepth(call call) value { return c.imageExtent(call.args[0], spirv.DepthSuffix) }

func (c *compiler) imageFormat(call call) value {
	return c.imageProperty(call.args[0], spirv.FormatSuffix, call.result)
}

// imageCount is Image.Mips or Image.Layers.
func imageCount(suffix string) intrinsic {
	return func(c *compiler, call call) value {
		return c.intValue(c.ssaOf(c.imageProperty(call.args[0], suffix, indexType)))
	}
}

func (c *compiler) propertyOfView(v *imageView, suffix string, s *shaderType) *ir.Value {
	path := v.name + suffix
	if _, passed := c.images.uniforms[path]; !passed {
		c.images.uniforms[path] = c.uniform(path, s)
	}
	field := c.ssaOf(c.images.uniforms[path])
	if s.kind == integer {
		field.WithUpperBound(maxImageExtent)
	}
	return field
}

func addImageIntrinsics(to map[string]intrinsic) {
	for name, f := range map[string]intrinsic{
		"Size":        (*compiler).imageSize,
		"Depth":       (*compiler).imageDepth,
		"Format":      (*compiler).imageFormat,
		"Mips":        imageCount(spirv.MipsSuffix),
		"Layers":      imageCount(spirv.LayersSuffix),
		"Mip":         selectSubresource(pathLevel, spirv.MipsSuffix),
		"Layer":       selectSubresource(pathLayer, spirv.LayersSuffix),
		"WithSampler": (*compiler).withSampler,
		"Load":        imageLoad(ir.Dim2D),
		"LoadUint":    imageLoad(ir.Dim2D),
		"Load3D":      imageLoad(ir.Dim3D),
		"Store":       imageStore(ir.Dim2D),
		"StoreUint":   imageStore(ir.Dim2D),
		"Store3D":     imageStore(ir.Dim3D),
		"AtUint":      (*compiler).texelPointer,
		"Sampler":     (*compiler).rejectSampler,
	} {
		to["Image."+name] = f
	}
	maps.Copy(to, samplingIntrinsics())
}

// selectSubresource is Image.Mip or Image.Layer.
func selectSubresource(step int, count string) intrinsic {
	return func(c *compiler, call call) value {
		i := c.asIndex(call.args[1])
		chosen := value{}
		for _, t := range call.args[0].targets {
			v := *t.storage.view
			one := map[int]*bool{pathLevel: &v.oneLevel, pathLayer: &v.oneLayer}[step]
			length := ir.IntConst(1)
			if !*one {
				length = c.propertyOfView(&v, count, indexType)
			}
			if !i.Is(0) { // which every image has
				c.b.If(t.guard, func() { c.checkIndex(i, length) }, nil)
			}
			*one = true
			t.path = []*ir.Value{t.path[0], t.path[1]}
			t.storage = c.images.storageOf(v)
			t.path[step] = c.b.Integer(ir.Add, t.path[step], i)
			chosen.targets = append(chosen.targets, t)
		}
		return chosen
	}
}

func (c *compiler) rejectSampler(call) value {
	c.fail(samplersAreInputs)
	return value{}
}

func (c *compiler) withSampler(call call) (joined value) {
	for _, s := range call.args[1].targets {
		for _, t := range c.guardedBy(call.args[0].targets, s.guard) {
			v := *t.storage.view
			v.sampler = s.storage.view.name
			t.storage = c.images.storageOf(v)
			joined.targets = append(joined.targets, t)
		}
	}
	return joined
}

// SPIR-V's image operands.
const (
	operandLevel    = 0x2
	operandGradient = 0x4
)

// bindingOf returns how a view is bound to move values of some type.
func (c *compiler) bindingOf(v *imageView, dim ir.Dim, t *ir.Type) imageBinding {
	if dim == ir.Dim3D && v.oneLayer {
		c.fail("a 3D image has no layers")
	}
	if t.Kind == ir.Vector {
		t = t.Elem
	}
	return imageBinding{name: v.name, kind: ir.ImageKind{Dim: dim, Layered: v.oneLayer}, texel: t}
}

func (c *compiler) texelCoordinate(t target, axes []*ir.Value) *ir.Value {
	if t.storage.view.oneLayer {
		axes = append(axes[:2:2], t.path[pathLayer])
	}
	return c.b.Construct(c.b.ArrayOf(ir.Int, len(axes)), axes...)
}

// convertTexel calls sl's encodeTexel or decodeTexel.
func (c *compiler) convertTexel(name string, img value, t target, color value) *ir.Value {
	if color.kind != array {
		return c.ssaOf(color)
	}
	img.targets = []target{{guard: ir.True, storage: t.storage, path: t.path}}
	return c.ssaOf(c.invoke(&closure{object: c.program.Function(gosource.SL, name)}, call{args: []value{img, color}}))
}

func imageLoad(dim ir.Dim) intrinsic {
	return func(c *compiler, call call) value {
		b := c.b
		result := call.result.irType
		axes := c.asIndices(call.args[1:])
		return ssaValue(call.result, c.onActiveTarget(call.args[0].targets, result, func(t target) *ir.Value {
			binding := c.bindingOf(t.storage.view, dim, result)
			binding.kind.Storage = c.images.written[binding.name] && !t.storage.view.oneLevel
			descriptor := c.descriptor(binding)
			op := ir.ImageRead
			operands := []*ir.Value{b.Load(descriptor.All()), c.texelCoordinate(t, axes)}
			descriptor.Read = true
			if !binding.kind.Storage {
				op = ir.ImageFetch
				operands = append(operands, ir.Literal(operandLevel), t.path[pathLevel])
				c.images.fetched[binding.name] = c.images.fetched[binding.name] || !t.storage.view.oneLevel
			}
			texel := b.Op(op, b.ArrayOf(binding.texel, 4), operands...)
			switch {
			case result.IsScalar():
				return b.Extract(texel, 0)
			case binding.kind.Storage:
				return c.convertTexel("decodeTexel", call.args[0], t, ssaValue(call.result, texel))
			}
			return texel
		}))
	}
}

// storageImage returns the handle through which a view is written.
func (c *compiler) storageImage(v *imageView, dim ir.Dim, texel *ir.Type) *ir.Variable {
	if v.oneLevel {
		c.fail("a shader stores to an image's first level; call Mip on the host, and pass that level in the inputs")
	}
	binding := c.bindingOf(v, dim, texel)
	binding.kind.Storage = true
	c.images.written[binding.name] = true
	descriptor := c.descriptor(binding)
	descriptor.Written = true
	return descriptor
}

func imageStore(dim ir.Dim) intrinsic {
	return func(c *compiler, call call) value {
		last := len(call.args) - 1
		b := c.b
		color := call.args[last]
		axes := c.asIndices(call.args[1:last])
		c.onActiveTarget(call.args[0].targets, nil, func(t target) *ir.Value {
			descriptor := c.storageImage(t.storage.view, dim, color.irType)
			texel := b.Splat(b.ArrayOf(descriptor.Type.Elem, 4), c.convertTexel("encodeTexel", call.args[0], t, color))
			b.If(c.notPanicked(), func() { b.Do(ir.ImageWrite, nil, b.Load(descriptor.All()), c.texelCoordinate(t, axes), texel) }, nil)
			return nil
		})
		return results()
	}
}

// texelPointer is Image.AtUint.
func (c *compiler) texelPointer(call call) (pointer value) {
	img := call.args[0]
	axes := c.asIndices(call.args[1:])
	for i, extent := range c.imageSize(call).parts {
		c.checkIndex(axes[i], c.asIndex(extent))
	}
	for _, t := range img.targets {
		pointer.targets = append(pointer.targets, t.step(axes[0]).step(axes[1]))
	}
	return pointer
}

// texelAtomic is any access through a pointer to a texel.
func (c *compiler) texelAtomic(op ir.Op, t target, operands ...*ir.Value) *ir.Value {
	descriptor := c.storageImage(t.storage.view, ir.Dim2D, ir.Uint)
	descriptor.Read = true
	return c.b.TexelAtomic(op, descriptor, c.texelCoordinate(t, t.path[pathX:]), operands...)
}
