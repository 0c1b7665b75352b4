package inputs

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/sl"
)

// A field is a field of a Go struct, perhaps by way of embedded ones.
type field struct {
	name   string
	typ    reflect.Type
	offset int
	tag    string // the gpu tag
}

type fieldList []field

func fieldsOf(t reflect.Type) (fields fieldList) {
visible:
	for _, f := range reflect.VisibleFields(t) {
		offset := 0
		holder := t
		for _, i := range f.Index {
			if holder.Kind() != reflect.Struct { // behind an embedded pointer
				continue visible
			}
			offset += int(holder.Field(i).Offset)
			holder = holder.Field(i).Type
		}
		if f.Name != "_" && !handle.IsOwnField(f) {
			fields = append(fields, field{name: f.Name, typ: f.Type, offset: offset, tag: f.Tag.Get("gpu")})
		}
	}
	return fields
}

// sameName ignores case and underscores, so that GLSL's light_dir finds Go's LightDir.
func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}

// find tries each name in order, and returns the first field that matches. An exact match wins over sameName.
func (fields fieldList) find(names ...string) (field, bool) {
	for _, name := range names {
		if first, path, nested := strings.Cut(name, "."); nested {
			if f, found := fields.find(first); found {
				return f.follow(path)
			}
			continue
		}
		i := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
		if i < 0 {
			i = slices.IndexFunc(fields, func(f field) bool { return sameName(f.name, name) })
		}
		if i >= 0 {
			return fields[i], true
		}
	}
	return field{}, false
}

// follow resolves a path such as Maps.2.Albedo within a field. That is how shaders in Go name their inputs.
func (f field) follow(path string) (part field, found bool) {
	part, found = f.implicit("." + path)
	if found {
		return part, true
	}
	step, rest, more := strings.Cut(path, ".")
	if f.typ.Kind() == reflect.Struct {
		part, found = fieldsOf(f.typ).find(step)
		part.name = f.name + "." + part.name
	} else if i, err := strconv.Atoi(step); f.typ.Kind() == reflect.Array && err == nil && i >= 0 && i < f.typ.Len() {
		part = field{name: fmt.Sprintf("%s[%d]", f.name, i), typ: f.typ.Elem(), offset: i * int(f.typ.Elem().Size())}
		found = true
	}
	part.offset += f.offset
	if found && more {
		return part.follow(rest)
	}
	return part, found
}

// imageProperties holds the type and offset, within a handle, of each property that a shader can query.
var imageProperties = func() map[string]field {
	var view handle.ImageView[sl.Format, sl.Sampler]
	number := func(offset uintptr) field { return field{typ: reflect.TypeFor[int32](), offset: int(offset)} }
	return map[string]field{
		spirv.FormatSuffix:   {typ: reflect.TypeOf(view.Format), offset: int(unsafe.Offsetof(view.Format))},
		spirv.WidthSuffix:    number(unsafe.Offsetof(view.Width)),
		spirv.HeightSuffix:   number(unsafe.Offsetof(view.Height)),
		spirv.DepthSuffix:    number(unsafe.Offsetof(view.Depth)),
		spirv.FirstMipSuffix: number(unsafe.Offsetof(view.FirstMip)),
		spirv.MipsSuffix:     number(unsafe.Offsetof(view.Mips)),
		spirv.LayersSuffix:   number(unsafe.Offsetof(view.Layers)),
	}
}()

func isImage(t reflect.Type) bool { return t.ConvertibleTo(imageType) }

// implicit returns the pseudo-field that one of package spirv's suffixes names, such as the length of a slice or the
// width of an image.
func (f field) implicit(suffix string) (part field, found bool) {
	if handle.ArrayElementType(f.typ) != nil {
		return f.arrayProperty(suffix)
	}
	// A slice is a pointer, a length and a capacity. A buffer starts with an interface, which is nil if its first word is.
	const word = int(unsafe.Sizeof(uintptr(0)))
	isSlice := f.typ.Kind() == reflect.Slice
	isBuffer := handle.ElementType(f.typ) != nil
	part = field{name: f.name + suffix, typ: reflect.TypeFor[int](), offset: f.offset}
	switch {
	case suffix == spirv.Float32Suffix && f.typ.Kind() == reflect.Float64:
		part.typ = f.typ
	case suffix == spirv.ExistsSuffix && (isSlice || isBuffer):
		part.typ = reflect.TypeFor[unsafe.Pointer]()
	case suffix == spirv.LengthSuffix && isSlice:
		part.offset += word
	case suffix == spirv.CapacitySuffix && isSlice:
		part.offset += 2 * word
	case (suffix == spirv.LengthSuffix || suffix == spirv.CapacitySuffix) && isBuffer:
		part.offset += int(unsafe.Offsetof(handle.BufferView{}.Length))
	case isImage(f.typ) && imageProperties[suffix].typ != nil:
		part.typ = imageProperties[suffix].typ
		part.offset += imageProperties[suffix].offset
	default:
		return field{}, false
	}
	return part, true
}

// firstMissing returns the index of the first member that has no field of its name, or -1.
func (fields fieldList) firstMissing(members []spirv.Field) int {
	return slices.IndexFunc(members, func(member spirv.Field) bool {
		_, found := fields.find(member.Name)
		return !found
	})
}

// goName suggests a Go field's name for a shader's.
func goName(name string) string {
	var camel string
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' }) {
		camel += strings.ToUpper(word[:1]) + word[1:]
	}
	return camel
}

var (
	imageType   = reflect.TypeFor[sl.Image]()
	samplerType = reflect.TypeFor[sl.Sampler]()
)
