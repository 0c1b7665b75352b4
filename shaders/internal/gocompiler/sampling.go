package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// A sampling is an image joined to its sampler, and where to sample it.
type sampling struct {
	target
	image, coordinate *ir.Value
	// extraArgs holds the call's arguments after the coordinate.
	extraArgs []*ir.Value
	result    *ir.Type
}

func samplingIntrinsics() map[string]intrinsic {
	natural := (*compiler).sampleDefaultLod
	atLevel := (*compiler).sampleAtLevel
	gather := (*compiler).gather
	flat := ir.ImageKind{Dim: ir.Dim2D}
	cube := ir.ImageKind{Dim: ir.DimCube}
	return map[string]intrinsic{
		"Image.Sample":          sample(flat, natural),
		"Image.SampleLevel":     sample(flat, atLevel),
		"Image.SampleCube":      sample(cube, natural),
		"Image.SampleCubeLevel": sample(cube, atLevel),
		"Image.Sample3D":        sample(ir.ImageKind{Dim: ir.Dim3D}, natural),
		"Image.Gather":          sample(flat, gather),
		"Image.GatherUint":      sample(flat, gather),
		"Image.SampleGrad": sample(flat, func(c *compiler, s sampling) *ir.Value {
			if s.storage.view.oneLevel {
				return c.sampleDefaultLod(s)
			}
			return c.b.Op(ir.SampleExplicit, s.result, s.image, s.coordinate, ir.Literal(operandGradient), s.extraArgs[0], s.extraArgs[1])
		}),
		"Image.SampleShadow": sample(ir.ImageKind{Dim: ir.Dim2D, Shadow: true}, func(c *compiler, s sampling) *ir.Value {
			return c.b.Op(ir.SampleCompare, s.result, s.image, s.coordinate, s.extraArgs[0], ir.Literal(operandLevel), c.levelOf(s))
		}),
		"Image.Level": onlyIn(ir.Fragment, sample(flat, func(c *compiler, s sampling) *ir.Value {
			vec2 := c.b.ArrayOf(ir.Float, 2)
			return c.b.Extract(c.b.Op(ir.ImageQueryLod, vec2, s.image, c.b.Construct(vec2, c.b.Explode(s.coordinate)[:2]...)), 0)
		})),
	}
}

func sample(kind ir.ImageKind, how func(*compiler, sampling) *ir.Value) intrinsic {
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
				// A sampler that compares is another Vulkan object than one that does not.
				sampler := b.Load(c.descriptor(imageBinding{name: v.sampler, kind: ir.ImageKind{Shadow: kind.Shadow}}).All())
				s.image = b.Op(ir.JoinSampler, &ir.Type{Kind: ir.SampledImage, Elem: s.image.Type}, s.image, sampler)
			}
			if v.oneLayer {
				axes := append(b.Explode(s.coordinate), b.Op(ir.SignedToFloat, ir.Float, t.path[pathLayer]))
				s.coordinate = b.Construct(b.ArrayOf(ir.Float, len(axes)), axes...)
			}
			return how(c, s)
		}))
	}
}

func (c *compiler) levelOf(s sampling) *ir.Value {
	return c.b.Op(ir.SignedToFloat, ir.Float, s.path[pathLevel])
}

func (c *compiler) sampleDefaultLod(s sampling) *ir.Value {
	if c.stage == ir.Fragment && !s.storage.view.oneLevel {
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

func (c *compiler) gather(s sampling) *ir.Value {
	if s.storage.view.oneLevel {
		c.fail("a shader gathers from an image's first level; call Mip on the host, and pass that level in the inputs")
	}
	return c.b.Op(ir.ImageGather, s.result, s.image, s.coordinate, ir.IntConst(0))
}
