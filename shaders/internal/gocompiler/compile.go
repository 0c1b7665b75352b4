// Package gocompiler compiles a type-checked Go function to a shader, in the SSA form of package ir.
//
// It has two passes. The reachability pass (reachability.go, check.go) finds the declarations that the entry
// point uses, and rejects what no GPU can do. The second pass lowers the entry point by partial evaluation.
//
// Numbers, and arrays and structs of nothing else, are "plain data" and become SSA values. SPIR-V has no general
// pointers and no function values, so everything else exists only at compile time: a function value is
// known, and a pointer, slice or image is its points-to set, a short list of targets that each have a guard. A
// call that passes such things is inlined, and only the others can become SPIR-V functions.
//
// Where to look:
//
//   - types.go, value.go, target.go, storage.go and tagged_ref.go: how Go's types, values and variables are represented.
//   - statement.go, expr.go and call.go: the walk over the syntax tree.
//   - entry.go, inputs.go, stage_io.go, varyings.go and array.go: a shader's interface.
//   - wrapper.go, quad.go, helper_invocations.go and traits.go: running a program's stages inside the engine's own.
//   - intrinsics.go: the table of built-in functions.
//   - panics.go, loop_watchdog.go and print.go: run-time checks and output, which reach the host through report.go.
//   - float64.go: demotion of doubles to float32.
//   - table.go: package variables, which are evaluated at compile time.
package gocompiler

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"runtime/debug"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// A Shader is a compiled entry point.
type Shader struct {
	*ir.Module
	// Fingerprint changes with the source that the shader reaches, and with nothing else.
	Fingerprint string
	// Lines holds file:line for each input by name, and for the entry point under "".
	Lines map[string]string
	// Sites maps the numbers in the shader's reports to source lines and messages.
	Sites spirv.Sites
	// Warning is a message for the shader's author, or "".
	Warning string
	// Reached holds the declarations that the shader uses, in the order in which they were found.
	Reached []types.Object
	// Names holds those of the user's functions that it stands for: the entry point, or what a wrapper calls.
	Names []string

	function        *types.Func
	needsRasterizer bool
}

// ErrInternal marks an internal compiler error: a bug here, and not in the shader.
var ErrInternal = errors.New("internal error of the shader compiler; please report it")

// maxInstructions ends a compilation whose code has grown without bound through inlining.
const maxInstructions = 1 << 20

// A compiler holds the state of one run of the lowering pass.
type compiler struct {
	*reachability
	b      *ir.Builder
	stage  ir.Stage
	target spirv.Target
	report hostReport
	lines  map[string]string
	// role is the stage whose rules apply to the current code. It differs from stage inside a wrapper's call to a
	// function of another stage.
	role ir.Stage
	// needsRasterizer is set by fragment code that a kernel could not run.
	needsRasterizer bool

	frame *frame
	// loops holds the loops around the current statement, outermost first.
	loops []*loop
	// calls counts inlined calls.
	calls int
	// pos is the innermost statement or expression that is being compiled.
	pos token.Pos
	// tableInit is set while the initializer of a package variable is being compiled.
	tableInit *tableInit

	typeCache map[types.Type]*shaderType
	functions map[functionKey]*ir.Function
	instances map[*types.Func][]*typeArgs
	tables    map[*types.Var]value
	shared    map[string]*storage
	private   map[string]*storage
	builtIns  map[ir.BuiltIn]*ir.Variable
	images    images
	// pulledArrays holds the arrays that vertex attributes are loaded from, by input.
	pulledArrays map[string]*ir.Variable
	// firstShared is one variable of workgroup memory, if there is any.
	firstShared *ir.Variable
	// float32Forms holds the float32 form of each double that has one.
	float32Forms map[*ir.Value]float32Form
	// float64Allowed holds the positions that a //scoria:float64 directive covers.
	float64Allowed map[token.Pos]bool
	// packed holds the buffers and shared variables that have turned out to need integer atomics on floats.
	packed map[string]bool
	// needsRecompile is set when this run has added to packed, which its earlier code should have known.
	needsRecompile bool
}

