package main

import (
	"testing"

	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// Kernels are Go, so they can be tested without a GPU.
func TestTheGridHoldsEachBirdInItsCell(t *testing.T) {
	const n = 5000
	birds, sorted, grid := make([]Bird, n), make([]Bird, n), make([]Cell, cells)
	in := Flock{Birds: sl.BufferOf(birds), Sorted: sl.BufferOf(sorted), Cells: sl.BufferOf(grid)}
	for _, step := range []struct {
		kernel  func(sl.Thread, Flock)
		threads int
	}{{Spawn, n}, {Count, n}, {PrefixSum, scanThreads}, {Sort, n}} {
		if err := shaders.Compute(step.kernel).RunOnCPU(in, step.threads); err != nil {
			t.Fatal(err)
		}
	}
	found := map[Bird]int{}
	for i, cell := range grid {
		for _, bird := range sorted[cell.Start:][:cell.Count] {
			found[bird] = i
		}
	}
	for _, bird := range birds {
		if got, has := found[bird]; !has || got != int(bird.Position[1])*columns+int(bird.Position[0]) {
			t.Fatalf("the bird at %v is in cell %d, or in none", bird.Position, got)
		}
	}
}
