package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// A sampling is an image joined to its sampler, and where to sample it.
type sampling struct {
	target
	image, at *ir.Value
	// more holds the call's arguments after the coordinate.
	more   []*ir.Value
	result *ir.Type
}

func samplingIntrinsics() map[string]intrinsic {
	natural, atLevel, gather := (*compiler).sampleNaturally, (*compiler).sampleAtLevel, (*compiler).gather
	flat, cube := ir.ImageKind{Dim: ir.Dim2D}, ir.ImageKind{Dim: ir.DimCube}
	return map[string]intrinsic{
		"Image.Sample": sample(flat, natural), "Image.SampleLevel": sample(flat, atLevel),
		"Image.SampleCube": sample(cube, natural), "Image.SampleCubeLevel": sample(cube, atLevel),
		"Image.Sample3D": sample(ir.ImageKind{Dim: ir.Dim3D}, natural),
		"Image.Gather":   sample(flat, gather), "Image.GatherUint": sample(flat, gather),
		"Image.SampleGrad": sample(flat, func(c *compiler, s sampling) *ir.Value {
			if s.home.view.oneLevel {
				return c.sampleNaturally(s)
			}
			return c.b.Op(ir.SampleExplicit, s.result, s.image, s.at, ir.Literal(operandGradient), s.more[0], s.more[1])
		}),
		"Image.SampleShadow": sample(ir.ImageKind{Dim: ir.Dim2D, Shadow: true}, func(c *compiler, s sampling) *ir.Value {
			return c.b.Op(ir.SampleCompare, s.result, s.image, s.at, s.more[0], ir.Literal(operandLevel), c.levelOf(s))
		}),
		"Image.Level": only(ir.Fragment, sample(flat, func(c *compiler, s sampling) *ir.Value {
			vec2 := c.b.ArrayOf(ir.Float, 2)
			return c.b.Extract(c.b.Op(ir.ImageQueryLod, vec2, s.image, c.b.Construct(vec2, c.b.Explode(s.at)[:2]...)), 0)
		})),
	}
}

func sample(kind ir.ImageKind, how func(*compiler, sampling) *ir.Value) intrinsic {
	return func(c *compiler, call call) value {
		b, result, args := c.b, call.result.plain, c.plainArgs(call.args[1:])
		return plainValue(call.result, c.whichever(call.args[0].targets, result, func(t target) *ir.Value {
			v, s := t.home.view, sampling{target: t, at: args[0], more: args[1:], result: result}
			u := c.usageOf(v, kind.Dim, result)
			u.kind.Shadow, u.combined = kind.Shadow, v.sampler == ""
			if s.image = b.Load(c.handle(u).All()); !u.combined {
				// A sampler that compares is another Vulkan object than one that does not.
				sampler := b.Load(c.handle(usage{name: v.sampler, kind: ir.ImageKind{Shadow: kind.Shadow}}).All())
				s.image = b.Op(ir.JoinSampler, &ir.Type{Kind: ir.SampledImage, Elem: s.image.Type}, s.image, sampler)
			}
			if v.oneLayer {
				axes := append(b.Explode(s.at), b.Op(ir.SignedToFloat, ir.Float, t.path[pathLayer]))
				s.at = b.Construct(b.ArrayOf(ir.Float, len(axes)), axes...)
			}
			return how(c, s)
		}))
	}
}

func (c *compiler) levelOf(s sampling) *ir.Value {
	return c.b.Op(ir.SignedToFloat, ir.Float, s.path[pathLevel])
}

func (c *compiler) sampleNaturally(s sampling) *ir.Value {
	if c.stage == ir.Fragment && !s.home.view.oneLevel {
		return c.b.Op(ir.SampleImplicit, s.result, s.image, s.at)
	}
	return c.b.Op(ir.SampleExplicit, s.result, s.image, s.at, ir.Literal(operandLevel), c.levelOf(s))
}

func (c *compiler) sampleAtLevel(s sampling) *ir.Value {
	if s.home.view.oneLevel {
		return c.sampleNaturally(s)
	}
	return c.b.Op(ir.SampleExplicit, s.result, s.image, s.at, ir.Literal(operandLevel), s.more[0])
}

func (c *compiler) gather(s sampling) *ir.Value {
	if s.home.view.oneLevel {
		c.fail("a shader gathers from an image's first level; call Mip on the host, and pass that level in the inputs")
	}
	return c.b.Op(ir.ImageGather, s.result, s.image, s.at, ir.IntConst(0))
}
