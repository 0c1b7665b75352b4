// Package canvas draws sprites, shapes and text, over a scene or without one.
//
// Positions are in pixels from the top left, colours are linear with straight alpha, and what is
// drawn later is on top. docs/canvas.md and docs/text.md are the manual.
package canvas

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/quads"
)

// A Canvas collects what is drawn until Render. One goroutine uses it at a time.
// Drawing returns no errors: the first mistake fails the list that Render is given.
type Canvas struct {
	batcher quads.Batcher
}

// New returns an empty canvas.
func New(d *gpu.Device) (*Canvas, error) {
	c := &Canvas{}
	if err := c.batcher.Open(d); err != nil {
		return nil, err
	}
	return c, nil
}

// Close frees the canvas once no recorded or running work uses it.
func (c *Canvas) Close() error { return c.batcher.Close() }

// Clear has the next Render start from a colour, rather than from what the target holds.
func (c *Canvas) Clear(color mgl32.Vec4) { c.batcher.Clear(color) }

// Render records drawing everything over what the target holds, as one pass named "canvas",
// and empties the canvas. It can be called several times a frame, with any colour target.
func (c *Canvas) Render(commands *gpu.Commands, target gpu.Image) { c.batcher.Render(commands, target) }

// PushClip keeps what is drawn up to PopClip inside r, rounded to whole pixels, and inside the clips pushed before.
func (c *Canvas) PushClip(r Rect) { c.batcher.PushClip(quads.Rect(r)) }

// PopClip undoes the latest PushClip.
func (c *Canvas) PopClip() { c.batcher.PopClip() }
