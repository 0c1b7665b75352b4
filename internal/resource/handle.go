package resource

import (
	"io"
	"unsafe"

	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/shaders/sl"
)

// sl's handles cannot import this package, and must not show users their insides. These
// twins have the same layout, which a test holds, so a cast leads from one to the other.
type (
	bufferTwin struct {
		memory        io.Closer
		first, length int
	}
	imageTwin struct {
		memory               io.Closer
		format               sl.Format
		sampler              sl.Sampler
		width, height, depth int32
		part                 hazard.Range
	}
)

// A Span is some bytes of a buffer. Buffer is nil for a zero handle.
type Span struct {
	*Buffer
	Start, Length int
}

// All returns the span of the whole buffer.
func (b *Buffer) All() Span { return Span{b, 0, b.Size} }

// BufferHandle returns the user's handle to the first n elements of b.
func BufferHandle[T any](b *Buffer, n int) sl.Buffer[T] {
	twin := bufferTwin{b, 0, n}
	return *(*sl.Buffer[T])(unsafe.Pointer(&twin))
}

// SpanHandle returns a handle that sees a span as elements of type T. It must start at a whole one, and a part of one at its end counts as whole.
func SpanHandle[T any](s Span) sl.Buffer[T] {
	size := int(unsafe.Sizeof(*new(T)))
	end := (s.Start + s.Length + size - 1) / size
	return BufferHandle[T](s.Buffer, end).Slice(s.Start/size, end)
}

// MemoryAt returns the address of the buffer or image that the handle at an address refers to.
func MemoryAt(handle unsafe.Pointer) *io.Closer { return (*io.Closer)(handle) }

// SpanOf returns what a user's handle refers to.
func SpanOf[T any](handle sl.Buffer[T]) Span {
	return SpanAt(unsafe.Pointer(&handle), int(unsafe.Sizeof(*new(T))))
}

// SpanAt is SpanOf for the address of a handle whose elements have the given size.
func SpanAt(handle unsafe.Pointer, elementSize int) Span {
	twin := (*bufferTwin)(handle)
	b, _ := twin.memory.(*Buffer)
	return Span{b, twin.first * elementSize, twin.length * elementSize}
}

// hostMemory is behind the handles that wrap the host's slices.
type hostMemory interface{ HostBytes() []byte }

// asHostMemory rules out the device's types first, since Go now and then allocates to cache an assertion to an interface.
func asHostMemory(memory io.Closer) (hostMemory, bool) {
	switch memory.(type) {
	case nil, *Buffer, *Image:
		return nil, false
	}
	host, onHost := memory.(hostMemory)
	return host, onHost
}

// HostSpanAt returns the bytes of the buffer handle at an address, if it wraps a slice.
func HostSpanAt(handle unsafe.Pointer, elementSize int) (bytes []byte, onHost bool) {
	twin := (*bufferTwin)(handle)
	if host, onHost := asHostMemory(twin.memory); onHost {
		return host.HostBytes()[twin.first*elementSize:][:twin.length*elementSize], true
	}
	return nil, false
}

// HostPixels returns all the pixels behind a handle, if it wraps a slice.
func HostPixels(handle sl.Image) (bytes []byte, onHost bool) {
	if host, onHost := asHostMemory((*imageTwin)(unsafe.Pointer(&handle)).memory); onHost {
		return host.HostBytes(), true
	}
	return nil, false
}

// HostSpec describes those pixels as an image with layers.
func HostSpec(handle sl.Image) ImageSpec {
	twin := (*imageTwin)(unsafe.Pointer(&handle))
	return ImageSpec{Format: twin.format, Width: int(twin.width), Height: int(twin.height), Depth: 1, LayerCount: int(twin.depth), MipCount: 1, Samples: 1}
}

// A Part is some levels and layers of an image. Image is nil for a zero handle.
type Part struct {
	*Image
	hazard.Range
	// Format is the image's own, or R32U to sample the packed bytes of an SRGB8 image that has mips.
	Format  sl.Format
	Sampler sl.Sampler
}

// All returns the part that is the whole image.
func (m *Image) All() Part {
	return Part{Image: m, Format: m.Format, Range: hazard.Range{Mips: int32(m.MipCount), Layers: int32(m.LayerCount)}}
}

// ImageHandle returns the user's handle to a part.
func ImageHandle(p Part) sl.Image {
	twin := imageTwin{p.Image, p.Format, p.Sampler, int32(p.Width), int32(p.Height), int32(p.Depth), p.Range}
	return *(*sl.Image)(unsafe.Pointer(&twin))
}

// PartOf returns what a user's handle refers to.
func PartOf(handle sl.Image) Part {
	twin := (*imageTwin)(unsafe.Pointer(&handle))
	m, _ := twin.memory.(*Image)
	return Part{m, twin.part, twin.format, twin.sampler}
}

// Top returns the part's first level alone.
func (p Part) Top() Part {
	p.Mips = 1
	return p
}

// Extent returns the width, height and depth of the part's first level.
func (p Part) Extent() [3]int {
	return [3]int{max(p.Width>>p.FirstMip, 1), max(p.Height>>p.FirstMip, 1), max(p.Depth>>p.FirstMip, 1)}
}

// ByteSize returns the size of the first level of the part's layers, tightly packed.
func (p Part) ByteSize() int {
	e := p.Extent()
	return e[0] * e[1] * e[2] * int(p.Layers) * formats[p.Format].Bytes
}
