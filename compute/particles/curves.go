package particles

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// set takes keyframes that are evenly spaced from birth to death. With none, a curve is 1 throughout.
func (c *lifeCurves) set(colors []mgl32.Vec4, sizes []float32) error {
	if max(len(colors), len(sizes)) > maxListLength {
		return fmt.Errorf("it has %d colours and %d sizes, and can have %d of each", len(colors), len(sizes), maxListLength)
	}
	*c = lifeCurves{}
	c.colors[0] = white
	copy(c.colors[:], colors)
	c.colorSegments = uint32(max(len(colors)-1, 0))
	for i := range c.colorSegments {
		c.colors[i+1] = colors[i+1].Sub(colors[i])
	}

	c.sizes[0] = 1
	copy(c.sizes[:], sizes)
	c.sizeSegments = uint32(max(len(sizes)-1, 0))
	for i := range c.sizeSegments {
		c.sizes[i+1] = sizes[i+1] - sizes[i]
	}
	return nil
}
