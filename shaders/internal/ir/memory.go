package ir

import (
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

// Class is a variable's storage class.
type Class uint8

// The classes. A Uniform is one of the values that come with a dispatch or draw; they are
// gathered into blocks. A Buffer holds an array without a length, or a struct.
const (
	Local Class = iota
	Private
	Shared
	Uniform
	Buffer
	Handle
	Input
	Output
)

// A Variable is memory, or an image or sampler. It is emitted only if a live instruction accesses it.
type Variable struct {
	Name  string
	Type  *Type
	Class Class
	// Zeroed gives a Local, Private or Shared variable its zero value at the start.
	Zeroed bool
	// LazyStores makes the stores to a Private variable dead code unless a live instruction loads from it.
	LazyStores bool
	// An Input or Output has a BuiltIn or a Location.
	BuiltIn  BuiltIn
	Location int
	Flat     bool
	// Read and Written record the accesses. For a storage image, its user sets them.
	Read, Written bool

	// Layout is how the host would lay out a Buffer or Shared variable.
	Layout *spirv.Type

	fixedValue    *Value    // the only value that it ever has
	words         *Variable // the array behind a packed variable
	array         *array    // what is behind a variable from Array
	deadStores    []*Value  // those that wait for a load, under LazyStores
	used, indexed bool
}

// A Pointer leads to a part of a variable, by Members and by indices that are in range.
type Pointer struct {
	*Variable
	Path []*Value
}

// All returns the pointer to the whole variable.
func (v *Variable) All() Pointer { return Pointer{Variable: v} }

// FirstScalar returns the pointer to the variable's first number or bool.
func (v *Variable) FirstScalar() Pointer {
	p := v.All()
	for !p.Pointee().IsScalar() {
		p = p.Step(Member(0))
	}
	return p
}

// Step returns the pointer to a part.
func (p Pointer) Step(index *Value) Pointer {
	return Pointer{Variable: p.Variable, Path: append(slices.Clip(p.Path), index)}
}

func (p Pointer) isIndexed() bool {
	return slices.ContainsFunc(p.Path, func(index *Value) bool { return !index.IsConstant() })
}

// Pointee returns the type that the pointer leads to.
func (p Pointer) Pointee() *Type {
	t := p.Type
	for _, index := range p.Path {
		t = t.Part(int(index.bits))
	}
	return t
}

// Global adds a variable of any class but Local.
func (b *Builder) Global(v Variable) *Variable {
	b.module.globals = append(b.module.globals, &v)
	return &v
}

// NewLocal returns a variable of the function that is being built.
func NewLocal(name string, t *Type) *Variable { return &Variable{Name: name, Type: t} }

func (v *Variable) noteAccess(access *Value) {
	v.used = true
	v.indexed = v.indexed || access.at.isIndexed()
	switch {
	case v.Class == Handle || access.op == opArrayLength:
	case access.op == opLoad:
		v.Read = true
	case access.op != AtomicLoad:
		v.Written = true
	}
}

// Addressable returns a variable that holds the value wherever the value itself can be used.
func (b *Builder) Addressable(name string, v *Value) *Variable {
	if v.IsConstant() { // which other modules may share
		if b.constants[v] == nil {
			b.constants[v] = b.Global(Variable{Name: name, Type: v.Type, Class: Private, fixedValue: v})
		}
		return b.constants[v]
	}
	if v.spill == nil {
		v.spill = &Variable{Name: name, Type: v.Type, fixedValue: v}
	}
	return v.spill
}

// Load returns what a pointer leads to.
func (b *Builder) Load(p Pointer) *Value {
	if v := p.fixedValue; v != nil && !p.isIndexed() {
		for _, index := range p.Path {
			v = b.Extract(v, int(index.bits))
		}
		return v
	}
	if p.array != nil {
		return b.loadArray(b.placeOf(p), p.Pointee())
	}
	if p.words != nil {
		return b.loadPacked(b.locate(p), p.Pointee())
	}
	t := p.Pointee()
	if p.Class != Uniform || !t.containsBool || t == Bool {
		return b.add(&Value{Type: t, op: opLoad, at: p})
	}
	// A block holds a bool as a number, so each is converted on its own.
	parts := make([]*Value, t.Parts())
	for i := range parts {
		parts[i] = b.Load(p.Step(Member(i)))
	}
	return b.Construct(t, parts...)
}

// Store writes a value where a pointer leads.
func (b *Builder) Store(p Pointer, v *Value) {
	if p.array != nil {
		b.storeArray(b.placeOf(p), v)
		return
	}
	if p.words != nil {
		b.storePacked(b.locate(p), v)
		return
	}
	store := &Value{op: opStore, at: p, args: []*Value{v}}
	if p.LazyStores && !p.Read {
		p.deadStores = append(p.deadStores, b.add(store))
		return
	}
	b.addEffect(store)
}

// Length returns the number of elements in a buffer. Those of a packed one must be whole words.
func (b *Builder) Length(buffer *Variable) *Value {
	const maxBytes = 1<<31 - 1
	stride := buffer.Layout.Stride
	if buffer.words == nil {
		return b.Convert(b.add(&Value{Type: Uint, op: opArrayLength, at: buffer.All()}).WithUpperBound(uint64(maxBytes/stride)), Int)
	}
	words := b.add(&Value{Type: Uint, op: opArrayLength, at: buffer.words.All()}).WithUpperBound(maxBytes / wordSize)
	return b.Convert(b.Integer(UDiv, words, UintConst(stride/wordSize)), Int)
}

// Atomic does a relaxed atomic operation on Shared or Buffer memory, and returns the value from before.
func (b *Builder) Atomic(op Op, p Pointer, operands ...*Value) *Value {
	if p.array != nil {
		return b.atomicArray(op, b.placeOf(p), p.Pointee(), operands)
	}
	if p.words != nil {
		return b.atomicPacked(op, b.locate(p).word(b, 0), p.Pointee(), operands)
	}
	return b.atomic(op, p.Pointee(), p, operands)
}

// TexelAtomic is Atomic for a texel of a storage image of Uints.
func (b *Builder) TexelAtomic(op Op, image *Variable, coordinate *Value, operands ...*Value) *Value {
	return b.atomic(op, Uint, image.All().Step(coordinate), operands)
}

func (b *Builder) atomic(op Op, t *Type, p Pointer, operands []*Value) *Value {
	scope := UintConst(scopeDevice)
	relaxed := UintConst(0)
	if p.Class == Shared {
		scope = UintConst(scopeWorkgroup)
	}
	v := &Value{Type: t, op: op, at: p, args: []*Value{scope, relaxed}}
	if op == AtomicCompareSwap {
		v.args = append(v.args, relaxed)
	}
	v.args = append(v.args, operands...)
	return b.addEffect(v)
}

// IsPacked reports a variable from Packed.
func (v *Variable) IsPacked() bool { return v.words != nil }
