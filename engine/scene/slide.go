package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/geom"
	"github.com/scoria/scoria/engine/scene/internal/walk"
)

// mostTurns is how often one Slide is pushed out, and how often it is turned aside. The rest of the motion is then dropped.
const mostTurns = 16

// Slide moves a sphere as a character: out of what it starts in, and then along whatever it meets. It stands still on slopes
// of up to 45 degrees, and climbs those, and steps of up to half its radius. Steeper slopes are walls, which it slides down.
// Ground is the normal of the most upward-facing surface that it touched, other than one that it just left, or zero.
func (s *Scene) Slide(center mgl32.Vec3, radius float32, motion mgl32.Vec3, ignore Layers) (end, ground mgl32.Vec3) {
	body, wish := sphereOf(center, radius), geom.Widen(motion)
	if !body.Valid() || !wish.Finite() {
		return center, ground
	}
	s.settle()
	contacts := s.pushOut(&body, ignore)
	if wish.Y < 0 && walk.Hovers(contacts, body.Radius+body.Slack()) { // rounding would lift it off a long ramp, a little in each frame
		q := sweepOf(body, geom.Vec{Y: -4 * body.Slack()}, ignore)
		if _, found := q.first(s); found {
			body.Center = q.end()
			contacts = s.touching(body, ignore)
		}
	}
	for turn := 0; ; turn++ {
		// Each turn starts from the wish, not from the last deflection, which would bounce about in a corner.
		move := walk.Deflect(wish, contacts)
		for i := range contacts {
			surface, leaves := contacts[i].Surface().Narrow(), contacts[i].Normal.Dot(move) > 1e-4*move.Len()
			if !leaves && (ground == mgl32.Vec3{} || surface[1] > ground[1]) {
				ground = surface
			}
		}
		if move == (geom.Vec{}) || turn == mostTurns {
			return body.Center.Narrow(), ground
		}
		q := sweepOf(body, move, ignore)
		if blocker, found := q.first(s); found && q.limit < 1e-6*body.Radius { // it was taken for one that others cover
			contacts = append(contacts, walk.NewContact(&blocker.Triangle, body.Center))
			s.contacts = contacts
			continue
		}
		body.Center, wish = q.end(), wish.Mul(1-q.limit/move.Len())
		contacts = s.touching(body, ignore)
	}
}

// touching returns the contacts from the nearest on. They are good until the next call.
func (s *Scene) touching(body geom.Sphere, ignore Layers) []walk.Contact {
	q := search{Sphere: geom.Sphere{Center: body.Center, Radius: body.Radius + 2*body.Slack()}, ignore: ignore}
	s.contacts = s.contacts[:0]
	q.each(s, func(c candidate) {
		if c.Nearest(q.Center).Sub(q.Center).Len() <= q.Radius {
			s.contacts = append(s.contacts, walk.NewContact(&c.Triangle, q.Center))
		}
	})
	return walk.Distinct(s.contacts, body.Slack())
}

// pushOut frees a sphere from the deepest of its contacts, again and again, and returns those that it ends with.
func (s *Scene) pushOut(body *geom.Sphere, ignore Layers) []walk.Contact {
	for turn := 0; ; turn++ {
		contacts := s.touching(*body, ignore)
		if len(contacts) == 0 || contacts[0].Distance >= body.Radius-body.Slack()/2 || turn == mostTurns {
			return contacts
		}
		depth, out := body.Radius-contacts[0].Distance, contacts[0].Normal
		// In a gap that is too narrow, it goes to the middle, and not through the other side.
		start := geom.Sphere{Center: body.Center.Add(out.Mul(body.Slack() / 8))}
		across := search{start, out, depth + body.Radius, ignore}
		if _, found := across.first(s); found {
			depth = max(across.limit-contacts[0].Distance, 0) / 2
		}
		if depth < body.Slack()/4 {
			return contacts
		}
		body.Center = body.Center.Add(out.Mul(depth))
	}
}
