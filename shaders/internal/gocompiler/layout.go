package gocompiler

import (
	"fmt"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// hostLayout returns how Go lays a type out in memory, and its alignment. A type that is not
// plain data has size zero. Package inputs checks the result against the real type.
func (s *shaderType) hostLayout() (layout *spirv.Type, align int) {
	if s.irType == nil {
		return &spirv.Type{}, 1
	}
	switch s.kind {
	case boolean:
		return &spirv.Type{Kind: spirv.Bool, Name: s.String(), Size: 1}, 1
	case integer:
		layout = &spirv.Type{Kind: spirv.Uint, Name: s.String(), Size: s.bits / 8}
		if s.signed() {
			layout.Kind = spirv.Int
		}
		return layout, layout.Size
	case float:
		return &spirv.Type{Kind: spirv.Float, Name: s.String(), Size: s.irType.Size}, s.irType.Size
	case complexNumber:
		layout = arrayLayout(&spirv.Type{Kind: spirv.Float, Size: s.irType.Elem.Size}, 2)
		layout.Kind = spirv.Vector
		layout.Name = s.String()
		return layout, layout.Stride
	case array:
		layout, align = s.elem().hostLayout()
		return arrayLayout(layout, s.length), align
	}
	layout = &spirv.Type{Kind: spirv.Struct, Name: s.String()}
	align = 1
	for _, f := range s.fields {
		member, memberAlign := f.hostLayout()
		offset := ir.AlignUp(layout.Size, memberAlign)
		if f.member >= 0 {
			layout.Fields = append(layout.Fields, spirv.Field{Name: f.name, Offset: offset, Type: member})
		}
		layout.Size = offset + member.Size
		align = max(align, memberAlign)
	}
	layout.Size = ir.AlignUp(layout.Size, align)
	return layout, align
}

// arrayLayout returns the layout of an array of n elements, or of a buffer's runtime array if n is zero.
func arrayLayout(elem *spirv.Type, n int) *spirv.Type {
	return &spirv.Type{
		Kind:   spirv.Array,
		Name:   fmt.Sprintf("[%d]%s", n, elem.Name),
		Size:   n * elem.Size,
		Elem:   elem,
		Len:    n,
		Stride: elem.Size,
	}
}

// holdsSmallNumbers reports whether a layout has bools, or numbers of 8 or 16 bits.
func holdsSmallNumbers(layout *spirv.Type) bool {
	switch {
	case layout.Elem != nil:
		return holdsSmallNumbers(layout.Elem)
	case layout.Kind == spirv.Struct:
		return slices.ContainsFunc(layout.Fields, func(f spirv.Field) bool { return holdsSmallNumbers(f.Type) })
	}
	return layout.Size < 4
}
