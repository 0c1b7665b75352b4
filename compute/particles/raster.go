package particles

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
)

// A View is a picture that a system is drawn into as points.
type View struct {
	// ToClip takes the system's space to clip space, with reversed depth.
	ToClip mgl32.Mat4
	// Light is added to, and keeps its alpha. It is usually RGBA16F.
	Light gpu.Image
	// Clear starts Light as opaque black, at no cost.
	Clear bool
	// Depth, if it is set, is a Depth32F image of the same size, which hides the particles behind it.
	Depth gpu.Image
	// FogDensity is the share of a particle's light that a metre of air takes, under a perspective lens.
	FogDensity float32
}

type raster struct {
	tallies
	noDepth gpu.Image
	nearest gpu.Buffer[float32]
}

func (r *raster) allocate(s *System) {
	if r.reserve(s, 1, 1); s.err == nil {
		r.noDepth, s.err = gpu.NewImage(s.device, gpu.ImageConfig{Name: s.name + ": no depth", Width: 1, Height: 1, Format: gpu.Depth32F})
		s.owned = append(s.owned, r.noDepth)
	}
}

func (r *raster) reserve(s *System, width, height int) {
	grow(s, &r.sumHalves, width*height, "sums")
	grow(s, &r.spills, width*height+1, "spills")
	grow(s, &r.nearest, tilesAlong(width)*tilesAlong(height), "nearest depths")
	r.sums = resource.SpanHandle[uint64](resource.SpanOf(r.sumHalves))
}

func tilesAlong(pixels int) int { return (pixels + tileSide - 1) / tileSide }

// idle is for a step that draws nothing, whose bindings still need something.
func (r *raster) idle() plotting {
	return plotting{tallies: r.tallies, surveying: surveying{depth: r.noDepth, nearest: r.nearest}}
}

// Draw records adding each particle to one pixel, as much as it would cover: a particle smaller than the pixel gives less
// than its colour. That is by far the fastest way to draw millions. It takes 20 bytes for each pixel of the largest view so far.
func (s *System) Draw(c *gpu.Commands, view View) {
	s.drawWith(c, &view, func(p plotting) {
		for _, part := range s.parts {
			s.usual.plot.DispatchIndirect(c, part.Groups, plottingPart{p, part})
		}
	})
}

// StepAndDraw is [System.Step] and then [System.Draw], in one pass over the particles.
func (s *System) StepAndDraw(c *gpu.Commands, dt float32, view View) {
	s.drawWith(c, &view, func(p plotting) { s.advance(c, dt, &StepInputs{plots: true, plotting: p}) })
}

func (s *System) drawWith(c *gpu.Commands, view *View, plot func(plotting)) {
	s.record(c, func() {
		if p := s.plottingFor(view); s.err == nil {
			if p.testsDepth {
				s.usual.survey.Dispatch2D(c, p.width, tilesAlong(p.height), p.surveying)
			}
			plot(p)
			in := compositing{s.tallies, view.Light, view.Clear, math.MaxFloat32}
			if view.Light.Format() != gpu.RGBA32F {
				in.brightest = 60000
			}
			s.usual.composite.Dispatch2D(c, p.width, p.height, in)
		}
	})
}

func (s *System) plottingFor(view *View) plotting {
	width, height := view.Light.Size()
	if view.Light.Mips() == 0 {
		s.fail(fmt.Errorf("the view's Light: %w", command.ErrZeroImage))
	}
	s.reserve(s, width, height)
	s.draw++
	p := s.idle()
	if p.testsDepth = view.Depth.Mips() > 0; p.testsDepth {
		if w, h := view.Depth.Size(); w != width || h != height || view.Depth.Format() != gpu.Depth32F {
			s.fail(fmt.Errorf("the view's Depth is %v of %dx%d, and must be Depth32F of %dx%d", view.Depth.Format(), w, h, width, height))
		}
		p.depth, p.tilesAcross = view.Depth, tilesAlong(width)
	}
	s.fail(p.ageing.fill(s.Colors, s.Sizes))
	w, h := float32(width)/2, float32(height)/2
	p.toPixels = mgl32.Mat4{0: w, 5: -h, 10: 1, 12: w, 13: h, 15: 1}.Mul4(view.ToClip)
	p.scale, p.fog, p.width, p.height = h*view.ToClip.Row(1).Vec3().Len(), view.FogDensity, width, height
	return p
}
