package uastc

import "github.com/scoria/scoria/assets/internal/bcn"

const alphaChannel = 3

// errorColor is what the specification makes of an invalid block.
var errorColor = [4]uint8{255, 0, 255, 255}

// An unpacked block has its fields as plain numbers.
type unpacked struct {
	// mode is nil for a block that is all of one color.
	mode  *mode
	color [4]uint8

	partition *partition
	endpoints [3]bcn.EndpointPair
	// indices has the weight indices of both planes. The second is for secondPlaneChannel, if the mode has it.
	indices            [2][16]uint8
	secondPlaneChannel int
}

func (u *unpacked) unpack(block []byte) {
	u.color = errorColor
	m := modeOf(block[0])
	if m == nil {
		return
	}
	r := bcn.NewBitReader(block)
	r.Read(m.codeBits + m.hintBits)
	if m == &modes[solidMode] {
		for c := range u.color {
			u.color[c] = uint8(r.Read(8))
		}
		return
	}
	u.partition = &oneSubset[0]
	if m.subsets > 1 {
		number := int(r.Read(m.partitionBits))
		if number >= len(m.partitions) {
			return
		}
		u.partition = &m.partitions[number]
	}
	u.mode = m
	u.secondPlaneChannel = alphaChannel
	if m.dualPlane && m.channels > 2 {
		u.secondPlaneChannel = int(r.Read(2))
	}
	u.readEndpoints(&r)
	u.readIndices(&r)
}

func (u *unpacked) readEndpoints(r *bcn.BitReader) {
	m := u.mode
	var storage [18]uint8
	values := storage[:2*m.channels*m.subsets]
	if m.radix == 0 {
		for i := range values {
			values[i] = bcn.Expand(uint8(r.Read(m.endpointBits)), m.endpointBits)
		}
	} else {
		readDigits(r, values, m.radix)
		for i, digit := range values {
			values[i] = unquantize(uint32(digit), r.Read(m.endpointBits), m.endpointBits)
		}
	}
	for s := range m.subsets {
		for e := range 2 {
			// A subset has the low and the high value of one channel, and then those of the next.
			v := values[2*m.channels*s+e:]
			switch m.channels {
			case 2:
				u.endpoints[s][e] = [4]uint8{v[0], v[0], v[0], v[2]}
			case 3:
				u.endpoints[s][e] = [4]uint8{v[0], v[2], v[4], 255}
			default:
				u.endpoints[s][e] = [4]uint8{v[0], v[2], v[4], v[6]}
			}
		}
	}
}

// readDigits reads trits, which are packed up to five in a number, or quints, up to three.
func readDigits(r *bcn.BitReader, digits []uint8, radix uint32) {
	bitsByCount := []uint8{0, 2, 4, 5, 7, 8}
	if radix == 5 {
		bitsByCount = []uint8{0, 3, 5, 7}
	}
	for len(digits) > 0 {
		count := min(len(digits), len(bitsByCount)-1)
		packed := r.Read(bitsByCount[count])
		for i := range count {
			digits[i] = uint8(packed % radix)
			packed /= radix
		}
		digits = digits[count:]
	}
}

// unquantize is ASTC's scaling to 8 bits of a trit or quint with some low bits. In UASTC an even number of bits goes with a trit.
// The lowest bit mirrors the range, the other bits are spread over it, and the digit takes small steps from there.
func unquantize(digit, low uint32, bits uint8) uint8 {
	var spread, step uint32
	switch rest := low >> 1; bits {
	case 2:
		spread, step = rest*0b100010110, 93
	case 3:
		spread, step = rest<<7|rest<<1|rest>>1, 26
	case 4:
		spread, step = rest<<6|rest, 22
	case 5:
		spread, step = rest<<5|rest>>3, 6
	case 6:
		spread, step = rest<<4|rest>>4, 5
	}
	value := uint8((digit*step + spread) >> 2)
	if low&1 == 1 {
		return 255 - value
	}
	return value
}

func (u *unpacked) readIndices(r *bcn.BitReader) {
	var seen [3]bool
	for i := range 16 {
		bits := u.mode.weightBits
		// The first texel of each subset is its anchor, whose top bit is zero and is not stored.
		if subset := u.partition.subset(i); !seen[subset] {
			seen[subset] = true
			bits--
		}
		u.indices[0][i] = uint8(r.Read(bits))
		if u.mode.dualPlane {
			u.indices[1][i] = uint8(r.Read(bits))
		}
	}
}
