package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// corners holds one value for each vertex of a triangle. The first is the provoking vertex.
type corners [3]*ir.Value

// An interpolator does the rasteriser's work on varyings, by the rules of varyingLinker.
type interpolator struct {
	*compiler
	weights []*ir.Value
}

// interpolate is intrinsic.Interpolate.
func (c *compiler) interpolate(call call) value {
	c.checkVaryings(call.result)
	args := c.ssaArgs(call.args)
	p := interpolator{compiler: c, weights: c.b.Explode(args[3])}
	return ssaValue(call.result, p.blend(call.result, corners(args[:3])))
}

func (p interpolator) blend(s *shaderType, v corners) *ir.Value {
	var parts []*ir.Value
	switch s.kind {
	case float:
		return p.blendFloat(v)
	case complexNumber:
		parts = []*ir.Value{p.blendFloat(p.extract(v, 0)), p.blendFloat(p.extract(v, 1))}
	case array:
		for i := range s.length {
			parts = append(parts, p.blend(s.elem(), p.extract(v, i)))
		}
	case structure:
		for _, f := range s.fields {
			switch {
			case f.member < 0:
			case f.tag == tagFlat:
				parts = append(parts, p.b.Extract(v[0], f.member))
			default:
				parts = append(parts, p.blend(f.shaderType, p.extract(v, f.member)))
			}
		}
	default:
		return v[0]
	}
	return p.b.Construct(s.irType, parts...)
}

func (p interpolator) extract(v corners, i int) corners {
	return corners{p.b.Extract(v[0], i), p.b.Extract(v[1], i), p.b.Extract(v[2], i)}
}

// blendFloat adds weighted differences to the first corner's value, so that a constant stays exact.
func (p interpolator) blendFloat(v corners) *ir.Value {
	b := p.b
	t := v[0].Type
	for i := range v {
		v[i] = p.resize(v[i], ir.Float) // no GPU interpolates doubles
		v[i].Round()                    // or equal products would differ
	}
	sum := v[0]
	for i := 1; i < len(v); i++ {
		difference := b.Op(ir.FSub, ir.Float, v[i], v[0])
		sum = b.Op(ir.FAdd, ir.Float, sum, b.Op(ir.FMul, ir.Float, difference, p.weights[i]))
	}
	return p.resize(sum, t)
}
