package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is centred on the origin, as all the shapes are. Each face shows a whole texture.
func Box(width, height, depth float32) *Geometry {
	g := &Geometry{}
	x, y, z := mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	faces := []struct{ normal, up mgl32.Vec3 }{
		{normal: z, up: y},
		{normal: x, up: y},
		{normal: z.Mul(-1), up: y},
		{normal: x.Mul(-1), up: y},
		{normal: y, up: z.Mul(-1)},
		{normal: y.Mul(-1), up: z},
	}
	for _, face := range faces {
		normal := face.normal
		up := face.up
		addGrid(g, 1, 1, func(column, row int) shapeVertex {
			u, v := float32(column), float32(row)
			p := normal.Mul(0.5).Add(up.Cross(normal).Mul(u - 0.5)).Add(up.Mul(0.5 - v))
			return shapeVertex{position: mgl32.Vec3{p[0] * width, p[1] * height, p[2] * depth}, normal: normal, uv: mgl32.Vec2{u, v}}
		})
	}
	return g
}

// Plane faces +Y, with its texture's top towards -Z. It has segments quads along each side, by default one.
func Plane(width, depth float32, segments int) *Geometry {
	g := &Geometry{}
	n := max(segments, 1)
	addGrid(g, n, n, func(column, row int) shapeVertex {
		u, v := float32(column)/float32(n), float32(row)/float32(n)
		return shapeVertex{position: mgl32.Vec3{(u - 0.5) * width, 0, (v - 0.5) * depth}, normal: mgl32.Vec3{0, 1, 0}, uv: mgl32.Vec2{u, v}}
	})
	return g
}

// Sphere has segments around the Y axis, by default 48, and takes an equirectangular texture.
func Sphere(radius float32, segments int) *Geometry {
	segments = segmentsOrDefault(segments)
	rows := (segments + 1) / 2
	var profile []profilePoint
	for i := range rows + 1 {
		sin, cos := sinCosOfTurn(i, 2*rows)
		profile = append(profile, profilePoint{
			radius:       radius * sin,
			y:            radius * cos,
			normalRadial: sin,
			normalY:      cos,
			v:            float32(i) / float32(rows),
		})
	}
	g := &Geometry{}
	addRevolution(g, segments, profile)
	return g
}

// Cylinder stands along the Y axis and has segments around it, by default 48. Its ends are closed.
func Cylinder(radius, height float32, segments int) *Geometry {
	g := &Geometry{}
	top := height / 2
	segments = segmentsOrDefault(segments)
	addRevolution(g, segments, []profilePoint{
		{radius: radius, y: top, normalRadial: 1, v: 0},
		{radius: radius, y: -top, normalRadial: 1, v: 1},
	})
	addDisc(g, segments, radius, top, 1)
	addDisc(g, segments, radius, -top, -1)
	return g
}

// Capsule stands along the Y axis and has segments around it, by default 48.
// Its height includes the round ends, and so is at least twice the radius.
func Capsule(radius, height float32, segments int) *Geometry {
	straight := height - 2*radius
	if straight <= 0 {
		return Sphere(radius, segments)
	}
	segments = segmentsOrDefault(segments)
	rows := (segments + 3) / 4
	var profile []profilePoint
	for end := range 2 {
		for i := end * rows; i <= (end+1)*rows; i++ {
			sin, cos := sinCosOfTurn(i, 4*rows)
			drop := float32(end) * straight
			arc := math.Pi * radius
			v := (arc*(float32(i)/float32(2*rows)) + drop) / (arc + straight)
			profile = append(profile, profilePoint{
				radius:       radius * sin,
				y:            radius*cos + straight/2 - drop,
				normalRadial: sin,
				normalY:      cos,
				v:            v,
			})
		}
	}
	g := &Geometry{}
	addRevolution(g, segments, profile)
	return g
}

// Torus lies around the Y axis and has segments around it, by default 48.
// Its radius reaches the middle of the tube, and its thickness is the tube's diameter.
func Torus(radius, thickness float32, segments int) *Geometry {
	segments = segmentsOrDefault(segments)
	rows := max(segments/2, 3)
	var profile []profilePoint
	for i := range rows + 1 {
		// The seam is on the inside, where it shows least.
		sin, cos := sinCosOfTurn(i, rows)
		profile = append(profile, profilePoint{
			radius:       radius - cos*thickness/2,
			y:            sin * thickness / 2,
			normalRadial: -cos,
			normalY:      sin,
			v:            float32(i) / float32(rows),
		})
	}
	g := &Geometry{}
	addRevolution(g, segments, profile)
	return g
}

func segmentsOrDefault(segments int) int {
	if segments <= 0 {
		return 48
	}
	return max(segments, 3)
}
