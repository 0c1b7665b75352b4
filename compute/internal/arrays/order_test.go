package arrays_test

import (
	"math/rand/v2"
	"testing"

	"github.com/scoria/scoria/compute/internal/arrays"
	"github.com/scoria/scoria/internal/command"
	. "github.com/scoria/scoria/internal/gputest"
	"github.com/scoria/scoria/internal/resource"
)

// A GPU runs some thousands of workgroups at once, and lavapipe two. With more tiles than that, those that start first wait for some that cannot start.
func TestScanFinishesWhenEarlierTilesCannotRun(t *testing.T) {
	d, n := Open(t), 1<<22+3
	if d.Info().Software {
		n = 100_003
	}
	data, want := make([]uint32, n), make([]uint32, n)
	for i := range data {
		if data[i] = rand.Uint32(); i > 0 {
			want[i] = want[i-1] + data[i-1]
		}
	}
	src, dst, c := BufferOf(t, d, data...), Zeros[uint32](t, d, n), Commands(d)
	job := arrays.Job{List: (*command.List)(c), Shapes: [arrays.Tasks]arrays.Shape{arrays.Scanning: {Threads: 128, Items: 2}}}
	job.StartTilesBackwards()
	job.Scan(resource.SpanOf(dst), resource.SpanOf(src), false)
	WantEqual(t, Result(t, d, c, dst), want)
}
