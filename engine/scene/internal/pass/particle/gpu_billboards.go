package particle

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// minWidth is in pixels. A narrower sprite would flicker, so it is drawn that wide and fainter.
const minWidth = 2

// A projector takes what is under one node into the picture.
type projector struct {
	modelView, projection mgl32.Mat4
	resolution            mgl32.Vec2
	// scale is that of the node.
	scale float32
	style uint32
	// covers is set for alpha blending, where a sprite also hides the fog behind it.
	covers     bool
	fogColor   mgl32.Vec3
	fogDensity float32
	// probes light the fog, if the frame bounces.
	probes  shading.Probes
	bounces bool
}

// pixelOf takes a point in the camera's space. It also returns the pixels in a metre there, and whether it is within the depth range.
func (p projector) pixelOf(point mgl32.Vec4) (pixel mgl32.Vec2, perMetre float32, inRange bool) {
	clip := p.projection.Mul4x1(point)
	perW := 1 / clip[3]
	pixel = sl.Mul(mgl32.Vec2{0.5 + clip[0]*perW/2, 0.5 - clip[1]*perW/2}, p.resolution)
	return pixel, sl.Abs(p.projection[5]*perW) * p.resolution[1] / 2, clip[2] >= 0 && clip[2] <= clip[3]
}

// paint gives a sprite its colour, as that reaches the eye.
func (p projector) paint(s *sprite, color mgl32.Vec4) {
	transmittance := sl.Exp(-p.fogDensity * sl.Max(s.viewDepth, 0))
	light := color.Vec3().Mul(transmittance)
	if p.covers {
		fog := p.fogColor
		if p.bounces {
			fog = shading.LitFog(fog, p.probes.AtEye())
		}
		light = light.Add(fog.Mul(1 - transmittance))
	}
	s.color = packHalves(light.Vec4(color[3]))
	s.style = p.style
}

type billboardInputs struct {
	part particles.Part
	projector
	frames, frameRate, stretch, spin float32
	stretched, rotated, looping      bool

	marks marks
	list  listInputs
}

// billboardOf returns a particle's sprite without its colour, and the opacity that it is to have.
func (in billboardInputs) billboardOf(p particles.Particle) (s sprite, opacity float32, inView bool) {
	center := in.modelView.Mul4x1(p.Position.Vec4(1))
	pixel, perMetre, inRange := in.pixelOf(center)
	s.viewDepth = -center[2]

	up := mgl32.Vec2{0, 1}
	trail := float32(0)
	if in.stretched {
		// In perspective, motion along the view axis also moves it across the screen.
		velocity := in.modelView.Mul4x1(p.Velocity.Vec4(0))
		parallax := center.Vec2().Mul(-in.projection[11] * velocity[2] / sl.Max(s.viewDepth, 1e-6))
		motion := velocity.Vec2().Add(parallax)
		speed := motion.Len()
		trail = speed * sl.Abs(in.stretch) * perMetre
		if speed > 1e-9 {
			up = motion.Mul(1 / speed)
		}
		if in.stretch < 0 {
			up = up.Mul(-1)
		}
	} else if in.rotated {
		random := sl.NewRand(0, p.Seed)
		up = sl.Rotate(up, random.Between(-math.Pi, math.Pi)+random.Between(-in.spin, in.spin)*p.Age)
	}

	width := sl.Max(p.Size*in.scale, 0) * perMetre
	drawnWidth := sl.Max(width, minWidth)
	s.center = pixel.Sub(mgl32.Vec2{up[0], -up[1]}.Mul(trail / 2))
	s.side = mgl32.Vec2{up[1], up[0]}.Mul(drawnWidth / 2)
	s.aspect = 1 + trail/drawnWidth
	s.frame = p.Age * in.frameRate
	if !in.looping {
		s.frame = p.Age / p.Life * (in.frames - 1)
	}
	opacity = sl.Min(p.Color[3], 1) * width / drawnWidth * (width + trail) / (drawnWidth + trail)
	return s, opacity, inRange && opacity > 0 && !s.pixels(in.resolution).isEmpty()
}

//scoria:group groupThreads
func markBillboards(t sl.Thread, in billboardInputs) {
	inView := false
	if t.X < int(*in.part.Used.At(0)) {
		p, alive := in.part.At(t.X)
		_, _, inView = in.billboardOf(p)
		inView = inView && alive
	}
	in.marks.mark(t, inView)
}

//scoria:group groupThreads
func listBillboards(t sl.Thread, in billboardInputs) {
	if t.X >= int(*in.part.Used.At(0)) {
		return
	}
	index, isListed := in.list.indexOf(t.X)
	if !isListed {
		return
	}
	p, _ := in.part.At(t.X)
	s, opacity, _ := in.billboardOf(p)
	in.paint(&s, p.Color.Vec3().Vec4(opacity))
	in.list.store(index, s, s.viewDepth)
}
