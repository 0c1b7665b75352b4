package particles

import (
	"math/bits"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// A pool keeps its live particles dense, at the front of its buffers, so that every dispatch can be sized by their number.
// Only as many particles move as have died, which is far cheaper than a stream compaction of all. A step has four kernels:
//
//  1. planStep divides the births among the pools, and writes the indirect arguments of the other three.
//  2. listHoles turns the last step's bit mask of dead slots into a free list.
//  3. The birth kernel fills those holes with the newborn, and any that are left with particles from the end.
//  4. The step kernel moves the particles, and marks those that die.
//
// Some steps store nothing, and so need a fifth now and then; see gpu_coast.go.

const groupThreads = 128

// large is set in the kernels of a large system, whose workgroups each take many slots, and sum their points in a pixelCache.
const large = false

// counters are one pool's. They fill 256 bytes, so that any device can bind each pool's on their own.
type counters struct {
	// used is the slots at the front that hold a particle.
	used, capacity uint32
	// The rest of this group is for the current step. firstBirth and births are the pool's range of the step's births.
	usedBefore, firstBirth, births uint32
	// holes is the length of the free list, and moved how many of them have been filled from the end.
	holes, moved uint32
	// dropped, in the first pool, is all births that found the system full, as a low and a high word.
	dropped [2]uint32
	// coast is the pool's at the end of this step, and overdue what catchUp must apply before it.
	coast, overdue coast
	// coastedBefore is the seconds of the coast that came before this step.
	coastedBefore float32
	_             [10]uint32
	// dead is those of the used that the last step found dead. It has its own cache line:
	// in the one that every thread reads, adding to it slowed a step by a seventh.
	dead uint32
	_    [31]uint32
}

// Each pool has indirect arguments for each of these.
const (
	catchUpDispatch = iota
	holesDispatch
	birthDispatch
	// slotsDispatch has a thread for each slot, and chunksDispatch a workgroup for each chunk.
	slotsDispatch
	chunksDispatch
	dispatchesPerPool
)

func groupsFor(threads uint32) compute.Groups {
	return compute.Groups{X: (threads + groupThreads - 1) / groupThreads, Y: 1, Z: 1}
}

type planInputs struct {
	counters      gpu.Buffer[counters]
	dispatches    gpu.Buffer[compute.Groups]
	births, chunk uint32
	coasting      coastPlan
}

//scoria:group 1
func planStep(_ sl.Thread, in planInputs) {
	remaining := in.births
	for i := range in.counters.Len() {
		c := in.counters.At(i)
		usedBefore, dead := c.used, c.dead
		births := min(remaining, c.capacity-(usedBefore-dead))
		used := usedBefore - dead + births

		c.used = used
		c.dead = 0
		c.usedBefore = usedBefore
		c.firstBirth = in.births - remaining
		c.births = births
		c.holes = 0
		c.moved = 0
		in.coasting.plan(i, c)

		threads := [dispatchesPerPool]uint32{
			holesDispatch:  (usedBefore + slotsPerLister - 1) / slotsPerLister * min(dead, 1),
			birthDispatch:  max(births, usedBefore-min(used, usedBefore)),
			slotsDispatch:  used,
			chunksDispatch: (used + in.chunk - 1) / in.chunk * groupThreads,
		}
		if c.overdue.seconds > 0 {
			threads[catchUpDispatch] = usedBefore
		}
		for kind, n := range threads {
			*in.dispatches.At(i*dispatchesPerPool + kind) = groupsFor(n)
		}
		remaining -= births
	}
	dropped := &in.counters.At(0).dropped
	low, carry := bits.Add32(dropped[0], remaining, 0)
	*dropped = [2]uint32{low, dropped[1] + carry}
}

// A pool is the particles of one [Part], and what keeps them dense.
type pool struct {
	storage
	counters gpu.Buffer[counters]
	// deadMask has a bit for each slot whose particle died in the last step. holes is the free list.
	deadMask gpu.Buffer[maskBlock]
	holes    gpu.Buffer[uint32]
	// chunk is the slots that one workgroup steps or draws.
	chunk uint32
}

func threadsInGroup(t sl.Thread) uint32 { return uint32(t.GroupSize.X * t.GroupSize.Y * t.GroupSize.Z) }

// eachInChunk shares a workgroup's slots among its threads, however many a user's kernel has. Dt is for unpack.
// In a large system a thread loads its next particle before it works on this one, which hides the wait for it.
func (p pool) eachInChunk(t sl.Thread, dt float32, visit func(slot uint32, particle Particle)) {
	first := uint32(t.Group.X) * p.chunk
	var end uint32
	ifInRange(p.counters, 0, func(c *counters) { end = min(first+p.chunk, c.used) })
	start := first + uint32(t.Index)
	if !large {
		for slot := start; slot < end; slot += threadsInGroup(t) {
			visit(slot, p.unpack(p.load(slot), dt))
		}
		return
	}
	if !p.has(start) {
		return
	}
	stored := p.load(start)
	for slot := start; slot < end; slot += threadsInGroup(t) {
		particle := p.unpack(stored, dt)
		// In a branch of its own, NVIDIA's driver would wait for the load at once.
		ahead := min(slot+threadsInGroup(t), end-1)
		if !p.has(ahead) {
			return
		}
		stored = p.load(ahead)
		visit(slot, particle)
	}
	// This never runs. If a kernel only read these, NVIDIA's driver would put off each load until its use.
	if p.chunk == 0 {
		storeInRange(p.positions, start, words{})
		storeInRange(p.colors, start, 0)
	}
}

func (p pool) markDead(slot uint32) {
	ifInRange(p.deadMask, slot/slotsPerLister, func(block *maskBlock) { sl.AtomicOr(&block[slot/32%wordsPerLister], 1<<(slot%32)) })
}

type deathCount uint32

// countDeaths adds those of every thread. In a large system it has a barrier, and takes one global atomic.
func (p pool) countDeaths(t sl.Thread, deaths uint32) {
	if large {
		total := sl.Shared[deathCount](t)
		if deaths != 0 {
			sl.AtomicAdd(total, deathCount(deaths))
		}
		t.Barrier()
		deaths = 0
		if t.Index == 0 {
			deaths = uint32(*total)
		}
	}
	if deaths != 0 {
		sl.AtomicAdd(&p.counters.At(0).dead, deaths)
	}
}

// A holeRange is a workgroup's part of the free list. It is reserved with one atomic, since atomics on one address are serialised.
type holeRange struct{ count, first uint32 }

const (
	wordsPerLister = 8
	slotsPerLister = 32 * wordsPerLister
)

// A maskBlock is what one thread lists. So neighbouring births fill holes that lie near each other in memory.
type maskBlock [wordsPerLister]uint32

// listHoles reads the mask, and clears it. Holes past the new end need no filling.
func listHoles(t sl.Thread, p pool) {
	c := p.counters.At(0)
	used := c.used
	firstSlotOf := func(word int) uint32 { return uint32(t.X)*slotsPerLister + 32*uint32(word) }
	var dead maskBlock
	if t.X < p.deadMask.Len() {
		dead = *p.deadMask.At(t.X)
	}
	if dead != (maskBlock{}) {
		*p.deadMask.At(t.X) = maskBlock{}
	}
	count := 0
	for i := range dead {
		slotsBeforeEnd := used - min(firstSlotOf(i), used)
		dead[i] &= 1<<slotsBeforeEnd - 1
		count += bits.OnesCount32(dead[i])
	}
	reserved := sl.Shared[holeRange](t)
	hole := sl.AtomicAdd(&reserved.count, uint32(count))
	t.Barrier()
	if t.Index == 0 {
		reserved.first = sl.AtomicAdd(&c.holes, reserved.count)
	}
	t.Barrier()
	hole += reserved.first
	for i := range dead {
		for left := dead[i]; left != 0; left &= left - 1 {
			*p.holes.At(int(hole)) = firstSlotOf(i) + uint32(bits.TrailingZeros32(left))
			hole++
		}
	}
}

// slotForBirth fills the holes first, and then appends.
func (p pool) slotForBirth(birth uint32) uint32 {
	c := p.counters.At(0)
	if birth < c.holes {
		return *p.holes.At(int(birth))
	}
	return c.usedBefore + birth - c.holes
}

// fillHoles moves the live particles past the new end into the holes that the births leave, which are just as many.
func (p pool) fillHoles(t sl.Thread) {
	c := p.counters.At(0)
	gridStride(t, int(c.usedBefore)-int(c.used), func(i int) {
		stored := p.load(c.used + uint32(i))
		if particle := p.unpack(stored, 0); particle.alive() {
			hole := c.births + sl.AtomicAdd(&c.moved, 1)
			p.store(*p.holes.At(int(hole)), stored)
		}
	})
}

// gridStride visits each index below n once, even if a user's kernel has workgroups of another size than planStep expects.
func gridStride(t sl.Thread, n int, visit func(i int)) {
	end := uint32(max(int32(n), 0))
	for i := uint32(t.X); i < end && t.Y+t.Z == 0; i += uint32(t.Groups.X * t.GroupSize.X) {
		visit(int(i))
	}
}
