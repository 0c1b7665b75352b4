package particles

import (
	"math/bits"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

const groupThreads = 128

// A ledger is the counts of one part. It fills 256 bytes, so that any device can bind each on its own.
type ledger struct {
	// used is the slots at the front that hold a particle.
	used, capacity uint32
	// These are for the step in hand: the slots used before it, the part's share of the births, and the holes listed and moved into.
	usedBefore, firstBirth, births, holes, moved uint32
	// dropped, in the first ledger, is all births that found no room, as two halves.
	dropped [2]uint32
	_       [23]uint32
	// dead is those of the used that the last step found dead. In the cache line that every thread reads, adding to it slowed a step by a seventh.
	dead uint32
	_    [31]uint32
}

// Each part has a dispatch of each kind.
const (
	listingHoles = iota
	bearing
	stepping
	dispatchKinds
)

func groupsFor(threads uint32) compute.Groups {
	return compute.Groups{X: (threads + groupThreads - 1) / groupThreads, Y: 1, Z: 1}
}

type planning struct {
	ledgers    gpu.Buffer[ledger]
	dispatches gpu.Buffer[compute.Groups]
	births     uint32
}

// plan deals the births out among the parts, and sizes the dispatches that follow.
//
//scoria:group 1
func plan(_ sl.Thread, in planning) {
	left := in.births
	for i := range in.ledgers.Len() {
		l := in.ledgers.At(i)
		before, dead := l.used, l.dead
		births := min(left, l.capacity-(before-dead))
		used := before - dead + births
		l.used, l.dead, l.usedBefore, l.firstBirth, l.births, l.holes, l.moved = used, 0, before, in.births-left, births, 0, 0
		for kind, threads := range [dispatchKinds]uint32{
			listingHoles: (before + 31) / 32 * min(dead, 1), bearing: max(births, before-min(used, before)), stepping: used,
		} {
			*in.dispatches.At(i*dispatchKinds + kind) = groupsFor(threads)
		}
		left -= births
	}
	dropped := &in.ledgers.At(0).dropped
	low, carry := bits.Add32(dropped[0], left, 0)
	*dropped = [2]uint32{low, dropped[1] + carry}
}

// A pool is a part, and what keeps its particles together.
type pool struct {
	slots
	ledger gpu.Buffer[ledger]
	// marks has a bit for each slot whose particle died in the last step, and holes lists those that are to be filled.
	marks, holes gpu.Buffer[uint32]
}

func (p pool) markDead(slot int) {
	sl.AtomicOr(p.marks.At(slot>>5), 1<<(slot&31))
	sl.AtomicAdd(&p.ledger.At(0).dead, 1)
}

// A workgroup claims its room in the list at once, since additions to one word of a buffer take turns.
type holeClaim struct{ count, first uint32 }

// listHoles has a thread for each word of marks. Holes past the new end need no filling.
func listHoles(t sl.Thread, p pool) {
	l, first, claim := p.ledger.At(0), uint32(32*t.X), sl.Shared[holeClaim](t)
	var marks, i uint32
	if t.X < p.marks.Len() {
		marks, *p.marks.At(t.X) = *p.marks.At(t.X)&(1<<(l.used-min(first, l.used))-1), 0
		i = sl.AtomicAdd(&claim.count, uint32(bits.OnesCount32(marks)))
	}
	if t.Barrier(); t.Index == 0 {
		claim.first = sl.AtomicAdd(&l.holes, claim.count)
	}
	for t.Barrier(); marks != 0; marks &= marks - 1 {
		*p.holes.At(int(claim.first + i)) = first + uint32(bits.TrailingZeros32(marks))
		i++
	}
}

// slotForBirth fills the holes first, and then adds to the end.
func (p pool) slotForBirth(birth uint32) int {
	l := p.ledger.At(0)
	if birth < l.holes {
		return int(*p.holes.At(int(birth)))
	}
	return int(l.usedBefore + birth - l.holes)
}

// closeUp moves the live particles past the new end into the holes that the births leave, which are just as many.
func (p pool) closeUp(t sl.Thread) {
	l := p.ledger.At(0)
	share(t, int(l.usedBefore)-int(l.used), func(i int) {
		stored := p.load(int(l.used) + i)
		if particle := stored.unpack(); particle.alive() {
			p.store(int(*p.holes.At(int(l.births + sl.AtomicAdd(&l.moved, 1)))), stored)
		}
	})
}

// share visits each of n things once, even if a user's kernel has workgroups of another size than was planned for.
func share(t sl.Thread, n int, visit func(i int)) {
	for i := t.X; i < n && t.Y+t.Z == 0; i += t.Groups.X * t.GroupSize.X {
		visit(i)
	}
}
