package pipeline_test

import (
	"testing"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

// Mesa 22 specialises a shader only if that removes most of it, hence the many steps that never run.
const branchesOnAUniform = `
uniform Settings { uint rounds; };
buffer Total { uint total; };
#define STEP total = (total ^ (total >> 3)) + 7u;
#define STEPS STEP STEP STEP STEP STEP STEP STEP STEP STEP STEP
void main() {
	if (rounds > 0) { STEPS }
	if (rounds > 1) { STEPS STEPS STEPS STEPS }
}`

func TestABranchOnAUniformLeaksNothing(t *testing.T) {
	type inputs struct {
		Total  gpu.Buffer[uint32]
		Rounds uint32
	}
	d := Open(t)
	kernel := Must(compute.NewKernel(d, shaders.GLSL[inputs](Files("a.comp", branchesOnAUniform), "a.comp")))(t)
	total := Zeros[uint32](t, d, 1)
	var want uint32
	run := func(dispatches uint32) {
		for i := range dispatches {
			Check(t, kernel.Run(inputs{Total: total, Rounds: i % 2}, 1))
			for range 10 * (i % 2) {
				want = (want ^ want>>3) + 7
			}
		}
	}
	run(100)
	before := Resident()
	run(600)
	if growth := Resident() - before; growth > 8<<20 {
		t.Errorf("the process grew by %d MiB", growth>>20)
	}
	WantEqual(t, Must(gpu.Read(d, total))(t), []uint32{want})
}
