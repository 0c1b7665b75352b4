package raster

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// maxSamplesPerThread returns the most in the box of a small triangle. A pixel's samples share some of the work.
func maxSamplesPerThread() uint32 { return 128 << halvings() }

// A queue has the triangles that are too large for one thread. Their boxes are cut into square blocks, which are numbered on through the queue.
type queue struct {
	triangles sl.Buffer[queued]
	// totals has the count of triangles above that of blocks, so that one atomic keeps both in the same order.
	totals sl.Buffer[uint64]
}

type queued struct {
	triangle
	endBlock uint32
}

// A team of threads takes a block, with a thread for each sample of 8x4 pixels, or of 4x2 under MSAA.
const (
	teamSize        = 32
	samplesPerBlock = 4096
	blockSide       = 64
	stepWidth       = 8
	stepHeight      = teamSize / stepWidth
)

// halvings is how often MSAA halves those lengths.
func halvings() uint32 { return samplesPerPixel() / 4 }

func (b box) blocks() (columns, rows uint32) {
	shift := halvings()
	return (b.width<<shift + blockSide - 1) / blockSide, (b.height<<shift + blockSide - 1) / blockSide
}

// add reports that there was room. The second half is kept for triangles of several blocks, which would hold up one thread for long.
func (q queue) add(tri triangle) bool {
	columns, rows := tri.blocks()
	blocks, capacity := columns*rows, uint32(q.triangles.Len())
	if uint32(sl.AtomicLoad(q.totals.At(0))>>32) >= min(blocks, 2)*capacity/2 {
		return false
	}
	before := sl.AtomicAdd(q.totals.At(0), 1<<32|uint64(blocks))
	place := uint32(before >> 32)
	if place < capacity {
		*q.triangles.At(int(place)) = queued{triangle: tri, endBlock: uint32(before) + blocks}
	}
	return place < capacity
}

// find returns the place of a block's triangle, by binary search.
func (q queue) find(block, count uint32) (low uint32) {
	for high := count; low < high; {
		middle := (low + high) / 2
		if q.triangles.At(int(middle)).endBlock <= block {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// rasterize draws a thread's part of the queue. The teams take the blocks in turn, since a run of one triangle's is all full or all empty.
func (q queue) rasterize(t sl.Thread, teams uint32, write func(fragment)) {
	count := min(uint32(*q.totals.At(0)>>32), uint32(q.triangles.Len()))
	if count == 0 {
		return
	}
	blocks := q.triangles.At(int(count - 1)).endBlock
	for block := uint32(t.X) / teamSize; block < blocks; block += teams {
		entry := *q.triangles.At(int(q.find(block, count)))
		entry.rasterizeBlock(entry.endBlock-1-block, uint32(t.X)%teamSize, write)
	}
}

func (tri triangle) rasterizeBlock(block, lane uint32, write func(fragment)) {
	shift := halvings()
	side, width, height := uint32(blockSide)>>shift, uint32(stepWidth)>>shift, uint32(stepHeight)>>shift
	columns, _ := tri.blocks()
	left, top := block%max(columns, 1)*side, block/max(columns, 1)*side
	if tri.misses(left, top, side) {
		return
	}
	pixel, sample := lane>>(2*shift), lane&(samplesPerPixel()-1)
	for y := top + pixel<<shift/stepWidth; y < min(top+side, tri.height); y += height {
		for x := left + pixel&(width-1); x < min(left+side, tri.width); x += width {
			if tri.covers(mgl32.Vec2{float32(x), float32(y)}, sample) {
				tri.shade(x, y, sample, write)
			}
		}
	}
}
