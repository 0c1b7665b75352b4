package ir

import "github.com/scoria/scoria/internal/spirv"

// A packed variable is an array of 32-bit words to SPIR-V, and each access computes its own offset.
// So every device can have 8- and 16-bit numbers in a buffer, and integer atomics on a float.

const wordSize = 4

// Packed is Global for a Buffer or Shared variable that is to be held as words, by its Layout.
func (b *Builder) Packed(v Variable) *Variable {
	words := v
	words.Type = b.ArrayOf(Uint, AlignUp(v.Layout.Size, wordSize)/wordSize)
	if words.Type.Kind == Vector { // whose components can have no atomics
		words.Type = b.ArrayOf(Uint, 5)
	}
	v.words = b.Global(words)
	return &v
}

// An address is a place in a packed variable: the sum of a dynamic offset in words, a dynamic one in bytes, and a
// constant one in bytes.
type address struct {
	variable     *Variable
	words, bytes *Value
	offset       int
	layout       *spirv.Type
}

func (b *Builder) locate(p Pointer) address {
	a := address{variable: p.words, words: UintConst(0), bytes: UintConst(0), layout: p.Layout}
	for _, step := range p.Path {
		if step.IsConstant() {
			a = a.part(int(step.bits))
			continue
		}
		index := b.Convert(step, Uint)
		stride := a.layout.Stride
		if stride%wordSize == 0 {
			a.words = b.Integer(Add, a.words, b.Integer(Mul, index, UintConst(stride/wordSize)))
		} else {
			a.bytes = b.Integer(Add, a.bytes, b.Integer(Mul, index, UintConst(stride)))
		}
		a.layout = a.layout.Elem
	}
	return a
}

func (a address) part(i int) address {
	if a.layout.Kind == spirv.Struct {
		a.offset += a.layout.Fields[i].Offset
		a.layout = a.layout.Fields[i].Type
		return a
	}
	a.offset += i * a.layout.Stride
	a.layout = a.layout.Elem
	return a
}

// word returns the nth word from the one that the address lies in.
func (a address) word(b *Builder, n int) Pointer {
	within := b.Integer(ShiftRight, b.Integer(Add, a.bytes, UintConst(a.offset+n*wordSize)), UintConst(2))
	return a.variable.All().Step(b.Integer(Add, a.words, within))
}

// shift returns the bit of its word at which the address lies.
func (a address) shift(b *Builder) *Value {
	byteInWord := b.Integer(BitAnd, b.Integer(Add, a.bytes, UintConst(a.offset)), UintConst(wordSize-1))
	return b.Integer(Mul, byteInWord, UintConst(8))
}

func (a address) mask() *Value { return Const(Uint, 1<<(8*min(a.layout.Size, wordSize))-1) }

func (b *Builder) loadPacked(a address, t *Type) *Value {
	if !t.IsScalar() {
		parts := make([]*Value, t.Parts())
		for i := range parts {
			parts[i] = b.loadPacked(a.part(i), t.Part(i))
		}
		return b.Construct(t, parts...)
	}
	word := b.Load(a.word(b, 0))
	switch size := a.layout.Size; {
	case size > wordSize:
		return b.Join(t, word, b.Load(a.word(b, 1)))
	case size == wordSize:
		return b.fromWord(word, t)
	case t == Int:
		unusedBits := UintConst(32 - 8*size)
		top := b.Integer(ShiftLeft, word, b.Integer(Sub, unusedBits, a.shift(b)))
		return b.Integer(ShiftRightSigned, b.Convert(top, Int), unusedBits)
	}
	return b.fromWord(b.Integer(BitAnd, b.Integer(ShiftRight, word, a.shift(b)), a.mask()), t)
}

func (b *Builder) fromWord(word *Value, t *Type) *Value {
	switch t {
	case Bool:
		return b.Not(b.Compare(Equal, word, UintConst(0)))
	case Float:
		return b.Op(Bitcast, Float, word)
	}
	return b.Convert(word, t)
}

