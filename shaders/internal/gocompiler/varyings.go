package gocompiler

import (
	"cmp"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// The gpu tags of the fields of varyings and of a fragment shader's outputs.
const (
	tagFlat      = "flat"
	tagPointSize = "pointsize"
	tagDepth     = "depth"
)

func (c *compiler) attributes(s *shaderType, location *int) value {
	b := c.b
	if isNamed(s.goType, gosource.SL, "Vertex") {
		return c.builtInStruct(s, map[string]*ir.Value{
			"Index":    c.vertexID(ir.VertexIndex),
			"Instance": c.vertexID(ir.InstanceIndex),
		})
	}
	v := value{shaderType: s, parts: make([]value, len(s.fields))}
	for i, f := range s.fields {
		c.pos = f.pos
		c.lines[f.name] = cmp.Or(c.lines[f.name], c.program.Line(f.pos))
		t := c.locationType(f.shaderType)
		switch {
		case f.name == "_":
			v.parts[i] = c.zero(f.shaderType)
			continue
		case f.kind == structure && isAttributes(f.goType):
			v.parts[i] = c.attributes(f.shaderType, location)
			continue
		case t != nil && t.Elem == ir.Float && (t.Len == 9 || t.Len == 16):
			t = b.MatrixOf(3 + t.Len/16)
		case !fitsLocation(t):
			c.fail("attribute %s must be a number or vector of 32 bits, an mgl32.Mat3 or an mgl32.Mat4", f.name)
		}
		loaded := b.Load(b.Global(ir.Variable{Name: f.name, Type: t, Class: ir.Input, Location: *location}).All())
		*location++
		if t.Kind == ir.Matrix {
			var numbers []*ir.Value
			for _, column := range b.Explode(loaded) {
				numbers = append(numbers, b.Explode(column)...)
			}
			loaded = b.Construct(f.irType, numbers...)
			*location = *location + t.Len - 1
		}
		v.parts[i] = ssaValue(f.shaderType, c.resize(loaded, f.irType))
	}
	return v
}

func (c *compiler) vertexID(which ir.BuiltIn) *ir.Value {
	return c.b.Convert(c.builtIn(which, ir.Int), ir.Int64)
}

// locationType returns the 32-bit type in which an attribute or a colour of int, uint or float64 is passed.
func (c *compiler) locationType(s *shaderType) *ir.Type {
	if s.kind == array && s.irType != nil && s.elem().irType.IsScalar() {
		return c.b.ArrayOf(c.locationType(s.elem()), s.length)
	}
	if basic, _ := s.goType.Underlying().(*types.Basic); basic != nil {
		if t := map[types.BasicKind]*ir.Type{types.Int: ir.Int, types.Uint: ir.Uint, types.Float64: ir.Float}[basic.Kind()]; t != nil {
			return t
		}
	}
	return s.irType
}

// resize converts a number, or an array of them, between 32 and 64 bits.
func (c *compiler) resize(x *ir.Value, to *ir.Type) *ir.Value {
	switch {
	case x.Type == to:
		return x
	case to.Kind == ir.Real:
		return c.convertFloat(x, to)
	case to.IsScalar():
		return c.b.Convert(x, to)
	}
	parts := c.b.Explode(x)
	for i, part := range parts {
		parts[i] = c.resize(part, to.Elem)
	}
	return c.b.Construct(to, parts...)
}

func fitsLocation(t *ir.Type) bool {
	return t == ir.Int || t == ir.Uint || t == ir.Float || t != nil && t.Kind == ir.Vector
}

func (c *compiler) output(name string, which ir.BuiltIn, location int, v *ir.Value) {
	c.b.Store(c.b.Global(ir.Variable{Name: name, Type: v.Type, Class: ir.Output, BuiltIn: which, Location: location}).All(), v)
}

func (c *compiler) vertexOutputs(returned value) {
	// A triangle with a corner of all zeros has no area, so a vertex that has panicked draws nothing.
	position := c.ssaOf(returned.parts[0])
	c.output("position", ir.Position, 0, c.b.Select(c.notPanicked(), position, ir.Zero(position.Type)))
	varyings := returned.parts[1]
	size := ir.FloatConst(1)
	c.varyings(varyings.shaderType, &varyings)
	for i := 0; varyings.kind == structure && i < len(varyings.fields); i++ {
		if varyings.fields[i].tag == tagPointSize {
			size = c.resize(c.ssaOf(c.part(varyings, i)), ir.Float)
		}
	}
	c.output("pointSize", ir.PointSize, 0, size)
}

// A varyingLinker gives varyings their locations. Both stages walk the same type, so they agree.
type varyingLinker struct {
	*compiler
	location int
}

// varyings writes a vertex shader's, or reads a fragment shader's if out is nil.
func (c *compiler) varyings(s *shaderType, out *value) value {
	if c.supported(s).irType == nil {
		c.fail("varyings are numbers, and arrays and structs of them; %v holds more", s)
	}
	c.checkSize(s)
	var written *ir.Value
	if out != nil {
		written = c.ssaOf(*out)
	}
	w := varyingLinker{compiler: c}
	return ssaValue(s, w.link(s, "varying", false, written))
}

func (w *varyingLinker) link(s *shaderType, name string, flat bool, out *ir.Value) *ir.Value {
	b := w.b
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
			w.pos = f.pos
			w.lines[f.name] = cmp.Or(w.lines[f.name], w.program.Line(f.pos))
			if f.tag != "" && f.tag != tagFlat && (f.tag != tagPointSize || f.kind != float) {
				w.fail("a varying can have the tag gpu:%q, or a float32 the tag gpu:%q", tagFlat, tagPointSize)
			}
			if f.member >= 0 {
				parts = append(parts, w.link(f.shaderType, f.name, flat || f.tag == tagFlat, part(f.member)))
			}
		}
	case t.Kind == ir.Array && t.Elem == ir.Float: // a matrix, say, which takes fewer locations four at a time
		for first := 0; first < t.Len; first += 4 {
			parts = append(parts, w.linkFloats(name, flat, out, first, min(t.Len-first, 4))...)
		}
	case t.Kind == ir.Array:
		for i := range t.Len {
			parts = append(parts, w.link(s.elem(), name, flat, part(i)))
		}
	case t == ir.Double && !flat: // no GPU interpolates doubles
		if out != nil {
			out = w.resize(out, ir.Float)
		}
		return w.resize(w.linkLocation(ir.Float, name, false, out), t)
	case t == ir.Double || t.IsWide():
		pair := b.ArrayOf(ir.Uint, 2)
		if out != nil {
			out = b.Op(ir.Bitcast, pair, out)
		}
		return b.Op(ir.Bitcast, t, w.linkLocation(pair, name, true, out))
	case t == ir.Bool:
		if out != nil {
			out = b.Select(out, ir.UintConst(1), ir.UintConst(0))
		}
		return b.Compare(ir.Equal, w.linkLocation(ir.Uint, name, true, out), ir.UintConst(1))
	default:
		return w.linkLocation(t, name, flat, out)
	}
	return b.Construct(t, parts...)
}

