// Package gocompiler turns a type-checked Go function into a shader.
//
// A first pass, the screen, finds the declarations that the function reaches and refuses what no GPU
// can do. The second runs the function symbolically. Numbers, and arrays and structs of them, become
// IR values. Everything else exists only while compiling: a function value is known, and a
// pointer, slice or image is the short list of places that it may lead to, each with a condition.
// So a call that passes such things is inlined, and only the others become SPIR-V functions.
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
	// Sites explains what the shader's checks report.
	Sites spirv.Sites
	// Warning is what the shader's author should know, if anything.
	Warning string
	// Reached holds the declarations that it is made from, in the order met.
	Reached []types.Object
}

// ErrInternal marks a fault of the compiler's own.
var ErrInternal = errors.New("internal error of the shader compiler; please report it")

// maxInstructions ends a compilation that inlining has blown up.
const maxInstructions = 1 << 20

type compiler struct {
	*reachability
	b      *ir.Builder
	stage  ir.Stage
	target spirv.Target
	report hostReport
	lines  map[string]string

	frame *frame
	loops []*loop
	calls int
	// pos is the innermost statement or expression that is being compiled.
	pos token.Pos
	// tableInit is the variable whose initial value is being compiled, if any.
	tableInit *tableInit

	typeCache map[types.Type]*shaderType
	functions map[functionKey]*ir.Function
	instances map[*types.Func][]*typeArgs
	tables    map[*types.Var]value
	shared    map[string]*storage
	builtIns  map[ir.BuiltIn]*ir.Variable
	images    images
	// firstShared is one variable of workgroup memory, if there is any.
	firstShared *ir.Variable
	// float32Forms holds what is known of doubles as float32s, and meant the places where the source asks for doubles.
	float32Forms   map[*ir.Value]float32Form
	float64Allowed map[token.Pos]bool
	// packed holds the buffers and shared variables that have turned out to need integer atomics on floats.
	packed map[string]bool
	// needsRecompile reports that this run has learnt something that its earlier code should have known.
	needsRecompile bool
}

// Compile compiles a top-level function of the program's root package. It reports all that is wrong, a line for each.
func Compile(program *gosource.Program, name string, stage ir.Stage, target spirv.Target) (shader *Shader, err error) {
	entry, _ := program.Root.Pkg.Scope().Lookup(name).(*types.Func)
	if entry == nil {
		return nil, errNoFunction(program, name)
	}
	s := newReachability(program)
	c := &compiler{reachability: s, pos: entry.Pos()}
	defer func() {
		if fault := recover(); fault != nil && fault != errTooLarge { //nolint:errorlint // it is the very value
			shader = nil
			err = fmt.Errorf("%v: %w: %v\n%s", program.Position(c.pos), ErrInternal, fault, debug.Stack())
		} else if fault != nil {
			s.errorAt(entry.Pos(), "%s %v", name, errTooLarge)
			shader = nil
			err = s.err()
		}
	}()
	s.reach(entry, entry.Pos())
	if s.illTyped {
		return nil, s.err()
	}
	// How memory is read depends on what else the shader does with it, which the first run finds out.
	written := map[string]bool{}
	packed := map[string]bool{}
	for {
		*c = compiler{
			reachability:   s,
			b:              ir.NewBuilder(stage, target),
			stage:          stage,
			target:         target,
			pos:            entry.Pos(),
			lines:          map[string]string{"": program.Line(entry.Pos())},
			images:         newImages(written),
			packed:         packed,
			typeCache:      map[types.Type]*shaderType{},
			functions:      map[functionKey]*ir.Function{},
			tables:         map[*types.Var]value{},
			instances:      map[*types.Func][]*typeArgs{},
			shared:         map[string]*storage{},
			builtIns:       map[ir.BuiltIn]*ir.Variable{},
			float32Forms:   map[*ir.Value]float32Form{},
			float64Allowed: map[token.Pos]bool{},
		}
		c.b.Origin = c.origin
		var groupSize [3]int
		c.try(func() { groupSize = c.entryPoint(entry) })
		if !c.needsRecompile && !c.images.needsRecompile() {
			return c.finish(groupSize)
		}
	}
}

// finish makes the checks that need the whole shader.
func (c *compiler) finish(groupSize [3]int) (*Shader, error) {
	c.checkTables()
	c.checkDirectives()
	if len(c.diagnostics) > 0 {
		return nil, c.err()
	}
	module := c.b.Finish(groupSize, c.runtimeFunction)
	module.Discards = c.report.discards
	for _, at := range module.MissedBarriers() {
		c.errorAt(at, missedBarrier)
	}
	warning := c.checkDoubles(module.Doubles())
	if len(c.diagnostics) > 0 {
		return nil, c.err()
	}
	return &Shader{
		Module:      module,
		Fingerprint: c.fingerprint(),
		Lines:       c.lines,
		Sites:       c.report.sites,
		Warning:     warning,
		Reached:     c.order,
	}, nil
}

func errNoFunction(program *gosource.Program, name string) error {
	return fmt.Errorf("the registered source of package %s has no function %s; is its file left out of go:embed?", program.Root.Pkg.Path(), name)
}

var errTooLarge = errors.New("is too large once its calls are inlined; those that pass pointers, slices, images or functions always are")

// bailout is the panic that ends a statement which cannot be compiled.
type bailout struct{}

// try carries on after a problem, so that one run finds them all.
func (c *compiler) try(step func()) {
	defer func() {
		if fault := recover(); fault != nil && fault != (bailout{}) {
			panic(fault)
		}
	}()
	step()
}

// userPos is where the user's own code stands: here, or at the call that led into the library.
func (c *compiler) userPos() token.Pos {
	at := c.pos
	for f := c.frame; f != nil && f.pkg.Library; f = f.caller {
		at = f.callPos
	}
	return at
}

// fail reports a problem, unless its line has one already, and abandons the statement.
func (c *compiler) fail(format string, args ...any) {
	if at := c.userPos(); !c.hasErrorOnLine(at) {
		c.errorAt(at, format, args...)
	}
	panic(bailout{})
}

// bailOut abandons a statement that depends on one which failed, or that the screen has refused.
func (c *compiler) bailOut() {
	if len(c.diagnostics) == 0 {
		c.fail("shaders do not support this")
	}
	panic(bailout{})
}
