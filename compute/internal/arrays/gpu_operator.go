package arrays

import "github.com/scoria/scoria/shaders/sl"

// These kernels wrap a program's own operator. It need not commute, so they combine only neighbours, and
// always the earlier on the left. A scan first reduces each tile, then scans those totals, and then each tile.

const (
	operatorThreads = 128
	// Each thread takes a run of elements.
	operatorRun  = 8
	operatorTile = operatorThreads * operatorRun
)

type operatorInputs[T any] struct {
	chunk
	From, To sl.Buffer[T]
	// Starts has what comes before each tile of the array, unless that has only one.
	Starts               sl.Buffer[T]
	Identity             T
	HasStarts, Inclusive bool
}

// eachOfRun visits the index of each of a thread's elements.
func (in operatorInputs[T]) eachOfRun(t sl.Thread, visit func(i int)) {
	end := min(in.remaining(), in.From.Len())
	for k := range operatorRun {
		if i := operatorRun*t.X + k; i < end {
			visit(i)
		}
	}
}

// scanRuns returns, for each thread of the workgroup, its own run combined with those before it: Hillis and Steele's scan.
func (in operatorInputs[T]) scanRuns(t sl.Thread, combine func(a, b T) T) *[operatorThreads]T {
	own := in.Identity
	in.eachOfRun(t, func(i int) { own = combine(own, *in.From.At(i)) })
	totals := sl.Shared[[operatorThreads]T](t)
	for distance := 1; distance < operatorThreads; distance *= 2 {
		totals[t.Index] = own
		t.Barrier()
		if t.Index >= distance {
			own = combine(totals[t.Index-distance], own)
		}
		t.Barrier()
	}
	totals[t.Index] = own
	t.Barrier()
	return totals
}

// reduceTiles writes one element for each tile.
//
//scoria:group operatorThreads
func reduceTiles[T any](t sl.Thread, in operatorInputs[T], combine func(a, b T) T) {
	totals := in.scanRuns(t, combine)
	if t.Index == 0 {
		*in.To.At(in.First/operatorTile + t.Group.X) = totals[operatorThreads-1]
	}
}

//scoria:group operatorThreads
func scanTiles[T any](t sl.Thread, in operatorInputs[T], combine func(a, b T) T) {
	totals := in.scanRuns(t, combine)
	before := in.Identity
	if in.HasStarts {
		before = *in.Starts.At(in.First/operatorTile + t.Group.X)
	}
	if t.Index > 0 {
		before = combine(before, totals[t.Index-1])
	}
	in.eachOfRun(t, func(i int) {
		after := combine(before, *in.From.At(i))
		if in.Inclusive {
			before = after
		}
		*in.To.At(i) = before
		before = after
	})
}
