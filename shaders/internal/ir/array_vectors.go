package ir

import (
	"maps"
	"slices"

	"github.com/scoria/scoria/internal/layout"
)

// In structs, an element's words are consecutive, but drivers do not join their accesses. So those that cover most of an
// aligned vector are made as one. Each has the form for other layouts beside it, and the driver drops one of the two.

// vectorLength returns the words in the longest vector that every element is aligned to, or 1.
func vectorLength(e *layout.Element) int { return min(e.Words&-e.Words, 4) }

func (b *Builder) isInStructs(a *array) *Value {
	return b.Compare(Equal, b.Load(a.mask.All()), Const(Uint, uint64(layout.Structs.Mask())))
}

// vectorAt returns the pointer to the nth vector of an element in structs. In other layouts it is still within the binding.
func (b *Builder) vectorAt(at place, n, length int) Pointer {
	view := at.quads
	if length == 2 {
		view = at.pairs
	}
	first := b.Integer(Mul, b.boundIndex(at), UintConst(at.Words/length))
	return view.All().Step(b.Integer(Add, first, UintConst(n)))
}

func (at place) isDynamic() bool { return !at.dynamicWords.Is(0) || !at.dynamicBits.Is(0) }

// loadVectors returns, by word, the vectors of which a part takes more than half. The rest are nil.
func (b *Builder) loadVectors(at place) []*Value {
	length := vectorLength(at.Element)
	vectors := make([]*Value, at.Words)
	if length == 1 || at.isDynamic() {
		return vectors
	}
	isTaken := make([]bool, at.Words)
	for _, n := range at.Numbers {
		if n.Offset >= at.offset && n.Offset < at.offset+at.layout.Size {
			isTaken[n.Bit/layout.WordBits] = true
			isTaken[(n.Bit+n.Bits-1)/layout.WordBits] = true
		}
	}
	for first := 0; first < at.Words; first += length {
		taken := slices.DeleteFunc(slices.Clone(isTaken[first:][:length]), func(is bool) bool { return !is })
		if len(taken) > length/2 {
			copy(vectors[first:], slices.Repeat([]*Value{b.Load(b.vectorAt(at, first/length, length))}, length))
		}
	}
	return vectors
}

// storeWords makes the stores that fill a vector of some length as one, and tries half that length for the rest.
func (b *Builder) storeWords(at place, stores []wordStore, length int) {
	byVector := map[int][]wordStore{}
	for _, s := range stores {
		if length > 1 && s.word.IsConstant() && at.fillsWord(s) {
			n := int(s.word.bits) / length
			byVector[n] = append(byVector[n], s)
		} else {
			b.storeWord(at, s)
		}
	}
	for _, n := range slices.Sorted(maps.Keys(byVector)) {
		if len(byVector[n]) < length {
			b.storeWords(at, byVector[n], length/2)
			continue
		}
		words := make([]*Value, length)
		for _, s := range byVector[n] {
			words[int(s.word.bits)%length] = s.bits
		}
		b.If(b.isInStructs(at.array),
			func() { b.Store(b.vectorAt(at, n, length), b.Construct(b.ArrayOf(Uint, length), words...)) },
			func() { b.storeWords(at, byVector[n], 1) })
	}
}
