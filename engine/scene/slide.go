package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/character"
	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// maxIterations bounds both the depenetration and the deflections of one Slide. The rest of the motion is then dropped.
const maxIterations = 16

// Slide is a simpler controller than [Character]. It moves a sphere out of what it starts in, and then along whatever it hits. The sphere stands
// still on slopes of up to 45 degrees, and climbs those, and steps of up to half its radius. Steeper slopes are walls, which it slides down.
// Ground is the normal of the most upward-facing surface that it touched, other than one that it just left, or zero.
func (s *Scene) Slide(center mgl32.Vec3, radius float32, motion mgl32.Vec3, ignore Layers) (end, ground mgl32.Vec3) {
	body := sphereOf(center, radius)
	remaining := geom.FromVec3(motion)
	if !body.Valid() || !remaining.Finite() {
		return center, ground
	}
	s.updateQueryTree(ignore)
	contacts := s.depenetrate(&body, ignore)
	// Snap to the ground, or rounding would lift it off a long ramp, a little in each frame.
	if remaining.Y < 0 && character.Hovers(contacts, body.Radius+body.Tolerance()) {
		q := newSphereCast(body, geom.Vec{Y: -4 * body.Tolerance()}, ignore)
		if _, found := q.closestHit(s); found {
			body.Center = q.end()
			contacts = s.findContacts(body, ignore)
		}
	}
	// This is collide-and-slide: deflect the motion by the contacts, sweep to the next hit, and repeat with what remains.
	// Each iteration starts from the wanted direction, not from the last deflection, which would jitter in a corner.
	for iteration := 0; ; iteration++ {
		move := character.Deflect(remaining, contacts)
		for i := range contacts {
			normal := contacts[i].SurfaceNormal().Vec3()
			leaves := contacts[i].Normal.Dot(move) > 1e-4*move.Len()
			if !leaves && (ground == mgl32.Vec3{} || normal[1] > ground[1]) {
				ground = normal
			}
		}
		if move == (geom.Vec{}) || iteration == maxIterations {
			return body.Center.Vec3(), ground
		}
		q := newSphereCast(body, move, ignore)
		blocker, found := q.closestHit(s)
		if found && q.maxDistance < 1e-6*body.Radius { // a contact that was dropped as redundant, and is not
			contacts = append(contacts, character.NewContact(&blocker.Triangle, body.Center))
			s.contacts = contacts
			continue
		}
		body.Center = q.end()
		remaining = remaining.Mul(1 - q.maxDistance/move.Len())
		contacts = s.findContacts(body, ignore)
	}
}

// findContacts returns them from the nearest on. They are good until the next call.
func (s *Scene) findContacts(body geom.Sphere, ignore Layers) []character.Contact {
	q := shapeCast{Sphere: geom.Sphere{Center: body.Center, Radius: body.Radius + 2*body.Tolerance()}, ignore: ignore}
	s.contacts = s.contacts[:0]
	q.eachCandidate(s, func(c candidate) {
		if c.ClosestPoint(q.Center).Sub(q.Center).Len() <= q.Radius {
			s.contacts = append(s.contacts, character.NewContact(&c.Triangle, q.Center))
		}
	})
	return character.ReduceContacts(s.contacts, body.Tolerance())
}

// depenetrate pushes a sphere out of the deepest of its contacts, again and again, and returns those that it ends with.
func (s *Scene) depenetrate(body *geom.Sphere, ignore Layers) []character.Contact {
	for iteration := 0; ; iteration++ {
		contacts := s.findContacts(*body, ignore)
		if len(contacts) == 0 || contacts[0].Distance >= body.Radius-body.Tolerance()/2 || iteration == maxIterations {
			return contacts
		}
		deepest := &contacts[0]
		depth := body.Radius - deepest.Distance
		// In a gap that is too narrow, it goes to the middle, and not through the other side.
		ray := shapeCast{
			Sphere:      geom.Sphere{Center: body.Center.Add(deepest.Normal.Mul(body.Tolerance() / 8))},
			direction:   deepest.Normal,
			maxDistance: depth + body.Radius,
			ignore:      ignore,
		}
		if _, found := ray.closestHit(s); found {
			depth = max(ray.maxDistance-deepest.Distance, 0) / 2
		}
		if depth < body.Tolerance()/4 {
			return contacts
		}
		body.Center = body.Center.Add(deepest.Normal.Mul(depth))
	}
}
