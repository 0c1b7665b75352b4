package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
)

// Read returns a buffer's elements as the work submitted so far leaves them, and waits for that.
func Read[T any](d *Device, src Buffer[T]) ([]T, error) {
	return readNow(d, func(r *Readback[T], c *Commands) { r.Request(c, src) })
}

// ReadPixels is Read for the first level of an image, laid out as for [WritePixels].
func ReadPixels[T any](d *Device, src Image) ([]T, error) {
	return readNow(d, func(r *Readback[T], c *Commands) { r.RequestPixels(c, src) })
}

// ReadImage is Read for the first level of an SRGB8 or RGBA8 image, or of one layer of it.
func ReadImage(d *Device, src Image) (*image.NRGBA, error) {
	if err := checkPicture(resource.SubresourceOf(src)); err != nil {
		return nil, fmt.Errorf("%s: %w", readName, err)
	}
	pixels, err := ReadPixels[byte](d, src)
	if err != nil {
		return nil, err
	}
	w, h := src.Size()
	return &image.NRGBA{Pix: pixels, Stride: 4 * w, Rect: image.Rect(0, 0, w, h)}, nil
}

func readNow[T any](d *Device, request func(*Readback[T], *Commands)) ([]T, error) {
	var r Readback[T]
	defer r.Close() //nolint:errcheck // it cannot fail
	c := NewCommands(d, CommandsConfig{})
	request(&r, c)
	if err := c.Submit(); err != nil {
		return nil, err
	}
	result, err := r.Wait()
	return result, cmp.Or(err, d.store().ValidationError())
}

const (
	readName = "read"
	// maxRequests turns a Readback that is never polled into an error instead of a leak.
	maxRequests = 64
)

// A Readback copies data to the CPU without stalling a frame: request it in one frame, and poll in
// later ones. Results come in the order requested, and each is valid until the next is taken.
// The zero value is ready to use, by one goroutine, on one device.
type Readback[T any] struct {
	pending, spare []*request
	result         []T
}

// A request is one copy to a host-visible staging buffer.
type request struct {
	ticket command.Ticket
	queue  *command.Queue
	buffer *resource.Buffer
	size   int
	source *resource.Object
	// array is set if the buffer holds the image of one.
	array layout.Range
}

// Request records fetching a buffer as it stands at this point of the list.
func (r *Readback[T]) Request(c *Commands, src Buffer[T]) {
	span := resource.SpanOf(src)
	if span.Buffer == nil {
		c.Fail(readName, command.ErrZeroBuffer)
		return
	}
	r.request(c.list(), &span.Object, layout.Range{}, span.Length, func(dst resource.Span) { c.list().Copy(dst, span) })
}

// RequestPixels is Request for the first level of an image.
func (r *Readback[T]) RequestPixels(c *Commands, src Image) {
	l, part := c.list(), resource.SubresourceOf(src)
	l.Fail(readName, command.CheckImage(part))
	if l.Ready(readName) {
		r.request(l, &part.Object, layout.Range{}, part.ByteSize(), func(dst resource.Span) { l.CopyFromImage(dst, part) })
	}
}

func (r *Readback[T]) request(l *command.List, source *resource.Object, array layout.Range, size int, recordCopy func(dst resource.Span)) {
	if !l.Ready(readName) {
		return
	}
	if element := sizeOf[T](); array.Element == nil && element > 0 && size%element != 0 {
		l.Fail(readName, fmt.Errorf("%d bytes are not a whole number of %d-byte elements", size, element))
		return
	}
	next, err := r.newRequest(l.Queue(), size)
	if err != nil {
		l.Fail(readName, err)
		return
	}
	dst := resource.Span{Buffer: next.buffer, Length: size}
	l.BeginGroup(readName)
	recordCopy(dst)
	l.HostReadBarrier(dst)
	l.EndGroup()
	l.Attach(&next.ticket)
	next.source = source
	next.array = array
	r.pending = append(r.pending, next)
}

// newRequest reuses a spare staging buffer if one is large enough.
func (r *Readback[T]) newRequest(q *command.Queue, size int) (*request, error) {
	if err := checkElement[T](); err != nil {
		return nil, err
	}
	if len(r.pending) == maxRequests {
		return nil, fmt.Errorf("%d results of one Readback have not been taken; call Poll each frame", maxRequests)
	}
	for len(r.spare) > 0 {
		last := len(r.spare) - 1
		next := r.spare[last]
		r.spare = r.spare[:last]
		if next.queue == q && next.buffer.Size >= size {
			next.size = size
			return next, nil
		}
		_ = next.buffer.Close()
	}
	buffer, err := q.Store().NewBuffer("readback", max(size, 1), memory.Download)
	return &request{queue: q, buffer: buffer, size: size}, err
}

// Poll returns the oldest result if the device has finished it. Requests whose list failed are skipped.
func (r *Readback[T]) Poll() (result []T, ok bool) {
	serial, err := r.oldest()
	if err != nil {
		return nil, false
	}
	if done, _ := r.pending[0].queue.Done(serial); !done { // a failure shows at the next Submit
		return nil, false
	}
	result, err = r.take()
	return result, err == nil
}

// Wait blocks for the oldest result, whose list must have been submitted. In its place it returns
// the panic of a Go shader that was submitted with the source, unless another call has returned that.
func (r *Readback[T]) Wait() ([]T, error) {
	serial, err := r.oldest()
	if err == nil {
		err = r.pending[0].queue.Wait(serial)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", readName, err)
	}
	if err := r.pending[0].queue.TakePanics(r.pending[0].source); err != nil {
		r.recycle()
		return nil, fmt.Errorf("%s: %w", readName, err)
	}
	return r.take()
}

var errNoRequest = errors.New("nothing has been requested, or its list failed")

// oldest drops the requests whose lists were discarded, and returns the submission of the first that is left.
func (r *Readback[T]) oldest() (serial uint64, err error) {
	for len(r.pending) > 0 {
		serial, err = r.pending[0].ticket.Serial()
		if !errors.Is(err, command.ErrDiscarded) {
			return serial, err
		}
		r.recycle()
	}
	return 0, errNoRequest
}

func (r *Readback[T]) recycle() {
	r.spare = append(r.spare, r.pending[0])
	r.pending = slices.Delete(r.pending, 0, 1)
}

func (r *Readback[T]) take() ([]T, error) {
	done := r.pending[0]
	defer r.recycle()
	store := done.queue.Store()
	if err := store.Enter(); err != nil { // closing the device unmaps the memory
		return nil, err
	}
	defer store.Leave()
	if n := done.array.Length; done.array.Element != nil {
		r.result = slices.Grow(r.result[:0], n)[:n]
		done.array.Decode(bytesOf(r.result), done.buffer.Bytes)
		return r.result, nil
	}
	n := done.size / sizeOf[T]()
	r.result = slices.Grow(r.result[:0], n)[:n]
	copy(bytesOf(r.result), done.buffer.Bytes)
	return r.result, nil
}

// Close drops the results that have not been taken, and frees the memory behind them.
func (r *Readback[T]) Close() error {
	for _, each := range slices.Concat(r.pending, r.spare) {
		_ = each.buffer.Close()
	}
	*r = Readback[T]{}
	return nil
}
