package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// The sky is a grid that wraps around at its edges. A cell's side is the unit of length, and as far as a bird sees.
const (
	columns, rows = 64, 36
	cells         = columns * rows
)

// A Cell's birds lie next to one another in Flock.Sorted.
type Cell struct{ Start, Count int32 }

func cellAt(column, row int) int { return (row+rows)%rows*columns + (column+columns)%columns }

func cellOf(p mgl32.Vec2) int { return cellAt(int(int32(p[0])), int(int32(p[1]))) }

// Count finds how many birds each cell has.
func Count(t sl.Thread, f Flock) {
	sl.AtomicAdd(&f.Cells.At(cellOf(f.Birds.At(t.X).Position)).Count, 1)
}

const allotters = 128

// Allot gives each cell its place in Sorted. It is one workgroup, whose threads each take a run of cells.
//
//scoria:group allotters
func Allot(t sl.Thread, f Flock) {
	const share = (cells + allotters - 1) / allotters
	own, sums := f.Cells.Slice(min(t.X*share, cells), min((t.X+1)*share, cells)), sl.Shared[[allotters]int32](t)
	var birds int32
	for i := range own.Len() {
		birds += own.At(i).Count
	}
	// A running total across the threads, in steps that double.
	total := birds
	for step := 1; step < allotters; step *= 2 {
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
		*cell, start = Cell{Start: start}, start+cell.Count
	}
}

// Sort puts each bird among those of its cell, counting them again as it goes.
func Sort(t sl.Thread, f Flock) {
	bird := *f.Birds.At(t.X)
	cell := f.Cells.At(cellOf(bird.Position))
	*f.Sorted.At(int(cell.Start + sl.AtomicAdd(&cell.Count, 1))) = bird
}
