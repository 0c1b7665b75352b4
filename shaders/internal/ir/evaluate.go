package ir

import (
	"errors"
	"slices"
)

// Compile-time evaluation: an interpreter runs the initializers of package variables with the host's arithmetic, so
// that tables become constants and no thread has to compute them.

// maxInterpreterSteps ends an infinite loop within a few seconds.
const maxInterpreterSteps = 1 << 26

// ErrStepLimit reports code that ran past the interpreter's step limit.
var ErrStepLimit = errors.New("it takes too long to evaluate at compile time")

// An AssertionError is the number of an Assert that failed.
type AssertionError int

func (AssertionError) Error() string { return "an assertion failed" }

// Assert makes Evaluate fail unless a condition holds. Only code for Evaluate or for a Footprint can have one.
func (b *Builder) Assert(holds *Value, number int) {
	b.Do(opAssert, nil, holds, Literal(uint32(number)))
}

// CallHost returns what a Go function gives for the bits of some scalars. Only code for Evaluate can do so.
func (b *Builder) CallHost(result *Type, f func(args []uint64) []uint64, args ...*Value) *Value {
	return b.add(&Value{Type: result, op: opHost, args: args, control: &control{host: f}})
}

// Evaluate builds some code and interprets it at once. Each Private variable that it stores to becomes a constant.
func (b *Builder) Evaluate(build func()) error {
	code := b.buildAt(insertionPoint{block: new(block)}, build)
	m := &interpreter{values: make([]runtimeValue, b.module.valueCount), variables: map[*Variable]*runtimeValue{}, constants: map[*Value]runtimeValue{}}
	m.run(code)
	for v, d := range m.variables {
		if v.Class == Private {
			v.fixedValue = b.constantOf(v.Type, *d)
			v.used = false
		}
	}
	return m.err
}

// A runtimeValue is a scalar or an aggregate in the interpreter. Only those of variables are changed in place.
type runtimeValue struct {
	bits  uint64
	parts []runtimeValue
}

func zeroValue(t *Type) (d runtimeValue) {
	for i := range t.Parts() {
		d.parts = append(d.parts, zeroValue(t.Part(i)))
	}
	return d
}

func (b *Builder) constantOf(t *Type, d runtimeValue) *Value {
	if t.IsScalar() {
		return Const(t, d.bits)
	}
	parts := make([]*Value, len(d.parts))
	for i, part := range d.parts {
		parts[i] = b.constantOf(t.Part(i), part)
	}
	return b.Construct(t, parts...)
}

type interpreter struct {
	values    []runtimeValue // by serial
	variables map[*Variable]*runtimeValue
	constants map[*Value]runtimeValue
	steps     int
	err       error
}

func (m *interpreter) copyOf(d runtimeValue) runtimeValue {
	m.steps += len(d.parts)
	d.parts = slices.Clone(d.parts)
	for i, part := range d.parts {
		d.parts[i] = m.copyOf(part)
	}
	return d
}

// run returns the label that the code jumps to, if any.
func (m *interpreter) run(b *block) (jump *Label) {
	for _, v := range b.statements {
		if m.err != nil || jump != nil {
			break
		}
		if v.live {
			m.steps++
			jump = m.statement(v)
		}
	}
	return jump
}

func (m *interpreter) statement(v *Value) (jump *Label) {
	switch v.op {
	case opIf:
		return m.run(v.control.blocks[1-m.of(v.args[0]).bits])
	case opBlock, opLoop:
		return m.labeled(v)
	case opJump:
		return v.control.label
	case opAssert:
		if m.of(v.args[0]).bits == 0 {
			m.err = AssertionError(v.args[1].bits)
		}
	case opStore:
		*m.at(v.at) = m.copyOf(m.of(v.args[0]))
	case opLoad:
		m.values[v.serial] = m.copyOf(*m.at(v.at))
	case opCall:
		f := v.control.callee
		for i, parameter := range f.parameters {
			m.values[parameter.serial] = m.of(v.args[i])
		}
		m.run(&f.body)
		if f.result != nil {
			m.values[v.serial] = m.of(f.result)
		}
	default:
		args := make([]runtimeValue, 0, 4)
		for _, arg := range v.args {
			args = append(args, m.of(arg))
		}
		m.values[v.serial] = operate(v, args)
	}
	return nil
}

func (m *interpreter) labeled(v *Value) *Label {
	jump := m.run(v.control.blocks[0])
	for v.op == opLoop && jump == nil && m.err == nil {
		m.steps++
		if m.steps > maxInterpreterSteps {
			m.err = ErrStepLimit
		}
		jump = m.run(v.control.blocks[0])
	}
	if jump == v.control.label {
		return nil
	}
	return jump
}

func (m *interpreter) of(v *Value) runtimeValue {
	switch {
	case !v.IsConstant():
		return m.values[v.serial]
	case v.op != opConstantNull && v.op != opConstantComposite:
		return runtimeValue{bits: v.bits}
	}
	d, known := m.constants[v]
	if !known {
		d = zeroValue(v.Type)
		for i, part := range v.args {
			d.parts[i] = m.of(part)
		}
		m.constants[v] = d
	}
	return d
}

func (m *interpreter) at(p Pointer) (d *runtimeValue) {
	switch {
	case p.fixedValue != nil:
		d = new(m.of(p.fixedValue))
	case m.variables[p.Variable] == nil:
		d = new(zeroValue(p.Type))
		m.variables[p.Variable] = d
	default:
		d = m.variables[p.Variable]
	}
	for _, step := range p.Path {
		d = &d.parts[m.of(step).bits]
	}
	return d
}
