package shadow

import (
	"embed"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/lights"
	"github.com/scoria/scoria/engine/scene/internal/pass/raster"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A lampAtlas keeps the lamps' maps from frame to frame.
type lampAtlas struct {
	clearPipeline            *render.Pipeline[tileInputs]
	clearKernel, mergeKernel *compute.Kernel[tileInputs]
	atlases                  mapsCache
	// last is the one that the frame before drew to.
	last maps
}

func newLampAtlas(b *frame.Builder) lampAtlas {
	return lampAtlas{
		clearPipeline: frame.NewPipeline(b, shaders.Stages(clearVertex, clearFragment), render.PipelineConfig{DepthCompare: gpu.Always}),
	}
}

// Lamps returns their atlas. It draws again only the maps in which something has moved, and all of those at once.
func (p *Pass) Lamps(f *frame.Frame, s raster.Scene, l *lights.Lights) gpu.Image {
	own, size := &p.lamps, f.Constants.AtlasSize
	if l.Shadowed == 0 {
		own.atlases.skipAllBut(batch.Rasterizers{})
		return p.none
	}
	atlas := own.atlases.get(f, s.Plan.ShadowRasterizers().OrClearing(f), "lamps' shadow maps", int(size[0]), int(size[1]))
	if f.Failed() {
		return p.none
	}
	isStale := f.Forgets || atlas != own.last
	own.last = atlas
	lists, states := p.culling.CullLamps(f, l, isStale)

	f.Commands.BeginGroup("lamp shadows")
	defer f.Commands.EndGroup()
	tiles := tileInputs{lights: l.Lights, states: states, atlasSize: size, maps: atlas.mergeInputs(p.noDepths)}
	if atlas.usesHardware() {
		pass := render.Begin(f.Commands, gpu.Image{}, render.PassConfig{Name: "lamp shadows", Depth: atlas.byHardware, KeepDepth: !isStale})
		own.clearPipeline.DrawInstanced(pass, 6, l.Count, tiles)
		p.drawCasters(f, pass, s.Plan, frame.LampViews, &lists)
		pass.End()
	}
	if atlas.usesKernel() {
		own.clearKernel.Dispatch2D(f.Commands, patchSide*patchSide, l.Count, tiles)
		p.kernels.DrawLamps(f, s, &lists, l.Lights, atlas.byKernel)
		own.mergeKernel.Dispatch2D(f.Commands, patchSide*patchSide, l.Count, tiles)
	}
	return atlas.sampled
}
