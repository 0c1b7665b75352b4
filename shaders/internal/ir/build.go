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

// A Module is a finished shader. It is immutable, so goroutines can share it.
type Module struct {
	Stage     Stage
	GroupSize [3]int

	// HasBarrier reports that all threads of a workgroup must run.
	HasBarrier bool
	// Discards reports that the source discards fragments. The front end sets it.
	Discards bool

	target     spirv.Target
	main       *Function
	globals    []*Variable
	arrays     []*array
	valueCount int32
	// emulations holds the runtime functions that replace 64-bit instructions where the target has none.
	emulations map[string]*Function
	narrowing
}

// An insertionPoint is where a Builder adds code.
type insertionPoint struct {
	block       *block
	loop        *Label
	assumptions *assumption
}

// A Builder makes a module, statement by statement. What follows a jump in the same block is dropped.
type Builder struct {
	insertionPoint
	// Origin returns the source position being compiled, or token.NoPos for code that the compiler generates.
	Origin func() token.Pos

	module    *Module
	sequences map[sequenceKey]*Type
	structs   []*Type
	constants map[*Value]*Variable
}

// NewBuilder starts the main function of a module.
func NewBuilder(stage Stage, target spirv.Target) *Builder {
	m := &Module{Stage: stage, target: target, main: &Function{name: "main"}}
	return &Builder{
		insertionPoint: insertionPoint{block: &m.main.body},
		module:         m,
		sequences:      map[sequenceKey]*Type{},
		constants:      map[*Value]*Variable{},
	}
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
	for _, a := range m.arrays {
		a.joinViews()
	}
	m.planNarrowing()
	return m
}

// Size returns the number of instructions so far.
func (b *Builder) Size() int { return int(b.module.valueCount) }

// Unreachable reports that a jump has ended the current block.
func (b *Builder) Unreachable() bool { return b.block.jump != nil }

// register gives a new value its index and its initial upper bound.
func (b *Builder) register(v *Value) *Value {
	v.serial = b.module.valueCount
	if v.Type != nil {
		v.upperBound = v.Type.mask()
	}
	if v.op == Barrier || v.usesDouble() {
		v.origin = b.Origin()
	}
	b.module.valueCount++
	return v
}

// add appends an instruction that stays dead until a live one uses it.
func (b *Builder) add(v *Value) *Value {
	if !b.Unreachable() {
		b.block.statements = append(b.block.statements, v)
	}
	return b.register(v)
}

// addEffect appends an instruction with a side effect, which makes it and its operands live.
func (b *Builder) addEffect(v *Value) *Value {
	if !b.Unreachable() {
		v.markLive()
		b.module.HasBarrier = b.module.HasBarrier || v.op == Barrier
	}
	return b.add(v)
}

// nested returns the insertion point at the start of a new block inside the current one.
func (b *Builder) nested() insertionPoint {
	return insertionPoint{block: new(block), loop: b.loop, assumptions: b.assumptions}
}

// buildAt runs build at another insertion point, and returns the block that it filled.
func (b *Builder) buildAt(p insertionPoint, build func()) *block {
	defer func(outer insertionPoint) { b.insertionPoint = outer }(b.insertionPoint)
	b.insertionPoint = p
	if build != nil {
		build()
	}
	return p.block
}
