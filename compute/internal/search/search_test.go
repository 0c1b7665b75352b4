package search_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/scoria/scoria/compute/internal/search"
)

func square(x float64) float64 { return x * x }

// landscape makes up 512 times: a valley across two pairs of knobs, a cliff where a kernel would run out of registers, and bumps.
func landscape(random *rand.Rand) (points [][]float64, times []float64) {
	centre := [4]float64{random.Float64(), random.Float64(), random.Float64(), random.Float64()}
	for n := range 512 {
		p := []float64{float64(n%4) / 3, float64(n/4%4) / 3, float64(n/16%4) / 3, float64(n/64) / 7}
		cost := 2*square(p[0]+p[1]-centre[0]-centre[1]) + square(p[0]-centre[0]) + math.Abs(p[2]-centre[2]) + 2*square(p[3]-centre[3])
		if p[1]+p[2] > 1.5 {
			cost++
		}
		points, times = append(points, p), append(times, math.Exp(cost+0.03*random.NormFloat64()))
	}
	return points, times
}

func TestAQuarterOfTheTrialsComeWithinFivePercent(t *testing.T) {
	for seed := range uint64(30) {
		points, times := landscape(rand.New(rand.NewPCG(seed, 0)))
		s, best, tried := search.New(points), math.Inf(1), map[int]bool{}
		for range len(points) / 4 {
			i := s.Next()
			if tried[i] {
				t.Fatalf("point %d comes twice", i)
			}
			tried[i] = true
			if i%29 == 3 && times[i] > slices.Min(times) { // as if it did not compile
				s.Skip(i)
				continue
			}
			s.Report(i, times[i])
			best = min(best, times[i])
		}
		if best > 1.05*slices.Min(times) {
			t.Errorf("seed %d: it finds %v, and the best is %v", seed, best, slices.Min(times))
		}
	}
}

func TestEqualTimesRunThroughEveryPoint(t *testing.T) {
	points, _ := landscape(rand.New(rand.NewPCG(1, 0)))
	s, n := search.New(points[:40]), 0
	for i := s.Next(); i >= 0; i, n = s.Next(), n+1 {
		s.Report(i, 0)
	}
	if n != 40 {
		t.Errorf("it ends after %d of 40 points", n)
	}
}
