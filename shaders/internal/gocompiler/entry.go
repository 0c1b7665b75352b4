package gocompiler

import (
	"go/ast"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

var signatures = map[ir.Stage]string{
	ir.Compute:  "func(sl.Thread, In)",
	ir.Vertex:   "func(sl.Vertex, In) (mgl32.Vec4, Varyings)",
	ir.Fragment: "func(sl.Fragment, Varyings, In) Out",
}

// StageOf reports whether an object is a function with the signature of an entry point, and of which stage.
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
	switch {
	case parameters == 2 && results == 0:
		return ir.Compute, isNamed(first, gosource.SL, "Thread")
	case parameters == 3 && results == 1:
		return ir.Fragment, isNamed(first, gosource.SL, "Fragment")
	case parameters == 2 && results == 2:
		return ir.Vertex, isAttributes(first) && isNamed(s.Results().At(0).Type(), gosource.MGL32, "Vec4")
	}
	return 0, false
}

// isAttributes reports whether a type is sl.Vertex, or a struct of vertex attributes that embeds it.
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
	decl := c.program.Root.Decls[entry].(*ast.FuncDecl)
	c.frame = &frame{pkg: c.program.Root, allowsFloat64: allowsFloat64(decl)}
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
		attributes := c.attributes(parameter(0), new(int))
		c.vertexOutputs(run(attributes, in))
	default:
		fragment := c.fragment(parameter(0))
		varyings := c.varyings(parameter(1), nil)
		c.fragmentOutputs(run(fragment, varyings, in))
	}
	c.writeReport()
	if c.report.broadcast != nil {
		c.defineBroadcastPanic()
	}
	if c.stage == ir.Fragment && len(c.report.sites.Panics) > 0 { // a fragment that has panicked is discarded
		c.b.If(c.b.Not(c.notPanicked()), func() { c.b.Do(ir.Demote, nil) }, nil)
	}
	return groupSize
}

func isShader(object types.Object) bool {
	_, is := StageOf(object)
	return is
}
