package resource

import (
	"io"
	"unsafe"

	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/handle"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/shaders/sl"
)

// These functions convert between a user's handles and the buffers and images behind them.

type imageView = handle.ImageView[sl.Format, sl.Sampler]

func viewOf(m sl.Image) imageView { return handle.Image[sl.Format, sl.Sampler](m).View() }

// A Span is a byte range of a buffer. Buffer is nil for a zero handle.
type Span struct {
	*Buffer
	Start, Length int
}

// Overlaps reports whether the spans share a byte.
func (s Span) Overlaps(o Span) bool {
	return s.Buffer == o.Buffer && s.Buffer != nil && max(s.Start, o.Start) < min(s.Start+s.Length, o.Start+o.Length)
}

// All returns the span of the whole buffer.
func (b *Buffer) All() Span { return Span{Buffer: b, Length: b.Size} }

// BufferHandle returns the user's handle to the first n elements of b.
func BufferHandle[T any](b *Buffer, n int) sl.Buffer[T] {
	return handle.NewBuffer[T](handle.BufferView{Memory: b, Length: n})
}

// SpanHandle returns a handle that views a span as elements of type T. The span must start
// on an element boundary, and its end is rounded up to one.
func SpanHandle[T any](s Span) sl.Buffer[T] {
	size := int(unsafe.Sizeof(*new(T)))
	end := (s.Start + s.Length + size - 1) / size
	return BufferHandle[T](s.Buffer, end).Slice(s.Start/size, end)
}

// MemoryAt returns the address of the buffer or image that the handle at an address refers to.
func MemoryAt(address unsafe.Pointer) *io.Closer { return handle.MemoryAt(address) }

// SpanOf returns what a user's handle refers to.
func SpanOf[T any](b sl.Buffer[T]) Span {
	return spanOf(handle.ViewOfBuffer(b), int(unsafe.Sizeof(*new(T))))
}

// SpanAt is SpanOf for the address of a handle whose elements have the given size.
func SpanAt(address unsafe.Pointer, elementSize int) Span {
	return spanOf(*handle.BufferAt(address), elementSize)
}

func spanOf(view handle.BufferView, elementSize int) Span {
	b, _ := view.Memory.(*Buffer)
	return Span{Buffer: b, Start: view.First * elementSize, Length: view.Length * elementSize}
}

// hostBytes rules out the device's types first, since Go now and then allocates to cache an assertion to an interface.
func hostBytes(memory io.Closer) (bytes []byte, onHost bool) {
	switch memory.(type) {
	case nil, *Buffer, *Image:
		return nil, false
	}
	if host, onHost := memory.(handle.HostMemory); onHost {
		return host.HostBytes(), true
	}
	return nil, false
}

// HostSpanAt returns the bytes of the buffer handle at an address, if it wraps a slice.
func HostSpanAt(address unsafe.Pointer, elementSize int) (bytes []byte, onHost bool) {
	view := handle.BufferAt(address)
	if bytes, onHost := hostBytes(view.Memory); onHost {
		return bytes[view.First*elementSize:][:view.Length*elementSize], true
	}
	return nil, false
}

// HostPixels returns all the pixels behind a handle, if it wraps a slice.
func HostPixels(m sl.Image) (bytes []byte, onHost bool) { return hostBytes(viewOf(m).Memory) }

// HostSpec describes those pixels as an image with layers.
func HostSpec(m sl.Image) ImageSpec {
	view := viewOf(m)
	return ImageSpec{
		Format:     view.Format,
		Width:      int(view.Width),
		Height:     int(view.Height),
		Depth:      1,
		LayerCount: int(view.Depth),
		MipCount:   1,
		Samples:    1,
	}
}

// A Subresource is a range of an image's mip levels and layers. Image is nil for a zero handle.
type Subresource struct {
	*Image
	hazard.Range
	// Format is the image's own, or R32U to sample the packed bytes of an SRGB8 image that has mips.
	Format  sl.Format
	Sampler sl.Sampler
}

// All returns the subresource that covers the whole image.
func (m *Image) All() Subresource {
	return Subresource{Image: m, Format: m.Format, Range: hazard.Range{Mips: int32(m.MipCount), Layers: int32(m.LayerCount)}}
}

// ImageHandle returns the user's handle to a subresource.
func ImageHandle(p Subresource) sl.Image {
	return sl.Image(handle.NewImage(imageView{
		Memory: p.Image, Format: p.Format, Sampler: p.Sampler,
		Width: int32(p.Width), Height: int32(p.Height), Depth: int32(p.Depth),
		FirstMip: p.FirstMip, Mips: p.Mips,
		FirstLayer: p.FirstLayer, Layers: p.Layers,
	}))
}

// SubresourceOf returns what a user's handle refers to.
func SubresourceOf(m sl.Image) Subresource {
	view := viewOf(m)
	image, _ := view.Memory.(*Image)
	levels := hazard.Range{FirstMip: view.FirstMip, Mips: view.Mips, FirstLayer: view.FirstLayer, Layers: view.Layers}
	return Subresource{Image: image, Range: levels, Format: view.Format, Sampler: view.Sampler}
}

// Top returns the first mip level alone.
func (p Subresource) Top() Subresource {
	p.Mips = 1
	return p
}

// Extent returns the width, height and depth of the first mip level.
func (p Subresource) Extent() [3]int {
	return [3]int{max(p.Width>>p.FirstMip, 1), max(p.Height>>p.FirstMip, 1), max(p.Depth>>p.FirstMip, 1)}
}

// ByteSize returns the size of the first mip level of all its layers, tightly packed.
func (p Subresource) ByteSize() int {
	e := p.Extent()
	return format.Of(p.Format).Size(e[0], e[1]) * e[2] * int(p.Layers)
}
