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

// requestProbes traces ray X of pattern Y. What is in view needs its own level and the next, and the rest only the next.
//
//scoria:group groupSize
func requestProbes(t sl.Thread, in inputs) {
	lattice := in.lighting.Probes.Lattice
	isInView := t.X < raysInView
	if !isInView && lattice.Slope == 0 { // an orthographic camera stands nowhere
		return
	}
	ray := in.eyeRay(uint32(t.X), (in.frameNumber+uint32(t.Y))%requestPatterns)
	s, exists := in.firstSeen(ray)
	if isInView {
		*in.sampleOf(t) = sample{Receiver: s.Receiver, exists: exists}
	}
	if !exists {
		return
	}
	if isInView {
		in.depths.At(0).Add(-in.lighting.Frame.View.Row(2).Dot(s.Position.Vec4(1)))
	}
	own := int32(lattice.LevelAt(s.Position))
	for level := own; level <= own+1; level++ {
		if isInView || level > own {
			in.requestAround(s, level, sl.Hash(uint32(t.X)+in.frameNumber<<16)%8)
		}
	}
}

// requestAround asks for the probes of a surface's cell. One exists only while some surface has a line of sight to it. So a sealed
// room has none outside it, whose rays might miss a wall that is far off. The lines are tested in turn, from a first corner.
func (in inputs) requestAround(s surface, level int32, first uint32) {
	around := in.lighting.Probes.Around(s.Receiver, level)
	var due uint32
	for corners := around.Corners(); corners != 0; corners &= corners - 1 {
		corner := int32(bits.TrailingZeros32(corners))
		if in.keep(around.Key.Corner(corner)) {
			due |= 1 << corner
		}
	}
	due = (due | due<<8) >> first & 0xff
	for tested := uint32(0); due != 0 && tested < in.sightLines; tested++ {
		key := around.Key.Corner(int32((uint32(bits.TrailingZeros32(due)) + first) % 8))
		if in.isInSight(s, key) {
			in.sight(key)
		}
		due &= due - 1
	}
}

// keep marks a probe as wanted, and reports that it is missing or due to be sighted.
// The answer does not depend on other threads, so that runs repeat.
func (in inputs) keep(key shading.ProbeKey) (isDue bool) {
	slot, exists := in.lighting.Probes.Find(key)
	if !exists {
		return true
	}
	p := in.probes.At(int(slot))
	p.requested = in.frameNumber
	return p.isDue
}

func (in inputs) isInSight(s surface, key shading.ProbeKey) bool {
	toProbe := in.lighting.Probes.Position(key).Sub(s.Position)
	ray := rayFrom(s.Receiver, shading.Normalize(toProbe), opaqueOnly)
	return in.tree.Trace(ray).Distance > toProbe.Len()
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

// sight renews a probe, or gives it a slot. The thread that puts the key's tag in the table does that.
func (in inputs) sight(key shading.ProbeKey) {
	entry := in.lighting.Probes.Table.AtUint(key.Texel())
	found := sl.AtomicCompareAndSwap(entry, 0, key.Tag())
	if found != 0 {
		if slot := found & shading.ProbeSlotMask; found&shading.ProbeTagMask == key.Tag() && slot != shading.EyeProbe {
			in.probes.At(int(slot)).sighted = in.frameNumber
		}
		return
	}
	counts := in.counters.At(0)
	taken := sl.AtomicAdd(&counts.taken, 1)
	if taken >= counts.free {
		sl.AtomicStore(entry, 0)
		return
	}
	slot := *in.free.At(int(taken))
	*in.probes.At(int(slot)) = probe{key: key, requested: in.frameNumber, born: in.frameNumber, sighted: in.frameNumber}
	sl.AtomicStore(entry, key.Tag()|slot)
}
