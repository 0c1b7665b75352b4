package draco

import (
	"encoding/binary"
	"math"
)

// A reader consumes little-endian data. Past the end it gives zeros, and sets truncated.
type reader struct {
	data      []byte
	truncated bool
}

// bytes returns nil if there are too few.
func (r *reader) bytes(n int) []byte {
	if n > len(r.data) {
		r.truncated = true
		r.data = nil
		return nil
	}
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}

// uint reads an integer of up to four bytes.
func (r *reader) uint(size int) uint32 {
	var word [4]byte
	copy(word[:], r.bytes(size))
	return binary.LittleEndian.Uint32(word[:])
}

func (r *reader) byte() byte { return byte(r.uint(1)) }

func (r *reader) uint16() uint16 { return uint16(r.uint(2)) }

func (r *reader) int32() int32 { return int32(r.uint(4)) }

func (r *reader) float32() float32 { return math.Float32frombits(r.uint(4)) }

// count reads a varint. One that is too large for any count or size comes back as the largest int32.
func (r *reader) count() int {
	value, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.bytes(len(r.data) + 1)
		return 0
	}
	r.data = r.data[size:]
	return int(min(value, math.MaxInt32))
}

// A bitReader reads fields of bits, the lowest first. Past the end it gives zeros.
type bitReader struct {
	data     []byte
	position uint
}

// read takes up to 32 bits.
func (r *bitReader) read(width uint) uint32 {
	var word uint64
	if start := int(r.position / 8); start+8 <= len(r.data) {
		word = binary.LittleEndian.Uint64(r.data[start:])
	} else {
		for i := len(r.data) - 1; i >= start; i-- {
			word = word<<8 | uint64(r.data[i])
		}
	}
	word >>= r.position % 8
	r.position += width
	return uint32(word & (1<<(width&63) - 1))
}

func (r *bitReader) bytesRead() int { return int((r.position + 7) / 8) }
