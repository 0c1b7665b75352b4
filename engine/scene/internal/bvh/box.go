// Package bvh has trees of boxes: a [Static] one for a mesh's triangles, and a [Dynamic] one for things that move.
package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// A Box lies along the axes.
type Box struct{ Min, Max mgl32.Vec3 }

// Empty holds nothing, and grows into whatever is added.
var Empty = Box{mgl32.Vec3{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}, mgl32.Vec3{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}}

// Add grows it around another, and passes over NaNs.
func (b *Box) Add(other *Box) { b.grow(&other.Min, &other.Max) }

// AddPoint grows it around a point.
func (b *Box) AddPoint(p *mgl32.Vec3) { b.grow(p, p) }

func (b *Box) grow(least, most *mgl32.Vec3) {
	for axis := range 3 {
		if least[axis] < b.Min[axis] {
			b.Min[axis] = least[axis]
		}
		if most[axis] > b.Max[axis] {
			b.Max[axis] = most[axis]
		}
	}
}

// Valid reports that it is finite, and not empty.
func (b *Box) Valid() bool {
	_, half := b.Middle()
	return half.Finite() && half.X >= 0 && half.Y >= 0 && half.Z >= 0
}

// Middle returns its centre and half its sides.
func (b *Box) Middle() (centre, half geom.Vec) {
	least, most := geom.Widen(b.Min), geom.Widen(b.Max)
	return least.Add(most).Mul(0.5), most.Sub(least).Mul(0.5)
}

// Around returns a box with a centre and half sides, and room for rounding and for triangles' seams.
func Around(centre, half geom.Vec) Box {
	half = half.Add(geom.Splat(geom.Seam * (8*half.Len() + centre.Len())))
	return Box{centre.Sub(half).Narrow(), centre.Add(half).Narrow()}
}

func (b *Box) holds(other *Box) bool {
	both := *b
	both.Add(other)
	return both == *b
}

// area is in proportion to the chance that a ray meets the box.
func (b *Box) area() float32 {
	x, y, z := b.Max[0]-b.Min[0], b.Max[1]-b.Min[1], b.Max[2]-b.Min[2]
	return x*y + y*z + z*x
}

func areaOfBoth(a, b *Box) float32 {
	both := *a
	both.Add(b)
	return both.area()
}
