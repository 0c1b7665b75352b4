package gocompiler

import (
	"maps"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// largestSide is more than any device lets an image have along an axis, or of anything else.
const largestSide = 1 << 20

const samplersAreInputs = "a shader cannot make or look into a sampler; pass it in the inputs, or give it to the image on the host with WithSampler"

// A view is an image or sampler of the inputs, and what the shader has chosen of it.
// The path of a target that leads to one is the layer and the level.
type view struct {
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

// A usage is one way in which an image is bound.
type usage struct {
	name     string
	kind     ir.ImageKind
	texel    *ir.Type
	combined bool // with its own sampler
}

type images struct {
	homes    map[view]*home
	handles  map[usage]*ir.Variable
	uniforms map[string]value
	// written holds the images that the shader stores to, and fetched those that it has loaded from as textures.
	written, fetched map[string]bool
}

func newImages(written map[string]bool) images {
	return images{map[view]*home{}, map[usage]*ir.Variable{}, map[string]value{}, written, map[string]bool{}}
}

// mustRedo reports an image that turned out to be written, and so should have been read as a storage image.
func (m *images) mustRedo() bool {
	for name, fetched := range m.fetched {
		if fetched && m.written[name] {
			return true
		}
	}
	return false
}

func (m *images) homeOf(v view) *home {
	if m.homes[v] == nil {
		m.homes[v] = &home{view: &v}
	}
	return m.homes[v]
}

func (m *images) reference(s *shape, v view, layer, level *ir.Value) value {
	return value{shape: s, targets: []target{{ir.True, m.homeOf(v), []*ir.Value{layer, level}}}}
}

func (c *compiler) handle(u usage) *ir.Variable {
	if c.images.handles[u] == nil {
		t := &ir.Type{Kind: ir.Image, Elem: u.texel, Image: u.kind, Name: u.name}
		if u.texel == nil {
			t = ir.SamplerType
		} else if u.combined {
			t = &ir.Type{Kind: ir.SampledImage, Elem: t}
		}
		c.images.handles[u] = c.b.Global(ir.Variable{Name: u.name, Type: t, Class: ir.Handle})
	}
	return c.images.handles[u]
}

// imageProperty returns a number that the host passes along with an image, by its suffix in package spirv.
func (c *compiler) imageProperty(m value, suffix string, s *shape) value {
	var choices []choice
	for _, t := range m.targets {
		view := t.home.view
		v := c.propertyOfView(view, suffix, s)
		switch {
		case suffix == spirv.FirstMipSuffix:
			v = c.b.Integer(ir.Add, v, t.path[pathLevel])
		case suffix == spirv.MipsSuffix && view.oneLevel, suffix == spirv.LayersSuffix && view.oneLayer:
			v = ir.IntConst(1)
		}
		choices = append(choices, choice{t.when, plainValue(s, v)})
	}
	return c.merge(s, choices)
}

// imageSide returns the width, height or depth of an image's first level.
func (c *compiler) imageSide(m value, suffix string) value {
	side := c.imageProperty(m, suffix, indexShape)
	level := c.imageProperty(m, spirv.FirstMipSuffix, indexShape)
	return c.invoke(&closure{object: c.program.Function(gosource.SL, "mipSide")}, call{args: []value{side, level}})
}

func (c *compiler) imageSize(call call) value {
	return results(c.imageSide(call.args[0], spirv.WidthSuffix), c.imageSide(call.args[0], spirv.HeightSuffix))
}

func (c *compiler) imageDepth(call call) value { return c.imageSide(call.args[0], spirv.DepthSuffix) }

func (c *compiler) imageFormat(call call) value {
	return c.imageProperty(call.args[0], spirv.FormatSuffix, call.result)
}

// imageCount is Image.Mips or Image.Layers.
func imageCount(suffix string) intrinsic {
	return func(c *compiler, call call) value {
		return c.intValue(c.plainOf(c.imageProperty(call.args[0], suffix, indexShape)))
	}
}

func (c *compiler) propertyOfView(v *view, suffix string, s *shape) *ir.Value {
	path := v.name + suffix
	if _, passed := c.images.uniforms[path]; !passed {
		c.images.uniforms[path] = c.uniform(path, s)
	}
	field := c.plainOf(c.images.uniforms[path])
	if s.kind == integer {
		field.WithUpperBound(largestSide)
	}
	return field
}

func addImageIntrinsics(to map[string]intrinsic) {
	for name, f := range map[string]intrinsic{
		"Size": (*compiler).imageSize, "Depth": (*compiler).imageDepth, "Format": (*compiler).imageFormat,
		"Mips": imageCount(spirv.MipsSuffix), "Layers": imageCount(spirv.LayersSuffix),
		"Mip": choose(pathLevel, spirv.MipsSuffix), "Layer": choose(pathLayer, spirv.LayersSuffix), "WithSampler": (*compiler).withSampler,
		"Load": load(ir.Dim2D), "LoadUint": load(ir.Dim2D), "Load3D": load(ir.Dim3D),
		"Store": store(ir.Dim2D), "StoreUint": store(ir.Dim2D), "Store3D": store(ir.Dim3D),
		"AtUint": (*compiler).texelPointer, "Sampler": (*compiler).refuseSampler,
	} {
		to["Image."+name] = f
	}
	maps.Copy(to, samplingIntrinsics())
}

// choose is Image.Mip or Image.Layer.
func choose(step int, count string) intrinsic {
	return func(c *compiler, call call) value {
		i, chosen := c.indexOf(call.args[1]), value{}
		for _, t := range call.args[0].targets {
			v := *t.home.view
			one := map[int]*bool{pathLevel: &v.oneLevel, pathLayer: &v.oneLayer}[step]
			length := ir.IntConst(1)
			if !*one {
				length = c.propertyOfView(&v, count, indexShape)
			}
			if !i.Is(0) { // which every image has
				c.b.If(t.when, func() { c.inRange(i, length) }, nil)
			}
			*one, t.path = true, []*ir.Value{t.path[0], t.path[1]}
			t.home, t.path[step] = c.images.homeOf(v), c.b.Integer(ir.Add, t.path[step], i)
			chosen.targets = append(chosen.targets, t)
		}
		return chosen
	}
}

func (c *compiler) refuseSampler(call) value {
	c.fail(samplersAreInputs)
	return value{}
}

func (c *compiler) withSampler(call call) (joined value) {
	for _, s := range call.args[1].targets {
		for _, t := range c.narrowed(call.args[0].targets, s.when) {
			v := *t.home.view
			v.sampler = s.home.view.name
			t.home = c.images.homeOf(v)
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

// usageOf returns how a view is bound to move values of some type.
func (c *compiler) usageOf(v *view, dim ir.Dim, t *ir.Type) usage {
	if dim == ir.Dim3D && v.oneLayer {
		c.fail("a 3D image has no layers")
	}
	if t.Kind == ir.Vector {
		t = t.Elem
	}
	return usage{name: v.name, kind: ir.ImageKind{Dim: dim, Layered: v.oneLayer}, texel: t}
}

func (c *compiler) pixelAt(t target, axes []*ir.Value) *ir.Value {
	if t.home.view.oneLayer {
		axes = append(axes[:2:2], t.path[pathLayer])
	}
	return c.b.Construct(c.b.ArrayOf(ir.Int, len(axes)), axes...)
}

// convertTexel calls sl's encodeTexel or decodeTexel.
func (c *compiler) convertTexel(name string, m value, t target, color value) *ir.Value {
	if color.kind != array {
		return c.plainOf(color)
	}
	m.targets = []target{{ir.True, t.home, t.path}}
	return c.plainOf(c.invoke(&closure{object: c.program.Function(gosource.SL, name)}, call{args: []value{m, color}}))
}

func load(dim ir.Dim) intrinsic {
	return func(c *compiler, call call) value {
		b, result, axes := c.b, call.result.plain, c.indices(call.args[1:])
		return plainValue(call.result, c.whichever(call.args[0].targets, result, func(t target) *ir.Value {
			u := c.usageOf(t.home.view, dim, result)
			u.kind.Storage = c.images.written[u.name] && !t.home.view.oneLevel
			handle := c.handle(u)
			op, operands := ir.ImageRead, []*ir.Value{b.Load(handle.All()), c.pixelAt(t, axes)}
			if handle.Read = true; !u.kind.Storage {
				op, operands = ir.ImageFetch, append(operands, ir.Literal(operandLevel), t.path[pathLevel])
				c.images.fetched[u.name] = c.images.fetched[u.name] || !t.home.view.oneLevel
			}
			texel := b.Op(op, b.ArrayOf(u.texel, 4), operands...)
			switch {
			case result.IsScalar():
				return b.Extract(texel, 0)
			case u.kind.Storage:
				return c.convertTexel("decodeTexel", call.args[0], t, plainValue(call.result, texel))
			}
			return texel
		}))
	}
}

// storageImage returns the handle through which a view is written.
func (c *compiler) storageImage(v *view, dim ir.Dim, texel *ir.Type) *ir.Variable {
	if v.oneLevel {
		c.fail("a shader stores to an image's first level; call Mip on the host, and pass that level in the inputs")
	}
	u := c.usageOf(v, dim, texel)
	u.kind.Storage = true
	c.images.written[u.name] = true
	handle := c.handle(u)
	handle.Written = true
	return handle
}

func store(dim ir.Dim) intrinsic {
	return func(c *compiler, call call) value {
		last := len(call.args) - 1
		b, color, axes := c.b, call.args[last], c.indices(call.args[1:last])
		c.whichever(call.args[0].targets, nil, func(t target) *ir.Value {
			handle := c.storageImage(t.home.view, dim, color.plain)
			texel := b.Splat(b.ArrayOf(handle.Type.Elem, 4), c.convertTexel("encodeTexel", call.args[0], t, color))
			b.If(c.isHealthy(), func() { b.Do(ir.ImageWrite, nil, b.Load(handle.All()), c.pixelAt(t, axes), texel) }, nil)
			return nil
		})
		return results()
	}
}

// texelPointer is Image.AtUint.
func (c *compiler) texelPointer(call call) (pointer value) {
	m, axes := call.args[0], c.indices(call.args[1:])
	for i, side := range c.imageSize(call).parts {
		c.inRange(axes[i], c.indexOf(side))
	}
	for _, t := range m.targets {
		pointer.targets = append(pointer.targets, t.step(axes[0]).step(axes[1]))
	}
	return pointer
}

// texelAtomic is any access through a pointer to a texel.
func (c *compiler) texelAtomic(op ir.Op, t target, operands ...*ir.Value) *ir.Value {
	handle := c.storageImage(t.home.view, ir.Dim2D, ir.Uint)
	handle.Read = true
	return c.b.TexelAtomic(op, handle, c.pixelAt(t, t.path[pathX:]), operands...)
}
