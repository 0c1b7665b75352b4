// Package history is the pass that keeps each view's picture for its next frame, with the contact occlusion that its depths give.
package history

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass has a history for each view.
type Pass struct {
	occlude, blur *compute.Kernel[inputs]
	views         frame.PerView[view]
	// none stands in where a view has no last picture. current is the frame's view, or nil if it keeps none.
	none    shading.History
	current *view
}

type view struct {
	shading.History
	// noisy is its Surfaces before they are blurred.
	noisy gpu.Image
	// isSaved is set once the images have been written.
	isSaved bool
}

// New compiles the pass.
func New(b *frame.Builder) *Pass {
	empty := b.Image(gpu.ImageConfig{Name: "no history", Width: 1, Height: 1, Format: gpu.RGBA16F})
	return &Pass{
		occlude: frame.NewKernel(b, findOcclusion),
		blur:    frame.NewKernel(b, blurOcclusion),
		none:    shading.History{Colors: empty, Surfaces: empty},
	}
}

// Release frees the histories.
func (p *Pass) Release() { p.views.Clear() }

// nearest has a border of zeros, which stand for the sky.
var nearest = gpu.Sampler{Filter: gpu.Nearest, MipFilter: gpu.Nearest, WrapU: gpu.Border, WrapV: gpu.Border}

func newView(b *frame.Builder, size frame.Size) view {
	half := frame.Size{Width: (size.Width + 1) / 2, Height: (size.Height + 1) / 2}
	surfaces := half.Pixels("occlusion", gpu.RG32F)
	surfaces.Sampler = nearest
	return view{
		History: shading.History{Colors: b.Image(half.Pixels("last colours", gpu.RGBA16F)), Surfaces: b.Image(surfaces)},
		noisy:   b.Image(half.Pixels("noisy occlusion", gpu.RG32F)),
	}
}

// Last returns the history of the frame's view.
func (p *Pass) Last(f *frame.Frame) shading.History {
	if !f.Settings.ScreenSpace {
		return p.none
	}
	p.current = p.views.Get(f, func(b *frame.Builder) view { return newView(b, f.Targets.Size) })
	if p.current == nil || !p.current.isSaved || f.Forgets {
		return p.none
	}
	return p.current.History
}

// Save records making the frame its view's history.
func (p *Pass) Save(f *frame.Frame) {
	if !f.Settings.ScreenSpace || f.Failed() {
		return
	}
	c, v, constants := f.Commands, p.current, &f.Constants
	c.BeginGroup("occlusion")
	defer c.EndGroup()
	width, height := v.noisy.Size()
	// With an odd side, the last texel hangs over the picture's edge.
	covered := mgl32.Vec2{constants.Resolution[0] / float32(2*width), constants.Resolution[1] / float32(2*height)}
	x, y, _, w := constants.ViewProjection.Rows()
	v.ToPicture = mgl32.Mat4FromRows(w.Add(x).Mul(covered[0]/2), w.Sub(y).Mul(covered[1]/2), constants.View.Row(2).Mul(-1), w)
	v.Extent = constants.HalfExtent[1]
	v.Slope = constants.ExtentSlope[1]
	v.isSaved = true

	projection := f.View.Camera.Projection(1)
	in := inputs{
		light:       f.Targets.Light,
		depth:       f.Depth,
		noisy:       v.noisy,
		colors:      v.Colors,
		surfaces:    v.Surfaces,
		halfExtent:  constants.HalfExtent,
		extentSlope: constants.ExtentSlope,
		resolution:  constants.Resolution,
		depthRows:   mgl32.Vec4{projection.At(2, 2), projection.At(2, 3), projection.At(3, 2), projection.At(3, 3)},
	}
	p.occlude.Dispatch2D(c, width, height, in)
	p.blur.Dispatch2D(c, width, height, in)
}
