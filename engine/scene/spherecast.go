package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/bvh"
	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// A sphereCast finds the triangles near the path of a sphere. With no radius it is a ray cast, and with no motion an overlap test.
type sphereCast struct {
	geom.Sphere
	direction geom.Vec
	// maxDistance is how far it goes. A visitor can lower it, to prune the rest of the search.
	maxDistance float64
	ignore      Layers
}

func sphereOf(center mgl32.Vec3, radius float32) geom.Sphere {
	return geom.Sphere{Center: geom.FromVec3(center), Radius: float64(radius)}
}

func newSphereCast(sphere geom.Sphere, motion geom.Vec, ignore Layers) sphereCast {
	return sphereCast{Sphere: sphere, direction: motion.Unit(), maxDistance: motion.Len(), ignore: ignore}
}

func (q *sphereCast) moves() bool {
	return q.maxDistance > 0 && q.direction.Len() > 0 && q.Center.Finite()
}

// end returns where the centre gets to.
func (q *sphereCast) end() geom.Vec { return q.Center.Add(q.direction.Mul(q.maxDistance)) }

// A candidate is a triangle in world space.
type candidate struct {
	geom.Triangle
	node int32
	// index is among the node's triangles.
	index int
}

// precedes breaks ties, so that no answer depends on the shape of a BVH, and so on earlier queries.
func (c *candidate) precedes(other *candidate) bool {
	return c.node < other.node || c.node == other.node && c.index < other.index
}

// eachCandidate visits all of one node's before another's.
func (q *sphereCast) eachCandidate(s *Scene, visit func(candidate)) {
	probe := bvh.NewProbe(q.Center, geom.Splat(q.Radius), q.direction, &q.maxDistance)
	s.queries.bvh.Search(&probe, func(index int32) {
		d, node := &s.nodes[index], &s.queries.nodes[index]
		if d.layers&q.ignore != 0 {
			return
		}
		firstTriangle := 0
		for i := range node.meshes {
			m := &node.meshes[i]
			indices := m.mesh.Geometry().Indices
			found := func(triangle int32, t geom.Triangle) {
				visit(candidate{Triangle: t, node: index, index: firstTriangle + int(triangle)})
			}
			if m.isDeformed {
				if len(m.deformed) == 0 {
					m.deformed = s.world.AppendPositions(m.deformed, d.objects[m.object])
				}
				q.searchDeformed(m.deformed, indices, found)
			} else {
				q.searchRigid(m, &node.transform, found)
			}
			firstTriangle += len(indices) / 3
		}
	})
}

func triangleOf(positions []mgl32.Vec3, indices []uint32, triangle int32) geom.Triangle {
	corners := indices[3*triangle:][:3]
	return geom.Triangle{A: geom.FromVec3(positions[corners[0]]), B: geom.FromVec3(positions[corners[1]]), C: geom.FromVec3(positions[corners[2]])}
}

// searchDeformed tries every triangle's box, since a BVH would have to be rebuilt for each pose.
func (q *sphereCast) searchDeformed(positions []mgl32.Vec3, indices []uint32, found func(int32, geom.Triangle)) {
	half := geom.Splat(q.Radius + geom.EdgeTolerance*(1+q.Center.Len()))
	probe := bvh.NewProbe(q.Center, half, q.direction, &q.maxDistance)
	for triangle := range int32(len(indices) / 3) {
		if box := bvh.TriangleBox(positions, indices, triangle); probe.Hits(&box) {
			found(triangle, triangleOf(positions, indices, triangle))
		}
	}
}

// searchRigid goes through the mesh's BVH in its own space, where the sphere is an ellipsoid, and reports triangles in world space, where it is round.
func (q *sphereCast) searchRigid(m *queryMesh, transform *geom.Affine, found func(int32, geom.Triangle)) {
	// A mesh that is scaled flat has no inverse, so the probe covers all of it.
	var center geom.Vec
	half := geom.Splat(geom.Inf)
	direction := geom.Splat(1)
	if inverse, ok := transform.Inverse(); ok {
		_, meshHalf := m.shape.rest.CenterAndHalf()
		padding := geom.Splat(8 * geom.EdgeTolerance * meshHalf.Len())
		half = geom.Vec{X: inverse.X.Len(), Y: inverse.Y.Len(), Z: inverse.Z.Len()}.Mul(q.Radius).Add(padding)
		center = inverse.Point(q.Center)
		direction = inverse.Direction(q.direction)
	}
	g := m.mesh.Geometry()
	probe := bvh.NewProbe(center, half, direction, &q.maxDistance)
	m.shape.triangleBVH(g).Search(&probe, func(triangle int32) {
		t := triangleOf(g.Positions, g.Indices, triangle)
		found(triangle, geom.Triangle{A: transform.Point(t.A), B: transform.Point(t.B), C: transform.Point(t.C)})
	})
}

// closestHit finds the triangle that stops the cast soonest, and lowers maxDistance to there.
func (q *sphereCast) closestHit(s *Scene) (best candidate, found bool) {
	length := q.maxDistance
	q.eachCandidate(s, func(c candidate) {
		var distance float64
		if q.Radius == 0 {
			distance = c.RayCast(q.Center, q.direction)
		} else {
			distance = q.Sweep(&c.Triangle, q.direction, length)
		}
		winsTie := distance == q.maxDistance && distance < geom.Inf && (!found || c.precedes(&best))
		if distance < q.maxDistance || winsTie {
			best, found = c, true
			q.maxDistance = distance
		}
	})
	return best, found
}
