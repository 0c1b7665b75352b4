package etc1s

import "errors"

var errCutShort = errors.New("it ends too soon")

// A bitReader reads from the least significant bit of each byte. It keeps its first error, and gives zeros past the end.
type bitReader struct {
	data   []byte
	buffer uint64
	count  uint
	err    error
}

func (r *bitReader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// peek returns at least the next 16 bits.
func (r *bitReader) peek() uint64 {
	if r.count < 16 {
		r.refill()
	}
	return r.buffer
}

func (r *bitReader) refill() {
	for r.count <= 56 && len(r.data) > 0 {
		r.buffer |= uint64(r.data[0]) << r.count
		r.count += 8
		r.data = r.data[1:]
	}
}

// skip drops n of the bits that peek returned.
func (r *bitReader) skip(n uint) {
	if n > r.count {
		r.fail(errCutShort)
		n = r.count
	}
	r.buffer >>= n
	r.count -= n
}

// read returns the next n bits, for n up to 16.
func (r *bitReader) read(n uint) int {
	value := r.peek() & (1<<n - 1)
	r.skip(n)
	return int(value)
}

// readVariable reads a number in chunks of n bits, the lowest first. A set bit after a chunk means that there is another.
func (r *bitReader) readVariable(n uint) (value int64) {
	for shift := uint(0); shift < 32; shift += n {
		value |= int64(r.read(n)) << shift
		if r.read(1) == 0 {
			return value
		}
	}
	r.fail(errors.New("the length of a run has more than 32 bits"))
	return 0
}
