package gpu

import (
	"cmp"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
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
	return newBuffer(d, len(data), config, func(c *Commands, b Buffer[T]) { c.list().Upload(resource.SpanOf(b), bytesOf(data)) })
}

func newBuffer[T any](d *Device, n int, config BufferConfig, fill func(*Commands, Buffer[T])) (Buffer[T], error) {
	element := reflect.TypeFor[T]()
	name := cmp.Or(config.Name, element.String())
	if err := checkElement[T](); err != nil {
		return Buffer[T]{}, fmt.Errorf("buffer %q: %w", name, err)
	}
	if limit := int(d.store().MaxAllocation / uint64(element.Size())); n < 0 || n > limit {
		return Buffer[T]{}, fmt.Errorf("buffer %q: its length is %d, and must be from 0 to the device's limit of %d", name, n, limit)
	}
	size := max(n*int(element.Size()), 1) // Vulkan has no empty buffers
	buffer, err := d.store().NewBuffer(name, size, memory.Device)
	if err != nil {
		return Buffer[T]{}, err
	}
	if err := device.AddToScope(d.inner(), &buffer.Object); err != nil {
		return Buffer[T]{}, err
	}
	return initialize(d, resource.BufferHandle[T](buffer, n), fill)
}

// initialize gives a new buffer or image its contents. It does not wait: the queue keeps the order.
func initialize[H interface{ Close() error }](d *Device, handle H, fill func(*Commands, H)) (H, error) {
	c := NewCommands(d, CommandsConfig{})
	fill(c, handle)
	if err := c.Submit(); err != nil {
		_ = handle.Close()
		return *new(H), err
	}
	return handle, nil
}

// Grow makes sure that *b has at least n elements. If it is shorter or a zero value, Grow closes it and puts
// a new buffer of zeros in its place, with an eighth to spare so that slow growth seldom allocates. The contents
// are not copied; lists that have recorded the old buffer keep it. After an error, *b is as it was.
func Grow[T any](d *Device, b *Buffer[T], n int, config BufferConfig) (replaced bool, err error) {
	if b.Len() >= max(n, 1) {
		return false, nil
	}
	length := n
	// The spare elements never take a buffer past what a shader can be given.
	store := d.store()
	bindable := min(int(store.Limits.MaxStorageBufferRange), int(store.MaxAllocation)) / max(sizeOf[T](), 1)
	if n >= 0 && n <= bindable {
		length = min(n+n/8+16, bindable)
	}
	larger, err := NewBuffer[T](d, length, config)
	if err != nil {
		return false, err
	}
	_ = b.Close() // it cannot fail
	*b = larger
	return true, nil
}

// Reinterpret returns the same memory as elements of type U, leaving out a partial one at the end.
// The buffer or slice must start at a multiple of U's size. Closing either closes both.
func Reinterpret[U, T any](b Buffer[T]) (Buffer[U], error) {
	if err := checkElement[U](); err != nil {
		return Buffer[U]{}, err
	}
	span, size := resource.SpanOf(b), sizeOf[U]()
	if span.Buffer == nil {
		return Buffer[U]{}, command.ErrZeroBuffer
	}
	if span.Start%size != 0 {
		return Buffer[U]{}, fmt.Errorf("the slice of %s starts at byte %d, which is not a multiple of the new element's %d bytes", span.Name, span.Start, size)
	}
	span.Length -= span.Length % size
	return resource.SpanHandle[U](span), nil
}

func sizeOf[T any]() int { return int(unsafe.Sizeof(*new(T))) }

func bytesOf[T any](data []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(data))), len(data)*sizeOf[T]())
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

func checkElement[T any]() error { return inputs.CheckElement(reflect.TypeFor[T]()) }
