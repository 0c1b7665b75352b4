package meshlet

import "github.com/go-gl/mathgl/mgl32"

// A face is the positions of a triangle's corners.
type face [3]vec

func faceOf(positions []mgl32.Vec3, corners [3]uint32) face {
	return face{vecOf(positions[corners[0]]), vecOf(positions[corners[1]]), vecOf(positions[corners[2]])}
}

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
		lengthSquared := f[nextCorner[k]].sub(f[k]).lengthSquared()
		if lengthSquared > longest {
			corner, longest = k, lengthSquared
		}
	}
	return corner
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

// flips reports whether a normal turns by more than 70°, or vanishes.
func flips(before, after vec) bool {
	const cosine = 0.34
	along := before.dot(after)
	return before != vec{} && (along <= 0 || along*along < cosine*cosine*before.lengthSquared()*after.lengthSquared())
}
