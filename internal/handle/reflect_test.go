package handle

import (
	"io"
	"reflect"
	"testing"
	"unsafe"
)

func TestAddressesLeadToViews(t *testing.T) {
	memory := io.NopCloser(nil)
	view := BufferView{Memory: memory, First: 3, Length: 5}
	buffer := NewBuffer[[7]byte](view)
	if got := *BufferAt(unsafe.Pointer(&buffer)); got != view {
		t.Errorf("the buffer's view is %v, want %v", got, view)
	}
	image := NewImage(ImageView[uint8, bool]{Memory: memory})
	for _, address := range []unsafe.Pointer{unsafe.Pointer(&buffer), unsafe.Pointer(&image)} {
		if got := *MemoryAt(address); got != memory {
			t.Errorf("the memory is %v, want %v", got, memory)
		}
	}
}

func TestElementType(t *testing.T) {
	type weights Buffer[float32]
	for handle, want := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[Buffer[int]]():        reflect.TypeFor[int](),
		reflect.TypeFor[weights]():            reflect.TypeFor[float32](),
		reflect.TypeFor[Image[uint8, bool]](): nil,
		reflect.TypeFor[struct{ a, b int }](): nil,
		reflect.TypeFor[[]int]():              nil,
	} {
		if got := ElementType(handle); got != want {
			t.Errorf("ElementType(%v) = %v, want %v", handle, got, want)
		}
	}
}
