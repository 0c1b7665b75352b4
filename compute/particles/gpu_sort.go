package particles

import (
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// A counting sort puts a slab of slots in the order of their bins on the screen, so that a workgroup's points hit its
// pixelCache. It runs between the births and the step, when the pool has no holes.
//
//  1. countBins copies the slab aside, and ranks each particle within its chunk and bin.
//  2. A scan of those counts gives their starts.
//  3. scatterToBins copies the particles back, each to its place.

const (
	// binCount counters fill the shared memory that every device has. The last bin is for what is out of view.
	binCount = 4096
	// sortChunk is the particles of one workgroup of countBins.
	sortChunk = 1 << 14
)

type sortInputs struct {
	pool pool
	// The slab is as long as spare, or ends with the pool's particles.
	firstSlot uint32
	spare     storage

	projection
	// binsAcross is those of a strip.
	binsAcross                   uint32
	binsPerPixel, stripsPerPixel float32

	// counts has, for each bin, the particles from each chunk. starts is its scan.
	counts, starts gpu.Buffer[uint32]
	chunks         uint32
	// ranks has each particle's rank within its chunk and bin, times binCount, plus the bin.
	ranks gpu.Buffer[uint32]
}

func (in sortInputs) slabLength() uint32 {
	used := in.pool.counters.At(0).used
	return min(used-min(in.firstSlot, used), uint32(in.ranks.Len()))
}

func (in sortInputs) binOf(p Particle) uint32 {
	at, inView := in.project(p.Position)
	if !inView {
		return binCount - 1
	}
	strip := uint32(at[1] * in.stripsPerPixel)
	return min(strip*in.binsAcross+uint32(at[0]*in.binsPerPixel), binCount-1)
}

func countBins(t sl.Thread, in sortInputs) {
	sizes := sl.Shared[[binCount]uint32](t)
	chunk := uint32(t.Group.X)
	coast := in.pool.coast()
	end := min((chunk+1)*sortChunk, in.slabLength())
	for i := chunk*sortChunk + uint32(t.Index); i < end; i += threadsInGroup(t) {
		stored := in.pool.load(in.firstSlot + i)
		in.spare.store(i, stored)
		bin := in.binOf(in.pool.current(stored, coast))
		*in.ranks.At(int(i)) = sl.AtomicAdd(&sizes[bin], 1)*binCount + bin
	}
	t.Barrier()
	for bin := uint32(t.Index); bin < binCount; bin += threadsInGroup(t) {
		*in.counts.At(int(bin*in.chunks + chunk)) = sizes[bin]
	}
}

func scatterToBins(t sl.Thread, in sortInputs) {
	i := uint32(t.X)
	if i >= in.slabLength() {
		return
	}
	stored := in.spare.load(i)
	rank := *in.ranks.At(t.X)
	bin := rank % binCount
	start := *in.starts.At(int(bin*in.chunks + i/sortChunk))
	in.pool.store(in.firstSlot+start+rank/binCount, stored)
}
