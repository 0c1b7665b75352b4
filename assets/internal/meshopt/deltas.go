package meshopt

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// The channel modes, which say how an element differs from the one before.
const (
	byteDeltas = iota
	shortDeltas
	xorDeltas
)

// accumulate turns a channel's deltas into values. It takes eight elements at a time, as four words:
// word i has element i in its low half, and element i+4 in its high half.
func accumulate(values *channelValues, planes *[channelSize]plane, count int, previous uint32, mode byte) {
	for i := 0; i < count && i <= maxBlockElements-8; i += 8 {
		a := binary.LittleEndian.Uint64(planes[0][i:])
		b := binary.LittleEndian.Uint64(planes[1][i:])
		c := binary.LittleEndian.Uint64(planes[2][i:])
		d := binary.LittleEndian.Uint64(planes[3][i:])
		a, b = transpose(a, b, 8, 0x00ff00ff00ff00ff)
		c, d = transpose(c, d, 8, 0x00ff00ff00ff00ff)
		a, c = transpose(a, c, 16, 0x0000ffff0000ffff)
		b, d = transpose(b, d, 16, 0x0000ffff0000ffff)

		var carries uint64
		switch mode {
		case byteDeltas:
			a, b, c, d = unzigzagBytes(a), unzigzagBytes(b), unzigzagBytes(c), unzigzagBytes(d)
			carries = byteCarries
		case shortDeltas:
			a, b, c, d = unzigzagShorts(a), unzigzagShorts(b), unzigzagShorts(c), unzigzagShorts(d)
			carries = shortCarries
		default:
			a, b, c, d = unrotate(a, mode), unrotate(b, mode), unrotate(c, mode), unrotate(d, mode)
		}

		// Both halves are summed side by side, and then the high half gets the total of the low one.
		a = addLanes(a, uint64(previous), carries)
		b = addLanes(b, a, carries)
		c = addLanes(c, b, carries)
		d = addLanes(d, c, carries)
		lowTotal := d<<32 | d&math.MaxUint32
		ab, highAB := transpose(a, b, 32, math.MaxUint32)
		cd, highCD := transpose(c, d, 32, math.MaxUint32)
		highAB = addLanes(highAB, lowTotal, carries)
		highCD = addLanes(highCD, lowTotal, carries)
		out := (*[8 * channelSize]byte)(values[i*channelSize:])
		binary.LittleEndian.PutUint64(out[0:], ab)
		binary.LittleEndian.PutUint64(out[8:], cd)
		binary.LittleEndian.PutUint64(out[16:], highAB)
		binary.LittleEndian.PutUint64(out[24:], highCD)
		previous = uint32(highCD >> 32)
	}
}

// transpose swaps the odd lanes of a with the even lanes of b.
func transpose(a, b uint64, laneBits uint, evenLanes uint64) (uint64, uint64) {
	difference := (a>>laneBits ^ b) & evenLanes
	return a ^ difference<<laneBits, b ^ difference
}

// These mark all the bits of each lane but its highest.
const (
	byteCarries  = 0x7f7f7f7f7f7f7f7f
	shortCarries = 0x7fff7fff7fff7fff
)

// addLanes adds two words, and lets only the marked bits carry. With none marked, that is an exclusive or.
func addLanes(a, b, carries uint64) uint64 {
	return (a&carries + b&carries) ^ ((a ^ b) &^ carries)
}

func unzigzagBytes(v uint64) uint64 { return (v >> 1 & byteCarries) ^ (v & lowBitOfEachByte * 0xff) }

func unzigzagShorts(v uint64) uint64 {
	return (v >> 1 & shortCarries) ^ (v & 0x0001000100010001 * 0xffff)
}

// unrotate rotates both halves right, by the high bits of a channel mode.
func unrotate(v uint64, mode byte) uint64 {
	left := -int(mode >> 4)
	return uint64(bits.RotateLeft32(uint32(v), left)) | uint64(bits.RotateLeft32(uint32(v>>32), left))<<32
}
