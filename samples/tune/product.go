package main

import (
	"github.com/scoria/scoria/compute/tune"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// A workgroup is across by down threads, and each computes columns by rows elements of the product.
const (
	across  = 8
	down    = 8
	columns = 1
	rows    = 1
	// depth is the size of a tile along the dimension that is summed over.
	depth = 8
	// scattered interleaves the threads' columns, which avoids shared memory bank conflicts on some GPUs.
	scattered = false
)

var knobs = []tune.Knob{
	{Name: "across", Values: []int{8, 16, 32}},
	{Name: "down", Values: []int{8, 16}},
	{Name: "columns", Values: []int{1, 2, 4, 8}},
	{Name: "rows", Values: []int{1, 2, 4, 8}},
	{Name: "depth", Values: []int{8, 16, 32}},
	{Name: "scattered", Values: []int{0, 1}},
}

// Matrices are square, and stored row by row.
type Matrices struct {
	A, B, Product gpu.Buffer[float32]
	Side          int
}

// at returns zero outside the matrix.
func (m Matrices) at(matrix gpu.Buffer[float32], row, column int) (x float32) {
	if row < m.Side && column < m.Side {
		x = *matrix.At(row*m.Side + column)
	}
	return x
}

const tileWidth, tileHeight = across * columns, down * rows

type tiles struct {
	a [tileHeight][depth]float32
	b [depth][tileWidth]float32
}

func columnOf(t sl.Thread, i int) int {
	if scattered {
		return i*across + t.Local.X
	}
	return t.Local.X*columns + i
}

// Multiply computes one tile of the product. The workgroup loads tiles of both factors into
// shared memory, and each thread accumulates its elements in registers.
//
//scoria:group across, down
func Multiply(t sl.Thread, m Matrices) {
	shared := sl.Shared[tiles](t)
	top := t.Group.Y * tileHeight
	left := t.Group.X * tileWidth
	var sums [rows][columns]float32
	for start := 0; start < m.Side; start += depth {
		forEachElement(t, tileHeight, depth, func(y, x int) { shared.a[y][x] = m.at(m.A, top+y, start+x) })
		forEachElement(t, depth, tileWidth, func(y, x int) { shared.b[y][x] = m.at(m.B, start+y, left+x) })
		t.Barrier()
		for k := range depth {
			for y := range rows {
				for x := range columns {
					sums[y][x] += shared.a[t.Local.Y*rows+y][k] * shared.b[k][columnOf(t, x)]
				}
			}
		}
		t.Barrier()
	}
	for y := range rows {
		for x := range columns {
			if row, column := top+t.Local.Y*rows+y, left+columnOf(t, x); row < m.Side && column < m.Side {
				*m.Product.At(row*m.Side + column) = sums[y][x]
			}
		}
	}
}

// forEachElement distributes the elements of a rectangle among a workgroup's threads.
func forEachElement(t sl.Thread, height, width int, visit func(y, x int)) {
	const threads = across * down
	for round := range (height*width + threads - 1) / threads {
		if i := round*threads + t.Index; i < height*width {
			visit(i/width, i%width)
		}
	}
}
