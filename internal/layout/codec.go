package layout

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/x448/float16"
)

// Encode turns a range's elements from Go's form into its image, rounding to nearest. The image must be zero.
func (r Range) Encode(image, elements []byte) { r.convert(image, elements, (*Number).encodeColumn) }

// Decode is the reverse of Encode. It leaves the elements' padding as it is.
func (r Range) Decode(elements, image []byte) { r.convert(image, elements, (*Number).decodeColumn) }

// A batch is some consecutive elements, few enough to stay in cache while each of their numbers is converted in turn.
type batch struct {
	length int
	// Word w of element i is at byte i*elementStride + w*wordStride of the image.
	image                     []byte
	elementStride, wordStride int
	elements                  []byte
	elementSize               int
}

func (r Range) convert(image, elements []byte, convert func(*Number, batch)) {
	size := int(r.Type.Size())
	for _, p := range r.pieces() {
		for i := 0; i < p.length; i += BlockLength {
			within := i % p.blockLength
			b := batch{
				length:        min(BlockLength, p.length-i),
				image:         image[((p.first+i-within)*r.Words+within)*WordSize:],
				elementStride: WordSize,
				wordStride:    p.blockLength * WordSize,
				elements:      elements[(p.first+i)*size:],
				elementSize:   size,
			}
			if p.blockLength == 1 {
				b.elementStride = r.Words * WordSize
			}
			for j := range r.Numbers {
				convert(&r.Numbers[j], b)
			}
		}
	}
}

var order = binary.LittleEndian

func (n *Number) encodeColumn(b batch) {
	from := b.elements[n.Offset:]
	to := b.image[n.Bit/WordBits*b.wordStride:]
	if n.Bits >= WordBits {
		for word := range n.Bits / WordBits {
			copyWords(to[word*b.wordStride:], b.elementStride, from[word*WordSize:], b.elementSize, b.length)
		}
		return
	}
	for i := range b.length {
		bits := uint64(n.encode(from[i*b.elementSize:])) << (n.Bit % WordBits)
		for at := i * b.elementStride; bits != 0; at += b.wordStride {
			order.PutUint32(to[at:], order.Uint32(to[at:])|uint32(bits))
			bits >>= WordBits
		}
	}
}

func (n *Number) decodeColumn(b batch) {
	from := b.image[n.Bit/WordBits*b.wordStride:]
	to := b.elements[n.Offset:]
	if n.Bits >= WordBits {
		for word := range n.Bits / WordBits {
			copyWords(to[word*WordSize:], b.elementSize, from[word*b.wordStride:], b.elementStride, b.length)
		}
		return
	}
	shift := n.Bit % WordBits
	for i := range b.length {
		at := i * b.elementStride
		bits := order.Uint32(from[at:]) >> shift
		if shift+n.Bits > WordBits {
			bits |= order.Uint32(from[at+b.wordStride:]) << (WordBits - shift)
		}
		n.decode(to[i*b.elementSize:], bits&n.Mask())
	}
}

func copyWords(to []byte, toStride int, from []byte, fromStride, count int) {
	for i := range count {
		order.PutUint32(to[i*toStride:], order.Uint32(from[i*fromStride:]))
	}
}

// Mask has a one for each of the number's bits, up to a word of them.
func (n *Number) Mask() uint32 { return uint32(1<<min(n.Bits, WordBits) - 1) }

// encode returns the stored bits of a number that takes less than a word.
func (n *Number) encode(value []byte) uint32 {
	switch {
	case n.Size == 1:
		return uint32(value[0]) & n.Mask()
	case n.Kind != reflect.Float32:
		return uint32(order.Uint16(value))
	}
	x := math.Float32frombits(order.Uint32(value))
	if n.Encoding == Half {
		return uint32(float16.Fromfloat32(x).Bits())
	}
	f := &n.Fixed
	steps := float64(x) / float64(f.Step)
	if math.IsNaN(steps) {
		return 0
	}
	code := int32(math.RoundToEven(min(max(steps, float64(f.Lowest)), float64(f.Highest))))
	return uint32(code-f.Origin) & n.Mask()
}

func (n *Number) decode(value []byte, bits uint32) {
	switch f := &n.Fixed; {
	case n.Size == 1:
		value[0] = byte(bits)
	case n.Encoding == Plain:
		order.PutUint16(value, uint16(bits))
	case n.Encoding == Half:
		order.PutUint32(value, math.Float32bits(float16.Frombits(uint16(bits)).Float32()))
	default:
		code := int32((bits+uint32(f.Origin-f.Lowest))&n.Mask()) + f.Lowest
		order.PutUint32(value, math.Float32bits(float32(code)*f.Step))
	}
}
