package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is centred on the origin, as all the shapes are. Each side shows a whole picture.
func Box(width, height, depth float32) *Geometry {
	g := &Geometry{}
	x, y, z := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	for _, side := range [][2]mgl32.Vec3{{z, y}, {x, y}, {z.Mul(-1), y}, {x.Mul(-1), y}, {y, z.Mul(-1)}, {y.Mul(-1), z}} {
		normal, up := side[0], side[1]
		g.addSheet(1, 1, func(column, row int) shapeVertex {
			u, v := float32(column), float32(row)
			p := normal.Mul(0.5).Add(up.Cross(normal).Mul(u - 0.5)).Add(up.Mul(0.5 - v))
			return shapeVertex{mgl32.Vec3{p[0] * width, p[1] * height, p[2] * depth}, normal, mgl32.Vec2{u, v}}
		})
	}
	return g
}

// Plane faces +Y, with its picture's top towards -Z. It has segments squares along each side, by default one.
func Plane(width, depth float32, segments int) *Geometry {
	g, n := &Geometry{}, max(segments, 1)
	g.addSheet(n, n, func(column, row int) shapeVertex {
		u, v := float32(column)/float32(n), float32(row)/float32(n)
		return shapeVertex{mgl32.Vec3{(u - 0.5) * width, 0, (v - 0.5) * depth}, mgl32.Vec3{0, 1, 0}, mgl32.Vec2{u, v}}
	})
	return g
}

// Sphere has segments around the Y axis, by default 48, and takes an equirectangular picture.
func Sphere(radius float32, segments int) *Geometry {
	segments = roundSegments(segments)
	rows := (segments + 1) / 2
	var outline []shapeRing
	for i := range rows + 1 {
		sin, cos := sinCosOfTurn(i, 2*rows)
		outline = append(outline, shapeRing{radius * sin, radius * cos, sin, cos, float32(i) / float32(rows)})
	}
	g := &Geometry{}
	g.addRevolution(segments, outline)
	return g
}

// Cylinder stands along the Y axis and has segments around it, by default 48. Its ends are closed.
func Cylinder(radius, height float32, segments int) *Geometry {
	g, top := &Geometry{}, height/2
	segments = roundSegments(segments)
	g.addRevolution(segments, []shapeRing{{radius, top, 1, 0, 0}, {radius, -top, 1, 0, 1}})
	g.addDisc(segments, radius, top, 1)
	g.addDisc(segments, radius, -top, -1)
	return g
}

// Capsule stands along the Y axis and has segments around it, by default 48.
// Its height includes the round ends, and so is at least twice the radius.
func Capsule(radius, height float32, segments int) *Geometry {
	straight := height - 2*radius
	if straight <= 0 {
		return Sphere(radius, segments)
	}
	segments = roundSegments(segments)
	rows := (segments + 3) / 4
	var outline []shapeRing
	for end := range 2 {
		for i := end * rows; i <= (end+1)*rows; i++ {
			sin, cos := sinCosOfTurn(i, 4*rows)
			drop, arc := float32(end)*straight, math.Pi*radius
			v := (arc*(float32(i)/float32(2*rows)) + drop) / (arc + straight)
			outline = append(outline, shapeRing{radius * sin, radius*cos + straight/2 - drop, sin, cos, v})
		}
	}
	g := &Geometry{}
	g.addRevolution(segments, outline)
	return g
}

// Torus lies around the Y axis and has segments around it, by default 48.
// Its radius reaches the middle of the tube, and its thickness is the tube's diameter.
func Torus(radius, thickness float32, segments int) *Geometry {
	segments = roundSegments(segments)
	rows := max(segments/2, 3)
	var outline []shapeRing
	for i := range rows + 1 {
		// The seam is on the inside, where it shows least.
		sin, cos := sinCosOfTurn(i, rows)
		outline = append(outline, shapeRing{radius - cos*thickness/2, sin * thickness / 2, -cos, sin, float32(i) / float32(rows)})
	}
	g := &Geometry{}
	g.addRevolution(segments, outline)
	return g
}

func roundSegments(segments int) int {
	if segments <= 0 {
		return 48
	}
	return max(segments, 3)
}
