package canvas

import (
	"errors"
	"image"
	"math"

	"github.com/scoria/scoria/gpu"
)

// maxCoordinate is past the edge of any target, and near enough for a float32 to hold small parts of a pixel.
const maxCoordinate = 1 << 16

var unclipped = image.Rect(-maxCoordinate, -maxCoordinate, maxCoordinate, maxCoordinate)

// A batch is a run of quads that make one draw. Shapes and glyphs need no image, so they join any batch.
type batch struct {
	first, end    int
	clip          image.Rectangle
	image         gpu.Image
	width, height int // the image's
}

func (c *Canvas) endBatch() {
	c.open.end = len(c.quads)
	if c.open.end > c.open.first && !c.open.clip.Empty() {
		c.batches = append(c.batches, c.open)
	}
	c.open = batch{first: len(c.quads), clip: c.open.clip}
}

func (c *Canvas) useImage(m gpu.Image) {
	if c.open.image != (gpu.Image{}) && c.open.image != m {
		c.endBatch()
	}
	c.open.image = m
	c.open.width, c.open.height = m.Size()
}

func (c *Canvas) setClip(clip image.Rectangle) {
	if clip != c.open.clip {
		c.endBatch()
		c.open.clip = clip
	}
}

// PushClip keeps what is drawn up to PopClip inside r, rounded to whole pixels, and inside the clips pushed before.
func (c *Canvas) PushClip(r Rect) {
	c.clipStack = append(c.clipStack, c.open.clip)
	var clip image.Rectangle
	if left, top, right, bottom, ok := r.edges(); ok {
		clip = image.Rect(int(round(left)), int(round(top)), int(round(right)), int(round(bottom)))
	}
	c.setClip(clip.Intersect(c.open.clip))
}

// PopClip undoes the latest PushClip.
func (c *Canvas) PopClip() {
	last := len(c.clipStack) - 1
	if last < 0 {
		c.fail(errors.New("a PopClip has no PushClip"))
		return
	}
	c.setClip(c.clipStack[last])
	c.clipStack = c.clipStack[:last]
}

func round(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }
