package arrays

import "github.com/scoria/scoria/shaders/sl"

// StartTilesBackwards has a scan or a sort meet the worst order of workgroups, and hardly spin.
func (j *Job) StartTilesBackwards() { j.adversarial = true }

// OperatorTile is the elements of a tile on the CPU.
const OperatorTile = operatorTile

// OperatorKernels returns one that reduces each tile of some data, and one that scans each in place.
func OperatorKernels[T any](data, totals []T, combine func(a, b T) T) (reduce, scan func(sl.Thread)) {
	in := operatorInputs[T]{chunk: chunk{Total: len(data)}, From: sl.BufferOf(data), To: sl.BufferOf(data), Totals: sl.BufferOf(totals), Inclusive: true}
	return func(t sl.Thread) { reduceTiles(t, in, combine) }, func(t sl.Thread) { scanTiles(t, in, combine) }
}
