// Package bvh has bounding volume hierarchies: a [Static] one for a mesh's triangles, and a [Dynamic] one for things that move.
package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// A Box is an axis-aligned bounding box.
type Box struct{ Min, Max mgl32.Vec3 }

// Empty holds nothing, and grows into whatever is added.
var Empty = Box{
	Min: mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
	Max: mgl32.Vec3{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

// Add grows it around another, and ignores NaNs.
func (b *Box) Add(other *Box) { b.grow(&other.Min, &other.Max) }

// AddPoint grows it around a point.
func (b *Box) AddPoint(p *mgl32.Vec3) { b.grow(p, p) }

func (b *Box) grow(low, high *mgl32.Vec3) {
	for axis := range 3 {
		if low[axis] < b.Min[axis] {
			b.Min[axis] = low[axis]
		}
		if high[axis] > b.Max[axis] {
			b.Max[axis] = high[axis]
		}
	}
}

// Valid reports that it is finite, and not empty.
func (b *Box) Valid() bool {
	_, half := b.CenterAndHalf()
	return half.Finite() && half.X >= 0 && half.Y >= 0 && half.Z >= 0
}

// CenterAndHalf returns its centre and half extents.
func (b *Box) CenterAndHalf() (center, half geom.Vec) {
	low, high := geom.FromVec3(b.Min), geom.FromVec3(b.Max)
	return low.Add(high).Mul(0.5), high.Sub(low).Mul(0.5)
}

// PaddedBox returns a box with a centre and half extents, padded for rounding and for the triangles' edge tolerance.
func PaddedBox(center, half geom.Vec) Box {
	half = half.Add(geom.Splat(geom.EdgeTolerance * (8*half.Len() + center.Len())))
	return Box{Min: center.Sub(half).Vec3(), Max: center.Add(half).Vec3()}
}

func (b *Box) contains(other *Box) bool {
	both := *b
	both.Add(other)
	return both == *b
}

// area is half the surface area, which is in proportion to the chance that a ray hits the box.
func (b *Box) area() float32 {
	x, y, z := b.Max[0]-b.Min[0], b.Max[1]-b.Min[1], b.Max[2]-b.Min[2]
	return x*y + y*z + z*x
}

func unionArea(a, b *Box) float32 {
	both := *a
	both.Add(b)
	return both.area()
}
