package draco_test

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// An encoder writes sequential meshes as the specification describes them, with random choices among the codings.
type encoder struct {
	random *rand.Rand
	out    []byte
}

func (e *encoder) bytes(b ...byte) { e.out = append(e.out, b...) }

func (e *encoder) varint(n int) { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) uint(n uint32, size int) {
	e.out = binary.LittleEndian.AppendUint32(e.out, n)[:len(e.out)+size]
}

// mesh writes one attribute of 32-bit integers, whose id is 7.
func (e *encoder) mesh(indices []uint32, values []int32, components int) {
	e.out = append(e.out, "DRACO\x02\x02\x01\x00\x00\x00"...)
	e.indices(indices, len(values)/components)
	e.bytes(1, 1, 4, 5, byte(components), 0, 7, 1)
	corrections := slices.Clone(values)
	low, high := slices.Min(values), slices.Max(values)
	isPredicted := e.random.IntN(2) == 0
	if isPredicted {
		e.bytes(0, 1)
		for i := range values {
			prediction := min(max(0, low), high)
			if i >= components {
				prediction = values[i-components]
			}
			span := high - low + 1
			corrections[i] = (values[i]-prediction+span+span/2)%span - span/2
		}
	} else {
		e.bytes(0xfe)
	}
	symbols := make([]uint32, len(values))
	for i, c := range corrections {
		symbols[i] = uint32(c<<1 ^ c>>31)
	}
	if e.random.IntN(4) == 0 {
		size := bits.Len32(slices.Max(symbols)|1)/8 + 1
		e.bytes(0, byte(size))
		for _, symbol := range symbols {
			e.uint(symbol, size)
		}
	} else {
		e.bytes(1)
		e.symbols(symbols, components)
	}
	if isPredicted {
		e.uint(uint32(low), 4)
		e.uint(uint32(high), 4)
	}
}

func (e *encoder) indices(indices []uint32, points int) {
	e.varint(len(indices) / 3)
	e.varint(points)
	if e.random.IntN(2) == 0 {
		e.bytes(0)
		var symbols []uint32
		var last uint32
		for _, index := range indices {
			if index >= last {
				symbols = append(symbols, 2*(index-last))
			} else {
				symbols = append(symbols, 2*(last-index)+1)
			}
			last = index
		}
		e.symbols(symbols, 1)
		return
	}
	e.bytes(1)
	for _, index := range indices {
		switch {
		case points < 256:
			e.uint(index, 1)
		case points < 65536:
			e.uint(index, 2)
		default:
			e.varint(int(index))
		}
	}
}

func (e *encoder) symbols(symbols []uint32, components int) {
	if slices.Max(symbols) < 2000 && e.random.IntN(2) == 0 {
		length := 1 + e.random.IntN(14)
		e.bytes(1, byte(length))
		e.rans(symbols, min(max(3*length/2, 12), 20))
		return
	}
	var widths []uint32
	var packed []byte
	position := 0
	for vector := range slices.Chunk(symbols, components) {
		width := bits.Len32(slices.Max(vector))
		widths = append(widths, uint32(width))
		for i := range components * width {
			if position%8 == 0 {
				packed = append(packed, 0)
			}
			packed[position/8] |= byte(vector[i/width]>>(i%width)&1) << (position % 8)
			position++
		}
	}
	e.bytes(0)
	e.rans(widths, 12)
	e.bytes(packed...)
}

func (e *encoder) rans(symbols []uint32, precision int) {
	// Any probabilities will do, so long as each symbol that occurs has some.
	sizes := make([]uint32, slices.Max(symbols)+1)
	for _, symbol := range symbols {
		sizes[symbol] = 1
	}
	spare := uint32(1)<<precision - uint32(len(slices.Compact(slices.Sorted(slices.Values(symbols)))))
	for spare > 0 {
		share := 1 + e.random.Uint32N(spare)
		sizes[symbols[e.random.IntN(len(symbols))]] += share
		spare -= share
	}
	e.varint(len(sizes))
	for i := 0; i < len(sizes); i++ {
		if sizes[i] > 0 {
			extra := (bits.Len32(sizes[i]) + 1) / 8
			e.uint(sizes[i]<<2|uint32(extra), 1+extra)
			continue
		}
		run := 0
		for run < 63 && sizes[i+1] == 0 {
			run++
			i++
		}
		e.bytes(byte(run<<2 | 3))
	}
	starts := make([]uint32, len(sizes))
	for i := 1; i < len(sizes); i++ {
		starts[i] = starts[i-1] + sizes[i-1]
	}
	floor := uint32(4) << precision
	state := floor
	var stream encoder
	for _, symbol := range slices.Backward(symbols) {
		for ; state >= 1024*sizes[symbol]; state >>= 8 {
			stream.bytes(byte(state))
		}
		state = state/sizes[symbol]<<precision + state%sizes[symbol] + starts[symbol]
	}
	extra := (bits.Len32(state-floor) + 1) / 8
	stream.uint(state-floor+uint32(extra)<<(8*extra+6), 1+extra)
	e.varint(len(stream.out))
	e.bytes(stream.out...)
}
