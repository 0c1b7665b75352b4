package ir

import (
	"hash/crc32"
	"reflect"

	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/spirv"
)

// A gpu.Array is a buffer of words to SPIR-V. Package layout says where each number is within an element's words, which
// is fixed for a module. The order of all the words is left to a Specialization, and the driver folds what follows.

// An array holds what is behind a variable from Builder.Array.
type array struct {
	*layout.Element
	// These are views of one binding, which the host knows by their having one name. floats is for the device's own float atomics.
	words, pairs, quads, floats *Variable
	// The host passes these. See their suffixes in package spirv.
	first, capacity, seed *Variable
	// These are zero unless a Specialization sets them.
	mask, owned *Variable
	// roundings counts the thread's stores that round.
	roundings *Variable
	// salt keeps the random numbers of two arrays apart.
	salt     uint64
	accesses []arrayAccess
	// splitsWords reports a store to part of a word.
	splitsWords bool
}

// Array is Global for a Buffer whose elements are packed and ordered by package layout. Its Layout is still Go's.
func (b *Builder) Array(v Variable, element *layout.Element) *Variable {
	buffer := func(word *Type) *Variable {
		return b.Global(Variable{Name: v.Name, Type: b.ArrayOf(word, 0), Class: Buffer, Layout: v.Layout})
	}
	number := func(suffix string, class Class) *Variable {
		return b.Global(Variable{Name: v.Name + suffix, Type: Uint, Class: class, Zeroed: class == Private})
	}
	v.array = &array{
		Element:   element,
		words:     buffer(Uint),
		pairs:     buffer(b.ArrayOf(Uint, 2)),
		quads:     buffer(b.ArrayOf(Uint, 4)),
		floats:    buffer(Float),
		first:     number(spirv.FirstSuffix, Uniform),
		capacity:  number(spirv.StoredSuffix, Uniform),
		seed:      number(spirv.SeedSuffix, Uniform),
		mask:      number(spirv.MaskSuffix, Private),
		owned:     number(spirv.OwnedSuffix, Private),
		roundings: number(".roundings", Private),
		salt:      uint64(crc32.ChecksumIEEE([]byte(v.Name))),
	}
	b.module.arrays = append(b.module.arrays, v.array)
	return &v
}

// joinViews gives each view the accesses of all, so that a barrier orders those of one with those of another.
func (a *array) joinViews() {
	// Each access to a vector has one to the words beside it.
	read := a.words.Read || a.floats.Written
	written := a.words.Written || a.floats.Written
	for _, view := range []*Variable{a.words, a.pairs, a.quads, a.floats} {
		view.Read = read
		view.Written = written
	}
}

// IsArray reports a variable from Array.
func (v *Variable) IsArray() bool { return v.array != nil }

// A place is a part of one element of an array.
type place struct {
	*array
	index *Value
	// offset and layout are the part's in Go, with each dynamic index within the element taken as zero. Those indices
	// add dynamicWords and dynamicBits.
	offset                    int
	layout                    *spirv.Type
	dynamicWords, dynamicBits *Value
	// loaded is from loadVectors, while a whole part is being loaded.
	loaded []*Value
}

func (b *Builder) placeOf(p Pointer) place {
	at := place{array: p.array, index: p.Path[0], layout: p.Layout.Elem, dynamicWords: UintConst(0), dynamicBits: UintConst(0)}
	for _, step := range p.Path[1:] {
		if step.IsConstant() {
			at = at.part(int(step.bits))
			continue
		}
		stride := 0
		if at.layout.Len > 1 {
			stride = at.part(1).number().Bit - at.number().Bit
		}
		index := b.Convert(step, Uint)
		if stride%layout.WordBits == 0 {
			at.dynamicWords = b.Integer(Add, at.dynamicWords, b.Integer(Mul, index, UintConst(stride/layout.WordBits)))
		} else {
			at.dynamicBits = b.Integer(Add, at.dynamicBits, b.Integer(Mul, index, UintConst(stride)))
		}
		at = at.part(0)
	}
	return at
}

func (at place) part(i int) place {
	a := address{offset: at.offset, layout: at.layout}.part(i)
	at.offset = a.offset
	at.layout = a.layout
	return at
}

// number returns the part's first number.
func (at place) number() *layout.Number { return at.At(at.offset) }

