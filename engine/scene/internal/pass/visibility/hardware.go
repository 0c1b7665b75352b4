package visibility

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/raster"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
)

// clearsByTile reports that the hardware draws only what the kernel cannot. Calibration keeps that where the hardware
// is slow, and there clearing a whole depth attachment takes far longer than drawing a few cut-outs.
func clearsByTile(f *frame.Frame) bool { return f.Settings.KernelEdge >= frame.AnyEdge }

// tileCounts returns the columns and rows of a picture's tiles.
func tileCounts(size frame.Size) (columns, rows int) {
	return (size.Width + tileWidth - 1) / tileWidth, (size.Height + tileHeight - 1) / tileHeight
}

// prepareClear compiles the pipeline before any cut-out needs it, so that the first one's frame does not wait.
func (p *Pass) prepareClear(f *frame.Frame) {
	if !clearsByTile(f) || p.preparedSamples == f.Targets.Samples {
		return
	}
	if err := shading.Prepare(f.Device, p.clearTiles, f.Targets.Samples, shading.IDFormat); err != nil {
		f.Fail(err)
		return
	}
	p.preparedSamples = f.Targets.Samples
}

// chooseDepth returns the frame's depth attachment, which it makes if need be.
func (p *Pass) chooseDepth(f *frame.Frame) gpu.Image {
	t, own := f.Targets, p.current
	if !clearsByTile(f) {
		t.RequireDepthAttachment(f)
		return t.DepthAttachment
	}
	p.bySize.Require(f, &own.tiledDepth, t.Attachment("depth attachment of cut-outs", gpu.Depth32F))
	return own.tiledDepth
}

func (p *Pass) drawByHardware(f *frame.Frame, s raster.Scene, lists *cull.Lists, isFirst bool) {
	t := f.Targets
	t.Require(f, &t.IDAttachment, t.Attachment("triangle ids", shading.IDFormat))
	p.depth = p.chooseDepth(f)
	// The ids are never cleared, since a depth of zero marks a sample as empty. That halves the pass's fixed cost.
	config := render.PassConfig{Name: "hardware raster", Depth: p.depth, Keep: true, KeepDepth: !isFirst || clearsByTile(f)}
	pass := render.Begin(f.Commands, t.IDAttachment, config)
	if isFirst && clearsByTile(f) {
		p.clearDirtyTiles(pass, t.Size)
	}
	for b := range s.Plan.Shown() {
		if b.Route != batch.Opaque || !b.Rasterizers.Hardware {
			continue
		}
		stage := shading.DrawID
		if b.Discards() {
			stage = shading.DrawCutOutID
		}
		p.materials.DrawCulled(f, pass, b, stage, frame.CameraView, lists)
	}
	pass.End()
}

func (p *Pass) clearDirtyTiles(pass render.Pass, size frame.Size) {
	columns, rows := tileCounts(size)
	p.clearTiles.Draw(pass, verticesPerTile*columns*rows, clearInputs{
		dirtyTiles: p.current.dirtyTiles,
		columns:    columns,
		size:       mgl32.Vec2{float32(size.Width), float32(size.Height)},
	})
}
