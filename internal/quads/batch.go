package quads

import (
	"errors"
	"image"
	"math"

	"github.com/scoria/scoria/gpu"
)

// MaxCoordinate is past the edge of any target, and near enough for a float32 to hold small parts of a pixel.
const MaxCoordinate = 1 << 16

var unclipped = image.Rect(-MaxCoordinate, -MaxCoordinate, MaxCoordinate, MaxCoordinate)

// A batch is a run of quads that make one draw. Shapes and glyphs need no image, so they join any batch.
type batch struct {
	first, end    int
	clip          image.Rectangle
	image         gpu.Image
	width, height int // the image's
}

func (b *Batcher) endBatch() {
	b.open.end = len(b.quads)
	if b.open.end > b.open.first && !b.open.clip.Empty() {
		b.batches = append(b.batches, b.open)
	}
	b.open = batch{first: len(b.quads), clip: b.open.clip}
}

func (b *Batcher) useImage(m gpu.Image) {
	if b.open.image != (gpu.Image{}) && b.open.image != m {
		b.endBatch()
	}
	b.open.image = m
	b.open.width, b.open.height = m.Size()
}

func (b *Batcher) setClip(clip image.Rectangle) {
	if clip != b.open.clip {
		b.endBatch()
		b.open.clip = clip
	}
}

// Clip returns the rectangle outside which nothing is drawn.
func (b *Batcher) Clip() image.Rectangle { return b.open.clip }

// PushClip keeps what is drawn up to PopClip inside r, rounded to whole pixels, and inside the clips pushed before.
func (b *Batcher) PushClip(r Rect) {
	b.clipStack = append(b.clipStack, b.open.clip)
	var clip image.Rectangle
	if left, top, right, bottom, ok := r.edges(); ok {
		clip = image.Rect(int(Round(left)), int(Round(top)), int(Round(right)), int(Round(bottom)))
	}
	b.setClip(clip.Intersect(b.open.clip))
}

// PopClip undoes the latest PushClip.
func (b *Batcher) PopClip() {
	last := len(b.clipStack) - 1
	if last < 0 {
		b.fail(errors.New("a PopClip has no PushClip"))
		return
	}
	b.setClip(b.clipStack[last])
	b.clipStack = b.clipStack[:last]
}

// Round rounds halves up, so that moving something by whole pixels never changes its shape.
func Round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }
