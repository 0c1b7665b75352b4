package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/geom"
	"github.com/scoria/scoria/render/lit"
)

// A Hit is where a query meets a triangle, from either side. Queries follow skins and morphs, but not what kernels
// or custom shaders do, and see no holes in a cutout. They ignore hidden nodes, unless those are in [Collider].
type Hit struct {
	Node Node
	// Point is on the triangle. Normal is a unit vector: the triangle's on a ray's side, or from Point to a sphere's centre.
	Point, Normal mgl32.Vec3
	Distance      float32
}

// CastConfig narrows a ray cast. The zero value lets it find anything.
type CastConfig struct {
	// Ignore leaves out the nodes that are in any of these layers.
	Ignore Layers
	// Within is the greatest distance. Zero is any, unless Limited is set: set that where Within is worked out, and may reach zero.
	Within  float32
	Limited bool
}

func (s *Scene) newHit(node int32, point, normal geom.Vec, distance float64) Hit {
	return Hit{Node: s.node(node), Point: point.Vec3(), Normal: normal.Vec3(), Distance: float32(distance)}
}

// Cast is a ray cast: it returns the first triangle that the ray hits.
func (s *Scene) Cast(ray lit.Ray, config CastConfig) (Hit, bool) {
	q := shapeCast{
		Sphere:      sphereOf(ray.Origin, 0),
		direction:   geom.FromVec3(ray.Direction).Unit(),
		maxDistance: float64(config.Within),
		ignore:      config.Ignore,
	}
	if config.Within == 0 && !config.Limited {
		q.maxDistance = geom.Inf
	}
	if !q.moves() {
		return Hit{}, false
	}
	s.updateQueryTree(q.ignore)
	c, found := q.closestHit(s)
	if !found {
		return Hit{}, false
	}
	return s.newHit(c.node, q.end(), c.Normal().Facing(q.direction.Mul(-1)), q.maxDistance), true
}

// Sweep is a sphere cast: it returns the first triangle that stops a moving sphere. The hit's Distance is how far the centre gets.
// What the sphere touches at the start stops it only if it moves further in.
func (s *Scene) Sweep(center mgl32.Vec3, radius float32, motion mgl32.Vec3, ignore Layers) (Hit, bool) {
	q := newSphereCast(sphereOf(center, radius), geom.FromVec3(motion), ignore)
	if !q.Valid() || !q.moves() {
		return Hit{}, false
	}
	s.updateQueryTree(q.ignore)
	c, found := q.closestHit(s)
	if !found {
		return Hit{}, false
	}
	point, normal := c.Contact(q.end())
	return s.newHit(c.node, point, normal, q.maxDistance), true
}

// Overlap appends the nearest point of each node that a sphere touches, from the nearest node on. A hit's Distance is from the centre.
// Meshes are hollow: a sphere wholly inside one does not touch it.
func (s *Scene) Overlap(hits []Hit, center mgl32.Vec3, radius float32, ignore Layers) []Hit {
	q := shapeCast{Sphere: sphereOf(center, radius), ignore: ignore}
	if !q.Valid() {
		return hits
	}
	return q.appendOverlaps(s, hits, func(t geom.Triangle) (touch, bool) {
		point := t.ClosestPoint(q.Center)
		distance := point.Sub(q.Center).Len()
		if !(distance <= q.Radius) {
			return touch{}, false
		}
		return touch{point: point, normal: t.NormalTowards(point, q.Center), distance: distance}, true
	})
}
