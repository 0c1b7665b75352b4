// Package meshopt decodes the buffer views of EXT_meshopt_compression and KHR_meshopt_compression.
// The appendices of the latter specify the bitstream.
package meshopt

import (
	"errors"
	"fmt"

	"github.com/scoria/scoria/assets/internal/loader"
)

// A Format says how a stream is encoded, and what it decodes to: Count elements of Stride bytes.
type Format struct {
	// Mode and Filter are spelled as in glTF. An empty Filter is NONE.
	Mode, Filter  string
	Count, Stride int
}

var (
	errTruncated = errors.New("the meshopt data is truncated, or its count is too large")
	errLeftOver  = errors.New("the meshopt data is damaged or truncated, or its count is too small: bytes are left over")
)

// A stream is the data of one mode, whose header has been read and whose length could hold its count.
type stream interface {
	decode(out []byte) error
}

// Decode returns the elements of a compressed buffer view.
func Decode(l *loader.Loader, data []byte, format Format) ([]byte, error) {
	filter, err := format.filter()
	if err != nil {
		return nil, err
	}
	s, err := format.open(data)
	if err != nil {
		return nil, err
	}
	if err := l.Reserve(int64(format.Count), int64(format.Stride)); err != nil {
		return nil, err
	}
	out := make([]byte, format.Count*format.Stride)
	if err := s.decode(out); err != nil {
		return nil, err
	}
	if filter != nil {
		filter(out)
	}
	return out, nil
}

func (f Format) open(data []byte) (stream, error) {
	switch {
	case f.Mode != "ATTRIBUTES" && f.Mode != "TRIANGLES" && f.Mode != "INDICES":
		return nil, fmt.Errorf("mode %q is not ATTRIBUTES, TRIANGLES or INDICES", f.Mode)
	case len(data) == 0:
		return nil, errTruncated
	case f.Mode == "ATTRIBUTES":
		return openAttributes(data, f)
	case f.Stride != 2 && f.Stride != 4:
		return nil, fmt.Errorf("byteStride is %d, and indices have 2 or 4 bytes", f.Stride)
	case f.Mode == "TRIANGLES":
		return openTriangles(data, f)
	}
	return openIndices(data, f)
}

func headerError(header byte, f Format) error {
	return fmt.Errorf("the meshopt data is damaged or of an unknown version: %#02x is not a header of mode %s", header, f.Mode)
}

// unzigzag maps 0, 1, 2, 3 and so on to 0, -1, 1, -2.
func unzigzag(v uint32) uint32 { return v>>1 ^ -(v & 1) }
