package probe

import (
	"github.com/scoria/scoria/engine/scene/internal/pass/raytrace"
	"github.com/scoria/scoria/engine/scene/internal/pass/shadow"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A probe is the state of a slot. Its times are frames' numbers.
type probe struct {
	key shading.ProbeKey
	// site is that of the view that last asked for it. Only such a view traces it, since another lacks the lamps and the detail near it.
	site uint32
	// requested is zero in a free slot, and updated is zero until it has been traced.
	requested, born, updated uint32
	// sighted is when a surface last had a line of sight to it. isDue asks for another.
	sighted uint32
	isDue   bool
	// offset is that of a stand-in from its key, packed.
	offset uint32
	// progress is how near its next turn is, from 0 to 1. It starts from its key, which unlike its slot is the same in every run.
	progress float32
	// blend is the weight that its rays get over what it had, in this frame.
	blend float32
}

type counters struct {
	// taken is how many of the free slots have been asked for, and wanted how many probes are being kept up to date.
	free, taken, wanted uint32
}

// These are the dispatches over a frame's jobs: with a thread for each ray, and with a workgroup for each probe.
const (
	byRay = iota
	byProbe
)

type inputs struct {
	lighting shading.Lighting
	grid     shading.LightGrid
	tree     raytrace.Tree

	rays, noisy sl.Image
	probes      sl.Buffer[probe]
	free, jobs  sl.Buffer[uint32]
	samples     sl.Buffer[sample]
	counters    sl.Buffer[counters]
	dispatch    sl.Buffer[shading.Range]
	depths      sl.Buffer[shadow.Depths]

	near                     float32
	frameNumber, round, site uint32
	// updates is how many probes should have their turn.
	updates float32
	// sightLines is the most that a ray from the camera tests.
	sightLines uint32
	// findsStandIns is not set until the view has its probes.
	findsStandIns bool
	// keepsEye is set if the probe at the camera was last traced for the same view.
	keepsEye bool
}

// A probe is kept up to date for some frames after it was last asked for. Some frames after it
// was last sighted it is due to be sighted again, and if it is not, it keeps its slot a while longer.
const (
	wantedFrames = 2 * requestPatterns
	dueFrames    = 2 * requestPatterns
	keptFrames   = 60
)

func (in inputs) isWanted(p *probe) bool {
	return p.requested != 0 && p.site == in.site && in.frameNumber-p.requested < wantedFrames
}

// retireProbes has a thread for each slot.
func retireProbes(t sl.Thread, in inputs) {
	p, counts := in.probes.At(t.X), in.counters.At(0)
	p.isDue = in.frameNumber-p.sighted >= dueFrames
	switch {
	case t.X == shading.EyeProbe:
	case p.requested == 0 || in.frameNumber-p.sighted > keptFrames:
		if p.requested != 0 {
			x, y := p.key.Texel()
			in.lighting.Probes.Table.StoreUint(x, y, 0)
			p.requested = 0
		}
		*in.free.At(int(sl.AtomicAdd(&counts.free, 1))) = uint32(t.X)
	case in.isWanted(p):
		sl.AtomicAdd(&counts.wanted, 1)
	}
}

// requestProbes takes the sample of ray X of pattern Y. It leaves a quarter of the slots to probes that are no stand-ins.
//
//scoria:group groupSize
func requestProbes(t sl.Thread, in inputs) {
	s, counts := in.sampleOf(t), in.counters.At(0)
	in.eachCorner(s, func(key shading.ProbeKey, bit uint32) { in.request(key, s.sighted&bit != 0, true) })
	in.eachStandIn(s, func(key shading.ProbeKey) {
		in.request(key.StandIn(), true, sl.AtomicLoad(&counts.taken)+uint32(in.probes.Len())/4 < counts.free)
	})
}

// request keeps a probe. If it is missing and has been sighted, the thread that puts the key's tag in the table gives it a slot.
func (in inputs) request(key shading.ProbeKey, isSighted, mayTakeSlot bool) {
	entry := in.lighting.Probes.Table.AtUint(key.Texel())
	var claim uint32
	if isSighted && mayTakeSlot {
		claim = key.Tag()
	}
	found := sl.AtomicCompareAndSwap(entry, 0, claim)
	if slot := found & shading.ProbeSlotMask; found&shading.ProbeTagMask == key.Tag() && slot != shading.EyeProbe {
		p := in.probes.At(int(slot))
		p.requested = in.frameNumber
		p.site = in.site
		if isSighted {
			p.sighted = in.frameNumber
		}
	}
	if found != 0 || claim == 0 {
		return
	}
	counts := in.counters.At(0)
	taken := sl.AtomicAdd(&counts.taken, 1)
	if taken >= counts.free {
		sl.AtomicStore(entry, 0)
		return
	}
	slot := *in.free.At(int(taken))
	*in.probes.At(int(slot)) = probe{
		key:       key,
		site:      in.site,
		requested: in.frameNumber,
		born:      in.frameNumber,
		sighted:   in.frameNumber,
		progress:  float32(hashOf(key)%1024) / 1024,
	}
	sl.AtomicStore(entry, key.Tag()|slot)
}

// blendFrames is the time constant with which a probe follows its rays. It smooths the steps between updates.
const blendFrames = 3

// takeTurn advances a probe by a share of the way to its next update. So as many have their turn in every frame, however the share changes.
func (p *probe) takeTurn(share float32) (hasTurn bool) {
	p.progress += share
	hasTurn = p.progress >= 1
	p.progress = sl.Fract(p.progress)
	return hasTurn
}

// scheduleProbes has a thread for each slot.
func scheduleProbes(t sl.Thread, in inputs) {
	p := in.probes.At(t.X)
	share := sl.Min(in.updates/float32(max(in.counters.At(0).wanted, 1)), 1)
	age := in.frameNumber - p.updated
	isOverdue := float32(age)*share > 2 // since it was not wanted for a while
	isEye := t.X == shading.EyeProbe
	isNew := in.isWanted(p) && (p.born == in.frameNumber || p.updated == 0) || isEye && !in.keepsEye
	hasTurn := in.round == 0 && in.isWanted(p)
	if hasTurn && !isOverdue {
		hasTurn = p.takeTurn(share)
	}
	if !isNew && !isEye && !hasTurn {
		return
	}
	p.blend = 1
	if !isNew {
		p.blend = 1 - sl.Exp(-float32(age)/blendFrames)
	}
	sl.AtomicAdd(&in.dispatch.At(byRay).Groups[1], 1)
	*in.jobs.At(int(sl.AtomicAdd(&in.dispatch.At(byProbe).Groups[1], 1))) = uint32(t.X)
}

func hashOf(key shading.ProbeKey) uint32 {
	hash := uint32(key.Level)
	for _, c := range key.Cell {
		hash = sl.Hash(hash + uint32(c))
	}
	return hash
}
