package inputs

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/sl"
)

// A HostTransfer uploads the host's own slices and images for one dispatch, and downloads those that it writes.
type HostTransfer struct{ staged []*stagedCopy }

// A stagedCopy is some host memory with its temporary copy on the device.
type stagedCopy struct {
	path    string
	bytes   []byte
	written bool
	// array is set if the copy is of a gpu.Array.
	array layout.Range
	// One of these is the copy, and download is the readback buffer.
	span     resource.Span
	image    *resource.Image
	download *resource.Buffer
}

func (c *stagedCopy) is(bytes []byte, isImage bool, array layout.Range) bool {
	return len(c.bytes) == len(bytes) && unsafe.SliceData(c.bytes) == unsafe.SliceData(bytes) && isImage == (c.image != nil) && array == c.array
}

func (c *stagedCopy) overlaps(bytes []byte) bool {
	a := uintptr(unsafe.Pointer(unsafe.SliceData(c.bytes)))
	b := uintptr(unsafe.Pointer(unsafe.SliceData(bytes)))
	return max(a, b) < min(a+uintptr(len(c.bytes)), b+uintptr(len(bytes)))
}

// hostBytes returns the memory of a slice, or of a handle that wraps the host's.
func (s *slot) hostBytes(in unsafe.Pointer) (bytes []byte, onHost bool) {
	at := unsafe.Add(in, s.value.offset)
	switch s.Kind {
	case spirv.StorageBuffer:
		if s.value.typ.Kind() != reflect.Slice {
			return resource.HostSpanAt(at, s.stride)
		}
		elements := *(*[]byte)(at)
		return unsafe.Slice(unsafe.SliceData(elements), len(elements)*s.stride), true
	case spirv.Texture, spirv.SampledTexture, spirv.StorageImage:
		return resource.HostPixels(*(*sl.Image)(at))
	}
	return nil, false
}

// find returns the device copy for a slot. It is nil if the slot's memory is on the device already.
func (t *HostTransfer) find(s *slot, in unsafe.Pointer) (*stagedCopy, error) {
	bytes, onHost := s.hostBytes(in)
	if !onHost {
		return nil, nil
	}
	if t != nil {
		isCopy := func(c *stagedCopy) bool { return c.is(bytes, s.Kind != spirv.StorageBuffer, s.stagedArray(in)) }
		if i := slices.IndexFunc(t.staged, isCopy); i >= 0 {
			return t.staged[i], nil
		}
	}
	return nil, errOnHost
}

// substituteImage points a subresource at the device's copy, if the slot's image is in the host's memory.
func (t *HostTransfer) substituteImage(s *slot, in unsafe.Pointer, p *resource.Subresource) error {
	deviceCopy, err := t.find(s, in)
	if deviceCopy == nil {
		return err
	}
	p.Image = deviceCopy.image
	if p.Volume {
		p.Range = p.All().Range
	}
	return nil
}

var errOnHost = errors.New("it is in the host's memory, which only Run takes; put it on the device with gpu.NewBufferFrom, gpu.NewArrayFrom or gpu.NewImageFrom")

// Upload records copying all the host memory that a program uses. That includes memory that it only writes, since it
// may not write all of it.
func (t *HostTransfer) Upload(l *command.List, p *Plan, in unsafe.Pointer) error {
	for i := range p.slots {
		if s := &p.slots[i]; s.report == nil {
			if err := t.upload(l, p, s, in); err != nil {
				return s.wrapError(err)
			}
		}
	}
	return nil
}

