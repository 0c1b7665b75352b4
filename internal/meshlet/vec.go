package meshlet

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A vec has doubles, so that no product of float32 coordinates overflows. Unlike mgl64's arrays, it stays in registers.
type vec struct{ x, y, z float64 }

func vecOf(v mgl32.Vec3) vec { return vec{x: float64(v[0]), y: float64(v[1]), z: float64(v[2])} }

func (a vec) vec3() mgl32.Vec3       { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }
func (a vec) add(b vec) vec          { return vec{x: a.x + b.x, y: a.y + b.y, z: a.z + b.z} }
func (a vec) sub(b vec) vec          { return vec{x: a.x - b.x, y: a.y - b.y, z: a.z - b.z} }
func (a vec) scale(s float64) vec    { return vec{x: a.x * s, y: a.y * s, z: a.z * s} }
func (a vec) dot(b vec) float64      { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) lengthSquared() float64 { return a.dot(a) }
func (a vec) length() float64        { return math.Sqrt(a.dot(a)) }

func (a vec) cross(b vec) vec {
	return vec{x: a.y*b.z - a.z*b.y, y: a.z*b.x - a.x*b.z, z: a.x*b.y - a.y*b.x}
}

// unit leaves a zero vector as it is.
func (a vec) unit() vec {
	length := a.length()
	if length == 0 {
		return a
	}
	return a.scale(1 / length)
}

// A face is the positions of a triangle's corners.
type face [3]vec

// normal is twice as long as the face's area.
func (f *face) normal() vec   { return f[1].sub(f[0]).cross(f[2].sub(f[0])) }
func (f *face) area() float64 { return f.normal().length() / 2 }
func (f *face) centroid() vec { return f[0].add(f[1]).add(f[2]).scale(1.0 / 3) }

func (f *face) longestEdgeSquared() float64 {
	return max(f[1].sub(f[0]).lengthSquared(), f[2].sub(f[1]).lengthSquared(), f[0].sub(f[2]).lengthSquared())
}

// longestEdge returns the corner that it leaves.
func (f *face) longestEdge() (corner int) {
	var longest float64
	for k := range f {
		lengthSquared := f[following[k]].sub(f[k]).lengthSquared()
		if lengthSquared > longest {
			corner, longest = k, lengthSquared
		}
	}
	return corner
}

// halfWidthSquared is for the least of the face's three heights.
func (f *face) halfWidthSquared() float64 {
	longest := f.longestEdgeSquared()
	if longest == 0 {
		return 0
	}
	return f.normal().lengthSquared() / (4 * longest)
}

func (f *face) nearestCornerSquared(p vec) float64 {
	return min(f[0].sub(p).lengthSquared(), f[1].sub(p).lengthSquared(), f[2].sub(p).lengthSquared())
}

// at returns the point at which corners 1 and 2 have the barycentric weights s and t.
func (f *face) at(s, t float64) vec {
	return f[0].add(f[1].sub(f[0]).scale(s)).add(f[2].sub(f[0]).scale(t))
}

// closest returns the squared distance from p to the face, and where on the face that is, as at takes it.
func (f *face) closest(p vec) (distanceSquared, s, t float64) {
	e1, e2, offset := f[1].sub(f[0]), f[2].sub(f[0]), p.sub(f[0])
	e11, e12, e22 := e1.dot(e1), e1.dot(e2), e2.dot(e2)
	along1, along2 := offset.dot(e1), offset.dot(e2)
	determinant := e11*e22 - e12*e12
	s, t = e22*along1-e12*along2, e11*along2-e12*along1

	// Beyond an edge the closest point is on that edge or, past an obtuse corner, on the next.
	switch {
	case s > 0 && t > 0 && s+t < determinant:
		s, t = s/determinant, t/determinant
	case t <= 0 && along1 > 0 && (along1 < e11 || along2-along1 <= e12-e11):
		s, t = fraction(along1, e11), 0
	case s <= 0 && along2 > 0 && (along2 < e22 || along1-along2 <= e12-e22):
		s, t = 0, fraction(along2, e22)
	case along1 <= 0 && along2 <= 0:
		s, t = 0, 0
	default:
		t = fraction(along2-along1+e11-e12, e11-2*e12+e22)
		s = 1 - t
	}
	return offset.sub(e1.scale(s)).sub(e2.scale(t)).lengthSquared(), s, t
}

// fraction returns part/whole, clamped to between 0 and 1.
func fraction(part, whole float64) float64 {
	if part <= 0 {
		return 0
	}
	if part >= whole {
		return 1
	}
	return part / whole
}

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
	b.include(&other.low)
	b.include(&other.high)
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
