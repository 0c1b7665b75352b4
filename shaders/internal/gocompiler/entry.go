package gocompiler

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

var signatures = map[ir.Stage]string{
	ir.Compute:  "func(sl.Thread, In)",
	ir.Vertex:   "func(sl.Vertex, In) (mgl32.Vec4, Varyings)",
	ir.Fragment: "func(sl.Fragment, Varyings, In) Out",
}

func isNamed(t types.Type, path, name string) bool {
	named, _ := types.Unalias(t).(*types.Named)
	return named != nil && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

// StageOf returns the stage that an object has the signature of, if it is a function that can be an entry point.
func StageOf(object types.Object) (stage ir.Stage, isShader bool) {
	function, _ := object.(*types.Func)
	if function == nil {
		return 0, false
	}
	s := function.Signature()
	parameters := s.Params().Len()
	results := s.Results().Len()
	if s.Recv() != nil || s.TypeParams() != nil || parameters < 2 {
		return 0, false
	}
	first := s.Params().At(0).Type()
	if _, takesStruct := s.Params().At(parameters - 1).Type().Underlying().(*types.Struct); !takesStruct {
		return 0, false
	}
	switch [2]int{parameters, results} {
	case [2]int{2, 0}:
		return ir.Compute, isNamed(first, gosource.SL, "Thread")
	case [2]int{3, 1}:
		return ir.Fragment, isNamed(first, gosource.SL, "Fragment")
	case [2]int{2, 2}:
		return ir.Vertex, isAttributes(first) && isNamed(s.Results().At(0).Type(), gosource.MGL32, "Vec4")
	}
	return 0, false
}

func isAttributes(t types.Type) bool {
	fields, _ := t.Underlying().(*types.Struct)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if f := fields.Field(i); f.Embedded() && isAttributes(f.Type()) {
			return true
		}
	}
	return isNamed(t, gosource.SL, "Vertex")
}

// entryPoint compiles the main function, and returns a kernel's workgroup size.
func (c *compiler) entryPoint(entry *types.Func) (groupSize [3]int) {
	c.frame = &frame{pkg: c.program.Root, allowsFloat64: allowsFloat64(c.program.Root.Decls[entry].(*ast.FuncDecl))}
	if stage, isShader := StageOf(entry); !isShader || stage != c.stage {
		c.fail("%s must be a %s, where In is a struct", entry.Name(), signatures[c.stage])
	}
	parameters := entry.Signature().Params()
	parameter := func(i int) *shaderType { return c.supported(c.typeOf(parameters.At(i).Type())) }
	in := c.input("", parameter(parameters.Len()-1), entry.Pos())
	if in.kind != structure {
		c.fail("the inputs must be a struct that holds %v", in.shaderType)
	}
	run := func(args ...value) value { return c.invoke(&closure{object: entry}, call{args: args}) }
	switch c.stage {
	case ir.Compute:
		groupSize = c.groupSize(entry)
		run(c.thread(parameter(0), groupSize), in)
	case ir.Vertex:
		c.vertexOutputs(run(c.attributes(parameter(0), new(int)), in))
	default:
		c.fragmentOutputs(run(c.fragment(parameter(0)), c.varyings(parameter(1), nil), in))
	}
	c.writeReport()
	if c.report.broadcast != nil {
		c.defineBroadcastPanic()
	}
	if c.stage == ir.Fragment && len(c.report.sites.Panics) > 0 {
		c.b.If(c.b.Not(c.notPanicked()), func() { c.b.Do(ir.Demote, nil) }, nil)
	}
	return groupSize
}

func (c *compiler) builtIn(which ir.BuiltIn, t *ir.Type) *ir.Value {
	if c.builtIns[which] == nil {
		c.builtIns[which] = c.b.Global(ir.Variable{Type: t, Class: ir.Input, BuiltIn: which})
	}
	return c.b.Load(c.builtIns[which].All())
}

// builtInStruct fills in a struct of sl by its fields' names. The rest are zero.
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
	extent := func(axis int) *ir.Value { return ir.Const(ir.Int64, uint64(size[axis])) }
	global := axes(ir.GlobalID, anyID)
	return c.builtInStruct(s, map[string]*ir.Value{
		"X":         global[0],
		"Y":         global[1],
		"Z":         global[2],
		"Local":     b.Construct(id, axes(ir.LocalID, func(axis int) uint64 { return uint64(size[axis] - 1) })...),
		"Index":     b.Convert(c.builtIn(ir.LocalIndex, ir.Uint).WithUpperBound(uint64(size[0]*size[1]*size[2]-1)), ir.Int64),
		"Group":     b.Construct(id, axes(ir.GroupID, anyGroup)...),
		"Groups":    b.Construct(id, axes(ir.GroupCount, anyGroup)...),
		"GroupSize": b.Construct(id, extent(0), extent(1), extent(2)),
	})
}
