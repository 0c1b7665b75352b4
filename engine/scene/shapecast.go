package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/bvh"
	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// A shapeCast finds the triangles near the path of a shape. With no size it is a ray cast, and with no motion an overlap test.
type shapeCast struct {
	// The shape lies within the Sphere's radius of an axis-aligned box, whose half extents are extent.
	geom.Sphere
	extent    geom.Vec
	direction geom.Vec
	// maxDistance is how far it goes. A visitor can lower it, to prune the rest of the search.
	maxDistance float64
	ignore      Layers
	// except are left out, with their descendants.
	except [2]Node
}

func sphereOf(center mgl32.Vec3, radius float32) geom.Sphere {
	return geom.Sphere{Center: geom.FromVec3(center), Radius: float64(radius)}
}

func newSphereCast(sphere geom.Sphere, motion geom.Vec, ignore Layers) shapeCast {
	return shapeCast{Sphere: sphere, direction: motion.Unit(), maxDistance: motion.Len(), ignore: ignore}
}

func (q *shapeCast) moves() bool {
	return q.maxDistance > 0 && q.direction.Len() > 0 && q.Center.Finite()
}

// end returns where the centre gets to.
func (q *shapeCast) end() geom.Vec { return q.Center.Add(q.direction.Mul(q.maxDistance)) }

func (q *shapeCast) leavesOut(n Node) bool {
	for _, except := range q.except {
		if except.Exists() && except.contains(n) {
			return true
		}
	}
	return false
}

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
func (q *shapeCast) eachCandidate(s *Scene, visit func(candidate)) {
	probe := bvh.NewProbe(q.Center, q.extent.Add(geom.Splat(q.Radius)), q.direction, &q.maxDistance)
	s.queries.bvh.Search(&probe, func(index int32) {
		d, node := &s.nodes[index], &s.queries.nodes[index]
		if d.layers&q.ignore != 0 || q.leavesOut(s.node(index)) {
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
func (q *shapeCast) searchDeformed(positions []mgl32.Vec3, indices []uint32, found func(int32, geom.Triangle)) {
	half := q.extent.Add(geom.Splat(q.Radius + geom.EdgeTolerance*(1+q.Center.Len())))
	probe := bvh.NewProbe(q.Center, half, q.direction, &q.maxDistance)
	for triangle := range int32(len(indices) / 3) {
		if box := bvh.TriangleBox(positions, indices, triangle); probe.Hits(&box) {
			found(triangle, triangleOf(positions, indices, triangle))
		}
	}
}

// searchRigid goes through the mesh's BVH in its own space, where the sphere is an ellipsoid, and reports triangles in world space, where it is round.
func (q *shapeCast) searchRigid(m *queryMesh, transform *geom.Affine, found func(int32, geom.Triangle)) {
	// A mesh that is scaled flat has no inverse, so the probe covers all of it.
	var center geom.Vec
	half := geom.Splat(geom.Inf)
	direction := geom.Splat(1)
	if inverse, ok := transform.Inverse(); ok {
		_, meshHalf := m.shape.rest.CenterAndHalf()
		padding := geom.Splat(8 * geom.EdgeTolerance * meshHalf.Len())
		half = geom.Vec{X: inverse.X.Len(), Y: inverse.Y.Len(), Z: inverse.Z.Len()}.Mul(q.Radius).Add(inverse.Extent(q.extent)).Add(padding)
		center = inverse.Point(q.Center)
		direction = inverse.Direction(q.direction)
	}
	g := m.mesh.Geometry()
	probe := bvh.NewProbe(center, half, direction, &q.maxDistance)
	m.shape.triangleBVH(g).Search(&probe, func(triangle int32) {
		if box := bvh.TriangleBox(g.Positions, g.Indices, triangle); !probe.Hits(&box) {
			return
		}
		t := triangleOf(g.Positions, g.Indices, triangle)
		found(triangle, geom.Triangle{A: transform.Point(t.A), B: transform.Point(t.B), C: transform.Point(t.C)})
	})
}

// closestHit finds the triangle that stops a ray or a sphere soonest, and lowers maxDistance to there.
func (q *shapeCast) closestHit(s *Scene) (best candidate, found bool) {
	if q.Radius == 0 {
		return q.closestBy(s, func(t geom.Triangle) float64 { return t.RayCast(q.Center, q.direction) })
	}
	length := q.maxDistance
	return q.closestBy(s, func(t geom.Triangle) float64 { return q.Sweep(&t, q.direction, length) })
}

// closestBy does that for any shape, given how far it gets before each triangle.
func (q *shapeCast) closestBy(s *Scene, distanceTo func(geom.Triangle) float64) (best candidate, found bool) {
	q.eachCandidate(s, func(c candidate) {
		distance := distanceTo(c.Triangle)
		winsTie := distance == q.maxDistance && distance < geom.Inf && (!found || c.precedes(&best))
		if distance < q.maxDistance || winsTie {
			best, found = c, true
			q.maxDistance = distance
		}
	})
	return best, found
}

// A touch is where a triangle overlaps a shape.
type touch struct {
	point, normal geom.Vec
	distance      float64
}

// appendOverlaps adds each node's nearest touch, from the nearest node on.
func (q *shapeCast) appendOverlaps(s *Scene, hits []Hit, test func(geom.Triangle) (touch, bool)) []Hit {
	s.updateQueryTree(q.ignore)
	start := len(hits)
	// These are of the last node, whose hit is the last in the list.
	best := candidate{node: -1}
	var bestDistance float64
	q.eachCandidate(s, func(c candidate) {
		t, touches := test(c.Triangle)
		switch {
		case !touches:
			return
		case c.node != best.node:
			hits = append(hits, Hit{})
		case t.distance > bestDistance || t.distance == bestDistance && best.precedes(&c):
			return
		}
		best, bestDistance = c, t.distance
		hits[len(hits)-1] = s.newHit(c.node, t.point, t.normal, t.distance)
	})
	slices.SortFunc(hits[start:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Node.index, b.Node.index))
	})
	return hits
}
