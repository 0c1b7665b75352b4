package meshopt

import (
	"encoding/binary"
	"math/bits"
)

// A plane is stored in groups of 16 deltas. The longest group has 4 bits for each, and then all 16 again as bytes.
const (
	groupSize     = 16
	maxGroupBytes = 24
)

// The control modes, which say how a plane is stored. Version 0 has only one, with no number in the stream.
const (
	controlNarrow = iota
	controlWide
	controlZero
	controlLiteral
	controlVersion0
)

// deltaWidths gives the bits per delta, by control mode and a group's header.
var deltaWidths = [...][4]uint8{
	controlNarrow:   {0, 1, 2, 4},
	controlWide:     {1, 2, 4, 8},
	controlVersion0: {0, 2, 4, 8},
}

// decodePlane reports whether the data holds the whole plane.
func (s *attributeStream) decodePlane(out *plane, count int, control byte) bool {
	switch control {
	case controlZero:
		clear(out[:count])
		return true
	case controlLiteral:
		deltas, ok := s.take(count)
		copy(out[:], deltas)
		return ok
	}
	groups := divideUp(count, groupSize)
	headers, ok := s.take(divideUp(groups, 4))
	if !ok {
		return false
	}
	for i := range uint(groups) {
		width := deltaWidths[control][headers[i/4]>>(i%4*2)&3]
		s.offset += decodeGroup((*[groupSize + 1]byte)(out[i*groupSize:]), (*[maxGroupBytes]byte)(s.data[s.offset:]), width)
		if s.offset > s.end {
			return false
		}
	}
	return true
}

const lowBitOfEachByte = 0x0101010101010101

// decodeGroup unpacks 16 deltas to bytes, eight at a time, and returns how many bytes it read. The last byte of out is scratch.
func decodeGroup(out *[groupSize + 1]byte, in *[maxGroupBytes]byte, width uint8) int {
	var first, second uint64
	switch width {
	case 0:
		clear(out[:groupSize])
		return 0
	case 1:
		first, second = spreadBits(in[0]), spreadBits(in[1])
	case 2:
		first, second = spreadPairs(in[0], in[1]), spreadPairs(in[2], in[3])
	case 4:
		first, second = spreadNibbles(binary.LittleEndian.Uint32(in[:])), spreadNibbles(binary.LittleEndian.Uint32(in[4:]))
	default:
		copy(out[:groupSize], in[:])
		return groupSize
	}
	binary.LittleEndian.PutUint64(out[:], first)
	binary.LittleEndian.PutUint64(out[8:], second)

	// A delta of all ones is a sentinel, and the true one follows the packed bits.
	packed := 2 * int(width)
	mask := sentinels(first, width) | sentinels(second, width)<<8
	used := packed + bits.OnesCount16(mask)
	// Four are replaced at a time, however few there are, since their number is hard to predict.
	for next := packed; ; next += 4 {
		deltas := (*[4]byte)(in[next:])
		mask = replaceFirst(out, mask, deltas[0])
		mask = replaceFirst(out, mask, deltas[1])
		mask = replaceFirst(out, mask, deltas[2])
		mask = replaceFirst(out, mask, deltas[3])
		if mask == 0 {
			return used
		}
	}
}

// replaceFirst overwrites the first sentinel of a mask, or with none the scratch byte. It returns the rest of the mask.
func replaceFirst(out *[groupSize + 1]byte, mask uint16, delta byte) uint16 {
	trailingZeros := bits.OnesCount16(^mask & (mask - 1)) // the instruction of bits.TrailingZeros16 is slow on AMD processors
	out[trailingZeros] = delta
	return mask & (mask - 1)
}

// sentinels has a bit for each of eight deltas that is all ones. Adding one to those carries out of their width.
func sentinels(deltas uint64, width uint8) uint16 {
	const gatherLowBits = 0x0102040810204080
	carries := (deltas + lowBitOfEachByte) >> (width & 7) & lowBitOfEachByte
	return uint16(carries * gatherLowBits >> 56)
}

// spreadBits gives each bit a byte, the lowest bit first.
func spreadBits(b byte) uint64 {
	v := uint64(b)
	v = (v | v<<28) & 0x0000000f0000000f
	v = (v | v<<14) & 0x0003000300030003
	return (v | v<<7) & lowBitOfEachByte
}

// spreadPairs gives each two bits a byte, the highest of each byte first.
func spreadPairs(a, b byte) uint64 {
	v := uint64(a) | uint64(b)<<32
	v = (v>>4 | v<<16) & 0x000f000f000f000f
	return (v>>2 | v<<8) & 0x0303030303030303
}

// spreadNibbles gives each four bits a byte, the higher of each byte first.
func spreadNibbles(packed uint32) uint64 {
	v := uint64(packed)
	v = (v | v<<16) & 0x0000ffff0000ffff
	v = (v | v<<8) & 0x00ff00ff00ff00ff
	return (v>>4 | v<<8) & 0x0f0f0f0f0f0f0f0f
}