// Words returns the bits of a value: a word for each number of up to 32 bits, and two for the others.
func (b *Builder) Words(v *Value) (words []*Value) {
	switch t := v.Type; {
	case t == Bool:
		return []*Value{b.Select(v, UintConst(1), UintConst(0))}
	case t == Float:
		return []*Value{b.Op(Bitcast, Uint, v)}
	case t == Int || t == Uint:
		return []*Value{b.Convert(v, Uint)}
	case t.IsScalar():
		low, high := b.Halves(v)
		return []*Value{low, high}
	}
	for _, part := range b.Explode(v) {
		words = append(words, b.Words(part)...)
	}
	return words
}

// storePacked stores whole words directly. A value that fills only part of a word is written with atomics, since
// other threads may be writing the rest of it.
func (b *Builder) storePacked(a address, v *Value) {
	isAligned := a.bytes.Is(0) && a.offset%wordSize == 0 && a.layout.Size%wordSize == 0
	switch {
	case isAligned:
		words := make([]*Value, a.layout.Size/wordSize)
		for i := range words {
			words[i] = UintConst(0)
		}
		b.gather(words, address{layout: a.layout, bytes: a.bytes}, v)
		for i, word := range words {
			b.Store(a.word(b, i), word)
		}
	case v.Type.IsScalar():
		word := a.word(b, 0)
		shift := a.shift(b)
		ones := b.Integer(BitAnd, b.Words(v)[0], a.mask())
		zeros := b.Integer(BitXor, ones, a.mask())
		// Setting and then clearing, and not the reverse, never shows a zero where the value does not change.
		b.Atomic(AtomicOr, word, b.Integer(ShiftLeft, ones, shift))
		b.Atomic(AtomicAnd, word, b.Integer(BitXor, b.Integer(ShiftLeft, zeros, shift), Const(Uint, ^uint64(0))))
	default:
		for i, part := range b.Explode(v) {
			b.storePacked(a.part(i), part)
		}
	}
}

// gather puts a value into words, at a constant address within them.
func (b *Builder) gather(words []*Value, a address, v *Value) {
	if !v.Type.IsScalar() {
		for i, part := range b.Explode(v) {
			b.gather(words, a.part(i), part)
		}
		return
	}
	for i, bits := range b.Words(v) {
		word := &words[a.offset/wordSize+i]
		if a.layout.Size < wordSize {
			bits = b.Integer(ShiftLeft, b.Integer(BitAnd, bits, a.mask()), a.shift(b))
		}
		*word = b.Integer(Add, *word, bits)
	}
}

// atomicPacked builds float atomics from integer ones, which every device has: a compare-and-swap loop for a sum, and
// integer min and max on the bits for the other two.
func (b *Builder) atomicPacked(op Op, word Pointer, t *Type, operands []*Value) *Value {
	if op != AtomicFAdd && op != AtomicFMin && op != AtomicFMax {
		var words []*Value
		for _, operand := range operands {
			words = append(words, b.Words(operand)...)
		}
		return b.fromWord(b.Atomic(op, word, words...), t)
	}
	old := NewLocal("old", Uint).All()
	x := operands[0]
	if op == AtomicFAdd {
		b.Store(old, b.Atomic(AtomicLoad, word))
		b.Loop(^uint64(0), func(end *Label) bool {
			expected := b.Load(old)
			sum := b.Op(FAdd, Float, b.fromWord(expected, Float), x)
			found := b.Atomic(AtomicCompareSwap, word, b.Words(sum)[0], expected)
			b.Store(old, found)
			b.If(b.Compare(Equal, found, expected), func() { b.Jump(end) }, nil)
			return false
		})
		return b.fromWord(b.Load(old), Float)
	}
	// The bits of positive floats are in order as signed integers, and those of negative ones in reverse as unsigned.
	ifPositive := AtomicSMin
	ifNegative := AtomicUMax
	if op == AtomicFMax {
		ifPositive = AtomicSMax
		ifNegative = AtomicUMin
	}
	bits := b.Words(x)[0]
	b.If(b.Op(IsNaN, Bool, x), func() { b.Store(old, b.Atomic(AtomicLoad, word)) }, func() {
		b.If(b.Compare(ULess, bits, Const(Uint, 1<<31)),
			func() { b.Store(old, b.Atomic(ifPositive, word, bits)) },
			func() { b.Store(old, b.Atomic(ifNegative, word, bits)) })
	})
	return b.fromWord(b.Load(old), Float)
}
