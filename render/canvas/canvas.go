// Package canvas draws sprites, shapes and text, over a scene or without one.
//
// Positions are in pixels from the top left, colours are linear with straight alpha, and what is
// drawn later is on top. docs/canvas.md is the manual.
package canvas

import (
	"cmp"
	"embed"
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/sfnt"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

const (
	passName = "canvas"
	// minQuads keeps a HUD whose text changes in length from growing its buffer.
	minQuads = 1024
)

var white = mgl32.Vec4{1, 1, 1, 1}

// A Canvas collects what is drawn until Render. One goroutine uses it at a time.
// Drawing returns no errors: the first mistake fails the list that Render is given.
type Canvas struct {
	device   *gpu.Device
	pipeline *render.Pipeline[quadInputs] // nil once closed
	blank    gpu.Image                    // bound for a batch that has no sprites
	buffer   gpu.Buffer[quad]
	atlas    atlas
	scratch  sfnt.Buffer

	quads      []quad
	batches    []batch // the finished ones
	open       batch
	clipStack  []image.Rectangle
	clears     bool
	background mgl32.Vec4
	err        error
}

// New returns an empty canvas.
func New(d *gpu.Device) (*Canvas, error) {
	pipeline, err := render.NewPipeline(d, shaders.Stages(quadVertex, quadFragment), render.PipelineConfig{Blend: render.Premultiplied})
	if err != nil {
		return nil, err
	}
	blank, err := gpu.NewImage(d, gpu.ImageConfig{Name: "canvas blank", Width: 1, Height: 1})
	if err != nil {
		return nil, errors.Join(err, pipeline.Close())
	}
	return &Canvas{device: d, pipeline: pipeline, blank: blank, open: batch{clip: unclipped}}, nil
}

// Close frees the canvas once no recorded or running work uses it.
func (c *Canvas) Close() error {
	if c.pipeline == nil {
		return nil
	}
	err := errors.Join(c.pipeline.Close(), c.blank.Close(), c.buffer.Close(), c.atlas.buffer.Close())
	*c = Canvas{}
	return err
}

// Clear has the next Render start from a colour, rather than from what the target holds.
func (c *Canvas) Clear(color mgl32.Vec4) {
	c.clears = true
	c.background = premultiplied(color)
}

// Render records drawing everything over what the target holds, as one pass named "canvas",
// and empties the canvas. It can be called several times a frame, with any colour target.
func (c *Canvas) Render(commands *gpu.Commands, target gpu.Image) {
	if c.pipeline == nil {
		c.fail(errors.New("it is closed, or was not made by canvas.New"))
	}
	if len(c.clipStack) > 0 {
		c.fail(errors.New("a PushClip has no PopClip"))
	}
	commands.Fail(passName, c.err)
	if len(c.quads) > 0 || c.clears {
		commands.BeginGroup(passName)
		commands.Fail(passName, c.record(commands, target))
		commands.EndGroup()
	}
	c.reset()
}

func (c *Canvas) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *Canvas) record(commands *gpu.Commands, target gpu.Image) error {
	if err := commands.Err(); err != nil {
		return err
	}
	if _, err := gpu.Grow(c.device, &c.buffer, max(len(c.quads), minQuads), gpu.BufferConfig{Name: "canvas quads"}); err != nil {
		return err
	}
	gpu.Write(commands, c.buffer, c.quads)
	if err := c.atlas.upload(c.device, commands); err != nil {
		return err
	}
	c.draw(commands, target)
	return nil
}

func (c *Canvas) draw(commands *gpu.Commands, target gpu.Image) {
	c.endBatch()
	width, height := target.Size()
	in := quadInputs{
		quads:      c.buffer.Slice(0, len(c.quads)),
		glyphs:     c.atlas.buffer,
		targetSize: mgl32.Vec2{float32(width), float32(height)},
	}
	pass := render.Begin(commands, target, render.PassConfig{Name: passName, Keep: !c.clears, Clear: c.background})
	for i := range c.batches {
		b := &c.batches[i]
		in.first = b.first
		in.image = cmp.Or(b.image, c.blank)
		in.imageSize[0], in.imageSize[1] = in.image.Size()
		in.mips = in.image.Mips()
		in.nearest = in.image.Sampler().Filter == gpu.Nearest
		pass.SetClip(b.clip)
		c.pipeline.Draw(pass, quadVertices*(b.end-b.first), in)
	}
	pass.End()
}

func (c *Canvas) reset() {
	if len(c.quads) > 0 {
		c.atlas.endRender()
	}
	clear(c.batches) // so that they do not keep their images alive
	c.batches = c.batches[:0]
	c.quads = c.quads[:0]
	c.clipStack = c.clipStack[:0]
	c.open = batch{clip: unclipped}
	c.clears = false
	c.err = nil
}
