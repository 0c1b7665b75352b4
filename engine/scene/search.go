package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/bvh"
	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// A search finds the triangles near the path of a sphere, which may have no size or go nowhere.
type search struct {
	geom.Sphere
	direction geom.Vec
	// limit is how far it goes. A visitor can lower it.
	limit  float64
	ignore Layers
}

// A candidate is a triangle in the world's space.
type candidate struct {
	geom.Triangle
	node int32
	// number is its place among the node's triangles.
	number int
}

// precedes settles ties, so that no answer depends on the shape of a tree, and so on earlier queries.
func (c *candidate) precedes(other *candidate) bool {
	return c.node < other.node || c.node == other.node && c.number < other.number
}

// each visits all of one node's candidates before another's.
func (q *search) each(s *Scene, visit func(candidate)) {
	probe := bvh.NewProbe(q.Center, geom.Splat(q.Radius), q.direction, &q.limit)
	s.solids.tree.Search(&probe, func(node int32) {
		r, d, first := &s.records[node], &s.solids.nodes[node], 0
		for i := 0; i < len(d.parts) && r.layers&q.ignore == 0; i++ {
			p := &d.parts[i]
			indices := p.mesh.Geometry().Indices
			found := func(triangle int32, t geom.Triangle) { visit(candidate{t, node, first + int(triangle)}) }
			if p.isPosed {
				if len(p.posed) == 0 {
					p.posed = s.world.AppendPositions(p.posed, r.objects[p.object])
				}
				q.inPosed(p.posed, indices, found)
			} else {
				q.inRigid(p, &d.place, found)
			}
			first += len(indices) / 3
		}
	})
}

func triangleOf(positions []mgl32.Vec3, indices []uint32, triangle int32) geom.Triangle {
	corners := indices[3*triangle:][:3]
	return geom.Triangle{A: geom.Widen(positions[corners[0]]), B: geom.Widen(positions[corners[1]]), C: geom.Widen(positions[corners[2]])}
}

func (q *search) inPosed(positions []mgl32.Vec3, indices []uint32, found func(int32, geom.Triangle)) {
	probe := bvh.NewProbe(q.Center, geom.Splat(q.Radius+geom.Seam*(1+q.Center.Len())), q.direction, &q.limit)
	for triangle := range int32(len(indices) / 3) {
		if box := bvh.TriangleBox(positions, indices, triangle); probe.Meets(&box) {
			found(triangle, triangleOf(positions, indices, triangle))
		}
	}
}

// inRigid searches in the mesh's own space, where the sphere is an ellipsoid, and hands the triangles over in the world's, where it is round.
func (q *search) inRigid(p *part, place *geom.Affine, found func(int32, geom.Triangle)) {
	centre, half, direction := geom.Vec{}, geom.Splat(geom.Never), geom.Splat(1) // all of a mesh that is scaled flat
	if inverse, ok := place.Inverse(); ok {
		_, size := p.shape.rest.Middle()
		half = geom.Vec{X: inverse.X.Len(), Y: inverse.Y.Len(), Z: inverse.Z.Len()}.Mul(q.Radius).Add(geom.Splat(8 * geom.Seam * size.Len()))
		centre, direction = inverse.Point(q.Center), inverse.Direction(q.direction)
	}
	g, probe := p.mesh.Geometry(), bvh.NewProbe(centre, half, direction, &q.limit)
	p.shape.tree(g).Search(&probe, func(triangle int32) {
		t := triangleOf(g.Positions, g.Indices, triangle)
		found(triangle, geom.Triangle{A: place.Point(t.A), B: place.Point(t.B), C: place.Point(t.C)})
	})
}

// first finds the triangle that stops the search soonest, and lowers the limit to there.
func (q *search) first(s *Scene) (best candidate, found bool) {
	length := q.limit
	q.each(s, func(c candidate) {
		var distance float64
		if q.Radius == 0 {
			distance = c.Cast(q.Center, q.direction)
		} else {
			distance = q.Sweep(&c.Triangle, q.direction, length)
		}
		if distance < q.limit || distance == q.limit && distance < geom.Never && (!found || c.precedes(&best)) {
			best, found, q.limit = c, true, distance
		}
	})
	return best, found
}
