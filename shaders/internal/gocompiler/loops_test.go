package gocompiler_test

import (
	"math/bits"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

func TestValuesLeaveALoopFromTheirOwnIteration(t *testing.T) {
	agreeWithGo(t, rejectionSampling, searches)
}

type table struct{ Numbers sl.Image }

// lowerLeft leaves some lanes of the quads on its edge uncovered.
func lowerLeft(v sl.Vertex, _ table) (mgl32.Vec4, struct{}) {
	return mgl32.Vec4{float32(v.Index&1)*1.7 - 0.77, float32(v.Index>>1)*1.7 - 0.77, 0, 1}, struct{}{}
}

// sumOfSearches reads an image at the top of nested loops that test at their ends, and again after them.
func sumOfSearches(f sl.Fragment, _ struct{}, in table) mgl32.Vec4 {
	x := int32(f.Pixel[0])
	sum := uint32(1)
	for row := int32(0); ; row++ {
		for columns := uint32(x + row); ; {
			var found uint32
			for {
				found = in.Numbers.LoadUint(bits.TrailingZeros32(columns)&7, int(row))
				columns &= columns - 1
				if found != 0 || columns == 0 {
					break
				}
			}
			sum += found
			if columns == 0 {
				break
			}
		}
		if row >= x&1 || sum > 5 {
			break
		}
	}
	for i := int32(0); x%3 == 0; i++ {
		found := in.Numbers.LoadUint(int(i^x&7), 0)
		sum += found
		if i == 0 && found == 0 || i == 7 {
			break
		}
	}
	return mgl32.Vec4{float32(sum)}
}

func TestAnImageIsReadInALoopAndAfterIt(t *testing.T) {
	const side = 32
	numbers := []uint32{0, 1, 0, 2, 0, 3, 4, 0, 5, 0, 0, 6, 7, 0, 8, 9}
	onHost := table{Numbers: Must(sl.ImageOf(numbers, sl.R32U, 8, 2))(t)}
	d := Open(t)
	onDevice := table{Numbers: Must(gpu.NewImage(d, gpu.ImageConfig{Width: 8, Height: 2, Format: gpu.R32U}))(t)}
	c := Commands(d)
	gpu.WritePixels(c, onDevice.Numbers, numbers)
	Check(t, c.Run())
	sums := Must(gpu.NewImage(d, gpu.ImageConfig{Width: side, Height: side, Format: gpu.R32F}))(t)
	draw(t, d, shaders.Stages(lowerLeft, sumOfSearches), render.PipelineConfig{}, 3, sums, render.PassConfig{}, onDevice)
	const row = 26
	got := Must(gpu.ReadPixels[float32](d, sums))(t)[row*side:]
	for x := 5; x < 25; x++ {
		if want := sumOfSearches(sl.Fragment{Pixel: mgl32.Vec2{float32(x), row}}, struct{}{}, onHost)[0]; got[x] != want {
			t.Errorf("pixel %d has %v, want %v", x, got[x], want)
		}
	}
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
