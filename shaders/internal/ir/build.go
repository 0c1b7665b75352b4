package ir

import (
	"go/token"

	"github.com/scoria/scoria/internal/spirv"
)

// Stage is SPIR-V's number for a shader's place in a pipeline.
type Stage uint32

// The stages.
const (
	Vertex   Stage = 0
	Fragment Stage = 4
	Compute  Stage = 5
)

// A Module is a finished shader. It is not changed again, so goroutines can share it.
type Module struct {
	Stage     Stage
	GroupSize [3]int

	// HasBarrier reports that all threads of a workgroup must run.
	HasBarrier bool
	// Discards reports that the source discards fragments. The module's maker sets it.
	Discards bool

	target  spirv.Target
	main    *Function
	globals []*Variable
	values  int32
	// emulations stand in for 64-bit instructions where the target has none.
	emulations map[string]*Function
	narrowing
}

// A Function takes values and returns at most one. It is built once, and can then be called.
type Function struct {
	name       string
	parameters []*Value
	body       block
	result     *Value
	// cooperation is that of its body, and hasWide reports 64-bit integers there or in what it calls.
	cooperation Cooperation
	hasWide     bool
}

type block struct {
	statements []*Value
	// jump is where control always leaves for, before the end. If it is one of several, any of them.
	jump *Label
}

// A Label is the end of a loop or block.
type Label struct {
	// loop is the innermost loop that holds the code before the end, which for a loop is itself.
	loop *Label
	// flagged reports a jump that SPIR-V cannot make in one branch.
	jumped, flagged bool
}

// Jumped reports whether there has been a jump to the label.
func (l *Label) Jumped() bool { return l.jumped }

type control struct {
	blocks [2]*block
	label  *Label
	callee *Function
	// build makes the callee once the call turns out to be needed.
	build func() *Function
	host  func(args []uint64) []uint64
	// iterations is the most that a loop makes.
	iterations uint64
}

// A position is where a Builder adds code.
type position struct {
	block *block
	loop  *Label
	known *assumption
}

// A Builder makes a module, statement by statement. What follows a jump in the same block is dropped.
type Builder struct {
	position
	// Origin returns the place in the source that is being compiled, or none for code of the compiler's own.
	Origin func() token.Pos

	module    *Module
	sequences map[sequenceKey]*Type
	structs   []*Type
	constants map[*Value]*Variable
}

// NewBuilder starts the main function of a module.
func NewBuilder(stage Stage, target spirv.Target) *Builder {
	m := &Module{Stage: stage, target: target, main: &Function{name: "main"}}
	return &Builder{position: position{block: &m.main.body}, module: m, sequences: map[sequenceKey]*Type{}, constants: map[*Value]*Variable{}}
}

// Finish returns the module. Emulate is asked for each function of the runtime that it needs.
func (b *Builder) Finish(groupSize [3]int, emulate func(name string) *Function) *Module {
	m := b.module
	m.GroupSize = groupSize
	m.emulations = map[string]*Function{}
	if m.target.NoInt64 {
		m.eachLive(func(v *Value) {
			if name := emulationOf(v); name != "" && m.emulations[name] == nil {
				m.emulations[name] = emulate(name)
			}
		})
	}
	m.planNarrowing()
	return m
}

// Size returns the number of instructions so far.
func (b *Builder) Size() int { return int(b.module.values) }

// Unreachable reports that a jump has ended the current block.
func (b *Builder) Unreachable() bool { return b.block.jump != nil }

func (b *Builder) number(v *Value) *Value {
	v.serial = b.module.values
	if v.Type != nil {
		v.most = v.Type.mask()
	}
	if v.op == Barrier || v.usesDouble() {
		v.origin = b.Origin()
	}
	b.module.values++
	return v
}

func (b *Builder) add(v *Value) *Value {
	if !b.Unreachable() {
		b.block.statements = append(b.block.statements, v)
	}
	return b.number(v)
}

func (b *Builder) effect(v *Value) *Value {
	if !b.Unreachable() {
		v.keep()
		b.module.HasBarrier = b.module.HasBarrier || v.op == Barrier
	}
	return b.add(v)
}

// nested returns the position at the start of a new block inside the current one.
func (b *Builder) nested() position { return position{block: new(block), loop: b.loop, known: b.known} }