// Compile compiles a top-level function of the program's root package. The error has a line for each diagnostic.
func Compile(program *gosource.Program, name string, stage ir.Stage, target spirv.Target) (*Shader, error) {
	function := program.Function(program.Root.Pkg.Path(), name)
	if function == nil {
		return nil, errNoFunction(program.Root.Pkg.Path(), name)
	}
	return compile(program, entry{stageFunction: stageFunction{Func: function, stage: stage}}, target)
}

func compile(program *gosource.Program, e entry, target spirv.Target) (shader *Shader, err error) {
	r := newReachability(program)
	c := &compiler{reachability: r, pos: e.Pos()}
	named := e.userFunctions()[0]
	defer func() {
		switch panicked := recover(); panicked {
		case nil:
		case errTooLarge:
			r.errorAt(named.Pos(), "%s %v", named.Name(), errTooLarge)
			shader = nil
			err = r.err()
		default:
			shader = nil
			err = fmt.Errorf("%v: %w: %v\n%s", program.Position(c.pos), ErrInternal, panicked, debug.Stack())
		}
	}()
	r.reachEntry(e)
	if r.illTyped {
		return nil, r.err()
	}
	// How an image or buffer is declared depends on all that the shader does with it, which is known only
	// after a run. So runs repeat to a fixed point, and carry these two sets, which only grow.
	written := map[string]bool{}
	packed := map[string]bool{}
	for {
		*c = compiler{
			reachability:   r,
			b:              ir.NewBuilder(e.stage, target),
			stage:          e.stage,
			role:           e.stage,
			target:         target,
			pos:            e.Pos(),
			lines:          map[string]string{"": program.Line(named.Pos())},
			images:         newImages(written),
			packed:         packed,
			typeCache:      map[types.Type]*shaderType{},
			functions:      map[functionKey]*ir.Function{},
			tables:         map[*types.Var]value{},
			instances:      map[*types.Func][]*typeArgs{},
			shared:         map[string]*storage{},
			private:        map[string]*storage{},
			builtIns:       map[ir.BuiltIn]*ir.Variable{},
			pulledArrays:   map[string]*ir.Variable{},
			float32Forms:   map[*ir.Value]float32Form{},
			float64Allowed: map[token.Pos]bool{},
		}
		c.b.Origin = c.origin
		var groupSize [3]int
		c.try(func() { groupSize = c.entryPoint(e) })
		if !c.needsRecompile && !c.images.needsRecompile() {
			return c.finish(e, groupSize)
		}
	}
}

// finish makes the checks that need the whole shader.
func (c *compiler) finish(e entry, groupSize [3]int) (*Shader, error) {
	c.checkTables()
	c.checkDirectives()
	if len(c.diagnostics) > 0 {
		return nil, c.err()
	}
	module := c.b.Finish(groupSize, c.runtimeFunction)
	module.Discards = c.report.discards
	for _, pos := range module.MissedBarriers() {
		c.errorAt(pos, missedBarrier)
	}
	warning := c.checkDoubles(module.Doubles())
	if len(c.diagnostics) > 0 {
		return nil, c.err()
	}
	var names []string
	for _, f := range e.userFunctions() {
		names = append(names, f.Name())
	}
	return &Shader{
		Module:          module,
		Fingerprint:     c.fingerprint(),
		Lines:           c.lines,
		Sites:           c.report.sites,
		Warning:         warning,
		Reached:         c.order,
		Names:           names,
		function:        e.Func,
		needsRasterizer: c.needsRasterizer,
	}, nil
}

func errNoFunction(path, name string) error {
	return fmt.Errorf("the registered source of package %s has no function %s; is its file left out of go:embed?", path, name)
}

var errTooLarge = errors.New("is too large once its calls are inlined; those that pass pointers, slices, images or functions always are")
