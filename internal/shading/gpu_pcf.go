package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// filterShadow is percentage-closer filtering (PCF): it returns the share of a square of up to 3x3 texels in which nothing is nearer
// than a depth. It compares gathered texels itself, since a map that a kernel has drawn is no depth image.
func filterShadow(shadowMap sl.Image, center mgl32.Vec2, depth, width float32) (sum float32) {
	columns, rows := shadowMap.Size()
	perTexel := mgl32.Vec2{1 / float32(columns), 1 / float32(rows)}
	start := sl.Offset(center, -width/2)
	first, within := sl.Floor(start), sl.Fract(start)
	// These are how much of each of four columns, and rows, the square covers.
	covered := func(axis int) mgl32.Vec4 {
		weights := sl.Clamp(sl.Offset(mgl32.Vec4{0, -1, -2, -3}, within[axis]+width), 0, 1)
		weights[0] -= within[axis]
		return weights
	}
	across, down := covered(0), covered(1)
	for i := range 4 {
		if x, y := 2*(i&1), i&2; i == 0 || width > 1 {
			depths := shadowMap.Gather(sl.Mul(first.Add(mgl32.Vec2{float32(x + 1), float32(y + 1)}), perTexel))
			lit := sl.Step(0, sl.Offset(depths.Mul(-1), depth))
			sum += down[y]*(across[x]*lit[3]+across[x+1]*lit[2]) + down[y+1]*(across[x]*lit[0]+across[x+1]*lit[1])
		}
	}
	return sum / (width * width)
}
