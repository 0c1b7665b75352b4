// Package buffer has device buffers that follow a scene's size.
package buffer

import "github.com/scoria/scoria/gpu"

// A Recorder is where buffers are made, and where their uploads and errors go.
type Recorder struct {
	Device   *gpu.Device
	Commands *gpu.Commands
}

// Fail fails the list, unless err is nil.
func (r Recorder) Fail(err error) { r.Commands.Fail("scene", err) }

// Failed reports that the list has failed, so buffers may be too short and images missing.
func (r Recorder) Failed() bool { return r.Commands.Err() != nil }

// A Growing buffer is replaced by a larger one when needed.
type Growing[T any] struct {
	// Buffer has the length that was last reserved, and at least one element so that it can always be bound.
	Buffer    gpu.Buffer[T]
	allocated gpu.Buffer[T]
}

// Reserve reports that the buffer is a new one, of zeros. If there is no memory it fails the list.
func (b *Growing[T]) Reserve(r Recorder, n int) (replaced bool) {
	replaced, err := gpu.Grow(r.Device, &b.allocated, n, gpu.BufferConfig{})
	r.Fail(err)
	b.Buffer = b.allocated.Slice(0, min(max(n, 1), b.allocated.Len()))
	return replaced
}

// slack is the elements that are never worth giving back.
const slack = 1024

// Trim frees a buffer that is over twice as long as can be needed. Reserve must follow.
func (b *Growing[T]) Trim(most int) {
	if b.allocated.Len() > 2*most+slack {
		_ = b.allocated.Close() // it cannot fail
		*b = Growing[T]{}
	}
}

// Fit is Reserve for a length that is steady from frame to frame, so that it can give memory back too.
func (b *Growing[T]) Fit(r Recorder, n int) (replaced bool) {
	b.Trim(n)
	return b.Reserve(r, n)
}

// A Stream is filled anew by the host for each frame.
type Stream[T any] struct {
	Growing[T]
	Items []T
}

// Upload copies the items to the buffer.
func (b *Stream[T]) Upload(r Recorder) {
	b.Reserve(r, len(b.Items))
	gpu.Write(r.Commands, b.Buffer, b.Items)
}

// PageSize is how many items of a Paged buffer share a dirty flag.
const PageSize = 256

// A Paged buffer is kept from frame to frame, and only its dirty pages are uploaded.
type Paged[T any] struct {
	Growing[T]
	// Items and Dirty are for reading. Dirty has a flag for each page.
	Items []T
	Dirty []bool
}

// Edit returns an item for changing.
func (b *Paged[T]) Edit(i int) *T {
	b.Dirty[i/PageSize] = true
	return &b.Items[i]
}

// Add returns the index of the new item.
func (b *Paged[T]) Add(item T) int {
	i := len(b.Items)
	if i%PageSize == 0 {
		b.Dirty = append(b.Dirty, false)
	}
	b.Items = append(b.Items, item)
	b.Dirty[i/PageSize] = true
	return i
}

// Truncate keeps the first n items.
func (b *Paged[T]) Truncate(n int) {
	b.Items = b.Items[:n]
	b.Dirty = b.Dirty[:(n+PageSize-1)/PageSize]
}

// Upload writes each run of dirty pages, or all of them, and reports whether there were any.
func (b *Paged[T]) Upload(r Recorder, all bool) (uploaded bool) {
	if b.Fit(r, len(b.Items)) {
		all = true
	}
	for page := 0; page < len(b.Dirty); page++ {
		first := page
		for page < len(b.Dirty) && (all || b.Dirty[page]) {
			b.Dirty[page] = false
			page++
		}
		if page > first && !r.Failed() {
			start, end := first*PageSize, min(page*PageSize, len(b.Items))
			gpu.Write(r.Commands, b.Buffer.Slice(start, end), b.Items[start:end])
			uploaded = true
		}
	}
	return uploaded
}
