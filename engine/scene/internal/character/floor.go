package character

import "github.com/scoria/scoria/engine/scene/internal/geom"

// Touching has a contact of each kind. One that is missing has a zero Normal.
type Touching struct{ Floor, Wall, Ceiling Contact }

// Touching sorts out the capsule's contacts. Of several walls, it takes the one that most opposes a motion.
func (c *Controller) Touching(motion geom.Vec) (t Touching) {
	t.Floor, _ = c.floor()
	for _, contact := range c.contacts {
		switch {
		case contact.Normal.Y <= -c.MinFloorY:
			if contact.Normal.Y < t.Ceiling.Normal.Y {
				t.Ceiling = contact
			}
		case contact.isGround() || t.Floor.isStep && contact.Point == t.Floor.Point || c.isOnStep(&contact):
		case t.Wall.Normal == geom.Vec{} || contact.Normal.Dot(motion) < t.Wall.Normal.Dot(motion):
			t.Wall = contact
		}
	}
	return t
}

// floor returns what the capsule stands on.
func (c *Controller) floor() (floor Contact, stands bool) {
	if !c.supportIsKnown {
		c.support = c.findSupport()
		c.supportIsKnown = true
	}
	return c.support, c.support.isGround()
}

// findSupport returns the flattest ground, or else the edge of a step, or else a side of a gully, or else zero.
func (c *Controller) findSupport() (floor Contact) {
	for _, contact := range c.contacts {
		if contact.Normal.Y > floor.Normal.Y {
			floor = contact
		}
	}
	if floor.Normal.Y == 0 || floor.isGround() {
		return floor
	}
	for _, contact := range c.contacts {
		if c.isOnStep(&contact) {
			contact.isStep = true
			contact.groundNormal = up
			return contact
		}
	}
	// Between steep slopes it would otherwise be falling for ever, and unable to jump out.
	sine := clipToContacts(up.Mul(-1), c.contacts).Len()
	if 1-sine*sine >= c.MinFloorY*c.MinFloorY {
		floor.groundNormal = up
		return floor
	}
	return Contact{}
}

// probeOffsets are the distances from a contact, in radii, at which treads are sought. The further ones get past a bevel or a gap.
var probeOffsets = [...]float64{1.0 / 32, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1}

// isOnStep reports that a contact under the round foot lies between two treads that are no more than a step apart.
// Its normal says nothing of that: on a step's edge it can be as steep as a wall's.
func (c *Controller) isOnStep(contact *Contact) bool {
	if contact.Normal.Y < 1e-3 || c.StepHeight == 0 {
		return false
	}
	outwards := horizontal(contact.Normal).Unit().Mul(c.Body.Radius)
	top, found := c.upperTread(contact.Point, outwards.Mul(-1))
	if !found {
		return false
	}
	margin := 4 * c.Body.Tolerance()
	reach := c.StepHeight - (top - contact.Point.Y) + 2*margin
	for _, offset := range probeOffsets {
		from := contact.Point.Add(outwards.Mul(offset)).Add(geom.Vec{Y: margin})
		if _, tread, found := c.world.Cast(from, geom.Vec{Y: -reach}); found && c.isWalkable(&tread) {
			return true
		}
	}
	return false
}

// upperTread returns the height at which what is touched at a point stops rising steeply, if that is within a step.
func (c *Controller) upperTread(point, inwards geom.Vec) (height float64, found bool) {
	above := point.Add(geom.Vec{Y: c.StepHeight})
	for _, offset := range probeOffsets[:len(probeOffsets)-1] {
		across := inwards.Mul(offset)
		if _, _, blocked := c.world.Cast(above, across); blocked {
			break
		}
		distance, tread, found := c.world.Cast(above.Add(across), geom.Vec{Y: -c.StepHeight})
		if !found || c.isWalkable(&tread) {
			return above.Y - distance, true
		}
	}
	return 0, false
}

func (c *Controller) isWalkable(s *Surface) bool { return s.Normal().Facing(up).Y >= c.MinFloorY }
