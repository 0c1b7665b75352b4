package restart

import (
	"cmp"
	"errors"
)

// A bitReader reads entropy-coded data, in which a byte of 0xff is followed by a zero unless it starts a marker.
// It keeps its first error, and then gives zeros.
type bitReader struct {
	data    []byte
	current byte
	left    int
	err     error
}

func (r *bitReader) read(n int) (value int) {
	for range n {
		if r.left == 0 {
			r.current = r.nextByte()
			r.left = 8
		}
		r.left--
		value = value<<1 | int(r.current>>r.left&1)
	}
	return value
}

func (r *bitReader) nextByte() byte {
	switch {
	case len(r.data) > 0 && r.data[0] != 0xff:
		next := r.data[0]
		r.data = r.data[1:]
		return next
	case len(r.data) > 1 && r.data[1] == 0:
		r.data = r.data[2:]
		return 0xff
	}
	r.err = cmp.Or(r.err, errCutShort)
	return 0
}

// restart goes on after the next restart marker.
func (r *bitReader) restart() {
	r.left = 0
	for i := 0; i+1 < len(r.data); i++ {
		if r.data[i] == 0xff && isRestart(r.data[i+1]) {
			r.data = r.data[i+2:]
			return
		}
	}
	r.err = cmp.Or(r.err, errors.New("a restart marker is missing"))
}

// readDifference reads a Huffman-coded number of bits, and then those. A top bit of zero makes them negative.
func (r *bitReader) readDifference(t *huffmanTable) int16 {
	size, ok := r.readSymbol(t)
	if !ok || size > 16 {
		r.err = cmp.Or(r.err, errors.New("a DC coefficient has an invalid code"))
		return 0
	}
	value := r.read(size)
	if size > 0 && value < 1<<(size-1) {
		value -= 1<<size - 1
	}
	return int16(value)
}

func (r *bitReader) readSymbol(t *huffmanTable) (symbol int, ok bool) {
	// rank is the code's place among those that are as long as the bits read so far.
	rank := 0
	symbols := t.symbols
	for _, count := range t.counts {
		rank = 2*rank + r.read(1)
		if rank < int(count) {
			return int(symbols[rank]), true
		}
		rank -= int(count)
		symbols = symbols[count:]
	}
	return 0, false
}

// A bitWriter writes entropy-coded data.
type bitWriter struct {
	data    []byte
	pending uint64
	count   int
}

func (w *bitWriter) write(value, n int) {
	w.pending = w.pending<<n | uint64(value)
	for w.count += n; w.count >= 8; w.count -= 8 {
		next := byte(w.pending >> (w.count - 8))
		w.data = append(w.data, next)
		if next == 0xff {
			w.data = append(w.data, 0)
		}
	}
}
