package meshlet

import "github.com/scoria/scoria/assets"

// A mesh is the original geometry with its topology. Nothing changes it once it is made.
//
// A point is a position, which the vertices on all sides of a seam share. A wedge is a point with one set of attributes.
// Each is named by one of its vertices.
type mesh struct {
	*assets.Geometry
	pointOf, wedgeOf []uint32
	triangles        []triangle
	tree             *bvh
	// incident has an original triangle for each wedge that is in use.
	incident []int32
}

func newMesh(g *assets.Geometry, triangles []triangle) *mesh {
	m := &mesh{Geometry: g, triangles: triangles, incident: make([]int32, len(g.Positions))}
	m.weldPoints()
	m.weldBorders()
	m.weldWedges()
	m.findComponents()
	m.tree = m.partition(triangles)
	for i := range triangles {
		for _, v := range triangles[i].corners {
			m.incident[m.wedgeOf[v]] = int32(i)
		}
	}
	return m
}

func (m *mesh) position(v uint32) vec { return vecOf(m.Positions[v]) }
func (m *mesh) face(t *triangle) face { return faceOf(m.Positions, t.corners) }

func (m *mesh) componentOf(wedge uint32) int32 { return m.triangles[m.incident[wedge]].component }

// distanceSquared is from an original triangle to p.
func (m *mesh) distanceSquared(triangle int32, p vec) float64 {
	f := m.face(&m.triangles[triangle])
	distanceSquared, _, _ := f.closest(p)
	return distanceSquared
}

func (m *mesh) points(t *triangle) [3]uint32 {
	return [3]uint32{m.pointOf[t.corners[0]], m.pointOf[t.corners[1]], m.pointOf[t.corners[2]]}
}
