package bcn

import "encoding/binary"

// DecodeBC6H decodes 16 bytes to opaque RGBA16F texels. A block of a reserved mode is black.
func DecodeBC6H(texels, block []byte) { decodeBC6H(texels, block, false) }

// DecodeBC6HSigned is DecodeBC6H for the signed format.
func DecodeBC6HSigned(texels, block []byte) { decodeBC6H(texels, block, true) }

func decodeBC6H(texels, block []byte, signed bool) {
	const opaqueBlack = 0x3c00 << 48
	for i := range 16 {
		binary.LittleEndian.PutUint64(texels[8*i:], opaqueBlack)
	}
	r := NewBitReader(block)
	number := r.Read(2)
	if number >= 2 {
		number |= r.Read(3) << 2
	}
	mode := &bc6hModes[number]
	if mode.subsets == 0 {
		return
	}
	endpoints := mode.readEndpoints(&r, signed)
	partition := &oneSubset
	indexBits := uint8(4)
	if mode.subsets == 2 {
		partition = &twoSubsets[r.Read(5)]
		indexBits = 3
	}
	for i, weight := range readWeights(&r, indexBits, partition) {
		pair := endpoints[2*partition.subset(i):]
		for c := range 3 {
			value := interpolate(pair[0][c], pair[1][c], weight)
			binary.LittleEndian.PutUint16(texels[8*i+2*c:], halfFloatBits(value, signed))
		}
	}
}

// readEndpoints returns the endpoints scaled to 16 bits.
func (m *bc6hMode) readEndpoints(r *BitReader, signed bool) (endpoints [4][3]int32) {
	for _, run := range m.layout {
		field := &endpoints[run.field/3][run.field%3]
		if run.first <= run.last {
			*field |= int32(r.Read(run.last-run.first+1)) << run.first
			continue
		}
		for bit := run.first; bit >= run.last; bit-- {
			*field |= int32(r.Read(1)) << bit
		}
	}
	base := endpoints[0]
	for e := range 2 * m.subsets {
		for c, value := range endpoints[e] {
			if e > 0 && m.deltaBits[c] > 0 {
				value = (base[c] + signExtend(value, m.deltaBits[c])) & (1<<m.endpointBits - 1)
			}
			if signed {
				endpoints[e][c] = unquantizeSigned(signExtend(value, m.endpointBits), m.endpointBits)
			} else {
				endpoints[e][c] = unquantizeUnsigned(value, m.endpointBits)
			}
		}
	}
	return endpoints
}

func signExtend(value int32, bits uint8) int32 { return value << (32 - bits) >> (32 - bits) }

func unquantizeUnsigned(value int32, bits uint8) int32 {
	switch {
	case bits >= 15 || value == 0:
		return value
	case value == 1<<bits-1:
		return 0xffff
	}
	return (value<<15 + 0x4000) >> (bits - 1)
}

func unquantizeSigned(value int32, bits uint8) int32 {
	switch {
	case bits >= 16 || value == 0:
		return value
	case value < 0:
		return -unquantizeSigned(-value, bits)
	case value >= 1<<(bits-1)-1:
		return 0x7fff
	}
	return (value<<15 + 0x4000) >> (bits - 1)
}

// halfFloatBits scales an interpolated value to the bit patterns of finite half floats.
func halfFloatBits(value int32, signed bool) uint16 {
	switch {
	case !signed:
		return uint16(value * 31 >> 6)
	case value < 0:
		return uint16(-value*31>>5) | 0x8000
	}
	return uint16(value * 31 >> 5)
}
