package particle

import (
	"math/bits"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/shaders/sl"
)

// A bin is a square of tiles, with an entry for each sprite that touches it. At level 0 it is one tile, and each level doubles its side.
// The device picks the finest level whose entries fit, so large sprites make the bins coarser and nothing can overflow.

const (
	tileBits = 4
	tileSide = 1 << tileBits
	// At wholePicture there is one bin, and so one entry for each sprite.
	binLevels    = 7
	wholePicture = 16

	binThreadSprites = 4
	binGroupSprites  = binThreadSprites * groupThreads

	// Entries have to be sorted, so a few large sprites get coarse bins even if fine ones would fit.
	entriesPerSprite, spareEntries = 16, 1 << 14
)

// A census counts the entries that each level needs.
type census struct {
	entries [binLevels]uint32
	// tooMany has a bit for each level that has passed its limit. Its count may then have wrapped round.
	tooMany uint32
}

func (c *census) level() uint32 {
	level := uint32(bits.TrailingZeros32(^c.tooMany))
	if level >= binLevels {
		return wholePicture
	}
	return level
}

// A packedBox has 16 bits for each bound.
type packedBox [2]uint32

func packTiles(pixels box) packedBox {
	if pixels.isEmpty() { // a listed sprite can be, by rounding
		return packedBox{}
	}
	pack := func(x, y int32) uint32 { return uint32(x>>tileBits | y>>tileBits<<16) }
	return packedBox{pack(pixels.left, pixels.top), pack(pixels.right, pixels.bottom)}
}

func (b packedBox) bins(level uint32) box {
	return box{
		left:   int32(b[0] & 0xffff >> level),
		top:    int32(b[0] >> 16 >> level),
		right:  int32(b[1] & 0xffff >> level),
		bottom: int32(b[1] >> 16 >> level),
	}
}

func (b box) area() uint32 { return uint32((b.right - b.left + 1) * (b.bottom - b.top + 1)) }

type binInputs struct {
	spriteList
	order, count sl.Buffer[uint32]
	// columns is the tiles in a row. Bins are numbered as if there were as many of them.
	columns int32
	census  sl.Buffer[census]
	// These have an element for each sprite, in their sorted order: its tiles, how many entries it has, and the first of those.
	tiles          sl.Buffer[packedBox]
	counts, firsts sl.Buffer[uint32]
	// An entry is a bin's number and a sprite's index.
	entryBins, entrySprites, entryCount sl.Buffer[uint32]
	capacity                            uint32
	// binStarts has each bin's first entry, and then their end.
	binStarts    sl.Buffer[uint32]
	runs         sl.Buffer[runs]
	runGroups    sl.Buffer[compute.Groups]
	partialTiles uint32
}

// eachRank visits a thread's places in the sorted order.
func (in binInputs) eachRank(t sl.Thread, visit func(rank int)) {
	count := *in.count.At(0)
	for i := range uint32(binThreadSprites) {
		if rank := uint32(t.Group.X)*binGroupSprites + i*groupThreads + uint32(t.Index); rank < count {
			visit(int(rank))
		}
	}
}

//scoria:group groupThreads
func takeCensus(t sl.Thread, in binInputs) {
	var own [binLevels]uint32
	in.eachRank(t, func(rank int) {
		index := *in.order.At(rank)
		tiles := packTiles(in.pixels(*in.sprites.At(int(index)), index))
		*in.tiles.At(rank) = tiles
		for level := range own {
			own[level] += tiles.bins(uint32(level)).area()
		}
	})
	sums := sl.Shared[[binLevels]uint32](t)
	for level := range own {
		sl.AtomicAdd(&sums[level], own[level])
	}
	t.Barrier()
	if level := t.Index; level < binLevels {
		c := in.census.At(0)
		limit := min(in.capacity, entriesPerSprite**in.count.At(0)+spareEntries)
		if sl.AtomicAdd(&c.entries[level], sums[level])+sums[level] > limit {
			sl.AtomicOr(&c.tooMany, 1<<level)
		}
	}
}

//scoria:group groupThreads
func countEntries(t sl.Thread, in binInputs) {
	level := in.census.At(0).level()
	in.eachRank(t, func(rank int) { *in.counts.At(rank) = in.tiles.At(rank).bins(level).area() })
}

// maxOwnEntries is the most that a thread writes for one sprite. It leaves a larger one to its whole workgroup.
const maxOwnEntries = 64

// largeSprites are those of one workgroup.
type largeSprites struct {
	count uint32
	ranks [binGroupSprites]uint32
}

// listEntries writes them in the sprites' order, which a stable sort by bin then keeps.
//
//scoria:group groupThreads
func listEntries(t sl.Thread, in binInputs) {
	level := in.census.At(0).level()
	large := sl.Shared[largeSprites](t)
	in.eachRank(t, func(rank int) {
		entries := in.tiles.At(rank).bins(level).area()
		if entries <= maxOwnEntries {
			in.writeEntries(rank, level, 0, 1)
		} else {
			large.ranks[sl.AtomicAdd(&large.count, 1)] = uint32(rank)
		}
		if rank+1 == int(*in.count.At(0)) {
			*in.entryCount.At(0) = *in.firsts.At(rank) + entries
		}
	})
	t.Barrier()
	for i := range large.count {
		in.writeEntries(int(large.ranks[i]), level, uint32(t.Index), groupThreads)
	}
}

// writeEntries writes every so many of a sprite's, from one on.
func (in binInputs) writeEntries(rank int, level, from, stride uint32) {
	bins, index, first := in.tiles.At(rank).bins(level), *in.order.At(rank), *in.firsts.At(rank)
	width := max(uint32(bins.right-bins.left+1), 1)
	for i := from; i < bins.area(); i += stride {
		x, y := bins.left+int32(i%width), bins.top+int32(i/width)
		*in.entryBins.At(int(first + i)) = uint32(y*in.columns + x)
		*in.entrySprites.At(int(first + i)) = index
	}
}

// findBins is a binary search of the sorted entries, with a thread for each bin. The first also plans the runs.
func findBins(t sl.Thread, in binInputs) {
	low, high := uint32(0), *in.entryCount.At(0)
	if t.X == 0 {
		*in.runs.At(0), *in.runGroups.At(0) = planRuns(in.census.At(0).level(), high, in.partialTiles)
	}
	for low < high {
		if middle := (low + high) / 2; *in.entryBins.At(int(middle)) < uint32(t.X) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	*in.binStarts.At(t.X) = low
}
