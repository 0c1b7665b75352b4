package spirv

import (
	"errors"
	"fmt"
)

// maxTypeSize keeps the products of lengths and strides from overflowing.
const maxTypeSize = 1 << 31

// matrixLayout comes from the struct member that holds a matrix, not from its type.
type matrixLayout struct {
	stride   int
	rowMajor bool
}

type typeKey struct {
	id uint32
	matrixLayout
}

// typeReader builds Types. What has no declared offsets or strides is packed tightly.
type typeReader struct {
	*parsed
	cache map[typeKey]*Type
}

func (r *typeReader) read(id uint32, matrix matrixLayout) (*Type, error) {
	key := typeKey{id: id, matrixLayout: matrix}
	if t := r.cache[key]; t != nil {
		return t, nil
	}
	var t *Type
	var err error
	switch in := r.definitions[id]; in.op {
	case opTypeBool, opTypeInt, opTypeFloat:
		t, err = scalar(in)
	case opTypeVector, opTypeMatrix:
		t, err = r.vectorOrMatrix(in, matrix)
	case opTypeArray, opTypeRuntimeArray:
		t, err = r.array(in, matrix)
	case opTypeStruct:
		t, err = r.structure(in)
	default:
		err = errors.New("it holds something other than numbers, such as a buffer reference")
	}
	if err == nil && t.Size > maxTypeSize {
		return nil, errors.New("its type is larger than 2 GiB")
	}
	r.cache[key] = t
	return t, err
}

func scalar(in instruction) (*Type, error) {
	if in.op == opTypeBool {
		return &Type{Kind: Bool, Name: "bool", Size: 4, Locations: 1}, nil
	}
	bits := int(in.arg(1))
	if bits != 8 && bits != 16 && bits != 32 && bits != 64 {
		return nil, fmt.Errorf("it has a number of %d bits", bits)
	}
	t := &Type{Kind: Uint, Name: "uint", Size: bits / 8, Locations: 1}
	if in.op == opTypeFloat {
		t.Kind = Float
		t.Name = "float"
	} else if in.arg(2) == 1 {
		t.Kind = Int
		t.Name = "int"
	}
	if bits != 32 {
		t.Name = fmt.Sprintf("%s%d_t", t.Name, bits)
	}
	return t, nil
}

func sequence(kind Kind, name string, elem *Type, n, stride int) *Type {
	if stride == 0 {
		stride = elem.Size
	}
	t := &Type{Kind: kind, Name: name, Elem: elem, Len: n, Stride: stride, Locations: n * elem.Locations}
	if kind == Vector {
		t.Locations = (n*elem.Size + 15) / 16
	}
	if n > 0 {
		t.Size = (n-1)*stride + elem.Size
	}
	return t
}

func (r *typeReader) vectorOrMatrix(in instruction, layout matrixLayout) (*Type, error) {
	elem, err := r.read(in.arg(1), matrixLayout{})
	if err != nil {
		return nil, err
	}
	switch n := int(in.arg(2)); {
	case n < 2 || n > 4:
	case in.op == opTypeVector && elem.Kind < Vector:
		prefix := [...]string{Float: "", Int: "i", Uint: "u", Bool: "b"}[elem.Kind]
		if elem.Size != 4 {
			prefix = fmt.Sprintf("%c%d", elem.Name[0], 8*elem.Size)
		}
		return sequence(Vector, fmt.Sprintf("%svec%d", prefix, n), elem, n, 0), nil
	case in.op == opTypeMatrix && elem.Kind == Vector:
		name := fmt.Sprintf("mat%dx%d", n, elem.Len)
		if layout.rowMajor {
			column := sequence(Vector, elem.Name, elem.Elem, elem.Len, layout.stride)
			return sequence(Matrix, name, column, n, elem.Elem.Size), nil
		}
		return sequence(Matrix, name, elem, n, layout.stride), nil
	}
	return nil, errors.New("it has a malformed vector or matrix")
}

func (r *typeReader) array(in instruction, matrix matrixLayout) (*Type, error) {
	elem, err := r.read(in.arg(1), matrix)
	if err != nil {
		return nil, err
	}
	stride, _ := r.decorated(idTarget(in.arg(0)), decorationArrayStride)
	if in.op == opTypeRuntimeArray {
		return sequence(Array, elem.Name+"[]", elem, 0, int(stride)), nil
	}
	n, err := r.arrayLength(in)
	if err != nil {
		return nil, err
	}
	return sequence(Array, fmt.Sprintf("%s[%d]", elem.Name, n), elem, n, int(stride)), nil
}

func (p *parsed) arrayLength(array instruction) (int, error) {
	n, known := p.values[array.arg(2)]
	if !known {
		return 0, errors.New("an array's length is an expression that cannot be evaluated; give it as one constant")
	}
	if int32(n) <= 0 {
		return 0, fmt.Errorf("an array has length %d", int32(n))
	}
	return int(n), nil
}

func (r *typeReader) structure(in instruction) (*Type, error) {
	t := &Type{Kind: Struct, Name: r.names[idTarget(in.arg(0))]}
	for i, id := range in.from(1) {
		member := target{id: in.arg(0), member: i}
		stride, _ := r.decorated(member, decorationMatrixStride)
		_, rowMajor := r.decorated(member, decorationRowMajor)
		memberType, err := r.read(id, matrixLayout{stride: int(stride), rowMajor: rowMajor})
		if err != nil {
			return nil, err
		}
		field := Field{Name: r.names[member], Offset: t.Size, Type: memberType}
		if offset, ok := r.decorated(member, decorationOffset); ok {
			field.Offset = int(offset)
		}
		if i > 0 && field.Offset >= t.Fields[i-1].Offset && field.Offset < t.Fields[i-1].Offset+t.Fields[i-1].Type.Size {
			return nil, fmt.Errorf("%s overlaps %s; an array whose length is a specialisation constant must come last", t.Fields[i-1].Name, field.Name)
		}
		t.Fields = append(t.Fields, field)
		t.Locations += memberType.Locations
		t.Size = max(t.Size, field.Offset+memberType.Size)
	}
	return t, nil
}
