package probe

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/raytrace"
	"github.com/scoria/scoria/engine/scene/internal/pass/shadow"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A probe is the state of a slot. Its times are frames' numbers.
type probe struct {
	key shading.ProbeKey
	// requested is zero in a free slot, and updated is zero until it has been traced.
	requested, born, updated uint32
	// blend is the weight that its rays get over what it had, in this frame.
	blend float32
}

type counters struct {
	// taken is how many of the free slots have been asked for, and wanted how many probes are being kept up to date.
	free, taken, wanted uint32
}

type inputs struct {
	lighting shading.Lighting
	grid     shading.LightGrid
	tree     raytrace.Tree

	rays       sl.Image
	probes     sl.Buffer[probe]
	free, jobs sl.Buffer[uint32]
	counters   sl.Buffer[counters]
	dispatch   sl.Buffer[shading.Range]
	depths     sl.Buffer[shadow.Depths]

	near                        float32
	frameNumber, round, updates uint32
}

// A probe is kept up to date for some frames after it was last asked for, and then keeps its slot a while longer.
const (
	wantedFrames = 2 * requestPatterns
	keptFrames   = 60
)

func (in inputs) isWanted(p *probe) bool {
	return p.requested != 0 && in.frameNumber-p.requested < wantedFrames
}

// retireProbes has a thread for each slot.
func retireProbes(t sl.Thread, in inputs) {
	p, counts := in.probes.At(t.X), in.counters.At(0)
	switch {
	case t.X == shading.EyeProbe:
	case in.isWanted(p):
		sl.AtomicAdd(&counts.wanted, 1)
	case p.requested == 0 || in.frameNumber-p.requested > keptFrames:
		if p.requested != 0 {
			x, y := p.key.Texel()
			in.lighting.Probes.Table.StoreUint(x, y, 0)
			p.requested = 0
		}
		*in.free.At(int(sl.AtomicAdd(&counts.free, 1))) = uint32(t.X)
	}
}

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
	if !exists {
		return
	}
	if isInView {
		in.depths.At(0).Add(-in.lighting.Frame.View.Row(2).Dot(s.Position.Vec4(1)))
	}
	own := int32(lattice.LevelAt(s.Position))
	for level := own; level <= own+1; level++ {
		around := lattice.Around(s.Receiver, level)
		for corners := around.Corners(); corners != 0 && (isInView || level > own); corners &= corners - 1 {
			in.request(around.Key.Corner(int32(bits.TrailingZeros32(corners))))
		}
	}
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
		ray.Origin = s.Position.Sub(s.offset)
	}
	return s, false
}

// request keeps a probe, or gives it a slot. The thread that puts the key's tag in the table does that.
func (in inputs) request(key shading.ProbeKey) {
	entry := in.lighting.Probes.Table.AtUint(key.Texel())
	found := sl.AtomicCompareAndSwap(entry, 0, key.Tag())
	if found != 0 {
		if slot := found & shading.ProbeSlotMask; found&shading.ProbeTagMask == key.Tag() && slot != shading.EyeProbe {
			in.probes.At(int(slot)).requested = in.frameNumber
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
	*in.probes.At(int(slot)) = probe{key: key, requested: in.frameNumber, born: in.frameNumber}
	sl.AtomicStore(entry, key.Tag()|slot)
}

// blendFrames is the time constant with which a probe follows its rays. It smooths the steps between updates.
const blendFrames = 3

// scheduleProbes has a thread for each slot. Probes take turns by their keys, which unlike their slots are the same in every run.
func scheduleProbes(t sl.Thread, in inputs) {
	p := in.probes.At(t.X)
	period := in.counters.At(0).wanted/max(in.updates, 1) + 1
	age := in.frameNumber - p.updated
	hasTurn := (in.frameNumber+hashOf(p.key))%max(period, 1) == 0 || age > period
	isNew := t.X == shading.EyeProbe || p.born == in.frameNumber
	if !isNew && (in.round > 0 || !hasTurn || !in.isWanted(p)) {
		return
	}
	p.blend = 1
	if !isNew {
		p.blend = 1 - sl.Exp(-float32(age)/blendFrames)
	}
	*in.jobs.At(int(sl.AtomicAdd(&in.dispatch.At(0).Groups[1], 1))) = uint32(t.X)
}

func hashOf(key shading.ProbeKey) uint32 {
	hash := uint32(key.Level)
	for _, c := range key.Cell {
		hash = sl.Hash(hash + uint32(c))
	}
	return hash >> 1
}
