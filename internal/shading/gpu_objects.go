package shading

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A WorldTransform is a node's matrix and visibility, with those of all its ancestors applied.
type WorldTransform struct {
	Matrix Affine
	Hidden uint32
	_      [3]uint32 // so that rows load as whole vectors
}

// An Object is a mesh in the world, as culling and drawing see it. It comes from a node, or from a buffer of instances.
type Object struct {
	Matrix       Affine
	Tint, Values mgl32.Vec4
	// Batch is -1 if it is hidden.
	Batch int32
	// Handedness is 1, or -1 if its winding order is reversed.
	Handedness float32
	// FirstDeformed is where its posed vertices start, if it is skinned or morphed.
	FirstDeformed int32
	_             uint32
}

// A VertexFrame is the part of a vertex that transforms, skins and morph targets change.
type VertexFrame struct {
	Position, Normal mgl32.Vec3
	Tangent          mgl32.Vec4
}

// Transformed applies a matrix.
func (f VertexFrame) Transformed(m Affine) VertexFrame {
	return VertexFrame{
		Position: m.Apply(f.Position.Vec4(1)),
		Normal:   m.ApplyToNormal(f.Normal),
		Tangent:  Normalize(m.Apply(f.Tangent.Vec3().Vec4(0))).Vec4(f.Tangent[3] * m.Handedness()),
	}
}

// SkinWeights is the joints that a vertex follows.
type SkinWeights struct {
	Joints  [4]int32
	Weights mgl32.Vec4
}

// A MorphDelta is what one morph target adds to one vertex.
type MorphDelta struct{ Position, Normal, Tangent mgl32.Vec3 }

// AtomicBounds is a bounding box that threads grow with an atomic maximum, starting from zeros. It has the greatest of each coordinate,
// and then of its negative. Atomics take integers, so each float's bits are flipped into a key that sorts as the float does.
type AtomicBounds [2][3]uint32

// Include grows the box to hold a point, unless that has a NaN, which would spoil the box for all the others.
func (b *AtomicBounds) Include(p mgl32.Vec3) {
	if !(p.LenSqr() <= math.MaxFloat32) {
		return
	}
	for i := range 6 {
		key := math.Float32bits(p[i%3] * float32(1-i/3*2))
		key ^= uint32(int32(key)>>31) | 1<<31
		if key > sl.AtomicLoad(&b[i/3][i%3]) { // most vertices are inside, and a load is cheaper
			sl.AtomicMax(&b[i/3][i%3], key)
		}
	}
}

// Sphere returns the centre and radius of one around the box.
func (b *AtomicBounds) Sphere() mgl32.Vec4 {
	center, halfSize := b.Box()
	return center.Vec4(halfSize.Len())
}

// Box returns it in floats.
func (b *AtomicBounds) Box() (center, halfSize mgl32.Vec3) {
	var corners [2]mgl32.Vec3
	for i := range 6 {
		key := b[i/3][i%3]
		corners[i/3][i%3] = math.Float32frombits(key ^ (uint32(^int32(key)>>31) | 1<<31))
	}
	high, negatedLow := corners[0], corners[1]
	return high.Sub(negatedLow).Mul(0.5), high.Add(negatedLow).Mul(0.5)
}

// Everywhere is a distance beyond any scene, whose square still fits in a float. It is the radius of what has no known bounds.
const Everywhere = 1e18
