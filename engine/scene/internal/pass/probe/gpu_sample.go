package probe

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/raytrace"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// The camera sends rays through the picture, and some all round it, so that light bounces from behind it and is ready when it turns.
// They fall in different places in each of some frames.
const (
	raysInView      = 1024
	raysAround      = 128
	raysPerPattern  = raysInView + raysAround
	requestPatterns = 8
)

// eyeRay takes the ray's index, and a number whose points of the R2 sequence lie between those of the others.
func (in inputs) eyeRay(index, pattern uint32) raytrace.Ray {
	n := index*requestPatterns + pattern
	uv := mgl32.Vec2{float32(n * 0xc13fa9a9 >> 8), float32(n * 0x91e10da5 >> 8)}.Mul(1.0 / (1 << 24))
	ndc := sl.Offset(uv.Mul(2), -1)
	frame, eye := in.lighting.Frame, in.lighting.Probes.Eye
	if index >= raysInView {
		return raytrace.Ray{Origin: eye, Direction: shading.FromOctahedron(ndc).Normalize(), Chance: 0.3}
	}
	toWorld := frame.View.Mat3().Transpose()
	direction := toWorld.Mul3x1(sl.Mul(ndc, frame.ExtentSlope).Vec3(-1))
	origin := eye.Add(toWorld.Mul3x1(sl.Mul(ndc, frame.HalfExtent).Vec3(0))).Add(direction.Mul(in.near))
	return raytrace.Ray{Origin: origin, Direction: direction.Normalize(), Chance: 0.3}
}

// A sample is what a ray from the camera has hit, and has found out about the probes there.
type sample struct {
	shading.Receiver
	// It needs the probes of its cells from firstLevel up to endLevel.
	firstLevel, endLevel int32
	// sighted has a byte for each of those levels, with a bit for each corner to which it has found a line of sight.
	sighted uint32
	// place is where stand-ins should be, if it needs them.
	needsStandIns bool
	place         mgl32.Vec3
}

func (in inputs) sampleOf(t sl.Thread) *sample { return in.samples.At(t.Y*raysPerPattern + t.X) }

// sampleView traces ray X of pattern Y. What is in view needs its own level and the next, and the rest only the next.
// It changes no probe, so that it can run while they trace their own rays.
//
//scoria:group groupSize
func sampleView(t sl.Thread, in inputs) {
	lattice := in.lighting.Probes.Lattice
	isInView := t.X < raysInView
	*in.sampleOf(t) = sample{}
	if !isInView && lattice.Slope == 0 { // an orthographic camera stands nowhere
		return
	}
	hit, exists := in.firstSeen(in.eyeRay(uint32(t.X), (in.frameNumber+uint32(t.Y))%requestPatterns))
	if !exists {
		return
	}
	own := int32(lattice.LevelAt(hit.Position))
	s := sample{Receiver: hit.Receiver, firstLevel: own + 1, endLevel: own + 2}
	if isInView {
		in.depths.At(0).Add(-in.lighting.Frame.View.Row(2).Dot(s.Position.Vec4(1)))
		s.firstLevel = own
	}
	s.sighted = in.sightCorners(&s, sl.Hash(uint32(t.X)+in.frameNumber<<16)%16)
	if isInView && s.sighted == 0 { // otherwise it may only have just come into view
		s.place, s.needsStandIns = in.placeForStandIns(s.Receiver)
	}
	*in.sampleOf(t) = s
}

// eachCorner visits the keys in front of a sample, with their bits in its masks.
func (in inputs) eachCorner(s *sample, visit func(key shading.ProbeKey, bit uint32)) {
	for level := s.firstLevel; level < s.endLevel; level++ {
		around := in.lighting.Probes.Around(s.Receiver, level)
		for corners, _ := around.Corners(0); corners != 0; corners &= corners - 1 {
			corner := int32(bits.TrailingZeros32(corners))
			visit(around.Key.Corner(corner), 1<<((8*(level-s.firstLevel)+corner)&15))
		}
	}
}

// sightCorners tests some lines of sight to the probes that are missing or due, from a first one on. A probe exists only
// while some surface has such a line. So a sealed room has none outside it, whose rays might miss a wall that is far off.
func (in inputs) sightCorners(s *sample, first uint32) (sighted uint32) {
	probes := in.lighting.Probes
	var due uint32
	in.eachCorner(s, func(key shading.ProbeKey, bit uint32) {
		if slot, exists := probes.Find(key); !exists || in.probes.At(int(slot)).isDue {
			due |= bit
		}
	})
	due = (due | due<<16) >> (first & 15) & 0xffff
	for tested := uint32(0); due != 0 && tested < in.sightLines; tested++ {
		i := int32((uint32(bits.TrailingZeros32(due)) + first) % 16)
		toProbe := probes.Position(probes.Around(s.Receiver, s.firstLevel+i/8).Key.Corner(i % 8)).Sub(s.Position)
		if length := toProbe.Len(); in.clearance(s.Receiver, shading.Normalize(toProbe), length) == length {
			sighted |= 1 << i
		}
		due &= due - 1
	}
	return sighted
}

// clearance returns how far a surface can see in a direction, through all cut-outs, up to a length.
func (in inputs) clearance(from shading.Receiver, direction mgl32.Vec3, length float32) float32 {
	ray := rayFrom(from, direction, opaqueOnly)
	ray.Length = length
	return sl.Min(in.tree.Trace(ray).Distance, length)
}

// firstSeen passes through back faces, as the camera does.
func (in inputs) firstSeen(ray raytrace.Ray) (s surface, exists bool) {
	const maxBackFaces = 3
	for range int32(maxBackFaces) {
		hit := in.tree.Trace(ray)
		if hit.Distance == raytrace.NoHit {
			break
		}
		s = in.surfaceAt(ray, hit)
		if !s.isBack {
			return s, true
		}
		ray.Origin = s.Position.Sub(lift(s.Receiver))
	}
	return s, false
}
