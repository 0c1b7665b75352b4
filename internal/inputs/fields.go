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
	role   string // the gpu tag
}

type fieldList []field

func fieldsOf(t reflect.Type) (fields fieldList) {
visible:
	for _, f := range reflect.VisibleFields(t) {
		offset, holder := 0, t
		for _, i := range f.Index {
			if holder.Kind() != reflect.Struct { // behind an embedded pointer
				continue visible
			}
			offset, holder = offset+int(holder.Field(i).Offset), holder.Field(i).Type
		}
		if f.Name != "_" && !handle.IsOwnField(f) {
			fields = append(fields, field{f.Name, f.Type, offset, f.Tag.Get("gpu")})
		}
	}
	return fields
}

// sameName ignores case and underscores, so that GLSL's light_dir finds Go's LightDir.
func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", ""))
}

// find returns the field that has the first of the names that any has.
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

// follow returns a part of a field, by a path such as Maps.2.Albedo. Shaders in Go name their inputs so.
func (f field) follow(path string) (part field, found bool) {
	if part, found = f.implicit("." + path); found {
		return part, true
	}
	step, rest, more := strings.Cut(path, ".")
	if f.typ.Kind() == reflect.Struct {
		part, found = fieldsOf(f.typ).find(step)
		part.name = f.name + "." + part.name
	} else if i, err := strconv.Atoi(step); f.typ.Kind() == reflect.Array && err == nil && i >= 0 && i < f.typ.Len() {
		part, found = field{fmt.Sprintf("%s[%d]", f.name, i), f.typ.Elem(), i * int(f.typ.Elem().Size()), ""}, true
	}
	if part.offset += f.offset; found && more {
		return part.follow(rest)
	}
	return part, found
}

// imageProperties says where each thing that a shader can ask of an image stands in its handle.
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

// implicit returns what a shader in Go takes of a slice, a buffer, an image or a float64 by one of package spirv's suffixes.
func (f field) implicit(suffix string) (part field, found bool) {
	// A slice is a pointer, a length and a capacity. A buffer starts with an interface, which is nil if its first word is.
	const word = int(unsafe.Sizeof(uintptr(0)))
	isSlice, isBuffer := f.typ.Kind() == reflect.Slice, handle.ElementType(f.typ) != nil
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

// A Handle is a buffer or an image within a struct.
type Handle struct {
	Path   string
	Offset int
	// Element is nil for an image.
	Element reflect.Type
}

// Handles returns all of a struct's, at any depth.
func Handles(t reflect.Type) []Handle { return appendHandles(nil, t, "", 0) }

func appendHandles(all []Handle, t reflect.Type, path string, offset int) []Handle {
	switch {
	case t == imageType || handle.ElementType(t) != nil:
		return append(all, Handle{strings.TrimPrefix(path, "."), offset, handle.ElementType(t)})
	case t.Kind() == reflect.Struct:
		for f := range t.Fields() {
			all = appendHandles(all, f.Type, path+"."+f.Name, offset+int(f.Offset))
		}
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			all = appendHandles(all, t.Elem(), fmt.Sprint(path, "[", i, "]"), offset+i*int(t.Elem().Size()))
		}
	}
	return all
}

// CheckElement returns an error unless values of a type mean the same to the host and a device.
func CheckElement(t reflect.Type) error {
	if t.Size() == 0 {
		return fmt.Errorf("%v has no size", t)
	}
	return checkPlain(t, t.String())
}

func checkPlain(t reflect.Type, path string) error {
	switch t.Kind() {
	case reflect.Array:
		return checkPlain(t.Elem(), path)
	case reflect.Struct:
		for f := range t.Fields() {
			if err := checkPlain(f.Type, path+"."+f.Name); err != nil {
				return err
			}
		}
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Float32, reflect.Float64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64,
		reflect.Int, reflect.Uint, reflect.Bool, reflect.Complex64, reflect.Complex128:
	default:
		return fmt.Errorf("%s is a %v, which a device cannot share; use numbers and bools, and arrays and structs of them", path, t.Kind())
	}
	return nil
}