func (b *Builder) at(p position, build func()) *block {
	defer func(outer position) { b.position = outer }(b.position)
	if b.position = p; build != nil {
		build()
	}
	return p.block
}

// If builds one of two branches, or both. Either may be nil.
func (b *Builder) If(condition *Value, then, otherwise func()) {
	if condition.IsConstant() {
		if condition.IsFalse() {
			then = otherwise
		}
		b.at(b.position, then)
		return
	}
	ifTrue, ifFalse := b.known.with(condition, true), b.known.with(condition, false)
	yes := b.at(position{block: new(block), loop: b.loop, known: ifTrue}, then)
	no := b.at(position{block: new(block), loop: b.loop, known: ifFalse}, otherwise)
	b.effect(&Value{op: opIf, args: []*Value{condition}, control: &control{blocks: [2]*block{yes, no}}})
	if yes.jump != nil && !b.Unreachable() {
		b.block.jump = no.jump
		b.known = ifFalse
	} else if no.jump != nil {
		b.known = ifTrue
	}
}

// Guarded is If for a condition that depends on how the code cooperates with other threads. The code must not jump out.
func (b *Builder) Guarded(build func(), condition func(Cooperation) *Value) {
	body := b.at(b.nested(), build)
	b.If(condition(body.cooperation()), func() {
		if !b.Unreachable() {
			b.block.statements = append(b.block.statements, body.statements...)
		}
	}, nil)
}

// Block builds code that can jump to its own end. If it does, its values cannot be used after it.
func (b *Builder) Block(build func(end *Label)) {
	end := &Label{loop: b.loop}
	body := b.at(b.nested(), func() { build(end) })
	if end.jumped {
		b.effect(&Value{op: opBlock, control: &control{blocks: [2]*block{body}, label: end}})
	} else if !b.Unreachable() {
		b.block.statements, b.block.jump = append(b.block.statements, body.statements...), body.jump
	}
}

// Loop builds code that repeats until it jumps out. If build asks for it, it is thrown away and built again.
func (b *Builder) Loop(mostIterations uint64, build func(end *Label) (again bool)) {
	for again := true; again; {
		end := new(Label)
		end.loop = end
		if body := b.at(position{block: new(block), loop: end, known: b.known}, func() { again = build(end) }); !again {
			b.effect(&Value{op: opLoop, control: &control{blocks: [2]*block{body}, label: end, iterations: mostIterations}})
		}
	}
}

// Jump goes to the end of a loop or block that is being built.
func (b *Builder) Jump(to *Label) {
	if !b.Unreachable() {
		b.effect(&Value{op: opJump, control: &control{label: to}})
		to.jumped, to.flagged, b.block.jump = true, to.flagged || to != b.loop, to
	}
}

// A Mark identifies a block.
type Mark struct{ block *block }

// Here returns the block that is being built.
func (b *Builder) Here() Mark { return Mark{b.block} }

// Function builds a function, whose result may be nil.
func (b *Builder) Function(name string, parameters []*Type, build func(parameters []*Value) *Value) *Function {
	f := &Function{name: name}
	for _, t := range parameters {
		f.parameters = append(f.parameters, b.number(&Value{Type: t, op: opParameter}))
	}
	b.at(position{block: &f.body}, func() { f.result = build(f.parameters) })
	if f.result != nil {
		f.result.keep()
	}
	f.cooperation = f.body.cooperation()
	f.hasWide = f.body.any(func(v *Value) bool { return v.touchesWide() || v.op == opCall && v.live && v.control.callee.hasWide })
	return f
}

// Declare returns a function without parameters or a result, which can be called before Define gives it a body.
func (b *Builder) Declare(name string, cooperation Cooperation) *Function {
	return &Function{name: name, cooperation: cooperation}
}

// Define builds the body of a function from Declare.
func (b *Builder) Define(f *Function, build func()) { b.at(position{block: &f.body}, build) }

// Call returns a function's result, which has no type if the function has none.
func (b *Builder) Call(f *Function, args ...*Value) *Value {
	v := &Value{op: opCall, args: args, control: &control{callee: f}}
	if f.result != nil {
		v.Type = f.result.Type
	}
	return b.effect(v)
}

// CallIfUsed is Call for a function without effects, which is built only if something needs its result.
func (b *Builder) CallIfUsed(result *Type, build func() *Function, args ...*Value) *Value {
	return b.add(&Value{Type: result, op: opCall, args: args, control: &control{build: build}})
}
