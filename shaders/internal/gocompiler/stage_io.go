package gocompiler

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// builtIn loads one of SPIR-V's built-in input variables.
func (c *compiler) builtIn(which ir.BuiltIn, t *ir.Type) *ir.Value {
	if c.builtIns[which] == nil {
		isFlat := c.stage == ir.Fragment && t == ir.Uint // as Vulkan requires of integers
		c.builtIns[which] = c.b.Global(ir.Variable{Type: t, Class: ir.Input, BuiltIn: which, Flat: isFlat})
	}
	return c.b.Load(c.builtIns[which].All())
}

// builtInStruct returns an sl.Thread, sl.Vertex or sl.Fragment with the fields that are named. The rest are zero.
func (c *compiler) builtInStruct(s *shaderType, fields map[string]*ir.Value) value {
	v := value{shaderType: s, parts: make([]value, len(s.fields))}
	for i, f := range s.fields {
		v.parts[i] = c.zero(f.shaderType)
		if fields[f.name] != nil {
			v.parts[i].ssa = fields[f.name]
		}
	}
	return v
}

// thread returns a kernel's sl.Thread. Its ids carry upper bounds, which let range analysis compute them in 32 bits.
func (c *compiler) thread(s *shaderType, size [3]int) value {
	b := c.b
	vector := c.b.ArrayOf(ir.Uint, 3)
	id := s.fields[slices.IndexFunc(s.fields, func(f field) bool { return f.name == "Local" })].irType
	axes := func(which ir.BuiltIn, upperBound func(axis int) uint64) (ids []*ir.Value) {
		for axis, n := range b.Explode(c.builtIn(which, vector)) {
			ids = append(ids, b.Convert(n.WithUpperBound(upperBound(axis)), ir.Int64))
		}
		return ids
	}
	anyID := func(int) uint64 { return 1<<32 - 1 }
	anyGroup := func(axis int) uint64 { return (1<<32 - 1) / uint64(size[axis]) }
	localID := func(axis int) uint64 { return uint64(size[axis] - 1) }
	lastIndex := uint64(size[0]*size[1]*size[2] - 1)
	extent := func(axis int) *ir.Value { return ir.Const(ir.Int64, uint64(size[axis])) }
	global := axes(ir.GlobalID, anyID)
	return c.builtInStruct(s, map[string]*ir.Value{
		"X":         global[0],
		"Y":         global[1],
		"Z":         global[2],
		"Local":     b.Construct(id, axes(ir.LocalID, localID)...),
		"Index":     b.Convert(c.builtIn(ir.LocalIndex, ir.Uint).WithUpperBound(lastIndex), ir.Int64),
		"Group":     b.Construct(id, axes(ir.GroupID, anyGroup)...),
		"Groups":    b.Construct(id, axes(ir.GroupCount, anyGroup)...),
		"GroupSize": b.Construct(id, extent(0), extent(1), extent(2)),
	})
}

// The gpu tags of the fields of varyings and of a fragment shader's outputs.
const (
	tagFlat      = "flat"
	tagPointSize = "pointsize"
	tagDepth     = "depth"
)

// attributes loads a vertex shader's attributes, from consecutive locations that start at *location.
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
		c.visitField(f)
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
		if pulled := c.pulledAttribute(f.name, c.locationType(f.shaderType)); pulled != nil {
			v.parts[i] = ssaValue(f.shaderType, c.resize(pulled, f.irType))
			continue
		}
		input := b.Global(ir.Variable{Name: f.name, Type: t, Class: ir.Input, Location: *location})
		loaded := b.Load(input.All())
		*location++
		if t.Kind == ir.Matrix {
			var numbers []*ir.Value
			for _, column := range b.Explode(loaded) {
				numbers = append(numbers, b.Explode(column)...)
			}
			loaded = b.Construct(f.irType, numbers...)
			*location += t.Len - 1 // a location for each column
		}
		v.parts[i] = ssaValue(f.shaderType, c.resize(loaded, f.irType))
	}
	return v
}

// visitField moves to a field of a stage's inputs or outputs, and records its line for the host's errors.
func (c *compiler) visitField(f field) {
	c.pos = f.pos
	c.lines[f.name] = cmp.Or(c.lines[f.name], c.program.Line(f.pos))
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
		switch basic.Kind() {
		case types.Int:
			return ir.Int
		case types.Uint:
			return ir.Uint
		case types.Float64:
			return ir.Float
		}
	}
	return s.irType
}

func fitsLocation(t *ir.Type) bool {
	return t == ir.Int || t == ir.Uint || t == ir.Float || t != nil && t.Kind == ir.Vector
}

func (c *compiler) output(name string, which ir.BuiltIn, location int, v *ir.Value) {
	output := c.b.Global(ir.Variable{Name: name, Type: v.Type, Class: ir.Output, BuiltIn: which, Location: location})
	c.b.Store(output.All(), v)
}

func (c *compiler) vertexOutputs(returned value) {
	// A triangle with a corner of all zeros has no area, so a vertex that has panicked draws nothing.
	position := c.ssaOf(returned.parts[0])
	c.output("position", ir.Position, 0, c.b.Select(c.notPanicked(), position, ir.Zero(position.Type)))
	varyings := returned.parts[1]
	size := ir.FloatConst(1)
	c.varyings(varyings.shaderType, &varyings)
	for i, f := range varyings.fields {
		if f.tag == tagPointSize {
			size = c.resize(c.ssaOf(c.part(varyings, i)), ir.Float)
		}
	}
	c.output("pointSize", ir.PointSize, 0, size)
}

// fragment returns a fragment shader's sl.Fragment.
func (c *compiler) fragment(s *shaderType) value {
	b := c.b
	vec2 := c.b.ArrayOf(ir.Float, 2)
	fragCoord := b.Explode(c.builtIn(ir.FragCoord, b.ArrayOf(ir.Float, 4)))
	return c.builtInStruct(s, map[string]*ir.Value{
		"Pixel": b.Construct(vec2, fragCoord[0], fragCoord[1]),
		"Depth": fragCoord[2],
		"Back":  b.Not(c.builtIn(ir.FrontFacing, ir.Bool)),
		"Point": c.builtIn(ir.PointCoord, vec2),
	})
}

func (c *compiler) clipDistances(call call) value {
	if c.builtIns[ir.ClipDistance] == nil {
		c.builtIns[ir.ClipDistance] = c.b.Global(ir.Variable{Name: "clip", Type: ir.ClipDistances, Class: ir.Output, BuiltIn: ir.ClipDistance})
	}
	distances := c.ssaOf(call.args[0])
	for i := range ir.ClipDistances.Len {
		c.b.Store(c.builtIns[ir.ClipDistance].All().Step(ir.Member(i)), c.b.Extract(distances, i))
	}
	return results()
}

func (c *compiler) primitiveIndex(call call) value {
	return ssaValue(call.result, c.builtIn(ir.PrimitiveID, ir.Uint))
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
		c.visitField(f)
		switch {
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
