package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A Triangle is one of those that probes trace rays against. It is in the world, and has one colour.
type Triangle struct {
	// Its front is the side from which ToB and then ToC run counter-clockwise.
	A, ToB, ToC mgl32.Vec3
	// Albedo is four bytes, of which the last is its opacity. Emission is three halves, and then Flags.
	Albedo   uint32
	Emission [2]uint32
}

// TriangleFlags are what a triangle has of its material.
type TriangleFlags uint32

// These are above the last half of its Emission.
const (
	DoubleSided TriangleFlags = 1 << (16 + iota)
	NoShadow
)

// Paint sets all but its corners.
func (t *Triangle) Paint(albedo mgl32.Vec4, emission mgl32.Vec3, flags TriangleFlags) {
	emission = sl.Clamp(emission, 0, MaxRadiance)
	t.Albedo = sl.PackBytes(albedo)
	t.Emission = [2]uint32{sl.PackHalves(emission.Vec2()), sl.PackHalves(mgl32.Vec2{emission[2]}) | uint32(flags)}
}

// Has reports a flag.
func (t *Triangle) Has(flag TriangleFlags) bool { return TriangleFlags(t.Emission[1])&flag != 0 }

// Glow returns its emission.
func (t *Triangle) Glow() mgl32.Vec3 {
	return sl.UnpackHalves(t.Emission[0]).Vec3(sl.UnpackHalves(t.Emission[1])[0])
}

// CaptureLanes is the threads that capture one triangle: a quad, so that its material has derivatives.
const CaptureLanes = 4

// CaptureInputs is what a kernel needs to add one batch's part of a [VisibleList] to the triangles.
type CaptureInputs struct {
	Ranges           sl.Buffer[Range]
	Batch            int
	ClusterTriangles uint32
	Flags            TriangleFlags
	Triangles        sl.Buffer[Triangle]
	Count            sl.Buffer[uint32]
}
