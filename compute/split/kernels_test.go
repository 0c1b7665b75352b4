package split_test

import (
	"embed"
	"math/rand/v2"

	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed kernels_test.go patterns_test.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

type vectors struct {
	A    float32
	X, Y []float32
}

func saxpy(t sl.Thread, in vectors) { in.Y[t.X] += in.A * in.X[t.X] }

type picture struct {
	Width, Height int
	Src, Dst      []float32
}

//scoria:group 16, 8
func blur(t sl.Thread, in picture) {
	var sum float32
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			x := min(max(t.X+dx, 0), in.Width-1)
			y := min(max(t.Y+dy, 0), in.Height-1)
			sum += in.Src[y*in.Width+x]
		}
	}
	in.Dst[t.Y*in.Width+t.X] = sum / 8
}

//scoria:group 16, 8
func mandelbrot(t sl.Thread, in picture) {
	cx := float32(t.X)/float32(in.Width)*3 - 2
	cy := float32(t.Y)/float32(in.Height)*3 - 1.5
	var x, y, steps float32
	for steps < 1000 && x*x+y*y < 4 {
		x, y = x*x-y*y+cx, 2*x*y+cy
		steps++
	}
	in.Dst[t.Y*in.Width+t.X] = steps
}

type indexed struct{ Index, Src, Dst []uint32 }

func gather(t sl.Thread, in indexed)    { in.Dst[t.X] = in.Src[in.Index[t.X]] }
func scatter(t sl.Thread, in indexed)   { in.Dst[in.Index[t.X]] = in.Src[t.X] }
func histogram(t sl.Thread, in indexed) { sl.AtomicAdd(&in.Dst[in.Index[t.X]], 1) }

// ramp returns small whole numbers, whose sums are exact.
func ramp(n int) []float32 {
	all := make([]float32, n)
	for i := range all {
		all[i] = float32(i % 1021)
	}
	return all
}

func counting(n int) []uint32 {
	all := make([]uint32, n)
	for i := range all {
		all[i] = uint32(i + 1)
	}
	return all
}

func randomBelow(n int, limit uint32) []uint32 {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([]uint32, n)
	for i := range all {
		all[i] = random.Uint32N(limit)
	}
	return all
}

func permutation(n int) []uint32 {
	all := make([]uint32, n)
	for i, to := range rand.New(rand.NewPCG(3, 4)).Perm(n) {
		all[i] = uint32(to)
	}
	return all
}
