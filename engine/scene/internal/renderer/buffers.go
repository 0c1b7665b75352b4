package renderer

import (
	"github.com/scoria/scoria/gpu"
)

// A growBuffer is replaced by a larger one when needed. Once reserved it is never empty, so it can always be bound.
type growBuffer[T any] struct{ buffer gpu.Buffer[T] }

// reserve reports that the buffer is a new one. If there is no memory it fails the list, and the buffer stays too short.
func (b *growBuffer[T]) reserve(d *gpu.Device, c *gpu.Commands, n int) (replaced bool) {
	replaced, err := gpu.Grow(d, &b.buffer, n, gpu.BufferConfig{})
	c.Fail(passName, err)
	return replaced
}

// A streamBuffer is filled anew by the host for each frame.
type streamBuffer[T any] struct {
	growBuffer[T]
	items []T
}

func (b *streamBuffer[T]) upload(d *gpu.Device, c *gpu.Commands) {
	b.reserve(d, c, len(b.items))
	gpu.Write(c, b.buffer, b.items)
}

// pageSize is how many items of a pagedBuffer share a dirty flag.
const pageSize = 256

// A pagedBuffer is kept from frame to frame, and only its dirty pages are uploaded.
type pagedBuffer[T any] struct {
	growBuffer[T]
	items []T
	dirty []bool
}

func (b *pagedBuffer[T]) edit(i int) *T {
	b.dirty[i/pageSize] = true
	return &b.items[i]
}

// add returns the index of the new item.
func (b *pagedBuffer[T]) add(item T) int {
	i := len(b.items)
	if i%pageSize == 0 {
		b.dirty = append(b.dirty, false)
	}
	b.items = append(b.items, item)
	b.dirty[i/pageSize] = true
	return i
}

// upload writes each run of dirty pages, or all of them, and reports whether there were any.
func (b *pagedBuffer[T]) upload(d *gpu.Device, c *gpu.Commands, all bool) (uploaded bool) {
	if b.reserve(d, c, len(b.items)) {
		all = true
	}
	for page := 0; page < len(b.dirty); page++ {
		first := page
		for page < len(b.dirty) && (all || b.dirty[page]) {
			b.dirty[page] = false
			page++
		}
		if page > first && c.Err() == nil {
			start, end := first*pageSize, min(page*pageSize, len(b.items))
			gpu.Write(c, b.buffer.Slice(start, b.buffer.Len()), b.items[start:end])
			uploaded = true
		}
	}
	return uploaded
}
