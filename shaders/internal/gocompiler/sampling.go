package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// A sampling holds the operands of a sampling instruction: a sampled image, and a coordinate.
type sampling struct {
	target
	image, coordinate *ir.Value
	// extraArgs holds the call's arguments after the coordinate.
	extraArgs []*ir.Value
	result    *ir.Type
}

// The kinds of image that can be sampled.
var (
	image2D     = ir.ImageKind{Dim: ir.Dim2D}
	image3D     = ir.ImageKind{Dim: ir.Dim3D}
	imageCube   = ir.ImageKind{Dim: ir.DimCube}
	imageShadow = ir.ImageKind{Dim: ir.Dim2D, Shadow: true}
)

// sample is an intrinsic that combines an image with its sampler, and leaves the instruction itself to emit.
func sample(kind ir.ImageKind, emit func(*compiler, sampling) *ir.Value) intrinsic {
	return func(c *compiler, call call) value {
		b := c.b
		result := call.result.irType
		args := c.ssaArgs(call.args[1:])
		return ssaValue(call.result, c.onActiveTarget(call.args[0].targets, result, func(t target) *ir.Value {
			v := t.storage.view
			s := sampling{target: t, coordinate: args[0], extraArgs: args[1:], result: result}
			binding := c.bindingOf(v, kind.Dim, result)
			binding.kind.Shadow = kind.Shadow
			binding.combined = v.sampler == ""
			s.image = b.Load(c.descriptor(binding).All())
			if !binding.combined {
				// A comparison sampler is a different Vulkan object from an ordinary one.
				samplerBinding := imageBinding{name: v.sampler, kind: ir.ImageKind{Shadow: kind.Shadow}}
				sampler := b.Load(c.descriptor(samplerBinding).All())
				s.image = b.Op(ir.JoinSampler, &ir.Type{Kind: ir.SampledImage, Elem: s.image.Type}, s.image, sampler)
			}
			if v.oneLayer {
				axes := append(b.Explode(s.coordinate), b.Op(ir.SignedToFloat, ir.Float, t.path[pathLayer]))
				s.coordinate = b.Construct(b.ArrayOf(ir.Float, len(axes)), axes...)
			}
			return emit(c, s)
		}))
	}
}

func (c *compiler) levelOf(s sampling) *ir.Value {
	return c.b.Op(ir.SignedToFloat, ir.Float, s.path[pathLevel])
}

// sampleDefaultLod uses the implicit level of detail where there are derivatives, and otherwise the view's first level.
func (c *compiler) sampleDefaultLod(s sampling) *ir.Value {
	if c.isRasterized() && !s.storage.view.oneLevel {
		return c.b.Op(ir.SampleImplicit, s.result, s.image, s.coordinate)
	}
	return c.b.Op(ir.SampleExplicit, s.result, s.image, s.coordinate, ir.Literal(operandLevel), c.levelOf(s))
}

func (c *compiler) sampleAtLevel(s sampling) *ir.Value {
	if s.storage.view.oneLevel {
		return c.sampleDefaultLod(s)
	}
	return c.b.Op(ir.SampleExplicit, s.result, s.image, s.coordinate, ir.Literal(operandLevel), s.extraArgs[0])
}

func (c *compiler) sampleGrad(s sampling) *ir.Value {
	if s.storage.view.oneLevel {
		return c.sampleDefaultLod(s)
	}
	dx, dy := s.extraArgs[0], s.extraArgs[1]
	return c.b.Op(ir.SampleExplicit, s.result, s.image, s.coordinate, ir.Literal(operandGradient), dx, dy)
}

func (c *compiler) sampleCompare(s sampling) *ir.Value {
	depth := s.extraArgs[0]
	return c.b.Op(ir.SampleCompare, s.result, s.image, s.coordinate, depth, ir.Literal(operandLevel), c.levelOf(s))
}

func (c *compiler) queryLod(s sampling) *ir.Value {
	vec2 := c.b.ArrayOf(ir.Float, 2)
	uv := c.b.Construct(vec2, c.b.Explode(s.coordinate)[:2]...) // without the layer
	return c.b.Extract(c.b.Op(ir.ImageQueryLod, vec2, s.image, uv), 0)
}

func (c *compiler) gather(s sampling) *ir.Value {
	if s.storage.view.oneLevel {
		c.fail("a shader gathers from an image's first level; call Mip on the host, and pass that level in the inputs")
	}
	return c.b.Op(ir.ImageGather, s.result, s.image, s.coordinate, ir.IntConst(0))
}
