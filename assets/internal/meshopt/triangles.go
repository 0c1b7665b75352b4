package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const fifoSize = 16

// A fifo remembers the last 16 entries.
type fifo[T uint32 | [2]uint32] struct {
	entries [fifoSize]T
	pushed  uint
	// underflow is set by reading an entry that was never pushed.
	underflow bool
}

func (f *fifo[T]) push(entry T) {
	f.entries[f.pushed%fifoSize] = entry
	f.pushed++
}

// recent returns an entry by its age, which is zero for the newest.
func (f *fifo[T]) recent(age byte) T {
	if uint(age) >= f.pushed {
		f.underflow = true
	}
	return f.entries[(f.pushed-1-uint(age))%fifoSize]
}

// A triangleStream has a code for each triangle, which mostly builds it from a recent edge and a recent or new vertex.
type triangleStream struct {
	byteReader
	stride int
	codes  []byte
	// auxiliary holds the commonest second bytes of the codes that share no edge.
	auxiliary [16]byte

	edges    fifo[[2]uint32]
	vertices fifo[uint32]
	// next is the lowest index not yet seen, and last the latest that was written out in the data.
	next, last uint32
}

func openTriangles(data []byte, f Format) (stream, error) {
	const header = 0xe1
	if f.Count%3 != 0 {
		return nil, fmt.Errorf("count is %d, and triangles need a multiple of 3", f.Count)
	}
	if data[0] != header {
		return nil, headerError(data[0], f)
	}
	s := &triangleStream{stride: f.Stride}
	extra := 1 + f.Count/3
	tail := len(data) - len(s.auxiliary)
	if extra > tail {
		return nil, errTruncated
	}
	s.codes = data[1:extra]
	s.data = data[extra:tail]
	copy(s.auxiliary[:], data[tail:])
	return s, nil
}

func (s *triangleStream) decode(out []byte) error {
	for i, code := range s.codes {
		var a, b, c uint32
		if code < 0xf0 {
			edge := s.edges.recent(code >> 4)
			a, b = edge[0], edge[1]
			c = s.thirdVertex(code & 15)
		} else {
			a, b, c = s.freeTriangle(code)
			s.edges.push([2]uint32{b, a})
		}
		s.edges.push([2]uint32{c, b})
		s.edges.push([2]uint32{a, c})

		if s.stride == 2 {
			triangle := out[6*i : 6*i+6]
			binary.LittleEndian.PutUint16(triangle, uint16(a))
			binary.LittleEndian.PutUint16(triangle[2:], uint16(b))
			binary.LittleEndian.PutUint16(triangle[4:], uint16(c))
		} else {
			triangle := out[12*i : 12*i+12]
			binary.LittleEndian.PutUint32(triangle, a)
			binary.LittleEndian.PutUint32(triangle[4:], b)
			binary.LittleEndian.PutUint32(triangle[8:], c)
		}
	}
	if err := s.finish(); err != nil {
		return err
	}
	if s.edges.underflow || s.vertices.underflow {
		return errors.New("the meshopt data is damaged or truncated: a triangle refers to an edge or vertex before the first")
	}
	return nil
}

// thirdVertex completes a triangle on a recent edge.
func (s *triangleStream) thirdVertex(code byte) uint32 {
	var vertex uint32
	switch {
	case code == 0:
		vertex = s.newVertex()
	case code < 13:
		return s.vertices.recent(code)
	case code == 13:
		s.last--
		vertex = s.last
	case code == 14:
		s.last++
		vertex = s.last
	default:
		vertex = s.explicitVertex()
	}
	s.vertices.push(vertex)
	return vertex
}

// freeTriangle decodes a triangle that shares no recent edge.
func (s *triangleStream) freeTriangle(code byte) (a, b, c uint32) {
	others := s.auxiliary[code&15]
	if code >= 0xfe {
		others = s.byte()
		if others == 0 { // a restart, where two lists were joined
			s.next = 0
		}
	}
	if code == 0xff {
		a = s.explicitVertex()
	} else {
		a = s.newVertex()
	}
	b, cachedB := s.freeVertex(others >> 4)
	c, cachedC := s.freeVertex(others & 15)
	s.vertices.push(a)
	if !cachedB {
		s.vertices.push(b)
	}
	if !cachedC {
		s.vertices.push(c)
	}
	return a, b, c
}

func (s *triangleStream) freeVertex(code byte) (vertex uint32, cached bool) {
	switch code {
	case 0:
		return s.newVertex(), false
	case 15:
		return s.explicitVertex(), false
	}
	return s.vertices.recent(code - 1), true
}

func (s *triangleStream) newVertex() uint32 {
	s.next++
	return s.next - 1
}

func (s *triangleStream) explicitVertex() uint32 {
	s.last += unzigzag(s.varint())
	return s.last
}
