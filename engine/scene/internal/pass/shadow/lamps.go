package shadow

import (
	"embed"

	"github.com/scoria/scoria/compute"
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
	clearPipeline *render.Pipeline[clearInputs]
	clearKernel   *compute.Kernel[clearInputs]
	atlases       frame.Cache[mapsConfig, maps]
	// last is the one that the frame before drew to.
	last gpu.Image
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
		return p.none
	}
	config := mapsConfig{name: "lamps' shadow maps", width: int(size[0]), height: int(size[1]), Rasterizers: s.Plan.Rasterizers(castsShadow)}
	config.Hardware = config.Hardware || !config.Kernel // to clear the maps, if nothing casts a shadow
	atlas := own.atlases.Get(f, config, func(b *frame.Builder) maps { return newMaps(b, config) })
	if f.Failed() {
		return p.none
	}
	isStale := f.Forgets || atlas.sampled != own.last
	own.last = atlas.sampled
	lists, states := p.culling.CullLamps(f, l, isStale)

	f.Commands.BeginGroup("lamp shadows")
	defer f.Commands.EndGroup()
	tiles := clearInputs{lights: l.Lights, states: states, atlasSize: size, depths: atlas.byKernel}
	if atlas.Hardware {
		pass := render.Begin(f.Commands, gpu.Image{}, render.PassConfig{Name: "lamp shadows", Depth: atlas.attachment(), KeepDepth: !isStale})
		own.clearPipeline.DrawInstanced(pass, 6, l.Count, tiles)
		p.drawCasters(f, pass, s.Plan, frame.LampViews, &lists)
		pass.End()
	}
	if atlas.Kernel {
		own.clearKernel.Dispatch2D(f.Commands, clearWidth*clearHeight, l.Count, tiles)
		p.kernels.DrawLamps(f, s, &lists, l.Lights, atlas.byKernel)
		p.merger.merge(f, atlas)
	}
	return atlas.sampled
}
