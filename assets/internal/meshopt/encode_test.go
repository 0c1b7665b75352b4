package meshopt_test

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// The encoders here follow the specification bit by bit, and share nothing with the decoders.

// An attributeEncoder's choose picks one of several valid encodings of the same data.
type attributeEncoder struct {
	version, stride int
	channelModes    []byte
	choose          func(encodings [][]byte) int
}

func shortest(encodings [][]byte) (best int) {
	for i, encoding := range encodings {
		if len(encoding) < len(encodings[best]) {
			best = i
		}
	}
	return best
}

func (e attributeEncoder) encode(elements []byte) []byte {
	out := []byte{0xa0 + byte(e.version)}
	for block := range slices.Chunk(e.deltas(elements), min(8192/e.stride&^15, 256)*e.stride) {
		controls := make([]byte, e.version*e.stride/4)
		var planes []byte
		for position := range e.stride {
			var plane []byte
			for i := position; i < len(block); i += e.stride {
				plane = append(plane, block[i])
			}
			if e.version == 0 {
				planes = append(planes, e.groups(plane, 0, 2, 4, 8)...)
				continue
			}
			encodings := [][]byte{e.groups(plane, 0, 1, 2, 4), e.groups(plane, 1, 2, 4, 8), nil, plane}
			if slices.Max(plane) > 0 {
				encodings[2] = plane
			}
			control := e.choose(encodings)
			if control == 2 && encodings[2] != nil {
				control = 3
			}
			controls[position/4] |= byte(control) << (position % 4 * 2)
			planes = append(planes, encodings[control]...)
		}
		out = append(append(out, controls...), planes...)
	}
	tail := slices.Concat(elements[:e.stride], e.channelModes[:e.version*e.stride/4])
	return slices.Concat(out, make([]byte, max(32-8*e.version-len(tail), 0)), tail)
}

func (e attributeEncoder) deltas(elements []byte) []byte {
	le := binary.LittleEndian
	deltas := make([]byte, len(elements))
	for i := e.stride; i < len(elements); i += 4 {
		now, before := elements[i:], elements[i-e.stride:]
		switch mode := e.channelModes[i%e.stride/4] * byte(e.version); mode {
		case 0:
			for j := range 4 {
				d := int8(now[j] - before[j])
				deltas[i+j] = byte(d<<1 ^ d>>7)
			}
		case 1:
			for j := 0; j < 4; j += 2 {
				d := int16(le.Uint16(now[j:]) - le.Uint16(before[j:]))
				le.PutUint16(deltas[i+j:], uint16(d<<1^d>>15))
			}
		default:
			le.PutUint32(deltas[i:], bits.RotateLeft32(le.Uint32(now)^le.Uint32(before), int(mode>>4)))
		}
	}
	return deltas
}

func (e attributeEncoder) groups(plane []byte, widths ...int) []byte {
	plane = slices.Concat(plane, make([]byte, -len(plane)&15))
	out := make([]byte, (len(plane)/16+3)/4)
	for i := range len(plane) / 16 {
		group := plane[16*i:][:16]
		var encodings [][]byte
		var headers []int
		for header, width := range widths {
			if width > 0 || slices.Max(group) == 0 {
				encodings = append(encodings, packGroup(group, width))
				headers = append(headers, header)
			}
		}
		choice := e.choose(encodings)
		out[i/4] |= byte(headers[choice]) << (i % 4 * 2)
		out = append(out, encodings[choice]...)
	}
	return out
}

func packGroup(group []byte, width int) []byte {
	if width%8 == 0 {
		return group[:2*width]
	}
	packed := make([]byte, 2*width)
	sentinel := byte(1)<<width - 1
	for i, delta := range group {
		shift := 8 - width - i*width%8
		if width == 1 {
			shift = i % 8
		}
		packed[i*width/8] |= min(delta, sentinel) << shift
		if delta >= sentinel {
			packed = append(packed, delta)
		}
	}
	return packed
}

func zigzag(delta uint32) uint64 { return uint64(delta<<1 ^ uint32(int32(delta)>>31)) }

// encodeIndices takes indices below 2^30.
func encodeIndices(indices []uint32, baseline func() int) []byte {
	out := []byte{0xd1}
	var last [2]uint32
	for _, index := range indices {
		b := baseline()
		out = binary.AppendUvarint(out, zigzag(index-last[b])<<1|uint64(b))
		last[b] = index
	}
	return append(out, 0, 0, 0, 0)
}

// encodeTriangles keeps each triangle's first corner. Its lists of edges and vertices start with the newest.
func encodeTriangles(indices []uint32) []byte {
	var codes, data []byte
	var edges [][2]uint32
	var vertices []uint32
	var next, last uint32
	explicit := func(v uint32) {
		data = binary.AppendUvarint(data, zigzag(v-last))
		last = v
	}
	for t := range slices.Chunk(indices, 3) {
		edge := slices.Index(edges, [2]uint32{t[0], t[1]})
		if edge < 0 {
			codes = append(codes, 0xff)
			data = append(data, 0xff)
			explicit(t[0])
			explicit(t[1])
			explicit(t[2])
			vertices = slices.Insert(vertices, 0, t[2], t[1], t[0])
			edges = slices.Insert(edges, 0, [2]uint32{t[1], t[0]})
		} else {
			code := slices.Index(vertices, t[2])
			switch {
			case code > 0:
			case t[2] == next:
				code = 0
				next++
			case t[2] == last-1 || t[2] == last+1:
				code = 13 + int(t[2]-last+1)/2
				last = t[2]
			default:
				code = 15
				explicit(t[2])
			}
			if code == 0 || code > 12 {
				vertices = slices.Insert(vertices, 0, t[2])
			}
			codes = append(codes, byte(edge<<4|code))
		}
		edges = slices.Insert(edges, 0, [2]uint32{t[0], t[2]}, [2]uint32{t[2], t[1]})
		edges = edges[:min(len(edges), 15)]
		vertices = vertices[:min(len(vertices), 13)]
	}
	return slices.Concat([]byte{0xe1}, codes, data, make([]byte, 16))
}
