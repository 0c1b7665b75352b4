// Package canvas draws sprites, shapes and text, over a scene or without one.
//
// Places are in pixels from the top left, colours are linear with straight alpha, and what is
// drawn later lies on top. docs/canvas.md is the manual.
package canvas

import (
	"cmp"
	"embed"
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/sfnt"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

const passName = "canvas"

var white = mgl32.Vec4{1, 1, 1, 1}

// A Canvas collects what is drawn until Render. One goroutine uses it at a time.
// Drawing returns no errors: the first mistake fails the list that Render is given.
type Canvas struct {
	device   *gpu.Device
	pipeline *render.Pipeline[drawing] // nil once closed
	blank    gpu.Image                 // bound for a batch that has no sprites
	buffer   gpu.Buffer[quad]
	atlas    atlas
	scratch  sfnt.Buffer

	quads      []quad
	batches    []batch // the finished ones
	open       batch
	outerClips []image.Rectangle
	clears     bool
	background mgl32.Vec4
	err        error
}

// New returns an empty canvas.
func New(d *gpu.Device) (*Canvas, error) {
	pipeline, err := render.NewPipeline(d, shaders.Stages(placeQuad, paintQuad), render.PipelineConfig{Blend: render.Premultiplied})
	if err != nil {
		return nil, err
	}
	blank, err := gpu.NewImage(d, gpu.ImageConfig{Name: "canvas blank", Width: 1, Height: 1})
	if err != nil {
		return nil, errors.Join(err, pipeline.Close())
	}
	return &Canvas{device: d, pipeline: pipeline, blank: blank, open: batch{clip: everywhere}}, nil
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
	c.clears, c.background = true, premultiplied(color)
}

// Render records drawing everything over what the target holds, as one pass named "canvas",
// and empties the canvas. It can be called several times a frame, with any colour target.
func (c *Canvas) Render(commands *gpu.Commands, target gpu.Image) {
	if c.pipeline == nil {
		c.fail(errors.New("it is closed, or was not made by canvas.New"))
	}
	if len(c.outerClips) > 0 {
		c.fail(errors.New("a PushClip has no PopClip"))
	}
	list := (*command.List)(commands)
	list.Fail(passName, c.err)
	if (len(c.quads) > 0 || c.clears) && list.Ready(passName) {
		commands.BeginGroup(passName)
		list.Fail(passName, c.upload(commands))
		c.draw(commands, target)
		commands.EndGroup()
	}
	c.reset()
}

func (c *Canvas) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *Canvas) upload(commands *gpu.Commands) error {
	if _, err := reserve(c.device, &c.buffer, len(c.quads), "canvas quads"); err != nil {
		return err
	}
	gpu.Write(commands, c.buffer, c.quads)
	return c.atlas.upload(c.device, commands)
}

func (c *Canvas) draw(commands *gpu.Commands, target gpu.Image) {
	c.endBatch()
	width, height := target.Size()
	in := drawing{quads: c.buffer.Slice(0, min(len(c.quads), c.buffer.Len())), glyphs: c.atlas.buffer, targetSize: mgl32.Vec2{float32(width), float32(height)}}
	pass := render.Begin(commands, target, render.PassConfig{Name: passName, Keep: !c.clears, Clear: c.background})
	for i := range c.batches {
		b := &c.batches[i]
		in.first, in.image = b.first, cmp.Or(b.image, c.blank)
		in.imageSize[0], in.imageSize[1] = in.image.Size()
		in.mips, in.nearest = in.image.Mips(), resource.PartOf(in.image).Sampler.Filter == gpu.Nearest
		pass.SetClip(b.clip)
		c.pipeline.Draw(pass, quadVertices*(b.end-b.first), in)
	}
	pass.End()
}

func (c *Canvas) reset() {
	if len(c.quads) > 0 {
		c.atlas.age()
	}
	clear(c.batches) // which lets go of their images
	c.quads, c.batches, c.outerClips = c.quads[:0], c.batches[:0], c.outerClips[:0]
	c.open, c.clears, c.err = batch{clip: everywhere}, false, nil
}

// reserve replaces a buffer that is too short, or zero, with a new and empty one.
func reserve[T quad | uint32](d *gpu.Device, b *gpu.Buffer[T], n int, name string) (replaced bool, err error) {
	if b.Len() >= max(n, 1) {
		return false, nil
	}
	_ = b.Close()
	*b, err = gpu.NewBuffer[T](d, n+n/2+1024, gpu.BufferConfig{Name: name})
	return true, err
}
