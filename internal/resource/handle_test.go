package resource

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/scoria/scoria/shaders/sl"
)

// layoutOf lists the name, type and offset of each field, through nested structs.
func layoutOf(t reflect.Type, base uintptr) (fields []string) {
	for f := range t.Fields() {
		switch {
		case f.Type.Kind() == reflect.Struct:
			fields = append(fields, layoutOf(f.Type, base+f.Offset)...)
		case f.Type.Size() > 0:
			fields = append(fields, fmt.Sprint(strings.ToLower(f.Name), " ", f.Type, " at ", base+f.Offset))
		}
	}
	return fields
}

func TestHandlesAndTheirTwinsAgree(t *testing.T) {
	for handle, twin := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[sl.Buffer[[7]byte]](): reflect.TypeFor[bufferTwin](),
		reflect.TypeFor[sl.Image]():           reflect.TypeFor[imageTwin](),
	} {
		if a, b := layoutOf(handle, 0), layoutOf(twin, 0); !slices.Equal(a, b) || handle.Size() != twin.Size() {
			t.Errorf("%v has\n%q\nbut its twin has\n%q", handle, a, b)
		}
	}
}
