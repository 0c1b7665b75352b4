// Package search looks for the fastest of many settings in few trials.
//
// It keeps a Gaussian process over the logarithm of the time: an estimate for every setting, and how
// sure that is. Each trial goes where an improvement on the best is most to be expected.
package search

import (
	"math"
	"slices"
)

const (
	// reach is the distance over which points are alike, as a share of one knob's range.
	reach = 0.6
	// noise is the part of the times' variance that is chance.
	noise = 0.02
	// scouts is the trials that are made before any result is trusted.
	scouts = 6
)

// A Search chooses among points, whose coordinates are each knob's place among its values, from 0 to 1.
type Search struct {
	points [][]float64
	taken  []bool
	// costs has one for each trial. Each point has a row of the covariance's Cholesky factor, which grows by a number a trial.
	costs    []float64
	rows     [][]float64
	variance []float64
	tried    []int
}

// New starts a search.
func New(points [][]float64) *Search {
	n := len(points)
	return &Search{points: points, taken: make([]bool, n), rows: make([][]float64, n), variance: slices.Repeat([]float64{1}, n)}
}

// likeness is the covariance of two points: Matérn's, of order 3/2.
func likeness(a, b []float64) float64 {
	d := math.Sqrt(3*max(dot(a, a)+dot(b, b)-2*dot(a, b), 0)) / reach
	return (1 + d) * math.Exp(-d)
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// Skip leaves out a point that has no time.
func (s *Search) Skip(point int) { s.taken[point] = true }

// Report notes a point's time, in any unit.
func (s *Search) Report(point int, time float64) {
	own, pivot := slices.Clone(s.rows[point]), math.Sqrt(s.variance[point]+noise)
	for i := range s.points {
		if !s.taken[i] {
			share := (likeness(s.points[i], s.points[point]) - dot(own, s.rows[i])) / pivot
			s.rows[i], s.variance[i] = append(s.rows[i], share), max(s.variance[i]-share*share, 0)
		}
	}
	s.rows[point], s.taken[point] = append(own, pivot), true
	s.costs, s.tried = append(s.costs, math.Log(max(time, 1e-9))), append(s.tried, point)
}

// standardised returns the costs with mean 0 and deviation 1.
func (s *Search) standardised() []float64 {
	costs, n := slices.Clone(s.costs), float64(len(s.costs))
	var mean, square float64
	for _, cost := range costs {
		mean, square = mean+cost/n, square+cost*cost/n
	}
	for i := range costs {
		costs[i] = (costs[i] - mean) / math.Sqrt(max(square-mean*mean, 1e-9))
	}
	return costs
}

// Next returns the point to try, or -1 if none is left. The first few are spread as widely as can be.
func (s *Search) Next() int {
	worth := func(i int) float64 { return s.variance[i] }
	if len(s.tried) >= scouts {
		weights := s.standardised()
		best := slices.Min(weights)
		for k, point := range s.tried {
			weights[k] = (weights[k] - dot(weights[:k], s.rows[point])) / s.rows[point][k]
		}
		worth = func(i int) float64 { return expectedGain(best-dot(weights, s.rows[i]), math.Sqrt(s.variance[i]+noise)) }
	}
	next, most := -1, math.Inf(-1)
	for i, taken := range s.taken {
		if taken {
			continue
		}
		if w := worth(i); w > most {
			next, most = i, w
		}
	}
	return next
}

// expectedGain is the mean of the positive part of a normal variable.
func expectedGain(mean, deviation float64) float64 {
	z := mean / deviation
	return mean*math.Erfc(-z/math.Sqrt2)/2 + deviation*math.Exp(-z*z/2)/math.Sqrt(2*math.Pi)
}
