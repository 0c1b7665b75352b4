package meshlet

import "github.com/go-gl/mathgl/mgl32"

// MaxTriangles is the most that a cluster holds.
const MaxTriangles = 128

// A Cluster is a patch of triangles that is culled and drawn as one. It is part of a view's cut if
// Error, projected from LODBounds, is small enough and ParentError, projected from ParentBounds, is not.
type Cluster struct {
	// Bounds is a sphere round its triangles: the centre, then the radius.
	Bounds mgl32.Vec4
	// Cone holds its triangles' normals: the axis, then the sine of the half angle.
	Cone mgl32.Vec4
	// LODBounds and ParentBounds are the spheres from which the two errors are projected.
	LODBounds, ParentBounds mgl32.Vec4
	// Error is 0 for the original triangles, and ParentError is math.MaxFloat32 for a root. Both are in mesh units.
	Error, ParentError float32
	// MaxEdge is its longest triangle edge.
	MaxEdge float32
	// FirstIndex and Triangles are its range of Hierarchy.Indices.
	FirstIndex, Triangles uint32
	_                     [3]uint32
}

// FacesAway reports true only if every triangle is back-facing. The eye is in mesh space: a point (w = 1) or,
// for an orthographic view, the direction towards the viewer (w = 0).
func (c *Cluster) FacesAway(eye mgl32.Vec4) bool {
	view := c.Bounds.Vec3().Mul(eye[3]).Sub(eye.Vec3())
	return view.Dot(c.Cone.Vec3()) > c.Cone[3]*view.Len()+c.Bounds[3]*eye[3]
}
