package particles

import (
	"math"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	// maxDepthTiles fit in shared memory beside a pixelCache.
	maxDepthTiles = 512
	minTileShift  = 4
)

// tiledDepth is a depth buffer with one level of hierarchical Z: the nearest depth in each tile.
// That spares most particles a fetch of the depth itself.
type tiledDepth struct {
	depth       gpu.Image
	tileNearest gpu.Buffer[float32]
	// A tile's side is 1<<tileShift.
	tileShift, tilesAcross uint32
}

type nearestBits uint32

// reduceDepth fills in tileNearest, with a workgroup for each tile.
//
//scoria:group 16, 8
func reduceDepth(t sl.Thread, in tiledDepth) {
	side := int32(1) << (in.tileShift % 32)
	left, top := int32(t.Group.X)*side, int32(t.Group.Y)*side
	var depth float32
	for x := int32(t.Local.X); x < side; x += int32(t.GroupSize.X) {
		for y := int32(t.Local.Y); y < side; y += int32(t.GroupSize.Y) {
			depth = sl.Max(depth, in.depth.Load(int(left+x), int(top+y))[0])
		}
	}
	nearest := sl.Shared[nearestBits](t)
	sl.AtomicMax(nearest, nearestBits(math.Float32bits(depth))) // positive floats order as their bits do
	t.Barrier()
	if t.Index == 0 {
		*in.tileNearest.At(t.Group.Y*int(in.tilesAcross) + t.Group.X) = math.Float32frombits(uint32(*nearest))
	}
}

// sharedTiles is a large system's copy of tileNearest. Loads from buffers return in order, so even one that
// hits the cache would wait for the next particle to come from memory.
type sharedTiles [maxDepthTiles]float32

// shareTiles has a barrier.
func (in tiledDepth) shareTiles(t sl.Thread) {
	for i := uint32(t.Index); i < maxDepthTiles; i += threadsInGroup(t) {
		ifInRange(in.tileNearest, i, func(nearest *float32) { sl.Shared[sharedTiles](t)[i%maxDepthTiles] = *nearest })
	}
	t.Barrier()
}

func (in tiledDepth) occludes(t sl.Thread, x, y uint32, depth float32) bool {
	shift := in.tileShift % 32
	tile := (y>>shift*in.tilesAcross + x>>shift) % maxDepthTiles
	var nearest float32
	if large {
		nearest = sl.Shared[sharedTiles](t)[tile]
	} else {
		nearest = *in.tileNearest.At(int(tile))
	}
	return depth < nearest && depth < in.depth.Load(int(x), int(y))[0]
}
