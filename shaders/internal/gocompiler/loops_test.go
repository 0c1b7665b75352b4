package gocompiler_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

func TestValuesLeaveALoopFromTheirOwnIteration(t *testing.T) {
	agreeWithGo(t, rejectionSampling, searches)
}

func nextSigned(state *uint32) float32 {
	*state = *state*1664525 + 1013904223
	return float32(*state>>8)/(1<<23) - 1
}

func pointInBall(state *uint32) mgl32.Vec3 {
	for {
		if v := (mgl32.Vec3{nextSigned(state), nextSigned(state), nextSigned(state)}); v.Dot(v) < 1 {
			return v
		}
	}
}

func rejectionSampling(t sl.Thread, a trial) {
	s, r := a.begin(t)
	state := s.A + 3*s.B
	r.vec3(pointInBall(&state))
	var x, y float32
	for x, y = 1, 1; x*x+y*y > 0.5; {
		x = nextSigned(&state)
		y = nextSigned(&state)
	}
	r.floats(x, y)
}

func searches(t sl.Thread, a trial) {
	_, r := a.begin(t)
	for i := t.X; ; i = (i + 7) % len(a.Samples) {
		if found := a.Samples[i].F[0]; found > 1 {
			r.floats(found)
			break
		}
	}
	for i, state := 0, uint32(t.X); i < t.X+64; i++ {
		x, y := nextSigned(&state), nextSigned(&state)
		if x+y > 1 {
			r.floats(x, y)
			return
		}
	}
}

type longJob struct {
	N     int
	Count []uint32
}

func countAtomically(_ sl.Thread, a longJob) {
	for range a.N {
		sl.AtomicAdd(&a.Count[0], 1)
	}
}

func countInShortLoops(_ sl.Thread, a longJob) {
	for range a.N / 1000 {
		for range 1000 {
			sl.AtomicAdd(&a.Count[0], 1)
		}
	}
}

// Debian's lavapipe ends a thread's loops after 65,535 iterations. Other drivers run them all.
func TestALongLoopRunsInFullOrIsAnError(t *testing.T) {
	for _, kernel := range []func(sl.Thread, longJob){countAtomically, countInShortLoops} {
		for _, n := range []int{60_000, 100_000} {
			a := longJob{N: n, Count: []uint32{0}}
			err := compute.Run(Open(t), shaders.Compute(kernel), a, 1)
			if err != nil && n > 65_535 && Open(t).Info().Software {
				WantError(t, err, "loops_test.go:", "the driver cut this loop off")
				continue
			}
			Check(t, err)
			WantEqual(t, a.Count, []uint32{uint32(n)})
		}
	}
}
