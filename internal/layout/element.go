package layout

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"
)

// MaxElementSize bounds an element's bytes in Go, since each of its numbers is described on its own.
const MaxElementSize = 1 << 12

// An Element says how the values of a Go type are packed into words. It is immutable.
type Element struct {
	Type reflect.Type
	// Numbers are in Go's order.
	Numbers []Number
	Words   int
	// Used has, for each word, the bits that hold something.
	Used []uint32
}

// A Number is one number or bool of an element.
type Number struct {
	// Kind, Offset and Size say what and where it is in Go, in bytes.
	Kind         reflect.Kind
	Offset, Size int
	// Bit and Bits say where it is in the element's words. It may straddle two.
	Bit, Bits int
	Encoding  Encoding
	// Fixed is set for FixedPoint.
	Fixed Fixed
}

// An Encoding is the meaning of a number's stored bits.
type Encoding uint8

// The encodings. Plain is the bits that Go has.
const (
	Plain Encoding = iota
	Half
	FixedPoint
)

var elements sync.Map // from reflect.Type to *Element

// Of returns the packing of a type. It returns the same pointer each time.
func Of(t reflect.Type) (*Element, error) {
	if known, found := elements.Load(t); found {
		return known.(*Element), nil
	}
	if t.Size() > MaxElementSize {
		return nil, fmt.Errorf("%v has %d bytes, and an array's element can have %d; use a buffer", t, t.Size(), MaxElementSize)
	}
	whole, err := pack(t, t.String(), Number{})
	if err != nil {
		return nil, err
	}
	if whole.bits == 0 {
		return nil, fmt.Errorf("%v holds no numbers", t)
	}
	e := &Element{Type: t, Numbers: whole.numbers, Words: alignUp(whole.bits, WordBits) / WordBits}
	slices.SortFunc(e.Numbers, func(a, b Number) int { return cmp.Compare(a.Offset, b.Offset) })
	e.Used = make([]uint32, e.Words)
	for _, n := range e.Numbers {
		for bit := n.Bit; bit < n.Bit+n.Bits; bit++ {
			e.Used[bit/WordBits] |= 1 << (bit % WordBits)
		}
	}
	known, _ := elements.LoadOrStore(t, e)
	return known.(*Element), nil
}

// Raw returns the packing of as many plain words as the element has. With it, Encode and Decode only reorder them.
func (e *Element) Raw() *Element {
	raw, _ := Of(reflect.ArrayOf(e.Words, reflect.TypeFor[uint32]())) // it is no larger than the element is in Go, to a word
	return raw
}

// At returns the first number at or after an offset in Go, or nil.
func (e *Element) At(offset int) *Number {
	i, _ := slices.BinarySearchFunc(e.Numbers, offset, func(n Number, offset int) int { return cmp.Compare(n.Offset, offset) })
	if i == len(e.Numbers) {
		return nil
	}
	return &e.Numbers[i]
}

// A packed is a part of an element, with its numbers placed from its own start. Bits is a multiple of align.
type packed struct {
	numbers     []Number
	bits, align int
}

// add puts a part after the others. Offset is the part's in Go.
func (p *packed) add(part packed, offset int) {
	for _, n := range part.numbers {
		n.Offset += offset
		n.Bit += p.bits
		p.numbers = append(p.numbers, n)
	}
	p.bits += part.bits
	p.align = max(p.align, part.align)
}

// pack places the numbers of a type. Tagged has the encoding that the nearest tag around it asks for.
func pack(t reflect.Type, path string, tagged Number) (packed, error) {
	switch t.Kind() {
	case reflect.Struct:
		return packStruct(t, path, tagged)
	case reflect.Array:
		part, err := pack(t.Elem(), path, tagged)
		whole := packed{align: 1}
		for i := 0; i < t.Len() && part.bits > 0; i++ {
			whole.add(part, i*int(t.Elem().Size()))
		}
		return whole, err
	case reflect.Complex64:
		return pack(reflect.TypeFor[[2]float32](), path, tagged)
	case reflect.Complex128:
		return pack(reflect.TypeFor[[2]float64](), path, tagged)
	}
	n := tagged
	n.Kind = t.Kind()
	n.Size = int(t.Size())
	switch {
	case n.Kind > reflect.Float64 || n.Kind == reflect.Uintptr:
		return packed{}, fmt.Errorf("%s is a %v, which a device cannot share; use numbers and bools, and arrays and structs of them", path, n.Kind)
	case n.Encoding != Plain && n.Kind != reflect.Float32:
		return packed{}, fmt.Errorf("%s holds %v, but only float32 can be stored as a half or in fixed point", path, t)
	case n.Kind == reflect.Bool:
		n.Bits = 1
	case n.Encoding == Plain:
		n.Bits = 8 * n.Size
	}
	// The lowest set bit, so that a size that is a power of two never straddles words needlessly.
	return packed{numbers: []Number{n}, bits: n.Bits, align: min(n.Bits&-n.Bits, WordBits)}, nil
}

// packStruct puts the most strictly aligned fields first, which leaves no gaps between them.
func packStruct(t reflect.Type, path string, tagged Number) (packed, error) {
	type field struct {
		packed
		offset int
	}
	var fields []field
	for f := range t.Fields() {
		if f.Name == "_" {
			continue
		}
		own, err := parseTag(f.Tag.Get("gpu"), tagged)
		if err != nil {
			return packed{}, fmt.Errorf("%s.%s has the tag gpu:%q: %w", path, f.Name, f.Tag.Get("gpu"), err)
		}
		part, err := pack(f.Type, path+"."+f.Name, own)
		if err != nil {
			return packed{}, err
		}
		fields = append(fields, field{packed: part, offset: int(f.Offset)})
	}
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(b.align, a.align) })
	whole := packed{align: 1}
	for _, f := range fields {
		whole.add(f.packed, f.offset)
	}
	whole.bits = alignUp(whole.bits, whole.align)
	return whole, nil
}
