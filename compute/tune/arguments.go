package tune

import (
	"io"
	"unsafe"

	"github.com/scoria/scoria/compute/internal/unwrap"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/inputs"
	"github.com/scoria/scoria/internal/layout"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
)

// An argument is a buffer, array or image of the inputs.
type argument struct {
	inputs.Handle
	at      unsafe.Pointer
	ignored bool
	// These are set if it is written. want is the reference result.
	copy *workingCopy
	want []byte
}

func (a *argument) memory() *io.Closer { return resource.MemoryAt(a.at) }

func (a *argument) history() *hazard.Resource {
	switch m := (*a.memory()).(type) {
	case *resource.Buffer:
		return m.History
	case *resource.Image:
		return m.History
	}
	return nil
}

// A workingCopy stands in for a whole buffer or image, so that arguments which share memory still do.
type workingCopy struct{ original, copy io.Closer }

// useCopy points an argument at the working copy of its resource, which it makes if there is none.
func (b *benchmark) useCopy(a *argument) (err error) {
	for _, each := range b.copies {
		if each.original == *a.memory() {
			a.pointAt(each)
			return nil
		}
	}
	w := &workingCopy{original: *a.memory()}
	switch m := w.original.(type) {
	case *resource.Buffer:
		w.copy, err = m.Store.NewBuffer("the tuner's "+a.Path, m.Size, memory.Device)
	case *resource.Image:
		w.copy, err = m.Store.NewImage("the tuner's "+a.Path, m.ImageSpec)
	}
	if err != nil {
		return err
	}
	b.copies = append(b.copies, w)
	a.pointAt(w)
	return nil
}

func (a *argument) pointAt(w *workingCopy) {
	a.copy = w
	*a.memory() = w.copy
}

// reset records copying the original over the copy.
func (w *workingCopy) reset(c *gpu.Commands) {
	switch original := w.original.(type) {
	case *resource.Buffer:
		unwrap.Commands(c).Copy(w.copy.(*resource.Buffer).All(), original.All())
		w.copy.(*resource.Buffer).Roundings.Store(original.Roundings.Load()) // so that each run rounds alike
	case *resource.Image:
		from := resource.ImageHandle(original.All())
		to := resource.ImageHandle(w.copy.(*resource.Image).All())
		for mip := range from.Mips() {
			gpu.CopyImage(c, to.Mip(mip), from.Mip(mip))
		}
	}
}

// packing returns how an array's elements are stored. It is for one that is on a device, and so has a valid type.
func (a *argument) packing() *layout.Element {
	element, _ := layout.Of(a.Element)
	return element
}

// read returns the bytes of an argument that is checked.
func (a *argument) read(d *gpu.Device) (all []byte, err error) {
	switch {
	case a.copy == nil || a.ignored:
		return nil, nil
	case a.IsArray:
		array := resource.ArrayAt(a.at, a.packing())
		size := int(a.Element.Size())
		all, err = readWhole(d, array, array.Element)
		if err != nil {
			return nil, err
		}
		return all[array.First*size:][:array.Length*size], nil
	case a.Element != nil:
		return gpu.Read(d, resource.SpanHandle[byte](resource.SpanAt(a.at, int(a.Element.Size()))))
	}
	m := *(*gpu.Image)(a.at)
	for mip := 0; mip < m.Mips() && err == nil; mip++ {
		var pixels []byte
		pixels, err = gpu.ReadPixels[byte](d, m.Mip(mip))
		all = append(all, pixels...)
	}
	return all, err
}