// boundIndex returns the element's index from the start of the binding.
func (b *Builder) boundIndex(at place) *Value {
	skipped := b.Integer(BitAnd, b.Load(at.first.All()), UintConst(layout.BlockLength-1))
	return b.Integer(Add, b.Convert(at.index, Uint), skipped)
}

// wordIndex returns where a word of the element is in the binding. It is layout.Range's offset.
func (b *Builder) wordIndex(at place, word *Value) *Value {
	index := b.boundIndex(at)
	mask := b.Load(at.mask.All())
	isColumns := b.Compare(Equal, mask, Const(Uint, uint64(layout.Columns.Mask())))
	blockLength := b.Select(isColumns, b.Load(at.capacity.All()), b.Integer(Add, mask, UintConst(1)))
	blockStart := b.Integer(Mul, b.Integer(BitAnd, index, b.complement(mask)), UintConst(at.Words))
	elementStart := b.Integer(Add, blockStart, b.Integer(BitAnd, index, mask))
	return b.Integer(Add, elementStart, b.Integer(Mul, word, blockLength))
}

func (b *Builder) complement(x *Value) *Value { return b.Integer(BitXor, x, Const(Uint, ^uint64(0))) }

// A bitField is the words that hold a number of at most 32 bits, and the bit of the first at which it starts.
type bitField struct {
	low, shift *Value
	// high is nil unless the number may straddle two words.
	high *Value
}

func (b *Builder) bitFieldOf(at place) bitField {
	n := at.number()
	bit := b.Integer(Add, at.dynamicBits, UintConst(n.Bit))
	wordOf := func(bit *Value) *Value {
		return b.Integer(Add, at.dynamicWords, b.Integer(UDiv, bit, UintConst(layout.WordBits)))
	}
	f := bitField{low: wordOf(bit), shift: b.Integer(BitAnd, bit, UintConst(layout.WordBits-1))}
	isAligned := n.Bits&(n.Bits-1) == 0 // as package layout places every power of two
	if !isAligned && (!bit.IsConstant() || n.Bit%layout.WordBits+n.Bits > layout.WordBits) {
		f.high = wordOf(b.Integer(Add, bit, UintConst(n.Bits-1)))
	}
	return f
}

// shiftPastWord shifts by 32 less the field's shift. It takes two steps, since SPIR-V has no shift by 32.
func (b *Builder) shiftPastWord(op Op, x *Value, f bitField) *Value {
	return b.Integer(op, b.Integer(op, x, UintConst(1)), b.Integer(Sub, UintConst(layout.WordBits-1), f.shift))
}

func (b *Builder) loadWord(at place, word *Value) *Value {
	loaded := b.Load(at.words.All().Step(b.wordIndex(at, word)))
	at.noteAccess(word, loaded)
	if at.loaded == nil || !word.IsConstant() || at.loaded[word.bits] == nil {
		return loaded
	}
	vector := at.loaded[word.bits]
	return b.Select(b.isInStructs(at.array), b.Extract(vector, int(word.bits)%vector.Type.Len), loaded)
}

func (b *Builder) loadArray(at place, t *Type) *Value {
	at.loaded = b.loadVectors(at)
	return b.loadPart(at, t)
}

func (b *Builder) loadPart(at place, t *Type) *Value {
	if !t.IsScalar() {
		parts := make([]*Value, t.Parts())
		for i := range parts {
			parts[i] = b.loadPart(at.part(i), t.Part(i))
		}
		return b.Construct(t, parts...)
	}
	n := at.number()
	f := b.bitFieldOf(at)
	bits := b.loadWord(at, f.low)
	switch {
	case n.Bits > layout.WordBits:
		return b.Join(t, bits, b.loadWord(at, b.Integer(Add, f.low, UintConst(1))))
	case n.Bits == layout.WordBits:
		return b.fromWord(bits, t)
	}
	bits = b.Integer(ShiftRight, bits, f.shift)
	if f.high != nil {
		bits = b.Integer(BitOr, bits, b.shiftPastWord(ShiftLeft, b.loadWord(at, f.high), f))
	}
	return b.decode(n, bits, t)
}

