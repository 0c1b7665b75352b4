package meshlet

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

// A triangle is one of any level of detail.
type triangle struct {
	corners [3]uint32
	// piece numbers the original mesh's components, which are connected by edges.
	piece int32
	// area is how much of the original surface it stands for.
	area float64
	// witnesses are original vertices that are gone, and lie within the error of this triangle.
	witnesses []uint32
	// torn is set once it takes attributes from both sides of a seam.
	torn bool
	// loose is set once it is part of an aggregate, and no longer joined to any other.
	loose bool
	// changed is set until its distance from the original has been measured.
	changed bool
	// removed marks it while its group is being simplified.
	removed bool
}

// drawableTriangles keeps those that merely have no area, since a deformation may give them some.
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

func distinct[T comparable](c [3]T) bool { return c[0] != c[1] && c[1] != c[2] && c[2] != c[0] }

func appendIndices(indices []uint32, triangles []triangle) []uint32 {
	for i := range triangles {
		indices = append(indices, triangles[i].corners[:]...)
	}
	return indices
}

// A mesh is the original geometry with its topology. Nothing changes it once it is made.
//
// A point is a position, which the vertices on all sides of a seam share. A wedge is a point with one set of attributes.
// Both are named by their first vertex.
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
	m.findPieces()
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

func (m *mesh) pieceOf(wedge uint32) int32 { return m.triangles[m.incident[wedge]].piece }

// distanceSquared is from an original triangle to p.
func (m *mesh) distanceSquared(triangle int32, p vec) float64 {
	f := m.face(&m.triangles[triangle])
	distanceSquared, _, _ := f.closest(p)
	return distanceSquared
}

func (m *mesh) points(t *triangle) [3]uint32 {
	return [3]uint32{m.pointOf[t.corners[0]], m.pointOf[t.corners[1]], m.pointOf[t.corners[2]]}
}

// findPieces joins the triangles that share an edge, with a disjoint-set forest.
func (m *mesh) findPieces() {
	valence := make([]int32, len(m.Positions))
	for i := range m.triangles {
		for _, p := range m.points(&m.triangles[i]) {
			valence[p]++
		}
	}

	// An edge is listed at its end of lower valence, so that the hub of a fan has no long list. Link 0 ends a list.
	type edge struct {
		to             uint32
		triangle, next int32
	}
	edges := make([]edge, 1, 2*len(m.triangles))
	first := make([]int32, len(m.Positions))
	pieces := newDisjointSets(len(m.triangles))
	for i := range m.triangles {
		points := m.points(&m.triangles[i])
		for k, from := range points {
			to := points[(k+1)%3]
			if valence[to] < valence[from] || valence[to] == valence[from] && to < from {
				from, to = to, from
			}
			link := first[from]
			for link != 0 && edges[link].to != to {
				link = edges[link].next
			}
			if link != 0 {
				pieces.join(edges[link].triangle, int32(i))
				continue
			}
			edges = append(edges, edge{to: to, triangle: int32(i), next: first[from]})
			first[from] = int32(len(edges) - 1)
		}
	}
	for i := range m.triangles {
		m.triangles[i].piece = pieces.find(int32(i))
	}
}

// partition returns a tree over some triangles, whose order splits them into clusters and keeps small pieces whole.
func (m *mesh) partition(triangles []triangle) *bvh {
	type piece struct {
		bounds box
		size   int32
	}
	pieces := map[int32]*piece{}
	pieceOf := make([]*piece, len(triangles))
	boxes := make([]box, len(triangles))
	for i := range triangles {
		t := &triangles[i]
		boxes[i] = boxAt(m.Positions[t.corners[0]])
		boxes[i].include(&m.Positions[t.corners[1]])
		boxes[i].include(&m.Positions[t.corners[2]])
		if t.loose {
			continue
		}
		p := pieces[t.piece]
		if p == nil {
			p = &piece{bounds: boxes[i]}
			pieces[t.piece] = p
		}
		p.bounds.merge(&boxes[i])
		p.size++
		pieceOf[i] = p
	}

	keys := make([]bvhKey, len(triangles))
	for i, p := range pieceOf {
		if p == nil {
			keys[i] = bvhKey{point: boxes[i].centre().vec3(), item: int32(i)}
		} else {
			keys[i] = bvhKey{point: p.bounds.centre().vec3(), item: int32(i), pieceSize: p.size}
		}
	}
	return newBVH(boxes, keys)
}

// disjointSets holds each element's parent. A set is named by its least element.
type disjointSets []int32

func newDisjointSets(n int) disjointSets {
	sets := make(disjointSets, n)
	for i := range sets {
		sets[i] = int32(i)
	}
	return sets
}

func (s disjointSets) find(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s disjointSets) join(a, b int32) {
	a, b = s.find(a), s.find(b)
	s[max(a, b)] = min(a, b)
}
