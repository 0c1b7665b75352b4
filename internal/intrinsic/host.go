package intrinsic

import (
	"reflect"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// A hostInterpolator blends two corners' varyings into the first's. It goes by offsets, since reflection cannot set
// unexported fields.
type hostInterpolator struct {
	corners [3]unsafe.Pointer
	weights mgl32.Vec3
}

func interpolateOnHost[V any](a, b, c V, weights mgl32.Vec3) V {
	h := hostInterpolator{
		corners: [3]unsafe.Pointer{unsafe.Pointer(&a), unsafe.Pointer(&b), unsafe.Pointer(&c)},
		weights: weights,
	}
	h.blend(reflect.TypeFor[V](), 0)
	return a
}

func (h *hostInterpolator) blend(t reflect.Type, offset uintptr) {
	switch t.Kind() {
	case reflect.Float32:
		blendFloat[float32](h, offset)
	case reflect.Float64:
		blendFloat[float64](h, offset)
	case reflect.Complex64:
		h.blend(reflect.TypeFor[[2]float32](), offset)
	case reflect.Complex128:
		h.blend(reflect.TypeFor[[2]float64](), offset)
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			h.blend(t.Elem(), offset+i*t.Elem().Size())
		}
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Tag.Get("gpu") != "flat" {
				h.blend(f.Type, offset+f.Offset)
			}
		}
	}
}

func blendFloat[T float32 | float64](h *hostInterpolator, offset uintptr) {
	at := func(corner int) *T { return (*T)(unsafe.Add(h.corners[corner], offset)) }
	a, b, c := float32(*at(0)), float32(*at(1)), float32(*at(2))
	*at(0) = T(a + (b-a)*h.weights[1] + (c-a)*h.weights[2])
}
