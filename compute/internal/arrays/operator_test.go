package arrays_test

import (
	"embed"
	"fmt"
	"testing"

	"github.com/scoria/scoria/compute/internal/arrays"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed operator_test.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// An interval can be joined only to the next. The identity is empty.
type interval struct{ start, end int }

func join(a, b interval) interval {
	switch {
	case a.start == a.end:
		return b
	case b.start == b.end:
		return a
	case a.end != b.start:
		panic("they are not neighbours")
	}
	return interval{start: a.start, end: b.end}
}

type hostKernel struct{ run func(sl.Thread) }

func runHostKernel(t sl.Thread, k hostKernel) { k.run(t) }

func TestAnOperatorJoinsOnlyNeighboursAtEverySubgroupSize(t *testing.T) {
	const n, threads, tile = 277, 256, arrays.OperatorTile
	for lanes := 4; lanes <= 128; lanes *= 2 {
		t.Setenv("SCORIA_LANES", fmt.Sprint(lanes))
		data, totals := make([]interval, n), make([]interval, n/tile+1)
		for i := range data {
			data[i] = interval{start: i, end: i + 1}
		}
		reduce, scan := arrays.OperatorKernels(data, totals, join)
		Check(t, shaders.Compute(runHostKernel).RunOnCPU(hostKernel{run: reduce}, threads))
		Check(t, shaders.Compute(runHostKernel).RunOnCPU(hostKernel{run: scan}, threads))
		for i, got := range data {
			start, total := i/tile*tile, totals[i/tile]
			if got != (interval{start: start, end: i + 1}) || total != (interval{start: start, end: min(start+tile, n)}) {
				t.Fatalf("with %d lanes, element %d is %v, in a tile of %v", lanes, i, got, total)
			}
		}
	}
}
