package ktx2test

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A stream is a list of what goes in a BasisLZ bitstream. Its Huffman codes are chosen once all the symbols are known.
type stream []func(*bitWriter)

type bitWriter struct {
	data   []byte
	count  int
	random *rand.Rand
}

func (w *bitWriter) write(value, n int) {
	for bit := range n {
		if w.count%8 == 0 {
			w.data = append(w.data, 0)
		}
		w.data[w.count/8] |= byte(value>>bit&1) << (w.count % 8)
		w.count++
	}
}

func (s *stream) raw(value, n int) { *s = append(*s, func(w *bitWriter) { w.write(value, n) }) }

// variable writes a number in chunks of n bits, each followed by whether there is another.
func (s *stream) variable(value, n int) {
	for ; value>>n > 0; value >>= n {
		s.raw(value|1<<n, n+1)
	}
	s.raw(value, n+1)
}

func (s *stream) symbol(t table, symbol int) {
	t[symbol] = code{}
	*s = append(*s, func(w *bitWriter) {
		for bit := t[symbol].length - 1; bit >= 0; bit-- {
			w.write(t[symbol].bits>>bit, 1)
		}
	})
}

// newTable writes a table of the symbols that will have been written with it.
func (s *stream) newTable() table {
	t := table{}
	*s = append(*s, t.write)
	return t
}

func (s stream) writeTo(w *bitWriter) {
	for _, item := range s {
		item(w)
	}
}

func (s stream) bytes(random *rand.Rand) []byte {
	w := &bitWriter{random: random}
	s.writeTo(w)
	return w.data
}

type code struct{ bits, length int }

// A table has the code of each symbol that is used.
type table map[int]code

// chooseCodes assigns canonical codes, some of which are needlessly long. It returns the length of each symbol's.
func (t table) chooseCodes(random *rand.Rand, longest int) []int {
	symbols := slices.Sorted(maps.Keys(t))
	lengths := make([]int, symbols[len(symbols)-1]+1)
	shortest := bits.Len(uint(len(symbols)))
	for _, symbol := range symbols {
		lengths[symbol] = shortest
		if random.IntN(12) == 0 {
			lengths[symbol] += random.IntN(longest - shortest + 1)
		}
	}
	slices.SortStableFunc(symbols, func(a, b int) int { return lengths[a] - lengths[b] })
	var next code
	for _, symbol := range symbols {
		next = code{bits: next.bits << (lengths[symbol] - next.length), length: lengths[symbol]}
		t[symbol] = next
		next.bits++
	}
	return lengths
}

func (t table) write(w *bitWriter) {
	if len(t) == 0 {
		w.write(0, 14)
		return
	}
	lengths := t.chooseCodes(w.random, 16)
	lengthTable := table{}
	coded := codeLengths(lengthTable, lengths)
	lengthTable.chooseCodes(w.random, 7)
	w.write(len(lengths), 14)
	w.write(21, 5)
	for _, symbol := range []int{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16} {
		w.write(lengthTable[symbol].length, 3)
	}
	coded.writeTo(w)
}

func codeLengths(t table, lengths []int) (s stream) {
	for i := 0; i < len(lengths); {
		run := 1
		for i+run < len(lengths) && lengths[i+run] == lengths[i] && run < 134 {
			run++
		}
		repeats := i > 0 && lengths[i-1] == lengths[i]
		switch {
		case lengths[i] == 0 && run >= 11:
			s.symbol(t, 18)
			s.raw(run-11, 7)
		case lengths[i] == 0 && run >= 3:
			s.symbol(t, 17)
			s.raw(run-3, 3)
		case repeats && run >= 7:
			s.symbol(t, 20)
			s.raw(run-7, 7)
		case repeats && run >= 3:
			s.symbol(t, 19)
			s.raw(run-3, 2)
		default:
			s.symbol(t, lengths[i])
			run = 1
		}
		i += run
	}
	return s
}
