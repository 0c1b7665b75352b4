// Package quads batches sprites, shapes and glyphs into draws. It is the part of package canvas that
// the engine's overlay shares, and knows nothing of fonts, so that the overlay does not link the shaper.
package quads

import (
	"cmp"
	"embed"
	"errors"
	"image"

	"github.com/go-gl/mathgl/mgl32"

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

// A Batcher collects what is drawn until Render. One goroutine uses it at a time.
// Drawing returns no errors: the first mistake fails the list that Render is given.
type Batcher struct {
	device   *gpu.Device
	pipeline *render.Pipeline[quadInputs] // nil unless open
	blank    gpu.Image                    // bound for a batch that has no sprites
	buffer   gpu.Buffer[quad]
	atlas    atlas

	quads      []quad
	batches    []batch // the finished ones
	open       batch
	clipStack  []image.Rectangle
	clears     bool
	background mgl32.Vec4
	err        error
}

// Open makes the batcher's GPU resources, unless it has them.
func (b *Batcher) Open(d *gpu.Device) error {
	if b.pipeline != nil {
		return nil
	}
	pipeline, err := render.NewPipeline(d, shaders.Stages(quadVertex, quadFragment), render.PipelineConfig{Blend: render.Premultiplied})
	if err != nil {
		return err
	}
	blank, err := gpu.NewImage(d, gpu.ImageConfig{Name: "canvas blank", Width: 1, Height: 1})
	if err != nil {
		return errors.Join(err, pipeline.Close())
	}
	*b = Batcher{device: d, pipeline: pipeline, blank: blank, open: batch{clip: unclipped}}
	return nil
}

// Close frees the batcher once no recorded or running work uses it.
func (b *Batcher) Close() error {
	if b.pipeline == nil {
		return nil
	}
	err := errors.Join(b.pipeline.Close(), b.blank.Close(), b.buffer.Close(), b.atlas.buffer.Close())
	*b = Batcher{}
	return err
}

// Clear has the next Render start from a colour, rather than from what the target holds.
func (b *Batcher) Clear(color mgl32.Vec4) {
	b.clears = true
	b.background = premultiplied(color)
}

// Render records drawing everything over what the target holds, as one pass named "canvas",
// and empties the batcher. It can be called several times a frame, with any colour target.
func (b *Batcher) Render(commands *gpu.Commands, target gpu.Image) {
	if b.pipeline == nil {
		b.fail(errors.New("it is closed, or was not made by canvas.New"))
	}
	if len(b.clipStack) > 0 {
		b.fail(errors.New("a PushClip has no PopClip"))
	}
	commands.Fail(passName, b.err)
	if len(b.quads) > 0 || b.clears {
		commands.BeginGroup(passName)
		commands.Fail(passName, b.record(commands, target))
		commands.EndGroup()
	}
	b.reset()
}

func (b *Batcher) fail(err error) { b.err = cmp.Or(b.err, err) }

func (b *Batcher) record(commands *gpu.Commands, target gpu.Image) error {
	if err := commands.Err(); err != nil {
		return err
	}
	if _, err := gpu.Grow(b.device, &b.buffer, max(len(b.quads), minQuads), gpu.BufferConfig{Name: "canvas quads"}); err != nil {
		return err
	}
	gpu.Write(commands, b.buffer, b.quads)
	if err := b.atlas.upload(b.device, commands); err != nil {
		return err
	}
	b.draw(commands, target)
	return nil
}

func (b *Batcher) draw(commands *gpu.Commands, target gpu.Image) {
	b.endBatch()
	width, height := target.Size()
	in := quadInputs{
		quads:      b.buffer.Slice(0, len(b.quads)),
		glyphs:     b.atlas.buffer,
		targetSize: mgl32.Vec2{float32(width), float32(height)},
	}
	pass := render.Begin(commands, target, render.PassConfig{Name: passName, Keep: !b.clears, Clear: b.background})
	for i := range b.batches {
		batch := &b.batches[i]
		in.first = batch.first
		in.image = cmp.Or(batch.image, b.blank)
		in.imageSize[0], in.imageSize[1] = in.image.Size()
		in.mips = in.image.Mips()
		in.nearest = in.image.Sampler().Filter == gpu.Nearest
		pass.SetClip(batch.clip)
		b.pipeline.Draw(pass, quadVertices*(batch.end-batch.first), in)
	}
	pass.End()
}

func (b *Batcher) reset() {
	if len(b.quads) > 0 {
		b.atlas.endRender()
	}
	clear(b.batches) // so that they do not keep their images alive
	b.batches = b.batches[:0]
	b.quads = b.quads[:0]
	b.clipStack = b.clipStack[:0]
	b.open = batch{clip: unclipped}
	b.clears = false
	b.err = nil
}
