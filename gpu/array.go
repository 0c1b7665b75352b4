package gpu

import (
	"cmp"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/shaders/sl"
)

// Layout is the order of an [Array]'s numbers in memory.
type Layout = sl.Layout

// The layouts.
const (
	Structs = sl.Structs
	Columns = sl.Columns
	Blocks  = sl.Blocks
)

// ArrayConfig configures an array.
type ArrayConfig struct {
	// Name shows in errors and debuggers. It defaults to the element's type.
	Name string
	// Layout defaults to the one that best suits the device's kernels and pipelines which take arrays of this type.
	// So make those first. Without any it is Blocks.
	Layout Layout
}

// NewArray makes an array of n zero elements.
func NewArray[T any](d *Device, n int, config ArrayConfig) (Array[T], error) {
	return newArray(d, n, config, ClearArray[T])
}

// NewArrayFrom makes an array that holds a copy of data.
func NewArrayFrom[T any](d *Device, data []T, config ArrayConfig) (Array[T], error) {
	return newArray(d, len(data), config, func(c *Commands, a Array[T]) { WriteArray(c, a, data) })
}

func newArray[T any](d *Device, n int, config ArrayConfig, fill func(*Commands, Array[T])) (Array[T], error) {
	name := cmp.Or(config.Name, reflect.TypeFor[T]().String())
	element, err := layout.Of(reflect.TypeFor[T]())
	if err != nil {
		return Array[T]{}, fmt.Errorf("array %q: %w", name, err)
	}
	if config.Layout > Blocks {
		return Array[T]{}, fmt.Errorf("array %q: its layout is %d, and must be zero, Structs, Columns or Blocks", name, config.Layout)
	}
	store := d.store()
	size := element.Words * layout.WordSize
	const maxLength = 1<<31 - 1 // a shader's lengths have 31 bits
	limit := int(min(store.MaxAllocation/uint64(size), maxLength)) / layout.BlockLength * layout.BlockLength
	if n < 0 || n > limit {
		return Array[T]{}, fmt.Errorf("array %q: its length is %d, and must be from 0 to the device's limit of %d", name, n, limit)
	}
	kind := cmp.Or(layout.Kind(config.Layout), store.ArrayUses.Choose(element))
	a := resource.Array{Range: layout.Range{Element: element, Kind: kind, Capacity: layout.Capacity(n), Length: n}}
	a.Buffer, err = store.NewBuffer(name, a.Capacity*size, memory.Device)
	if err != nil {
		return Array[T]{}, err
	}
	if err := device.AddToScope(d.inner(), &a.Buffer.Object); err != nil {
		return Array[T]{}, err
	}
	return initialize(d, resource.ArrayHandle[T](a), fill)
}

// ArrayElementSize returns the bytes that each element of an array takes, or what is wrong with the type or its tags.
func ArrayElementSize[T any]() (int, error) {
	element, err := layout.Of(reflect.TypeFor[T]())
	if err != nil {
		return 0, err
	}
	return element.Words * layout.WordSize, nil
}

// onDevice returns what a handle refers to. If that is nothing on a device, it fails the list.
func onDevice[T any](c *Commands, name string, a Array[T]) (_ resource.Array, ok bool) {
	element, err := layout.Of(reflect.TypeFor[T]())
	array := resource.ArrayAt(unsafe.Pointer(&a), element)
	if err == nil && array.Buffer == nil {
		err = command.ErrZeroBuffer
	}
	c.Fail(name, err)
	return array, c.list().Ready(name)
}

// uploadBytes bounds the host memory in which WriteArray converts elements.
const uploadBytes = 4 << 20

// WriteArray is [Write] for an array. Tagged fields are rounded to nearest.
func WriteArray[T any](c *Commands, dst Array[T], data []T) {
	const name = "write"
	if len(data) == 0 {
		return
	}
	a, ok := onDevice(c, name, dst)
	if !ok {
		return
	}
	if len(data) > a.Length {
		c.Fail(name, fmt.Errorf("%d elements do not fit the %d of %s", len(data), a.Length, a.Buffer.Name))
		return
	}
	l := c.list()
	batch := layout.Capacity(uploadBytes / (a.Words * layout.WordSize))
	for len(data) > 0 {
		a.Length = min(len(data), batch-a.First%layout.BlockLength)
		image := l.Bytes(a.Size())
		a.Encode(image, bytesOf(data))
		a.Runs(func(run layout.Run) { l.Write(a.Span(run), image[run.InImage:][:run.Length]) })
		a.First += a.Length
		data = data[a.Length:]
	}
}

// ClearArray is [Clear] for an array. A fixed-point field whose range lacks zero gets the nearest value that it has.
func ClearArray[T any](c *Commands, dst Array[T]) {
	if a, ok := onDevice(c, "clear", dst); ok {
		a.Runs(func(run layout.Run) { c.list().Clear(a.Span(run)) })
	}
}

// ReadArray is [Read] for an array.
func ReadArray[T any](d *Device, src Array[T]) ([]T, error) {
	return readNow(d, func(r *Readback[T], c *Commands) { r.RequestArray(c, src) })
}

// RequestArray is Request for an array.
func (r *Readback[T]) RequestArray(c *Commands, src Array[T]) {
	a, ok := onDevice(c, readName, src)
	if !ok {
		return
	}
	r.request(c.list(), &a.Buffer.Object, a.Range, a.Size(), func(image resource.Span) {
		a.Runs(func(run layout.Run) {
			c.list().Copy(resource.Span{Buffer: image.Buffer, Start: run.InImage, Length: run.Length}, a.Span(run))
		})
	})
}
