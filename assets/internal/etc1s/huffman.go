package etc1s

import (
	"errors"
	"math/bits"
)

const (
	maxCodeLength = 16
	lookupBits    = 10
)

// A huffmanTable decodes canonical codes, as in Deflate.
type huffmanTable struct {
	// lookup is by the next bits of the stream. Its entries for longer codes are zero.
	lookup [1 << lookupBits]struct{ symbol, length uint16 }
	// counts is the number of codes of each length, and symbols is in the order of the codes.
	counts  [maxCodeLength + 1]int
	symbols []uint16
}

func (r *bitReader) newHuffmanTable(lengths []uint8) *huffmanTable {
	t := new(huffmanTable)
	code := 0
	for length := 1; length <= maxCodeLength; length++ {
		code <<= 1
		for symbol, own := range lengths {
			if int(own) != length {
				continue
			}
			if code >= 1<<length {
				r.fail(errors.New("a Huffman table has more codes than their lengths allow"))
				return t
			}
			t.add(uint16(symbol), code, length)
			code++
		}
	}
	return t
}

func (t *huffmanTable) add(symbol uint16, code, length int) {
	t.counts[length]++
	t.symbols = append(t.symbols, symbol)
	if length > lookupBits {
		return
	}
	reversed := int(bits.Reverse16(uint16(code)) >> (16 - length))
	for i := reversed; i < len(t.lookup); i += 1 << length {
		t.lookup[i].symbol = symbol
		t.lookup[i].length = uint16(length)
	}
}

var errUnknownCode = errors.New("a Huffman code is not in its table")

func (r *bitReader) readSymbol(t *huffmanTable) int {
	next := r.peek()
	if entry := t.lookup[next%(1<<lookupBits)]; entry.length > 0 {
		r.skip(uint(entry.length))
		return int(entry.symbol)
	}
	// rank is the code's place among those of its length, and shorter counts the codes that come before them.
	rank, shorter := 0, 0
	for length := uint(1); length <= maxCodeLength; length++ {
		rank = 2*rank + int(next>>(length-1)&1)
		if rank < t.counts[length] {
			r.skip(length)
			return int(t.symbols[shorter+rank])
		}
		rank -= t.counts[length]
		shorter += t.counts[length]
	}
	r.fail(errUnknownCode)
	return 0
}

// lengthCodeOrder is the order in which a table's header gives the lengths of its codes for lengths.
var lengthCodeOrder = [...]uint8{17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16}

// lengthRuns describes the symbols after 16: runs of zeros, or of the last length, whose count is at least so many.
var lengthRuns = [...]struct {
	repeats   bool
	least     int
	countBits uint
}{
	{least: 3, countBits: 3},
	{least: 11, countBits: 7},
	{repeats: true, least: 3, countBits: 2},
	{repeats: true, least: 7, countBits: 7},
}

// readHuffmanTable reads a table, whose code lengths are themselves run-length and Huffman coded.
func (r *bitReader) readHuffmanTable() *huffmanTable {
	symbolCount := r.read(14)
	if symbolCount == 0 {
		return new(huffmanTable)
	}
	lengthTable := r.readLengthTable()
	var lengths []uint8
	for len(lengths) < symbolCount && r.err == nil {
		symbol := r.readSymbol(lengthTable)
		if symbol <= maxCodeLength {
			lengths = append(lengths, uint8(symbol))
			continue
		}
		run := lengthRuns[symbol-maxCodeLength-1]
		var length uint8
		if run.repeats && len(lengths) > 0 {
			length = lengths[len(lengths)-1]
		}
		if run.repeats && length == 0 {
			r.fail(errors.New("a Huffman table repeats a code length that it has not given"))
		}
		for range run.least + r.read(run.countBits) {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) > symbolCount {
		r.fail(errors.New("a Huffman table has more code lengths than symbols"))
	}
	return r.newHuffmanTable(lengths)
}

func (r *bitReader) readLengthTable() *huffmanTable {
	var lengths [len(lengthCodeOrder)]uint8
	count := r.read(5)
	if count < 1 || count > len(lengths) {
		r.fail(errors.New("a Huffman table's header is invalid"))
		count = 0
	}
	for _, symbol := range lengthCodeOrder[:count] {
		lengths[symbol] = uint8(r.read(3))
	}
	return r.newHuffmanTable(lengths[:])
}