// LoadNumber returns one number of an element of an array, as a 32-bit type. It is for vertex attributes.
func (b *Builder) LoadNumber(v *Variable, index *Value, n *layout.Number) *Value {
	t := Uint
	switch n.Kind {
	case reflect.Float32:
		t = Float
	case reflect.Int8, reflect.Int16, reflect.Int32:
		t = Int
	}
	return b.loadPart(place{array: v.array, index: index, offset: n.Offset, dynamicWords: UintConst(0), dynamicBits: UintConst(0)}, t)
}

// A wordStore is what a store puts into one word. Bits has none outside the mask.
type wordStore struct{ word, bits, mask *Value }

// storeArray gathers a value's numbers into words first, so that it writes each once.
func (b *Builder) storeArray(at place, v *Value) {
	var stores []wordStore
	byWord := map[uint64]int{}
	add := func(s wordStore, bit int) {
		word := uint64(bit / layout.WordBits)
		if i, found := byWord[word]; found && at.dynamicBits.Is(0) {
			stores[i].bits = b.Integer(BitOr, stores[i].bits, s.bits)
			stores[i].mask = b.Integer(BitOr, stores[i].mask, s.mask)
			return
		}
		byWord[word] = len(stores)
		stores = append(stores, s)
	}
	noise := ditherer{Builder: b, at: at}
	b.eachNumber(at, v, func(at place, x *Value) {
		n := at.number()
		f := b.bitFieldOf(at)
		mask := Const(Uint, uint64(n.Mask()))
		if n.Bits >= layout.WordBits {
			for i, bits := range b.Words(x) {
				add(wordStore{word: b.Integer(Add, f.low, UintConst(i)), bits: bits, mask: mask}, n.Bit+i*layout.WordBits)
			}
			return
		}
		bits := b.encode(n, x, &noise)
		add(wordStore{word: f.low, bits: b.Integer(ShiftLeft, bits, f.shift), mask: b.Integer(ShiftLeft, mask, f.shift)}, n.Bit)
		if f.high != nil {
			add(wordStore{word: f.high, bits: b.shiftPastWord(ShiftRight, bits, f), mask: b.shiftPastWord(ShiftRight, mask, f)}, n.Bit+n.Bits-1)
		}
	})
	b.storeWords(at, stores, vectorLength(at.Element))
}

func (b *Builder) eachNumber(at place, v *Value, visit func(place, *Value)) {
	if v.Type.IsScalar() {
		visit(at, v)
		return
	}
	for i, part := range b.Explode(v) {
		b.eachNumber(at.part(i), part, visit)
	}
}

// fillsWord reports a store to all the bits of its word that hold something.
func (a *array) fillsWord(s wordStore) bool {
	return s.mask.Is(Uint.mask()) || s.word.IsConstant() && s.mask.Is(uint64(a.Used[s.word.bits]))
}

// storeWord leaves the word's other fields alone. Another thread may be writing them, unless this one owns the element.
func (b *Builder) storeWord(at place, s wordStore) {
	to := at.words.All().Step(b.wordIndex(at, s.word))
	at.noteAccess(s.word, nil)
	if at.fillsWord(s) {
		b.Store(to, s.bits)
		return
	}
	at.splitsWords = true
	kept := b.complement(s.mask)
	b.If(b.Compare(Equal, b.Load(at.owned.All()), UintConst(0)), func() {
		// Setting and then clearing, and not the reverse, never shows a zero where the value does not change.
		b.Atomic(AtomicOr, to, s.bits)
		b.Atomic(AtomicAnd, to, b.Integer(BitOr, kept, s.bits))
	}, func() {
		b.Store(to, b.Integer(BitOr, b.Integer(BitAnd, b.loadWord(at, s.word), kept), s.bits))
	})
}

// IsRounded reports a pointer to a number that an array stores in fewer bits, and so has no atomics.
func (b *Builder) IsRounded(p Pointer) bool {
	return p.array != nil && b.placeOf(p).number().Encoding != layout.Plain
}

// atomicArray is Atomic for a plain 32-bit number.
func (b *Builder) atomicArray(op Op, at place, t *Type, operands []*Value) *Value {
	word := b.bitFieldOf(at).low
	index := b.wordIndex(at, word)
	at.noteAccess(word, nil)
	if op != AtomicFAdd || !b.module.target.AtomicFloatAdd {
		return b.atomicPacked(op, at.words.All().Step(index), t, operands)
	}
	return b.atomic(op, Float, at.floats.All().Step(index), operands)
}
