// Package bcn decodes the blocks of the formats BC1 to BC7, and encodes those of BC4, BC5 and BC7,
// as the Khronos Data Format Specification describes them. A block is 4x4 texels, row by row from the top.
package bcn

import "encoding/binary"

// A BitReader reads a block of 128 bits, from the least significant bit of its first byte.
type BitReader struct{ low, high uint64 }

// NewBitReader starts at the first of a block's 16 bytes.
func NewBitReader(block []byte) BitReader {
	return BitReader{low: binary.LittleEndian.Uint64(block), high: binary.LittleEndian.Uint64(block[8:])}
}

// Read returns the next n bits, for n under 32.
func (r *BitReader) Read(n uint8) uint32 {
	value := uint32(r.low) & (1<<n - 1)
	r.low = r.low>>n | r.high<<(64-n)
	r.high >>= n
	return value
}

// A bitWriter shifts bits in from the top, so they are in place once all 128 have been written.
type bitWriter struct{ low, high uint64 }

func (w *bitWriter) write(value, n uint8) {
	w.low = w.low>>n | w.high<<(64-n)
	w.high = w.high>>n | uint64(value)<<(64-n)
}

func (w *bitWriter) store(block []byte) {
	binary.LittleEndian.PutUint64(block, w.low)
	binary.LittleEndian.PutUint64(block[8:], w.high)
}

// Expand scales a value of 4 to 8 bits to 8 bits, by bit replication.
func Expand(value, bits uint8) uint8 {
	value <<= 8 - bits
	return value | value>>bits
}
