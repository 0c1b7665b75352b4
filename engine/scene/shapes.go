package scene

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// A Capsule is the points within Radius of the segment from A to B, in world space.
type Capsule struct {
	A, B   mgl32.Vec3
	Radius float32
}

// An OrientedBox is a box in world space. Size is its whole width, height and depth. A zero Rotation is none.
type OrientedBox struct {
	Center, Size mgl32.Vec3
	Rotation     mgl32.Quat
}

func (c Capsule) widen() geom.Capsule {
	return geom.Capsule{A: geom.FromVec3(c.A), B: geom.FromVec3(c.B), Radius: float64(c.Radius)}
}

func (b OrientedBox) widen() geom.Box {
	rotation := cmp.Or(b.Rotation, mgl32.QuatIdent())
	return geom.Box{Center: geom.FromVec3(b.Center), Half: geom.FromVec3(b.Size).Mul(0.5), Rotation: geom.RotationOf(rotation)}
}

func newCapsuleCast(c geom.Capsule, motion geom.Vec, ignore Layers) shapeCast {
	q := newSphereCast(geom.Sphere{Center: c.Center(), Radius: c.Radius}, motion, ignore)
	q.extent = c.B.Sub(c.A).Abs().Mul(0.5)
	return q
}

func newBoxCast(b *geom.Box, motion geom.Vec, ignore Layers) shapeCast {
	q := newSphereCast(geom.Sphere{Center: b.Center}, motion, ignore)
	q.extent = b.Extent()
	return q
}

// capsuleHit is closestHit for a cast from newCapsuleCast.
func (q *shapeCast) capsuleHit(s *Scene, c geom.Capsule) (candidate, bool) {
	length := q.maxDistance
	return q.closestBy(s, func(t geom.Triangle) float64 { return c.Sweep(&t, q.direction, length) })
}

// SweepCapsule is [Scene.Sweep] for a capsule. The hit's Normal is from its Point to the capsule's axis.
func (s *Scene) SweepCapsule(capsule Capsule, motion mgl32.Vec3, ignore Layers) (Hit, bool) {
	body := capsule.widen()
	q := newCapsuleCast(body, geom.FromVec3(motion), ignore)
	if !body.Valid() || !q.moves() {
		return Hit{}, false
	}
	s.updateQueryTree(q.ignore)
	c, found := q.capsuleHit(s, body)
	if !found {
		return Hit{}, false
	}
	point, normal, _ := body.Moved(q.direction.Mul(q.maxDistance)).Contact(&c.Triangle)
	return s.newHit(c.node, point, normal, q.maxDistance), true
}

// SweepBox is [Scene.Sweep] for a box, which does not turn on the way. The hit's Normal is that of the plane in which the two touch.
func (s *Scene) SweepBox(box OrientedBox, motion mgl32.Vec3, ignore Layers) (Hit, bool) {
	body := box.widen()
	q := newBoxCast(&body, geom.FromVec3(motion), ignore)
	if !body.Valid() || !q.moves() {
		return Hit{}, false
	}
	s.updateQueryTree(q.ignore)
	length := q.maxDistance
	c, found := q.closestBy(s, func(t geom.Triangle) float64 {
		distance, _ := body.Sweep(&t, q.direction, length)
		return distance
	})
	if !found {
		return Hit{}, false
	}
	_, normal := body.Sweep(&c.Triangle, q.direction, length)
	body.Center = q.end()
	point, _ := body.Contact(&c.Triangle)
	return s.newHit(c.node, point, normal, q.maxDistance), true
}

// OverlapCapsule is [Scene.Overlap] for a capsule. Distances are from its axis.
func (s *Scene) OverlapCapsule(hits []Hit, capsule Capsule, ignore Layers) []Hit {
	body := capsule.widen()
	if !body.Valid() {
		return hits
	}
	q := newCapsuleCast(body, geom.Vec{}, ignore)
	return q.appendOverlaps(s, hits, func(t geom.Triangle) (touch, bool) {
		point, normal, distance := body.Contact(&t)
		return touch{point: point, normal: normal, distance: max(distance, 0)}, distance <= body.Radius
	})
}

// OverlapBox is [Scene.Overlap] for a box. Each hit is the node's point inside the box that is nearest to the centre.
func (s *Scene) OverlapBox(hits []Hit, box OrientedBox, ignore Layers) []Hit {
	body := box.widen()
	if !body.Valid() {
		return hits
	}
	q := newBoxCast(&body, geom.Vec{}, ignore)
	return q.appendOverlaps(s, hits, func(t geom.Triangle) (touch, bool) {
		point, touches := body.Contact(&t)
		if !touches {
			return touch{}, false
		}
		return touch{point: point, normal: t.NormalTowards(point, body.Center), distance: body.Center.Sub(point).Len()}, true
	})
}
