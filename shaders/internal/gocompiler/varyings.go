package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// A varyingLinker assigns varyings their locations. Both stages walk the same type in the same order, so they agree.
type varyingLinker struct {
	*compiler
	location int
}

// varyings writes a vertex shader's varyings from out, or reads a fragment shader's if out is nil.
func (c *compiler) varyings(s *shaderType, out *value) value {
	c.checkVaryings(s)
	var written *ir.Value
	if out != nil {
		written = c.ssaOf(*out)
	}
	linker := varyingLinker{compiler: c}
	return ssaValue(s, linker.link(s, "varying", false, written))
}

func (c *compiler) checkVaryings(s *shaderType) {
	if c.supported(s).irType == nil {
		c.fail("varyings are numbers, and arrays and structs of them; %v holds more", s)
	}
	c.checkSize(s)
}

// link writes out, or reads a varying if out is nil, split into the scalars and vectors that a location can hold.
func (l *varyingLinker) link(s *shaderType, name string, flat bool, out *ir.Value) *ir.Value {
	b := l.b
	t := s.irType
	part := func(i int) *ir.Value {
		if out == nil {
			return nil
		}
		return b.Extract(out, i)
	}
	var parts []*ir.Value
	switch {
	case t.Kind == ir.Struct:
		for _, f := range s.fields {
			l.visitField(f)
			if f.tag != "" && f.tag != tagFlat && (f.tag != tagPointSize || f.kind != float) {
				l.fail("a varying can have the tag gpu:%q, or a float32 the tag gpu:%q", tagFlat, tagPointSize)
			}
			if f.member >= 0 {
				parts = append(parts, l.link(f.shaderType, f.name, flat || f.tag == tagFlat, part(f.member)))
			}
		}
	case t.Kind == ir.Array && t.Elem == ir.Float: // a matrix, say, which takes fewer locations four at a time
		for first := 0; first < t.Len; first += 4 {
			parts = append(parts, l.linkFloats(name, flat, out, first, min(t.Len-first, 4))...)
		}
	case t.Kind == ir.Array:
		for i := range t.Len {
			parts = append(parts, l.link(s.elem(), name, flat, part(i)))
		}
	default:
		return l.linkScalarOrVector(t, name, flat, out)
	}
	return b.Construct(t, parts...)
}

// linkScalarOrVector converts what a location cannot hold, which is bools and 64-bit numbers, on each side.
func (l *varyingLinker) linkScalarOrVector(t *ir.Type, name string, flat bool, out *ir.Value) *ir.Value {
	b := l.b
	switch {
	case t == ir.Double && !flat: // no GPU interpolates doubles
		if out != nil {
			out = l.resize(out, ir.Float)
		}
		return l.resize(l.linkLocation(ir.Float, name, false, out), t)
	case t == ir.Double || t.IsWide():
		pair := b.ArrayOf(ir.Uint, 2)
		if out != nil {
			out = b.Op(ir.Bitcast, pair, out)
		}
		return b.Op(ir.Bitcast, t, l.linkLocation(pair, name, true, out))
	case t == ir.Bool:
		if out != nil {
			out = b.Select(out, ir.UintConst(1), ir.UintConst(0))
		}
		return b.Compare(ir.Equal, l.linkLocation(ir.Uint, name, true, out), ir.UintConst(1))
	}
	return l.linkLocation(t, name, flat, out)
}

// linkFloats links n floats of an array, from first on, in one location.
func (l *varyingLinker) linkFloats(name string, flat bool, out *ir.Value, first, n int) []*ir.Value {
	t := ir.Float
	if n > 1 {
		t = l.b.ArrayOf(t, n)
	}
	if out != nil {
		out = l.vectorOf(t, l.b.Explode(out)[first:first+n])
	}
	return l.b.Explode(l.linkLocation(t, name, flat, out))
}

// maxLocations is more than any device has. A pipeline checks against its own.
const maxLocations = 128

func (l *varyingLinker) linkLocation(t *ir.Type, name string, flat bool, out *ir.Value) *ir.Value {
	l.location++
	if l.location > maxLocations {
		l.fail("there are too many varyings; pass an index, and read the rest from a buffer")
	}
	if out != nil {
		l.output(name, 0, l.location-1, out)
		return out
	}
	flat = flat || t != ir.Float && t.Elem != ir.Float // integers are never interpolated
	input := l.b.Global(ir.Variable{Name: name, Type: t, Class: ir.Input, Location: l.location - 1, Flat: flat})
	return l.b.Load(input.All())
}

// vectorOf returns some numbers as a vector, or one as itself.
func (c *compiler) vectorOf(t *ir.Type, numbers []*ir.Value) *ir.Value {
	if len(numbers) == 1 {
		return numbers[0]
	}
	return c.b.Construct(t, numbers...)
}
