package gltf

import (
	"fmt"
	"math"
	"slices"
)

// No property of a model is a MAT2 or MAT3, which are the only types with padding inside.
var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// Floats returns the numbers of the accessor that is referred to at a JSON path, which must be of one
// of the types, and how many of them make an element. They are all finite.
func (f *File) Floats(at string, ref Ref, types ...string) (numbers []float32, width int, err error) {
	a, err := f.Accessor(at, ref, types...)
	if err != nil {
		return nil, 0, err
	}
	if numbers, err = read[float32](f, ref.Index); err != nil {
		return nil, 0, err
	}
	width = widths[a.Type]
	if most := components[a.ComponentType].most; a.Normalized && most > 0 {
		for i, n := range numbers {
			numbers[i] = max(n/most, -1)
		}
	}
	const exponent = 0xff << 23
	for i, n := range numbers {
		if math.Float32bits(n)&exponent == exponent {
			return nil, 0, fmt.Errorf("accessors[%d]: element %d holds %v", ref.Index, i/width, n)
		}
	}
	return numbers, width, nil
}

// Uints is Floats for indices and joints.
func (f *File) Uints(at string, ref Ref, kind string) ([]uint32, error) {
	a, err := f.Accessor(at, ref, kind)
	if err != nil {
		return nil, err
	}
	if !components[a.ComponentType].unsigned {
		return nil, fmt.Errorf("%s: accessors[%d] does not hold unsigned integers", at, ref.Index)
	}
	return read[uint32](f, ref.Index)
}

// Accessor returns the accessor that is referred to at a JSON path, which must be of one of the types.
func (f *File) Accessor(at string, ref Ref, types ...string) (*Accessor, error) {
	if err := ref.Check(at, len(f.Accessors)); err != nil {
		return nil, err
	}
	a := &f.Accessors[ref.Index]
	switch {
	case !slices.Contains(types, a.Type):
		return nil, fmt.Errorf("%s: accessors[%d] is of type %q, not one of %v", at, ref.Index, a.Type, types)
	case components[a.ComponentType].size == 0:
		return nil, fmt.Errorf("accessors[%d].componentType: %d is not one of glTF's", ref.Index, a.ComponentType)
	case a.Count == 0:
		return nil, fmt.Errorf("accessors[%d].count: it must be at least 1", ref.Index)
	}
	return a, nil
}

func read[T number](f *File, index int) (numbers []T, err error) {
	a, at := &f.Accessors[index], fmt.Sprintf("accessors[%d]", index)
	base := array{component: a.ComponentType, width: widths[a.Type], count: int(a.Count)}
	if a.BufferView.Set {
		if base, err = f.place(at, Place{a.BufferView, a.ByteOffset}, base); err != nil {
			return nil, err
		}
	}
	if numbers, err = unpack[T](f, at, base); err != nil || a.Sparse == nil {
		return numbers, err
	}
	return numbers, patch(f, at+".sparse", a, numbers)
}

// patch applies an accessor's sparse changes.
func patch[T number](f *File, at string, a *Accessor, numbers []T) error {
	sparse, width := a.Sparse, widths[a.Type]
	if !components[sparse.Indices.ComponentType].unsigned {
		return fmt.Errorf("%s.indices.componentType: %d is not an unsigned integer", at, sparse.Indices.ComponentType)
	}
	where, err := f.place(at+".indices", sparse.Indices.Place, array{component: sparse.Indices.ComponentType, width: 1, count: int(sparse.Count)})
	if err != nil {
		return err
	}
	what, err := f.place(at+".values", sparse.Values, array{component: a.ComponentType, width: width, count: int(sparse.Count)})
	if err != nil {
		return err
	}
	indices, err := unpack[uint32](f, at, where)
	if err != nil {
		return err
	}
	values, err := unpack[T](f, at, what)
	if err != nil {
		return err
	}
	for i, index := range indices {
		if int64(index) >= int64(a.Count) {
			return fmt.Errorf("%s.indices: index %d is out of range, as there are %d", at, index, a.Count)
		}
		copy(numbers[int(index)*width:], values[i*width:][:width])
	}
	return nil
}
