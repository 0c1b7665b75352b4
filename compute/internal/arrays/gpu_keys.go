package arrays

import "github.com/scoria/scoria/shaders/sl"

// Each variant of a sort's kernels sets these.
const (
	keyWords  = 1
	floatKeys = false
)

const (
	maxKeyWords = 2
	// highWord has a key's sign.
	highWord = keyWords - 1

	radix         = 256
	passesPerWord = 4
	passes        = keyWords * passesPerWord
)

// A key is in words, so that no device needs 64-bit arithmetic.
type key [keyWords]uint32

// A keyOrder turns keys into unsigned numbers that sort as they should.
type keyOrder struct {
	// Flip has the bits to invert in each word.
	Flip [maxKeyWords]uint32
	Pass int
}

func (o keyOrder) encode(k key) key { return o.flip(flipNegative(k)) }
func (o keyOrder) decode(k key) key { return flipNegative(o.flip(k)) }

func (o keyOrder) flip(k key) key {
	flip := o.Flip
	for w := range k {
		k[w] ^= flip[w]
	}
	return k
}

// flipNegative inverts all but the sign of a negative float, since the greater those bits are, the less it is.
func flipNegative(k key) key {
	if floatKeys {
		negative := uint32(int32(k[highWord]) >> 31)
		for w := range k {
			k[w] ^= negative
		}
		k[highWord] ^= negative & signBit
	}
	return k
}

func (o keyOrder) digit(k key) int {
	word := k[0]
	if o.Pass >= passesPerWord {
		word = k[highWord]
	}
	return int(word >> (uint32(8*o.Pass) & 31) & (radix - 1))
}

// A keyBuffer has the same memory as keys of either size. A kernel binds only the one that it uses.
type keyBuffer struct {
	Narrow sl.Buffer[uint32]
	Wide   sl.Buffer[[maxKeyWords]uint32]
}

func (b keyBuffer) load(i int) (k key) {
	if keyWords == 1 {
		k[0] = loadClamped(b.Narrow, i)
	} else {
		words := loadClamped(b.Wide, i)
		k[0], k[highWord] = words[0], words[1]
	}
	return k
}

func (b keyBuffer) storeWithin(n int, i uint32, k key) {
	if keyWords == 1 {
		storeWithin(b.Narrow, n, i, k[0])
	} else {
		storeWithin(b.Wide, n, i, [maxKeyWords]uint32{k[0], k[highWord]})
	}
}
