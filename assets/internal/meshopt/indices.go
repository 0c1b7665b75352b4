package meshopt

import "encoding/binary"

// A byteReader reads what lies between an index stream's header and its tail. Past the end it gives zeros, and finish fails.
type byteReader struct {
	data   []byte
	offset int
}

func (r *byteReader) byte() byte {
	r.offset++
	if r.offset > len(r.data) {
		return 0
	}
	return r.data[r.offset-1]
}

// varint reads an unsigned LEB128 of at most five bytes.
func (r *byteReader) varint() uint32 {
	var value uint32
	for shift := uint(0); shift < 32; shift += 7 {
		b := r.byte()
		value |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return value
}

func (r *byteReader) finish() error {
	switch {
	case r.offset > len(r.data):
		return errTruncated
	case r.offset < len(r.data):
		return errLeftOver
	}
	return nil
}

// An indexStream is a sequence of indices, each a delta from one of two baselines.
type indexStream struct {
	byteReader
	stride int
}

func openIndices(data []byte, f Format) (stream, error) {
	const header, tailSize = 0xd1, 4
	if data[0] != header {
		return nil, headerError(data[0], f)
	}
	if f.Count > len(data)-1-tailSize {
		return nil, errTruncated
	}
	return &indexStream{byteReader: byteReader{data: data[1 : len(data)-tailSize]}, stride: f.Stride}, nil
}

func (s *indexStream) decode(out []byte) error {
	var baselines [2]uint32
	for i := 0; i < len(out); i += s.stride {
		code := s.varint()
		index := baselines[code&1] + unzigzag(code>>1)
		baselines[code&1] = index
		if s.stride == 2 {
			binary.LittleEndian.PutUint16(out[i:], uint16(index))
		} else {
			binary.LittleEndian.PutUint32(out[i:], index)
		}
	}
	return s.finish()
}
