package uastc

// A mode is the layout of a block.
type mode struct {
	// A block starts with its mode's prefix code.
	code, codeBits uint8
	// hintBits are for transcoders to BC1 and ETC.
	hintBits uint8

	subsets       int
	partitions    []partition
	partitionBits uint8
	// channels is 3 for RGB, 4 for RGBA, and 2 for luminance and alpha.
	channels int
	// Each endpoint value has endpointBits, and above them a digit in base radix, if that is not zero: a trit or a quint.
	endpointBits uint8
	radix        uint32
	weightBits   uint8
	// dualPlane gives one channel weights of its own.
	dualPlane bool

	bc7Mode int
}

const solidMode = 8

var modes = [19]mode{
	0:  {code: 0x01, codeBits: 4, hintBits: 15, subsets: 1, channels: 3, endpointBits: 6, radix: 3, weightBits: 4, bc7Mode: 6},
	1:  {code: 0x35, codeBits: 6, hintBits: 15, subsets: 1, channels: 3, endpointBits: 8, weightBits: 2, bc7Mode: 3},
	2:  {code: 0x1d, codeBits: 5, hintBits: 15, subsets: 2, partitions: twoSubsets, partitionBits: 5, channels: 3, endpointBits: 4, weightBits: 3, bc7Mode: 1},
	3:  {code: 0x03, codeBits: 5, hintBits: 15, subsets: 3, partitions: threeSubsets, partitionBits: 4, channels: 3, endpointBits: 2, radix: 3, weightBits: 2, bc7Mode: 2},
	4:  {code: 0x13, codeBits: 5, hintBits: 15, subsets: 2, partitions: twoSubsets, partitionBits: 5, channels: 3, endpointBits: 3, radix: 5, weightBits: 2, bc7Mode: 3},
	5:  {code: 0x0b, codeBits: 5, hintBits: 15, subsets: 1, channels: 3, endpointBits: 8, weightBits: 3, bc7Mode: 6},
	6:  {code: 0x1b, codeBits: 5, hintBits: 15, subsets: 1, channels: 3, endpointBits: 5, radix: 5, weightBits: 2, dualPlane: true, bc7Mode: 5},
	7:  {code: 0x07, codeBits: 5, hintBits: 15, subsets: 2, partitions: twoOfThreeSubsets, partitionBits: 5, channels: 3, endpointBits: 3, radix: 5, weightBits: 2, bc7Mode: 2},
	8:  {code: 0x17, codeBits: 5},
	9:  {code: 0x0f, codeBits: 5, hintBits: 23, subsets: 2, partitions: twoSubsets, partitionBits: 5, channels: 4, endpointBits: 4, weightBits: 2, bc7Mode: 7},
	10: {code: 0x02, codeBits: 3, hintBits: 17, subsets: 1, channels: 4, endpointBits: 4, radix: 3, weightBits: 4, bc7Mode: 6},
	11: {code: 0x00, codeBits: 2, hintBits: 17, subsets: 1, channels: 4, endpointBits: 4, radix: 3, weightBits: 2, dualPlane: true, bc7Mode: 5},
	12: {code: 0x06, codeBits: 3, hintBits: 17, subsets: 1, channels: 4, endpointBits: 6, radix: 3, weightBits: 3, bc7Mode: 6},
	13: {code: 0x1f, codeBits: 5, hintBits: 23, subsets: 1, channels: 4, endpointBits: 8, weightBits: 1, dualPlane: true, bc7Mode: 5},
	14: {code: 0x0d, codeBits: 5, hintBits: 23, subsets: 1, channels: 4, endpointBits: 8, weightBits: 2, bc7Mode: 6},
	15: {code: 0x05, codeBits: 7, hintBits: 23, subsets: 1, channels: 2, endpointBits: 8, weightBits: 4, bc7Mode: 6},
	16: {code: 0x15, codeBits: 6, hintBits: 23, subsets: 2, partitions: twoSubsets, partitionBits: 5, channels: 2, endpointBits: 8, weightBits: 2, bc7Mode: 7},
	17: {code: 0x25, codeBits: 6, hintBits: 23, subsets: 1, channels: 2, endpointBits: 8, weightBits: 2, dualPlane: true, bc7Mode: 5},
	18: {code: 0x09, codeBits: 4, hintBits: 15, subsets: 1, channels: 3, endpointBits: 5, weightBits: 5, bc7Mode: 6},
}

// modeOf returns the mode of a block that starts with this byte, or nil for the reserved one.
func modeOf(first byte) *mode {
	for i := range modes {
		if m := &modes[i]; first&(1<<m.codeBits-1) == m.code {
			return m
		}
	}
	return nil
}

// weights has the interpolation weights, in 64ths, for indices of 1 to 5 bits.
var weights = [6][32]uint8{
	1: {0, 64},
	2: {0, 21, 43, 64},
	3: {0, 9, 18, 27, 37, 46, 55, 64},
	4: {0, 4, 8, 12, 17, 21, 25, 29, 35, 39, 43, 47, 52, 56, 60, 64},
	5: {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62, 64},
}
