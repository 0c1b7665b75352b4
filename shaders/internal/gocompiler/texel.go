package gocompiler

import (
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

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
	convert := &closure{object: c.program.Function(gosource.SL, name)}
	return c.ssaOf(c.invoke(convert, call{args: []value{img, color}}))
}

// imageLoad is Image.Load and its variants: a texel fetch, or a read of a storage image if the shader also writes the image.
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

// loadSample is intrinsic.LoadSample. It checks its own bounds: robust access is optional, and may give an alpha of 1.
func (c *compiler) loadSample(call call) value {
	b := c.b
	result := call.result.irType
	indices := c.asIndices(call.args[1:]) // x, y and the sample
	return ssaValue(call.result, c.onActiveTarget(call.args[0].targets, result, func(t target) *ir.Value {
		binding := c.bindingOf(t.storage.view, ir.Dim2D, result)
		binding.kind.Multisampled = true
		img := b.Load(c.descriptor(binding).All())
		size := b.Op(ir.ImageQuerySize, c.texelCoordinate(t, indices[:2]).Type, img)
		limits := []*ir.Value{b.Extract(size, 0), b.Extract(size, 1), b.Op(ir.ImageQuerySamples, ir.Int, img)}
		exists := ir.True
		clamped := make([]*ir.Value, len(indices))
		for i, index := range indices {
			inRange := b.Compare(ir.ULess, index, limits[i])
			exists = b.And(exists, inRange)
			clamped[i] = b.Select(inRange, index, ir.IntConst(0))
		}
		texel := b.Op(ir.ImageFetch, result, img, c.texelCoordinate(t, clamped[:2]), ir.Literal(operandSample), clamped[2])
		return b.Select(exists, texel, ir.Zero(result))
	}))
}

// storageImage returns the descriptor through which a view is written.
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

// imageStore is Image.Store and its variants.
func imageStore(dim ir.Dim) intrinsic {
	return func(c *compiler, call call) value {
		last := len(call.args) - 1
		b := c.b
		color := call.args[last]
		axes := c.asIndices(call.args[1:last])
		c.onActiveTarget(call.args[0].targets, nil, func(t target) *ir.Value {
			descriptor := c.storageImage(t.storage.view, dim, color.irType)
			texelType := b.ArrayOf(descriptor.Type.Elem, 4)
			texel := b.Splat(texelType, c.convertTexel("encodeTexel", call.args[0], t, color))
			b.If(c.notPanicked(), func() {
				b.Do(ir.ImageWrite, nil, b.Load(descriptor.All()), c.texelCoordinate(t, axes), texel)
			}, nil)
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
