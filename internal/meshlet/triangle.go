package meshlet

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// A triangle is one of any level of detail.
type triangle struct {
	corners [3]uint32
	// component is the part of the original mesh, connected by edges, that it comes from.
	component int32
	// area is how much of the original surface it stands for.
	area float64
	// witnesses are original vertices that are gone, and lie within the error of this triangle.
	// Those of a loose triangle are instead the vertices of all that it stands for.
	witnesses []uint32
	// centre is the centroid of the surface that a loose triangle stands for.
	centre mgl32.Vec3
	// hole is the error of dropping or moving a loose triangle: half the width of the component that it was part of.
	hole float32
	// torn is set once it takes attributes from both sides of a seam.
	torn bool
	// loose is set once it is part of an aggregate, and no longer joined to any other.
	loose bool
	// changed is set until its error has been measured.
	changed bool
	// removed marks it while its group is being simplified.
	removed bool
}

// loosen makes the triangle, whose face is f, part of an aggregate.
func (t *triangle) loosen(f face, hole float64) {
	t.loose = true
	t.centre = f.centroid().vec3()
	t.hole = roundUp(hole)
}

func (t *triangle) holeSquared() float64 { return float64(t.hole) * float64(t.hole) }

// nextCorner and previousCorner give the other corners of a triangle.
var nextCorner, previousCorner = [3]int{1, 2, 0}, [3]int{2, 0, 1}

// drawableTriangles leaves out those that repeat a vertex or are not finite.
// It keeps those that merely have no area, since a deformation may give them some.
func drawableTriangles(positions []mgl32.Vec3, indices []uint32) []triangle {
	triangles := make([]triangle, 0, len(indices)/3)
	for i := 0; i < len(indices); i += 3 {
		corners := [3]uint32(indices[i:])
		if distinct(corners) && isFinite(positions, corners) {
			f := faceOf(positions, corners)
			triangles = append(triangles, triangle{corners: corners, area: f.area()})
		}
	}
	return triangles
}

func distinct(c [3]uint32) bool { return c[0] != c[1] && c[1] != c[2] && c[2] != c[0] }

func appendIndices(indices []uint32, triangles []triangle) []uint32 {
	for i := range triangles {
		indices = append(indices, triangles[i].corners[:]...)
	}
	return indices
}

func isFinite(positions []mgl32.Vec3, corners [3]uint32) bool {
	for _, v := range corners {
		if !finite.All(positions[v][:]...) {
			return false
		}
	}
	return true
}
