package sl

import (
	"math"
	"sync/atomic"
	"unsafe"
)

// hostMemory is that of a buffer or an image that wraps a Go slice.
type hostMemory struct{ bytes []byte }

func (*hostMemory) Close() error { return nil }

// HostBytes lets the engine copy the memory to a device and back.
func (h *hostMemory) HostBytes() []byte { return h.bytes }

func bytesOf[T any](elements []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(elements))), len(elements)*int(unsafe.Sizeof(*new(T))))
}

func load[T Number](p *T) (x T) {
	if unsafe.Sizeof(x) == 4 {
		*(*uint32)(unsafe.Pointer(&x)) = atomic.LoadUint32((*uint32)(unsafe.Pointer(p)))
	} else {
		*(*uint64)(unsafe.Pointer(&x)) = atomic.LoadUint64((*uint64)(unsafe.Pointer(p)))
	}
	return x
}

func compareAndSwap[T Number](p *T, old, x T) bool {
	if unsafe.Sizeof(x) == 4 {
		return atomic.CompareAndSwapUint32((*uint32)(unsafe.Pointer(p)), *(*uint32)(unsafe.Pointer(&old)), *(*uint32)(unsafe.Pointer(&x)))
	}
	return atomic.CompareAndSwapUint64((*uint64)(unsafe.Pointer(p)), *(*uint64)(unsafe.Pointer(&old)), *(*uint64)(unsafe.Pointer(&x)))
}

// update is a compare-and-swap loop. It returns the old value.
func update[T Number](p *T, change func(old T) T) T {
	for {
		if old := load(p); compareAndSwap(p, old, change(old)) {
			return old
		}
	}
}

// unlessNaN returns the chosen minimum or maximum, or the old value if x is NaN.
func unlessNaN[T Number](old, x, chosen T) T {
	if math.IsNaN(float64(x)) {
		return old
	}
	return chosen
}

func components[T Floats](v *T) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(v)), unsafe.Sizeof(*v)/4)
}

func each[T Floats](v T, f func(float64) float64) T {
	for i, x := range components(&v) {
		components(&v)[i] = float32(f(float64(x)))
	}
	return v
}

func eachPair[T Floats](a, b T, f func(x, y float64) float64) T {
	for i, y := range components(&b) {
		components(&a)[i] = float32(f(float64(components(&a)[i]), float64(y)))
	}
	return a
}

func unorm8(x float32) uint8 { return uint8(math.Round(255 * float64(min(max(x, 0), 1)))) }
