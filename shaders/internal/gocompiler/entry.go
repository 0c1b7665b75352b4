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

const wrongSignature = "%s must be a %s, where In is a struct"

// An entry is the function that a shader starts in.
type entry struct {
	stageFunction
	// A wrapper has the functions that are its last arguments, and perhaps type arguments.
	wrapped  []stageFunction
	typeArgs []types.Type
}

// ordinaryParameters counts those that are not wrapped functions.
func (e *entry) ordinaryParameters() int { return e.Signature().Params().Len() - len(e.wrapped) }

// userFunctions returns what messages call the shader by. For a wrapper that is the wrapped function of its own stage,
// or else all that it wraps.
func (e *entry) userFunctions() []stageFunction {
	if e.wrapped == nil {
		return []stageFunction{e.stageFunction}
	}
	if i := slices.IndexFunc(e.wrapped, func(f stageFunction) bool { return f.stage == e.stage }); i >= 0 {
		return e.wrapped[i : i+1]
	}
	return e.wrapped
}

// StageOf reports whether an object is a function with the signature of an entry point, and of which stage.
func StageOf(object types.Object) (stage ir.Stage, isShader bool) {
	function, _ := object.(*types.Func)
	if function == nil {
		return 0, false
	}
	s := function.Signature()
	if s.Recv() != nil || s.TypeParams() != nil {
		return 0, false
	}
	return stageOfSignature(slices.Collect(s.Params().Variables()), s.Results())
}

// stageOfSignature lets type parameters stand for the inputs and the attributes, as they can in a wrapper.
func stageOfSignature(parameters []*types.Var, results *types.Tuple) (stage ir.Stage, isShader bool) {
	if len(parameters) < 2 {
		return 0, false
	}
	first := parameters[0].Type()
	in := parameters[len(parameters)-1].Type()
	if _, isStruct := in.Underlying().(*types.Struct); !isStruct && !isTypeParameter(in) {
		return 0, false
	}
	switch {
	case len(parameters) == 2 && results.Len() == 0:
		return ir.Compute, isNamed(first, gosource.SL, "Thread")
	case len(parameters) == 3 && results.Len() == 1:
		return ir.Fragment, isNamed(first, gosource.SL, "Fragment")
	case len(parameters) == 2 && results.Len() == 2:
		takesAttributes := isAttributes(first) || isTypeParameter(first)
		return ir.Vertex, takesAttributes && isNamed(results.At(0).Type(), gosource.MGL32, "Vec4")
	}
	return 0, false
}

func isTypeParameter(t types.Type) bool {
	_, is := types.Unalias(t).(*types.TypeParam)
	return is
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
func (c *compiler) entryPoint(e entry) (groupSize [3]int) {
	pkg := c.program.Package(e.Func)
	c.frame = &frame{pkg: pkg, allowsFloat64: allowsFloat64(pkg.Decls[e.Func].(*ast.FuncDecl))}
	if stage, isShader := StageOf(e.Func); e.wrapped == nil && (!isShader || stage != c.stage) {
		c.fail(wrongSignature, e.Name(), signatures[c.stage])
	}
	main := &closure{object: e.Func}
	for _, t := range e.typeArgs {
		main.typeArgs = append(main.typeArgs, c.typeOf(t))
	}
	if main.typeArgs != nil {
		c.frame.generic = c.instance(main)
	}
	parameter := func(i int) *shaderType { return c.supported(c.typeOf(e.Signature().Params().At(i).Type())) }
	in := c.input("", parameter(e.ordinaryParameters()-1), e.Pos())
	if in.kind != structure {
		c.fail("the inputs must be a struct that holds %v", in.shaderType)
	}
	run := func(args ...value) value {
		for _, f := range e.wrapped {
			args = append(args, c.wrappedFunction(f))
		}
		return c.invoke(main, call{args: args})
	}
	switch c.stage {
	case ir.Compute:
		groupSize = c.groupSize(e.Func)
		run(c.thread(parameter(0), groupSize), in)
	case ir.Vertex:
		attributes := c.attributes(parameter(0), new(int))
		c.vertexOutputs(run(attributes, in))
	default:
		fragment := c.fragment(parameter(0))
		varyings := c.varyings(parameter(1), nil)
		c.fragmentOutputs(run(fragment, varyings, in))
	}
	c.endHelper()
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