func (w *varyingLinker) linkFloats(name string, flat bool, out *ir.Value, first, n int) []*ir.Value {
	t := ir.Float
	if n > 1 {
		t = w.b.ArrayOf(t, n)
	}
	if out != nil {
		out = w.vectorOf(t, w.b.Explode(out)[first:first+n])
	}
	return w.b.Explode(w.linkLocation(t, name, flat, out))
}

// maxLocations is more than any device has. A pipeline checks against its own.
const maxLocations = 128

func (w *varyingLinker) linkLocation(t *ir.Type, name string, flat bool, out *ir.Value) *ir.Value {
	w.location++
	if w.location > maxLocations {
		w.fail("there are too many varyings; pass an index, and read the rest from a buffer")
	}
	if out != nil {
		w.output(name, 0, w.location-1, out)
		return out
	}
	flat = flat || t != ir.Float && t.Elem != ir.Float // integers are never interpolated
	return w.b.Load(w.b.Global(ir.Variable{Name: name, Type: t, Class: ir.Input, Location: w.location - 1, Flat: flat}).All())
}

func (c *compiler) fragment(s *shaderType) value {
	b := c.b
	vec2 := c.b.ArrayOf(ir.Float, 2)
	at := b.Explode(c.builtIn(ir.FragCoord, b.ArrayOf(ir.Float, 4)))
	return c.builtInStruct(s, map[string]*ir.Value{
		"Pixel": b.Construct(vec2, at[0], at[1]),
		"Depth": at[2],
		"Back":  b.Not(c.builtIn(ir.FrontFacing, ir.Bool)),
		"Point": c.builtIn(ir.PointCoord, vec2),
	})
}

func (c *compiler) fragmentOutputs(out value) {
	fields := []field{{shaderType: out.shaderType, name: "color", pos: c.pos}}
	location := 0
	if out.kind == structure {
		fields = out.fields
	}
	hasDepth := false
	for i, f := range fields {
		v := out
		if out.kind == structure {
			v = c.part(out, i)
		}
		switch c.pos, c.lines[f.name] = f.pos, cmp.Or(c.lines[f.name], c.program.Line(f.pos)); {
		case f.tag == tagDepth && f.kind == float && !hasDepth:
			c.output(f.name, ir.FragDepth, 0, c.resize(c.ssaOf(v), ir.Float))
			hasDepth = true
		case f.tag != "" || !fitsLocation(c.locationType(f.shaderType)):
			c.fail("output %s must be a float32, a vector or a uint32; one float32 can have the tag gpu:%q", f.name, tagDepth)
		default:
			c.output(f.name, 0, location, c.resize(c.ssaOf(v), c.locationType(f.shaderType)))
			location++
		}
	}
}
