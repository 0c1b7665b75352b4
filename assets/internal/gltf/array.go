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
	maxValue float32 // the value that is normalised to 1
	unsigned bool
}{
	signedByte:    {size: 1, maxValue: math.MaxInt8, unsigned: false},
	unsignedByte:  {size: 1, maxValue: math.MaxUint8, unsigned: true},
	signedShort:   {size: 2, maxValue: math.MaxInt16, unsigned: false},
	unsignedShort: {size: 2, maxValue: math.MaxUint16, unsigned: true},
	unsignedInt:   {size: 4, maxValue: math.MaxUint32, unsigned: true},
	float:         {size: 4, maxValue: 0, unsigned: false},
}

type number interface{ float32 | uint32 }

// An array is count elements of width components. Without data, they are zero.
type array struct {
	component            Int
	width, count, stride int
	data                 []byte
}

// bind points an array at its bytes in a buffer view, after checking that it fits.
func (f *File) bind(path string, p ViewOffset, a array) (array, error) {
	data, err := f.bufferView(path+".bufferView", p.BufferView)
	if err != nil {
		return a, err
	}
	size := a.width * components[a.component].size
	a.stride = cmp.Or(int(f.BufferViews[p.BufferView.Index].ByteStride), size)
	if a.stride < size {
		return a, fmt.Errorf("bufferViews[%d].byteStride: %d is less than the %d bytes of an element of %s", p.BufferView.Index, a.stride, size, path)
	}
	if spare := len(data) - int(p.ByteOffset) - size; spare < 0 || a.count-1 > spare/a.stride {
		return a, fmt.Errorf("%s: %d elements from byte %d do not fit in the %d bytes of bufferViews[%d]", path, a.count, p.ByteOffset, len(data), p.BufferView.Index)
	}
	a.data = data[p.ByteOffset:]
	return a, nil
}

func unpack[T number](f *File, path string, a array) ([]T, error) {
	if err := f.loader.Reserve(int64(a.count), 4*int64(a.width)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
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
