package particles

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
)

// A View is an image that a system is drawn into as points, and its camera.
type View struct {
	// ToClip takes the system's space to clip space, with reversed depth.
	ToClip mgl32.Mat4
	// Light is the colour target. It is added to, and keeps its alpha. It is usually RGBA16F.
	Light gpu.Image
	// Clear starts Light as opaque black, at no cost.
	Clear bool
	// Depth, if it is set, is a Depth32F image of the same size, which hides the particles behind it.
	Depth gpu.Image
	// FogDensity is the fraction of a particle's light that a metre of air takes, under a perspective projection.
	FogDensity float32
}

func (v *View) hasDepth() bool { return v.Depth.Mips() > 0 }

func (v *View) validate() error {
	if v.Light.Mips() == 0 {
		return errors.New("the view's Light is a zero value; make one with gpu.NewImage")
	}
	width, height := v.Light.Size()
	depthWidth, depthHeight := v.Depth.Size()
	if v.hasDepth() && (depthWidth != width || depthHeight != height || v.Depth.Format() != gpu.Depth32F) {
		return fmt.Errorf("the view's Depth is %v of %dx%d, and must be Depth32F of %dx%d", v.Depth.Format(), depthWidth, depthHeight, width, height)
	}
	return nil
}

// Draw records adding each particle to one pixel, weighted by coverage: a particle smaller than the pixel gives less than
// its colour. That is by far the fastest way to draw millions. It takes 23 bytes for each pixel of the largest view so far.
func (s *System) Draw(c *gpu.Commands, view View) {
	s.record(c, func() error {
		in, err := s.beginPoints(c, &view)
		if err != nil {
			return err
		}
		for i, p := range s.pools {
			s.variantKernels.splat.DispatchIndirect(c, s.dispatchArgs(i, chunksDispatch), splatPoolInputs{splatInputs: in, pool: p})
		}
		s.compositePoints(c, &view)
		return nil
	})
}

// StepAndDraw is [System.Step] and then [System.Draw], in one pass over the particles.
func (s *System) StepAndDraw(c *gpu.Commands, dt float32, view View) {
	s.record(c, func() error { return s.stepAndDraw(c, dt, &view) })
}

func (s *System) stepAndDraw(c *gpu.Commands, dt float32, view *View) error {
	in, err := s.beginPoints(c, view)
	if err != nil {
		return err
	}
	if err := s.advance(c, dt, &StepInputs{splats: true, splatInputs: in}); err != nil {
		return err
	}
	s.compositePoints(c, view)
	return nil
}

// beginPoints readies the buffers for a view, and returns the inputs that splat into them.
func (s *System) beginPoints(c *gpu.Commands, view *View) (splatInputs, error) {
	if err := view.validate(); err != nil {
		return splatInputs{}, err
	}
	width, height := view.Light.Size()
	if err := s.reservePoints(width, height); err != nil {
		return splatInputs{}, err
	}
	s.accumulator.drawID++
	s.accumulator.rowLength = uint32(width)

	in := s.placeholderSplatInputs()
	if err := in.curves.set(s.Colors, s.Sizes); err != nil {
		return splatInputs{}, err
	}
	halfWidth, halfHeight := float32(width)/2, float32(height)/2
	viewport := mgl32.Mat4{0: halfWidth, 5: -halfHeight, 10: 1, 12: halfWidth, 13: halfHeight, 15: 1}
	in.toPixels = viewport.Mul4(view.ToClip)
	in.pixelsPerMetre = halfHeight * view.ToClip.Row(1).Vec3().Len()
	in.fogExponent = -view.FogDensity * math.Log2E
	in.width, in.height = float32(width), float32(height)
	s.sorter.view = in.projection
	if view.hasDepth() {
		in.depthTest = true
		in.depth = view.Depth
		shift, across, down := depthTilesFor(width, height)
		in.tileShift = uint32(shift)
		in.tilesAcross = uint32(across)
		s.kernels.reduceDepth.DispatchGroups(c, across, down, 1, in.tiledDepth)
	}
	return in, nil
}

func (s *System) compositePoints(c *gpu.Commands, view *View) {
	const nearMaxHalf = 60000
	in := compositeInputs{accumulator: s.accumulator, target: view.Light, clears: view.Clear, maxValue: nearMaxHalf}
	if view.Light.Format() == gpu.RGBA32F {
		in.maxValue = math.MaxFloat32
	}
	width, height := view.Light.Size()
	s.kernels.composite.Dispatch2D(c, width, height, in)
}

// placeholderSplatInputs fills the bindings of a step that draws nothing, since none may be left empty.
func (s *System) placeholderSplatInputs() splatInputs {
	return splatInputs{
		accumulator: s.accumulator,
		tiledDepth:  tiledDepth{depth: s.placeholderDepth, tileNearest: s.tileNearest},
	}
}

func (s *System) reservePoints(width, height int) (err error) {
	a := &s.accumulator
	if err := grow(s, &a.sumWords, width*height, "pixel sums"); err != nil {
		return err
	}
	a.sums, err = gpu.Reinterpret[uint64](a.sumWords)
	if err != nil {
		return err
	}
	if err := grow(s, &a.overflows, width*height+1, "pixel overflows"); err != nil {
		return err
	}
	return grow(s, &s.tileNearest, maxDepthTiles, "tile depths")
}

// depthTilesFor returns the smallest tiles of which maxDepthTiles cover a picture. Their side is 1<<shift.
func depthTilesFor(width, height int) (shift, across, down int) {
	for shift = minTileShift; ; shift++ {
		across = (width-1)>>shift + 1
		down = (height-1)>>shift + 1
		if across*down <= maxDepthTiles {
			return shift, across, down
		}
	}
}
