package meshlet

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A box is axis-aligned.
type box struct{ low, high mgl32.Vec3 }

func boxAt(p mgl32.Vec3) box { return box{low: p, high: p} }

// include compares by hand, since min and max spend time on NaNs, and there are none.
func (b *box) include(p *mgl32.Vec3) {
	for axis := range 3 {
		if p[axis] < b.low[axis] {
			b.low[axis] = p[axis]
		}
		if p[axis] > b.high[axis] {
			b.high[axis] = p[axis]
		}
	}
}

func (b *box) merge(other *box) {
	for axis := range 3 {
		b.low[axis] = min(b.low[axis], other.low[axis])
		b.high[axis] = max(b.high[axis], other.high[axis])
	}
}

func (b *box) centre() vec { return vecOf(b.low).add(vecOf(b.high)).scale(0.5) }

func (b *box) longestAxis() int {
	size := b.high.Sub(b.low)
	longest := 0
	for axis := range size {
		if size[axis] > size[longest] {
			longest = axis
		}
	}
	return longest
}

func (b *box) distanceSquared(p vec) float64 {
	x := distanceToInterval(p.x, b.low[0], b.high[0])
	y := distanceToInterval(p.y, b.low[1], b.high[1])
	z := distanceToInterval(p.z, b.low[2], b.high[2])
	return x*x + y*y + z*z
}

// distanceToInterval has no branch, since none could be predicted.
func distanceToInterval(x float64, low, high float32) float64 {
	below, above := float64(low)-x, x-float64(high)
	return (below + math.Abs(below) + (above + math.Abs(above))) / 2
}
