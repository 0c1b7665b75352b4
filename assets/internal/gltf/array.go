package gltf

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
)

// The component types.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	float         = 5126
)

var components = map[Int]struct {
	size     int
	most     float32 // what is normalised to one
	unsigned bool
}{
	signedByte:    {1, math.MaxInt8, false},
	unsignedByte:  {1, math.MaxUint8, true},
	signedShort:   {2, math.MaxInt16, false},
	unsignedShort: {2, math.MaxUint16, true},
	unsignedInt:   {4, math.MaxUint32, true},
	float:         {4, 0, false},
}

type number interface{ float32 | uint32 }

// An array is count elements of width components. Without data, they are zero.
type array struct {
	component            Int
	width, count, stride int
	data                 []byte
}

// place gives an array its data, once it is known to fit.
func (f *File) place(at string, p Place, a array) (array, error) {
	data, err := f.View(at+".bufferView", p.BufferView)
	if err != nil {
		return a, err
	}
	size := a.width * components[a.component].size
	a.stride = cmp.Or(int(f.BufferViews[p.BufferView.Index].ByteStride), size)
	if a.stride < size {
		return a, fmt.Errorf("bufferViews[%d].byteStride: %d is less than the %d bytes of an element of %s", p.BufferView.Index, a.stride, size, at)
	}
	if spare := len(data) - int(p.ByteOffset) - size; spare < 0 || a.count-1 > spare/a.stride {
		return a, fmt.Errorf("%s: %d elements from byte %d do not fit in the %d bytes of bufferViews[%d]", at, a.count, p.ByteOffset, len(data), p.BufferView.Index)
	}
	a.data = data[p.ByteOffset:]
	return a, nil
}

func unpack[T number](f *File, at string, a array) ([]T, error) {
	if err := f.host.Reserve(int64(a.count), 4*int64(a.width)); err != nil {
		return nil, fmt.Errorf("%s: %w", at, err)
	}
	numbers := make([]T, a.count*a.width)
	switch {
	case a.data == nil:
	case a.stride == a.width*components[a.component].size:
		convert(numbers, a.data, a.component)
	default:
		for i := range a.count {
			convert(numbers[i*a.width:][:a.width], a.data[i*a.stride:], a.component)
		}
	}
	return numbers, nil
}

func convert[T number](to []T, from []byte, component Int) {
	switch component {
	case signedByte:
		for i := range to {
			to[i] = T(int8(from[i]))
		}
	case unsignedByte:
		for i := range to {
			to[i] = T(from[i])
		}
	case signedShort:
		for i := range to {
			to[i] = T(int16(binary.LittleEndian.Uint16(from[2*i:])))
		}
	case unsignedShort:
		for i := range to {
			to[i] = T(binary.LittleEndian.Uint16(from[2*i:]))
		}
	case unsignedInt:
		for i := range to {
			to[i] = T(binary.LittleEndian.Uint32(from[4*i:]))
		}
	case float:
		for i := range to {
			to[i] = T(math.Float32frombits(binary.LittleEndian.Uint32(from[4*i:])))
		}
	}
}
