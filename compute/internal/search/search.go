// Package search looks for the fastest of many settings in few trials.
//
// It is Bayesian optimisation, since each trial costs a compilation. A Gaussian process models the logarithm
// of the time, with a mean and a variance for every setting, and each trial goes where the expected improvement is highest.
package search

import (
	"math"
	"slices"
)

const (
	// lengthScale is the distance over which points are correlated, as a fraction of one knob's range.
	lengthScale = 0.6
	// noise is the fraction of the times' variance that is measurement noise.
	noise = 0.02
	// initialTrials only explore, before the model is trusted.
	initialTrials = 6
)

// A Search chooses among points, whose coordinates are each knob's index among its values, from 0 to 1.
type Search struct {
	points  [][]float64
	visited []bool
	// costs has one for each trial. Each point has a row of the covariance's Cholesky factor, which grows by a number a trial.
	costs    []float64
	rows     [][]float64
	variance []float64
	tried    []int
}

// New starts a search.
func New(points [][]float64) *Search {
	n := len(points)
	return &Search{points: points, visited: make([]bool, n), rows: make([][]float64, n), variance: slices.Repeat([]float64{1}, n)}
}

// covariance is the Matérn 3/2 kernel.
func covariance(a, b []float64) float64 {
	d := math.Sqrt(3*max(dot(a, a)+dot(b, b)-2*dot(a, b), 0)) / lengthScale
	return (1 + d) * math.Exp(-d)
}

func dot(a, b []float64) (sum float64) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}

// Skip leaves out a point that has no time.
func (s *Search) Skip(point int) { s.visited[point] = true }

// Report notes a point's time, in any unit. It adds one column to the Cholesky factor, so nothing is factored anew.
func (s *Search) Report(point int, time float64) {
	own := slices.Clone(s.rows[point])
	pivot := math.Sqrt(s.variance[point] + noise)
	for i := range s.points {
		if !s.visited[i] {
			entry := (covariance(s.points[i], s.points[point]) - dot(own, s.rows[i])) / pivot
			s.rows[i] = append(s.rows[i], entry)
			s.variance[i] = max(s.variance[i]-entry*entry, 0)
		}
	}
	own = append(own, pivot)
	s.rows[point] = own
	s.visited[point] = true
	s.costs = append(s.costs, math.Log(max(time, 1e-9)))
	s.tried = append(s.tried, point)
}

// standardised returns the costs with mean 0 and deviation 1.
func (s *Search) standardised() []float64 {
	costs := slices.Clone(s.costs)
	n := float64(len(costs))
	var mean, square float64
	for _, cost := range costs {
		mean += cost / n
		square += cost * cost / n
	}
	for i := range costs {
		costs[i] = (costs[i] - mean) / math.Sqrt(max(square-mean*mean, 1e-9))
	}
	return costs
}

// Next returns the point to try, or -1 if none is left. The first few are spread as widely as can be.
func (s *Search) Next() int {
	acquisition := func(i int) float64 { return s.variance[i] }
	if len(s.tried) >= initialTrials {
		weights := s.standardised()
		best := slices.Min(weights)
		for k, point := range s.tried { // forward substitution
			weights[k] = (weights[k] - dot(weights[:k], s.rows[point])) / s.rows[point][k]
		}
		acquisition = func(i int) float64 {
			return expectedImprovement(best-dot(weights, s.rows[i]), math.Sqrt(s.variance[i]+noise))
		}
	}
	next, highest := -1, math.Inf(-1)
	for i, visited := range s.visited {
		if visited {
			continue
		}
		if w := acquisition(i); w > highest {
			next, highest = i, w
		}
	}
	return next
}

// expectedImprovement is the mean of the positive part of a normal variable.
func expectedImprovement(mean, deviation float64) float64 {
	z := mean / deviation
	return mean*math.Erfc(-z/math.Sqrt2)/2 + deviation*math.Exp(-z*z/2)/math.Sqrt(2*math.Pi)
}
