package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A node's ribbons are a ring buffer of segments in the world, which outlive their particles. In each step a particle
// lengthens its newest segment, or starts another if that has lasted long enough. So their number does not depend on the frame rate.

// A section is a line across a ribbon.
type section struct {
	position mgl32.Vec3
	// age is the seconds since the particle was there.
	age float32
	// direction is that of its width, or that of its path if it faces the camera.
	direction mgl32.Vec3
	width     float32
	color     halves
}

// A segment runs from an older section to a newer one. The zero value has no width.
type segment struct{ from, to section }

// A tip ties a slot to its newest segment.
type tip struct {
	// particle is the position and the age of the one that made it. Particles can change slots, and those that do start a new segment.
	particle mgl32.Vec4
	// serial counts the segments that were made before it.
	serial uint32
}

type ageInputs struct {
	segments sl.Buffer[segment]
	dt       float32
}

func ageSegments(t sl.Thread, in ageInputs) {
	s := in.segments.At(t.X)
	s.from.age += in.dt
	s.to.age += in.dt
}

type extendInputs struct {
	paths    particles.Paths
	segments sl.Buffer[segment]
	// made counts the segments. In a step it grows by no more than the length of tips.
	made     sl.Buffer[uint32]
	tips     sl.Buffer[tip]
	firstTip int
	// before and after are the node's transform at each end of the step.
	before, after mgl32.Mat4
	// interval is the seconds for which a segment grows.
	dt, interval float32
	// across is zero for ribbons that face the camera.
	across mgl32.Vec3
}

//scoria:group groupThreads
func extendRibbons(t sl.Thread, in extendInputs) {
	if t.X >= int(*in.paths.Used.At(0)) {
		return
	}
	p, alive := in.paths.At(t.X)
	if !alive {
		return
	}
	start, startAge := in.paths.Start(t.X)
	next := in.segmentOf(p, start, sl.Clamp(in.dt+startAge, 0, in.dt))

	length := uint32(in.segments.Len())
	own := in.tips.At(in.firstTip + t.X)
	isIntact := sl.AtomicLoad(in.made.At(0))-own.serial <= length-uint32(in.tips.Len())
	grows := false
	if startAge > 0 && own.particle == start.Vec4(startAge) && isIntact {
		last := *in.segments.At(int(own.serial % length))
		grows = last.from.age-last.to.age < in.interval
		next.from = last.to
		if grows {
			next.from = last.from
		}
		if next.to.direction == (mgl32.Vec3{}) { // it has stopped
			next.to.direction = last.to.direction
		}
	}
	if !grows {
		own.serial = sl.AtomicAdd(in.made.At(0), 1)
	}
	own.particle = p.Position.Vec4(p.Age)
	*in.segments.At(int(own.serial % length)) = next
}

// segmentOf returns the one that a particle has covered in the last seconds of the step.
func (in extendInputs) segmentOf(p particles.Particle, start mgl32.Vec3, seconds float32) segment {
	atStart := in.after.Add(in.before.Sub(in.after).Mul(seconds / in.dt))
	to := section{
		position: in.after.Mul4x1(p.Position.Vec4(1)).Vec3(),
		width:    sl.Max(p.Size, 0) * in.after.Col(1).Vec3().Len(),
		color:    packHalves(p.Color),
	}
	from := to
	from.position = atStart.Mul4x1(start.Vec4(1)).Vec3()
	from.age = seconds
	if in.across == (mgl32.Vec3{}) {
		to.direction = shading.Normalize(to.position.Sub(from.position))
		from.direction = to.direction
	} else {
		to.direction = shading.Normalize(in.after.Mul4x1(in.across.Vec4(0)).Vec3())
		from.direction = shading.Normalize(atStart.Mul4x1(in.across.Vec4(0)).Vec3())
	}
	return segment{from: from, to: to}
}

type ribbonInputs struct {
	segments sl.Buffer[segment]
	projector
	duration    float32
	facesCamera bool

	marks marks
	list  listInputs
	ends  sl.Buffer[sprite]
}

// spriteOf returns a section's, without its colour, and the colour that it is to have.
func (in ribbonInputs) spriteOf(at section) (s sprite, color mgl32.Vec4, inRange bool) {
	view := in.lighting.Frame.View
	center, direction := view.Mul4x1(at.position.Vec4(1)), view.Mul4x1(at.direction.Vec4(0))
	var width float32
	if in.facesCamera {
		var perMetre float32
		s.center, perMetre, inRange = in.pixelOf(center)
		heading, _ := in.heading(center, direction)
		s.side = rightOf(heading)
		width = at.width * perMetre
	} else {
		half := direction.Mul(at.width / 2)
		left, _, leftInRange := in.pixelOf(center.Sub(half))
		right, _, rightInRange := in.pixelOf(center.Add(half))
		inRange = leftInRange && rightInRange
		width = sl.Distance(left, right)
		s.center = sl.Mix(left, right, 0.5)
		s.side = right.Sub(left).Mul(1 / sl.Max(width, 1e-9))
		s.aspect = -half[2]
	}
	drawnWidth := sl.Max(width, minWidth)
	s.side = s.side.Mul(drawnWidth / 2)
	s.viewDepth = -center[2]
	s.frame = 1 - 2*at.age/in.duration
	color = at.color.unpack()
	color[3] = sl.Min(color[3], 1) * width / drawnWidth
	return s, color, inRange
}

//scoria:group groupThreads
func markSegments(t sl.Thread, in ribbonInputs) {
	inView := false
	if t.X < in.segments.Len() {
		s := *in.segments.At(t.X)
		from, fromColor, fromInRange := in.spriteOf(s.from)
		to, toColor, toInRange := in.spriteOf(s.to)
		shows := s.to.age < in.duration && fromColor[3]+toColor[3] > 0
		inView = shows && fromInRange && toInRange && !segmentPixels(from, to, in.resolution()).isEmpty()
	}
	in.marks.mark(t, inView)
}

//scoria:group groupThreads
func listSegments(t sl.Thread, in ribbonInputs) {
	index, isListed := in.list.indexOf(t.X)
	if !isListed {
		return
	}
	s := *in.segments.At(t.X)
	from, fromColor, _ := in.spriteOf(s.from)
	to, toColor, _ := in.spriteOf(s.to)
	if in.facesCamera && from.side.Dot(to.side) < 0 { // it has turned back, and would twist
		from.side = from.side.Mul(-1)
	}
	in.paint(&from, fromColor)
	in.paint(&to, toColor)
	from.style |= segmentFlag
	in.list.store(index, from, (from.viewDepth+to.viewDepth)/2)
	*in.ends.At(int(index)) = to
}
