package gocompiler

import (
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// maxImageExtent exceeds any device's limit on an image's size, layers and mip levels.
const maxImageExtent = 1 << 20

const samplersAreInputs = "a shader cannot make or look into a sampler; pass it in the inputs, or give it to the image on the host with WithSampler"

// An imageView is an image or sampler of the inputs, with the sampler, layer or mip level that the shader has selected.
// The layer and level are run-time values, so they are in the path of the target that points to the view.
type imageView struct {
	name, sampler      string
	oneLayer, oneLevel bool
}

// The indices in the path of a target whose storage is an imageView.
const (
	pathLayer = iota
	pathLevel
	// A pointer to a texel also has these.
	pathX
	pathY
)

// An imageBinding identifies a descriptor. One image has several if it is, say, both sampled and stored to.
type imageBinding struct {
	name     string
	kind     ir.ImageKind
	texel    *ir.Type
	combined bool // with its own sampler
}

// images holds what a run of the compiler knows of the shader's images.
type images struct {
	storages    map[imageView]*storage
	descriptors map[imageBinding]*ir.Variable
	// uses counts the operations on them that have been compiled.
	uses     int
	uniforms map[string]value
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

// needsRecompile reports whether an image was fetched as a texture and also written, and so should have been read as a storage image.
func (m *images) needsRecompile() bool {
	for name, fetched := range m.fetched {
		if fetched && m.written[name] {
			return true
		}
	}
	return false
}

func (m *images) storageOf(v imageView) *storage {
	if m.storages[v] == nil {
		m.storages[v] = &storage{view: &v}
	}
	return m.storages[v]
}

func (m *images) reference(s *shaderType, v imageView, layer, level *ir.Value) value {
	return value{
		shaderType: s,
		targets: []target{{
			guard:   ir.True,
			storage: m.storageOf(v),
			path:    []*ir.Value{layer, level},
		}},
	}
}

// descriptor returns the variable for a binding, and declares it the first time.
func (c *compiler) descriptor(binding imageBinding) *ir.Variable {
	c.images.uses++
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
	mipSide := &closure{object: c.program.Function(gosource.SL, "mipSide")}
	return c.invoke(mipSide, call{args: []value{extent, level}})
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

// selectSubresource is Image.Mip or Image.Layer.
func selectSubresource(step int, count string) intrinsic {
	return func(c *compiler, call call) value {
		i := c.asIndex(call.args[1])
		var selected value
		for _, t := range call.args[0].targets {
			v := *t.storage.view
			isSelected := &v.oneLayer
			if step == pathLevel {
				isSelected = &v.oneLevel
			}
			length := ir.IntConst(1)
			if !*isSelected {
				length = c.propertyOfView(&v, count, indexType)
			}
			if !i.Is(0) { // every image has a first layer and level
				c.b.If(t.guard, func() { c.checkIndex(i, length) }, nil)
			}
			*isSelected = true
			t.path = []*ir.Value{t.path[0], t.path[1]}
			t.storage = c.images.storageOf(v)
			t.path[step] = c.b.Integer(ir.Add, t.path[step], i)
			selected.targets = append(selected.targets, t)
		}
		return selected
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
	operandSample   = 0x40
)

// bindingOf returns the binding through which texels of type t are read or written.
func (c *compiler) bindingOf(v *imageView, dim ir.Dim, t *ir.Type) imageBinding {
	if dim == ir.Dim3D && v.oneLayer {
		c.fail("a 3D image has no layers")
	}
	if t.Kind == ir.Vector {
		t = t.Elem
	}
	return imageBinding{name: v.name, kind: ir.ImageKind{Dim: dim, Layered: v.oneLayer}, texel: t}
}
