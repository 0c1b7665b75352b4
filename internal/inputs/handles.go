package inputs

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/scoria/scoria/internal/handle"
)

// A Handle is a buffer, an array or an image within a struct.
type Handle struct {
	Path   string
	Offset int
	// Element is nil for an image.
	Element reflect.Type
	// IsArray reports a gpu.Array, whose memory is not laid out as Element is.
	IsArray bool
}

// Handles returns all the handles in a struct, at any depth.
func Handles(t reflect.Type) []Handle { return appendHandles(nil, t, "", 0) }

func appendHandles(all []Handle, t reflect.Type, path string, offset int) []Handle {
	switch {
	case t == imageType || handle.ElementType(t) != nil:
		return append(all, Handle{Path: strings.TrimPrefix(path, "."), Offset: offset, Element: handle.ElementType(t)})
	case handle.ArrayElementType(t) != nil:
		return append(all, Handle{Path: strings.TrimPrefix(path, "."), Offset: offset, Element: handle.ArrayElementType(t), IsArray: true})
	case t.Kind() == reflect.Struct:
		for f := range t.Fields() {
			all = appendHandles(all, f.Type, path+"."+f.Name, offset+int(f.Offset))
		}
	case t.Kind() == reflect.Array && len(appendHandles(nil, t.Elem(), "", 0)) > 0: // and not a long one of numbers
		for i := range t.Len() {
			all = appendHandles(all, t.Elem(), fmt.Sprint(path, "[", i, "]"), offset+i*int(t.Elem().Size()))
		}
	}
	return all
}
