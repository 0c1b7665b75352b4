package gpu

import (
	"cmp"
	"fmt"
	"reflect"
	"sync"
	"unsafe"

	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/inputs"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
)

// BufferConfig configures a buffer.
type BufferConfig struct {
	// Name shows in errors and debuggers. It defaults to the element's type.
	Name string
}

// NewBuffer makes a buffer of n zero elements.
func NewBuffer[T any](d *Device, n int, config BufferConfig) (Buffer[T], error) {
	return newBuffer(d, n, config, func(c *Commands, b Buffer[T]) {
		c.list().Clear(resource.SpanOf(b).All())
	})
}

// NewBufferFrom makes a buffer that holds a copy of data.
func NewBufferFrom[T any](d *Device, data []T, config BufferConfig) (Buffer[T], error) {
	return newBuffer(d, len(data), config, func(c *Commands, b Buffer[T]) { Write(c, b, data) })
}

func newBuffer[T any](d *Device, n int, config BufferConfig, fill func(*Commands, Buffer[T])) (Buffer[T], error) {
	element := reflect.TypeFor[T]()
	name := cmp.Or(config.Name, element.String())
	if err := checkElement[T](); err != nil {
		return Buffer[T]{}, fmt.Errorf("buffer %q: %w", name, err)
	}
	if most := int(d.store().MaxAllocation / uint64(element.Size())); n < 0 || n > most {
		return Buffer[T]{}, fmt.Errorf("buffer %q: its length is %d, and must be from 0 to the device's limit of %d", name, n, most)
	}
	made, err := d.store().NewBuffer(name, max(n*int(element.Size()), 1), memory.Device)
	if err == nil {
		err = device.Keep(d.inner(), &made.Object)
	}
	if err != nil {
		return Buffer[T]{}, err
	}
	return filled(d, resource.BufferHandle[T](made, n), fill)
}

// filled gives a new buffer or image its contents. It does not wait: the queue keeps the order.
func filled[H interface{ Close() error }](d *Device, handle H, fill func(*Commands, H)) (H, error) {
	c := NewCommands(d, CommandsConfig{})
	fill(c, handle)
	if err := c.Submit(); err != nil {
		_ = handle.Close()
		return *new(H), err
	}
	return handle, nil
}

func bytesOf[T any](data []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*int(unsafe.Sizeof(*new(T))))
}

// Write records copying data to the start of dst. Data is read at once, and can be reused.
func Write[T any](c *Commands, dst Buffer[T], data []T) {
	c.list().Write(resource.SpanOf(dst), bytesOf(data))
}

// Copy records copying all of src to the start of dst.
func Copy[T any](c *Commands, dst, src Buffer[T]) {
	c.list().Copy(resource.SpanOf(dst), resource.SpanOf(src))
}

// Clear records setting a buffer's elements to zero.
func Clear[T any](c *Commands, dst Buffer[T]) { c.list().Clear(resource.SpanOf(dst)) }

// plainTypes holds the element types that have passed, so that a steady frame need not look again.
var plainTypes sync.Map

func checkElement[T any]() error {
	t := reflect.TypeFor[T]()
	if _, passed := plainTypes.Load(t); passed {
		return nil
	}
	err := inputs.CheckElement(t)
	if err == nil {
		plainTypes.Store(t, true)
	}
	return err
}
