package particle

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/shaders/sl"
)

type billboardInputs struct {
	part particles.Part
	projector
	modelView mgl32.Mat4
	// scale is that of the node.
	scale                            float32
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
		var speed float32
		up, speed = in.heading(center, in.modelView.Mul4x1(p.Velocity.Vec4(0)))
		trail = speed * sl.Abs(in.stretch) * perMetre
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
	s.side = rightOf(up).Mul(drawnWidth / 2)
	s.aspect = 1 + trail/drawnWidth
	s.frame = p.Age * in.frameRate
	if !in.looping {
		s.frame = p.Age / p.Life * (in.frames - 1)
	}
	opacity = sl.Min(p.Color[3], 1) * width / drawnWidth * (width + trail) / (drawnWidth + trail)
	return s, opacity, inRange && opacity > 0 && !s.pixels(in.resolution()).isEmpty()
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
