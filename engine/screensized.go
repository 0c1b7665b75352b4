package engine

import (
	"slices"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
)

// ScreenSized returns an image, such as a depth or HDR target, that has the screen's size in each frame
// after the call. When that changes, the image is replaced with an empty one. Closing the image ends this.
func (a *App) ScreenSized(config gpu.ImageConfig) *gpu.Image {
	target := &screenTarget{config: config, handle: new(gpu.Image)}
	target.setEmpty()
	a.targets = append(a.targets, target)
	return target.handle
}

// A screenTarget keeps an image at the screen's size.
type screenTarget struct {
	config gpu.ImageConfig
	// handle is what the game holds. The game may overwrite it, so image keeps a copy.
	handle *gpu.Image
	image  gpu.Image
	closed bool
}

// setEmpty is for when there is no image: before the first frame, and after a failure.
// The handle then leads back here, so that closing it still takes effect.
func (t *screenTarget) setEmpty() {
	t.image = gpu.Image{}
	*t.handle = gpu.Image{}
	*resource.MemoryAt(unsafe.Pointer(t.handle)) = t
}

// Close is called through an empty handle.
func (t *screenTarget) Close() error {
	t.closed = true
	return nil
}

func (t *screenTarget) isClosed() bool {
	image := resource.SubresourceOf(t.image).Image
	if t.closed || image == nil {
		return t.closed
	}
	if err := image.Retain(); err != nil {
		return true
	}
	image.Release()
	return false
}

func (t *screenTarget) resize(d *gpu.Device, width, height int) error {
	if w, h := t.image.Size(); w == width && h == height {
		return nil
	}
	_ = t.image.Close() // first, to free its memory
	t.config.Width, t.config.Height = width, height
	image, err := gpu.NewImage(d, t.config)
	if err != nil {
		t.setEmpty()
		return err
	}
	t.image = image
	*t.handle = image
	return nil
}

func (a *App) resizeTargets(width, height int) error {
	a.targets = slices.DeleteFunc(a.targets, (*screenTarget).isClosed)
	for _, target := range a.targets {
		if err := target.resize(a.Device, width, height); err != nil {
			return err
		}
	}
	return nil
}