func (t *HostTransfer) upload(l *command.List, p *Plan, s *slot, in unsafe.Pointer) (err error) {
	bytes, onHost := s.hostBytes(in)
	if !onHost {
		return nil
	}
	c, _ := t.find(s, in)
	for _, other := range t.staged {
		if other != c && other.overlaps(bytes) && (s.Written || other.written) {
			return fmt.Errorf("it overlaps %s, and the shader writes to one of them; pass one slice that holds both", other.path)
		}
	}
	if c != nil {
		c.written = c.written || s.Written
		return nil
	}
	c = &stagedCopy{path: s.value.path, bytes: bytes, written: s.Written, array: s.stagedArray(in)}
	switch {
	case s.array != nil:
		err = c.uploadArray(l)
	case s.Kind == spirv.StorageBuffer:
		err = c.uploadBuffer(l)
	default:
		err = c.uploadImage(l, p.specFor(s, in))
	}
	if err == nil {
		t.staged = append(t.staged, c)
	}
	return err
}

func (c *stagedCopy) uploadBuffer(l *command.List) (err error) {
	c.span, err = l.Scratch(max(len(c.bytes), 1))
	if err == nil {
		c.span.Length = len(c.bytes)
		l.Write(c.span, c.bytes)
	}
	return err
}

func (c *stagedCopy) uploadArray(l *command.List) (err error) {
	_, size := c.array.Binding()
	c.span, err = l.Scratch(size)
	if err == nil {
		c.span.Length = size
		image := make([]byte, c.array.Size())
		c.array.Encode(image, c.bytes)
		l.Write(c.elements(), image)
	}
	return err
}

// elements returns the part of the span that holds the host's elements. An array's copy is in structs, so that is one run.
func (c *stagedCopy) elements() resource.Span {
	if c.array.Element == nil {
		return c.span
	}
	return resource.Span{Buffer: c.span.Buffer, Start: c.span.Start + c.array.First*c.array.Words*layout.WordSize, Length: c.array.Size()}
}

// specFor describes an image that suits every way in which the program uses the slot's field.
func (p *Plan) specFor(s *slot, in unsafe.Pointer) resource.ImageSpec {
	spec := resource.HostSpec(*(*sl.Image)(unsafe.Add(in, s.value.offset)))
	for i := range p.slots {
		if other := &p.slots[i]; other.value.typ == imageType && other.value.offset == s.value.offset {
			spec.Cube = spec.Cube || other.Image.Shape == spirv.ShapeCube || other.Image.Shape == spirv.ShapeCubeArray
			spec.Volume = spec.Volume || other.Image.Shape == spirv.Shape3D
		}
	}
	if spec.Volume {
		spec.Depth = spec.LayerCount
		spec.LayerCount = 1
	}
	return spec
}

func (c *stagedCopy) uploadImage(l *command.List, spec resource.ImageSpec) (err error) {
	c.image, err = l.Queue().Store().NewImage(c.path, spec)
	if err == nil {
		l.WriteImage(c.image.All(), c.bytes)
	}
	return err
}

// Download records fetching what the dispatch has written.
func (t *HostTransfer) Download(l *command.List) (err error) {
	for _, c := range t.staged {
		if !c.written || len(c.bytes) == 0 {
			continue
		}
		size := len(c.bytes)
		if c.array.Element != nil {
			size = c.array.Size()
		}
		c.download, err = l.Queue().Store().NewBuffer(c.path, size, memory.Download)
		if err != nil {
			return err
		}
		to := resource.Span{Buffer: c.download, Length: size}
		if c.image != nil {
			l.CopyFromImage(to, c.image.All())
		} else {
			l.Copy(to, c.elements())
		}
		l.HostReadBarrier(to)
	}
	return nil
}

// CopyToHost copies the downloads into the host's memory. The list must have run.
func (t *HostTransfer) CopyToHost(store *resource.Store) error {
	if err := store.Enter(); err != nil { // closing the device unmaps the memory
		return err
	}
	defer store.Leave()
	for _, c := range t.staged {
		switch {
		case c.download == nil:
		case c.array.Element != nil:
			c.array.Decode(c.bytes, c.download.Bytes)
		default:
			copy(c.bytes, c.download.Bytes)
		}
	}
	return nil
}

// Close frees the device copies.
func (t *HostTransfer) Close() {
	for _, c := range t.staged {
		if c.image != nil {
			_ = c.image.Close()
		}
		if c.download != nil {
			_ = c.download.Close()
		}
	}
}
