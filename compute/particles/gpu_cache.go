package particles

import "github.com/scoria/scoria/shaders/sl"

// A workgroup sums its points in shared memory first, so that neighbours cost one global atomic between them.
// The sums are a direct-mapped cache of small tiles of the picture. Points that miss it go straight to the accumulator.

const (
	cacheTileSide = 8
	// The cache can hold any window of this many tiles. The host fits it to the device's shared memory.
	cacheColumns, cacheRows = 4, 4
	cacheTiles              = cacheColumns * cacheRows
	cacheWidth, cacheHeight = cacheColumns * cacheTileSide, cacheRows * cacheTileSide
)

// A tileTag is the last pixel of a tile, as y<<16 | x. Zero is no tile.
type tileTag uint32

type pixelCache struct {
	// tags has the tile that holds each entry, for good. candidates has the last one that asked for a free entry.
	tags, candidates [cacheTiles]tileTag
	sums             [3][cacheWidth * cacheHeight]uint32
}

// entryOf takes a position within the cache.
func entryOf(x, y uint32) uint32 { return y/cacheTileSide*cacheColumns + x/cacheTileSide }

// holder returns the tile that has an entry. A tile gets a free one by asking twice in a row, which a stray point seldom does.
func (c *pixelCache) holder(entry uint32, asker tileTag) tileTag {
	holder := sl.AtomicLoad(&c.tags[entry])
	if holder == 0 {
		if sl.AtomicSwap(&c.candidates[entry], asker) == asker {
			sl.AtomicCompareAndSwap(&c.tags[entry], 0, asker)
		}
		holder = sl.AtomicLoad(&c.tags[entry])
	}
	return holder
}

// addCached is add by way of the cache. The workgroup must call flush at its end.
func (a accumulator) addCached(t sl.Thread, b *brush, x, y uint32, color [3]uint32) {
	const lastInTile = (cacheTileSide - 1) * (1<<16 | 1)
	cache := sl.Shared[pixelCache](t)
	column, row := x%cacheWidth, y%cacheHeight
	tile := tileTag(y<<16 + x | lastInTile)
	if cache.holder(entryOf(column, row), tile) != tile {
		a.add(b, y*a.rowLength+x, color)
		return
	}
	var old [3]uint32
	for channel, value := range color {
		old[channel] = sl.AtomicAdd(&cache.sums[channel][row*cacheWidth+column], value)
	}
	if mayWrap := old[0]|old[1]|old[2] >= 1<<32-channelRange; mayWrap {
		var wraps [3]uint32
		for channel, value := range color {
			if old[channel]+value < value {
				wraps[channel] = 1 << 32 / channelRange
			}
		}
		a.addOverflows(y*a.rowLength+x, wraps)
	}
}

// flush adds the workgroup's sums to the accumulator. A thread has several additions under way at once.
func (a accumulator) flush(t sl.Thread) {
	const batch = 4
	cache := sl.Shared[pixelCache](t)
	for first := uint32(t.Index); first < cacheWidth*cacheHeight; first += batch * threadsInGroup(t) {
		var added [batch]addition
		var old [batch]uint64
		for i := range added {
			added[i] = a.takePixel(cache, first+uint32(i)*threadsInGroup(t))
			old[i] = a.addToSum(added[i])
		}
		for i := range added {
			a.checkOverflow(added[i], old[i])
		}
	}
}

// takePixel returns what fits an addition of one of the cache's sums, and adds the rest to the overflows.
func (a accumulator) takePixel(cache *pixelCache, i uint32) addition {
	if i >= cacheWidth*cacheHeight {
		return addition{}
	}
	sum := [3]uint32{cache.sums[0][i], cache.sums[1][i], cache.sums[2][i]}
	anyBits := sum[0] | sum[1] | sum[2]
	if anyBits == 0 {
		return addition{}
	}
	column, row := i%cacheWidth, i/cacheWidth%cacheHeight
	tile := uint32(cache.tags[entryOf(column, row)])
	x := tile&0xffff - (cacheTileSide - 1) + column%cacheTileSide
	y := tile>>16 - (cacheTileSide - 1) + row%cacheTileSide
	pixel := y*a.rowLength + x
	if anyBits >= channelRange {
		a.addOverflows(pixel, [3]uint32{sum[0] / channelRange, sum[1] / channelRange, sum[2] / channelRange})
	}
	return additionOf(pixel, [3]uint32{sum[0] % channelRange, sum[1] % channelRange, sum[2] % channelRange})
}
