package gocompiler

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// A wrapper is an entry point that takes another program's vertex function, its fragment function or both, after its
// ordinary parameters. While it calls one of those, the rules of that function's stage apply; see compiler.role.
// A kernel can instead take an operator, a func(a, b T) T, whose stage is the kernel's own.

// A Function names a top-level function, and the stage that it is written for.
type Function struct {
	Path, Name string
	Stage      ir.Stage
}

// A stageFunction is a Function that has been found.
type stageFunction struct {
	*types.Func
	stage ir.Stage
}

// CompileWrapped compiles a wrapper, with a program's stages as its arguments.
func CompileWrapped(program *gosource.Program, wrapper Function, stages []Function, target spirv.Target) (*Shader, error) {
	function := program.Function(wrapper.Path, wrapper.Name)
	if function == nil {
		return nil, errNoFunction(wrapper.Path, wrapper.Name)
	}
	stage, taken := wrapperStages(function)
	if taken == nil || stage != wrapper.Stage {
		return nil, fmt.Errorf("%v: %s must be a %s that also takes a vertex function, a fragment function or both",
			program.Position(function.Pos()), wrapper.Name, signatures[wrapper.Stage])
	}
	e := entry{stageFunction: stageFunction{Func: function, stage: stage}}
	for _, wanted := range taken {
		i := slices.IndexFunc(stages, func(f Function) bool { return f.Stage == wanted })
		if i < 0 {
			return nil, fmt.Errorf("%v: %s needs a %s, and the program has none", program.Position(function.Pos()), wrapper.Name, signatures[wanted])
		}
		found := program.Function(stages[i].Path, stages[i].Name)
		if found == nil {
			return nil, errNoFunction(stages[i].Path, stages[i].Name)
		}
		e.wrapped = append(e.wrapped, stageFunction{Func: found, stage: wanted})
	}
	if mismatch := e.instantiate(program); mismatch != nil {
		r := newReachability(program)
		r.reachEntry(e)
		if r.illTyped { // a type error in a signature is the true cause
			return nil, r.err()
		}
		return nil, mismatch
	}
	return compile(program, e, target)
}

// wrapperStages returns the stage of a wrapper, and those of the functions that it takes. Taken is nil for any other object.
func wrapperStages(object types.Object) (stage ir.Stage, taken []ir.Stage) {
	function, _ := object.(*types.Func)
	if function == nil || function.Signature().Recv() != nil {
		return 0, nil
	}
	parameters := slices.Collect(function.Signature().Params().Variables())
	for len(parameters) > 0 {
		last, _ := parameters[len(parameters)-1].Type().Underlying().(*types.Signature)
		if last == nil {
			break
		}
		wrapped, isStage := stageOfSignature(slices.Collect(last.Params().Variables()), last.Results())
		if isOperator(last) {
			wrapped = ir.Compute
		} else if !isStage || wrapped == ir.Compute {
			return 0, nil
		}
		taken = slices.Insert(taken, 0, wrapped)
		parameters = parameters[:len(parameters)-1]
	}
	stage, isStage := stageOfSignature(parameters, function.Signature().Results())
	if !isStage {
		return 0, nil
	}
	return stage, taken
}

func isOperator(s *types.Signature) bool {
	if s.Params().Len() != 2 || s.Results().Len() != 1 || s.TypeParams().Len() > 0 {
		return false
	}
	element := s.Results().At(0).Type()
	return types.Identical(s.Params().At(0).Type(), element) && types.Identical(s.Params().At(1).Type(), element)
}

// instantiate infers a wrapper's type arguments, and checks that the wrapped functions then have its parameters' types.
func (e *entry) instantiate(program *gosource.Program) error {
	signature := e.Signature()
	first := e.ordinaryParameters()
	mismatch := func(f stageFunction, cause error) error {
		return fmt.Errorf("%v: %s does not fit %s: %w", program.Position(f.Pos()), f.Name(), e.Name(), cause)
	}
	e.typeArgs = make([]types.Type, signature.TypeParams().Len())
	for i, f := range e.wrapped {
		if f.stage == ir.Compute && !isOperator(f.Signature()) {
			return diagnostic{pos: program.Position(f.Pos()), message: fmt.Sprintf(wrongSignature, f.Name(), "func(a, b T) T")}
		}
		if stage, isShader := StageOf(f.Func); f.stage != ir.Compute && (!isShader || stage != f.stage) {
			return diagnostic{pos: program.Position(f.Pos()), message: fmt.Sprintf(wrongSignature, f.Name(), signatures[f.stage])}
		}
		declared := signature.Params().At(first + i).Type().Underlying().(*types.Signature)
		e.inferTypeArgs(declared.Params(), f.Signature().Params())
		e.inferTypeArgs(declared.Results(), f.Signature().Results())
	}
	if i := slices.Index(e.typeArgs, nil); i >= 0 {
		return mismatch(e.wrapped[0], fmt.Errorf("type parameter %v cannot be inferred", signature.TypeParams().At(i)))
	}
	if len(e.typeArgs) > 0 {
		instance, err := types.Instantiate(nil, signature, e.typeArgs, true)
		if err != nil {
			return mismatch(e.wrapped[0], err)
		}
		signature = instance.(*types.Signature)
	}
	for i, f := range e.wrapped {
		if wanted := signature.Params().At(first + i).Type(); !types.AssignableTo(f.Type(), wanted) {
			return mismatch(f, fmt.Errorf("it must be a %s", types.TypeString(wanted, (*types.Package).Name)))
		}
	}
	return nil
}

// inferTypeArgs binds each type parameter that is the whole type of a declared variable. The first binding stands.
func (e *entry) inferTypeArgs(declared, given *types.Tuple) {
	for i := range declared.Len() {
		parameter, _ := declared.At(i).Type().(*types.TypeParam)
		if parameter != nil && e.typeArgs[parameter.Index()] == nil {
			e.typeArgs[parameter.Index()] = given.At(i).Type()
		}
	}
}

// wrappedFunction returns the function value through which a wrapper calls one of the program's stages.
func (c *compiler) wrappedFunction(f stageFunction) value {
	callInRole := func(call call) value {
		if f.stage == ir.Fragment && c.stage == ir.Vertex {
			c.fail("a vertex shader cannot call a fragment function")
		}
		defer func(outer ir.Stage) { c.role = outer }(c.role)
		c.role = f.stage
		return c.invoke(&closure{object: f.Func}, call)
	}
	return value{shaderType: &shaderType{kind: function}, fn: &closure{synthetic: callInRole}}
}
