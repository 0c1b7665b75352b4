package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// The sky is a uniform grid that wraps around at its edges. A cell's side is the unit of length, and as far as a bird sees.
// Count, PrefixSum and Sort are a counting sort by cell, so that a bird need look only at nine cells.
const (
	columns, rows = 64, 36
	cells         = columns * rows
)

// A Cell's birds lie next to one another in Flock.Sorted.
type Cell struct{ Start, Count int32 }

func cellAt(column, row int) int { return (row+rows)%rows*columns + (column+columns)%columns }

// gridPosition converts through int32, since GPUs are slow at converting floats to 64-bit integers.
func gridPosition(p mgl32.Vec2) (column, row int) { return int(int32(p[0])), int(int32(p[1])) }

func cellOf(p mgl32.Vec2) int {
	column, row := gridPosition(p)
	return cellAt(column, row)
}

// Count finds how many birds each cell has.
func Count(t sl.Thread, f Flock) {
	cell := f.Cells.At(cellOf(f.Birds.At(t.X).Position))
	sl.AtomicAdd(&cell.Count, 1)
}

const scanThreads = 128

// PrefixSum turns the counts into offsets in Sorted, and resets them. It is one workgroup,
// whose threads each take a range of cells.
//
//scoria:group scanThreads
func PrefixSum(t sl.Thread, f Flock) {
	const cellsPerThread = (cells + scanThreads - 1) / scanThreads
	own := f.Cells.Slice(min(t.X*cellsPerThread, cells), min((t.X+1)*cellsPerThread, cells))
	sums := sl.Shared[[scanThreads]int32](t)
	var birds int32
	for i := range own.Len() {
		birds += own.At(i).Count
	}
	// An inclusive Hillis-Steele scan of the threads' totals, in shared memory.
	total := birds
	for step := 1; step < scanThreads; step *= 2 {
		sums[t.X] = total
		t.Barrier()
		if t.X >= step {
			total += sums[t.X-step]
		}
		t.Barrier()
	}
	start := total - birds
	for i := range own.Len() {
		cell := own.At(i)
		count := cell.Count
		*cell = Cell{Start: start}
		start += count
	}
}

// Sort puts each bird among those of its cell, counting them again as it goes.
func Sort(t sl.Thread, f Flock) {
	bird := *f.Birds.At(t.X)
	cell := f.Cells.At(cellOf(bird.Position))
	rank := sl.AtomicAdd(&cell.Count, 1)
	*f.Sorted.At(int(cell.Start + rank)) = bird
}
