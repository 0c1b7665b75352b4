package particles

import "math"

// allFinite reports that no number is NaN or infinite. One that is would stay in a particle for the rest of its life.
func allFinite(numbers ...float32) bool {
	for _, x := range numbers {
		if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
			return false
		}
	}
	return true
}

// A finiteCheck finds the first field that has a NaN or an infinity.
type finiteCheck struct{ firstBad string }

func (c *finiteCheck) field(name string, numbers ...float32) {
	if c.firstBad == "" && !allFinite(numbers...) {
		c.firstBad = name
	}
}
