package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/geom"
	"github.com/scoria/scoria/render/lit"
)

// A Hit is where a query meets a triangle, from either side. Queries follow skins and morphs, but not what kernels
// or custom shaders do, and see no holes in a cutout. They pass over hidden nodes, unless those are in [Collider].
type Hit struct {
	Node Node
	// Point is on the triangle. Normal is a unit vector: the triangle's on a ray's side, or from Point to a sphere's centre.
	Point, Normal mgl32.Vec3
	Distance      float32
}

// CastConfig narrows a cast. The zero value lets it find anything.
type CastConfig struct {
	// Ignore passes over the nodes that are in any of these layers.
	Ignore Layers
	// Within is the greatest distance. Zero is any, unless Limited is set: set that where Within is worked out, and may reach zero.
	Within  float32
	Limited bool
}

// Cast returns the first triangle that a ray meets.
func (s *Scene) Cast(ray lit.Ray, config CastConfig) (Hit, bool) {
	q := search{geom.Sphere{Center: geom.Widen(ray.Origin)}, geom.Widen(ray.Direction).Unit(), cmp.Or(float64(config.Within), geom.Never), config.Ignore}
	if !q.goesSomewhere() || config.Limited && config.Within == 0 {
		return Hit{}, false
	}
	s.settle()
	c, found := q.first(s)
	if !found {
		return Hit{}, false
	}
	return Hit{s.node(c.node), q.end().Narrow(), c.Normal().Facing(q.direction.Mul(-1)).Narrow(), float32(q.limit)}, true
}

func (q *search) goesSomewhere() bool {
	return q.limit > 0 && q.direction.Len() > 0 && q.Center.Finite()
}

func (q *search) end() geom.Vec { return q.Center.Add(q.direction.Mul(q.limit)) }

func sphereOf(center mgl32.Vec3, radius float32) geom.Sphere {
	return geom.Sphere{Center: geom.Widen(center), Radius: float64(radius)}
}

func sweepOf(sphere geom.Sphere, motion geom.Vec, ignore Layers) search {
	return search{sphere, motion.Unit(), motion.Len(), ignore}
}

// Sweep returns the first triangle that stops a moving sphere. The hit's Distance is how far the centre gets.
// What the sphere touches at the start stops it only if it moves further in.
func (s *Scene) Sweep(center mgl32.Vec3, radius float32, motion mgl32.Vec3, ignore Layers) (Hit, bool) {
	q := sweepOf(sphereOf(center, radius), geom.Widen(motion), ignore)
	if !q.Valid() || !q.goesSomewhere() {
		return Hit{}, false
	}
	s.settle()
	c, found := q.first(s)
	if !found {
		return Hit{}, false
	}
	point, normal := c.Touch(q.end())
	return Hit{s.node(c.node), point.Narrow(), normal.Narrow(), float32(q.limit)}, true
}

// Overlap appends the nearest point of each node that a sphere touches, from the nearest node on. A hit's Distance is from the centre.
// Meshes are hollow: a sphere wholly inside one does not touch it.
func (s *Scene) Overlap(hits []Hit, center mgl32.Vec3, radius float32, ignore Layers) []Hit {
	q, start := search{Sphere: sphereOf(center, radius), ignore: ignore}, len(hits)
	if !q.Valid() {
		return hits
	}
	s.settle()
	best, least := candidate{node: -1}, 0.0
	q.each(s, func(c candidate) {
		distance := c.Nearest(q.Center).Sub(q.Center).Len()
		switch {
		case !(distance <= q.Radius):
			return
		case c.node != best.node:
			hits = append(hits, Hit{})
		case distance > least || distance == least && best.precedes(&c):
			return
		}
		point, normal := c.Touch(q.Center)
		best, least, hits[len(hits)-1] = c, distance, Hit{s.node(c.node), point.Narrow(), normal.Narrow(), float32(distance)}
	})
	slices.SortFunc(hits[start:], func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Node.index, b.Node.index))
	})
	return hits
}
