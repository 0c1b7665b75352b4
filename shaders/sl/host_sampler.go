package sl

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// apply wraps texel index i into a row of n. A Border leaves it outside.
func (w Wrap) apply(i, n int) int {
	switch w {
	case Repeat:
		return (i%n + n) % n
	case Mirror:
		i = Repeat.apply(i, 2*n)
		return min(i, 2*n-1-i)
	case Border:
		return i
	}
	return min(max(i, 0), n-1)
}

// neighbours returns the two texels around a coordinate along an axis, and the second's weight.
func (m Image) neighbours(axis int, coordinate float32) (texels [2]int, weight float32) {
	view := m.view()
	n := int([3]int32{view.Width, view.Height, view.Layers}[axis])
	wrap := [3]Wrap{view.Sampler.WrapU, view.Sampler.WrapV, view.Sampler.WrapW}[axis]
	at := float64(coordinate)*float64(n) - 0.5
	first := math.Floor(at)
	weight = float32(at - first)
	if view.Sampler.Filter == Nearest {
		weight = Step(0.5, weight)
	}
	return [2]int{wrap.apply(int(first), n), wrap.apply(int(first)+1, n)}, weight
}

// filter interpolates bilinearly over two axes, or trilinearly over three.
func (m Image) filter(uvw mgl32.Vec3, axes int, load func(x, y, z int) mgl32.Vec4) (sum mgl32.Vec4) {
	var texels [3][2]int
	var weights [3]float32
	for axis := range axes {
		texels[axis], weights[axis] = m.neighbours(axis, uvw[axis])
	}
	for corner := range 1 << axes {
		weight := float32(1)
		for axis, w := range weights {
			weight *= [2]float32{1 - w, w}[corner>>axis&1]
		}
		if weight > 0 {
			sum = sum.Add(load(texels[0][corner&1], texels[1][corner>>1&1], texels[2][corner>>2]).Mul(weight))
		}
	}
	return sum
}

// footprint returns the four texels around uv, in the order of Gather.
func (m Image) footprint(uv mgl32.Vec2) [4][2]int {
	x, _ := m.neighbours(0, uv[0])
	y, _ := m.neighbours(1, uv[1])
	return [4][2]int{{x[0], y[1]}, {x[1], y[1]}, {x[1], y[0]}, {x[0], y[0]}}
}

// cubeFace follows Vulkan's table of the faces' orientations.
func cubeFace(d mgl32.Vec3) (face int, uv mgl32.Vec2) {
	size := Abs(d)
	axis := 2
	if size[2] < size[1] || size[2] < size[0] {
		axis = int(Step(size[0], size[1]))
	}
	sign := Sign(d[axis])
	uv = [3]mgl32.Vec2{{-sign * d[2], -d[1]}, {d[0], sign * d[2]}, {sign * d[0], -d[1]}}[axis]
	return 2*axis + int(1-sign)/2, Offset(uv.Mul(0.5/size[axis]), 0.5)
}

// test returns 1 where "a c b" holds, and otherwise 0. A comparison's bits say whether less, equal and greater pass.
func (c Compare) test(a, b float32) float32 {
	return float32(cmp.Or(c, GreaterOrEqual) >> (cmp.Compare(a, b) + 1) & 1)
}
