package gltf

import (
	"fmt"
	"math"
	"slices"
)

// No property of a model is a MAT2 or MAT3, which are the only types with padding inside.
var componentCounts = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// A floatList is an accessor's numbers.
type floatList struct {
	numbers []float32
	// nonFinite describes the first NaN or infinity, if there is one.
	nonFinite error
}

// readFloats reads the accessor that is referred to at a JSON path, which must be of a type.
func (f *File) readFloats(path string, ref Ref, kind string) (floatList, error) {
	a, err := f.accessor(path, ref, kind)
	if err != nil {
		return floatList{}, err
	}
	numbers, err := readAccessor[float32](f, ref.Index, a)
	if err != nil {
		return floatList{}, err
	}
	if maxValue := components[a.ComponentType].maxValue; a.Normalized && maxValue > 0 {
		for i, n := range numbers {
			numbers[i] = max(n/maxValue, -1)
		}
	}
	const exponent = 0xff << 23
	for i, n := range numbers {
		if math.Float32bits(n)&exponent == exponent {
			return floatList{numbers: numbers, nonFinite: fmt.Errorf("accessors[%d]: element %d holds %v", ref.Index, i/componentCounts[kind], n)}, nil
		}
	}
	return floatList{numbers: numbers}, nil
}

// readUints is readFloats for indices and joints.
func (f *File) readUints(path string, ref Ref, kind string) ([]uint32, error) {
	a, err := f.accessor(path, ref, kind)
	if err != nil {
		return nil, err
	}
	if !components[a.ComponentType].unsigned {
		return nil, fmt.Errorf("%s: accessors[%d] does not hold unsigned integers", path, ref.Index)
	}
	return readAccessor[uint32](f, ref.Index, a)
}

// accessor returns the accessor that is referred to at a JSON path, which must be of one of the types.
func (f *File) accessor(path string, ref Ref, types ...string) (*Accessor, error) {
	a := ref.standIn
	if a == nil {
		if err := ref.check(path, len(f.Accessors)); err != nil {
			return nil, err
		}
		a = &f.Accessors[ref.Index]
	}
	switch {
	case !slices.Contains(types, a.Type):
		return nil, fmt.Errorf("%s: accessors[%d] is of type %q, not one of %v", path, ref.Index, a.Type, types)
	case components[a.ComponentType].size == 0:
		return nil, fmt.Errorf("accessors[%d].componentType: %d is not one of glTF's", ref.Index, a.ComponentType)
	case a.Count == 0:
		return nil, fmt.Errorf("accessors[%d].count: it must be at least 1", ref.Index)
	}
	return a, nil
}

func readAccessor[T number](f *File, index int, a *Accessor) (numbers []T, err error) {
	path := fmt.Sprintf("accessors[%d]", index)
	base := array{component: a.ComponentType, width: componentCounts[a.Type], count: int(a.Count)}
	if a.decoded != nil {
		base = *a.decoded
	} else if a.BufferView.Set {
		base, err = f.bind(path, ViewOffset{BufferView: a.BufferView, ByteOffset: a.ByteOffset}, base)
		if err != nil {
			return nil, err
		}
	}
	numbers, err = unpack[T](f, path, base)
	if err != nil || a.Sparse == nil {
		return numbers, err
	}
	return numbers, applySparse(f, path+".sparse", a, numbers)
}

// applySparse overwrites the elements that a sparse accessor lists.
func applySparse[T number](f *File, path string, a *Accessor, numbers []T) error {
	sparse := a.Sparse
	width := componentCounts[a.Type]
	if !components[sparse.Indices.ComponentType].unsigned {
		return fmt.Errorf("%s.indices.componentType: %d is not an unsigned integer", path, sparse.Indices.ComponentType)
	}
	indexArray, err := f.bind(path+".indices", sparse.Indices.ViewOffset, array{
		component: sparse.Indices.ComponentType,
		width:     1,
		count:     int(sparse.Count),
	})
	if err != nil {
		return err
	}
	valueArray, err := f.bind(path+".values", sparse.Values, array{component: a.ComponentType, width: width, count: int(sparse.Count)})
	if err != nil {
		return err
	}
	indices, err := unpack[uint32](f, path, indexArray)
	if err != nil {
		return err
	}
	values, err := unpack[T](f, path, valueArray)
	if err != nil {
		return err
	}
	for i, index := range indices {
		if int64(index) >= int64(a.Count) {
			return fmt.Errorf("%s.indices: index %d is out of range, as there are %d", path, index, a.Count)
		}
		copy(numbers[int(index)*width:], values[i*width:][:width])
	}
	return nil
}
