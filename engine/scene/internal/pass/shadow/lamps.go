package shadow

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/lights"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A lampAtlas keeps the lamps' maps from frame to frame.
type lampAtlas struct {
	clear *render.Pipeline[clearInputs]
	// images is keyed by their size. last is the one that the frame before drew to, and none stands in while no lamp casts a shadow.
	images     frame.Cache[mgl32.Vec2, gpu.Image]
	last, none gpu.Image
}

func newLampAtlas(b *frame.Builder) lampAtlas {
	return lampAtlas{
		clear: frame.NewPipeline(b, shaders.Stages(clearVertex, clearFragment), render.PipelineConfig{DepthCompare: gpu.Always}),
		none:  newAtlasImage(b, mgl32.Vec2{1, 1}),
	}
}

func newAtlasImage(b *frame.Builder, size mgl32.Vec2) gpu.Image {
	return b.Image(gpu.ImageConfig{Name: "lamps' shadow maps", Width: int(size[0]), Height: int(size[1]), Format: gpu.Depth32F})
}

// Lamps returns their atlas. It draws again only the maps in which something has moved, and all of those in one pass.
func (p *Pass) Lamps(f *frame.Frame, plan batch.Plan, l *lights.Lights) gpu.Image {
	own, size := &p.lamps, f.Constants.AtlasSize
	if l.Shadowed == 0 {
		return own.none
	}
	atlas := own.images.Get(f, size, func(b *frame.Builder) gpu.Image { return newAtlasImage(b, size) })
	if f.Failed() {
		return own.none
	}
	isStale := f.Forgets || *atlas != own.last
	own.last = *atlas
	lists, states := p.culling.CullLamps(f, l, isStale)
	pass := render.Begin(f.Commands, gpu.Image{}, render.PassConfig{Name: "lamp shadows", Depth: *atlas, KeepDepth: !isStale})
	own.clear.DrawInstanced(pass, 6, l.Count, clearInputs{lights: l.Lights, states: states, atlasSize: size})
	p.drawCasters(f, pass, plan, frame.LampViews, &lists)
	pass.End()
	return *atlas
}
