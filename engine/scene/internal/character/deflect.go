package character

import (
	"slices"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// Deflect returns what becomes of a wanted motion among contacts. Ground absorbs
// the downward part, so nothing creeps on it, and a steep slope is never climbed.
func Deflect(motion geom.Vec, contacts []Contact) geom.Vec {
	if !slices.ContainsFunc(contacts, func(c Contact) bool { return c.isGround() }) {
		// In the air it slides freely, unless that would carry it up a steep slope.
		if free := clipToContacts(motion, contacts); free.Y <= max(motion.Y, 0)+1e-9*motion.Len() {
			return free
		}
	}
	stride := clipToWalls(horizontal(motion), contacts)
	return clipToContacts(followGround(stride, motion.Y, contacts), contacts)
}

// inAir is Deflect, but for a jump that clears a steep slope, which it does not take for a wall.
func inAir(motion geom.Vec, contacts []Contact) geom.Vec {
	if motion.Y > 0 && clipToContacts(motion, contacts) == motion {
		return motion
	}
	return Deflect(motion, contacts)
}

// alongFloor is Deflect for a horizontal stride that keeps its speed uphill, and never goes down.
func alongFloor(stride geom.Vec, contacts []Contact) geom.Vec {
	stride = clipToWalls(stride, contacts)
	rise := 0.0
	for i := range contacts {
		if c := &contacts[i]; c.isGround() {
			rise = max(rise, -stride.Dot(c.Normal)/c.Normal.Y)
		}
	}
	return clipToContacts(stride.Add(geom.Vec{Y: rise}), contacts)
}

func clipToContacts(motion geom.Vec, contacts []Contact) geom.Vec {
	planes := make([]geom.Vec, 0, maxContacts+maxIterations) // on the stack
	for i := range contacts {
		planes = append(planes, contacts[i].Normal)
	}
	return clipToPlanes(motion, planes)
}

// clipToWalls takes whatever is not ground for a vertical wall.
func clipToWalls(stride geom.Vec, contacts []Contact) geom.Vec {
	walls := make([]geom.Vec, 0, maxContacts+maxIterations)
	for i := range contacts {
		if c := &contacts[i]; !c.isGround() && horizontal(c.Normal).Len() > 1e-3 {
			walls = append(walls, horizontal(c.Normal).Unit())
		}
	}
	return clipToPlanes(stride, walls)
}

func horizontal(v geom.Vec) geom.Vec { return geom.Vec{X: v.X, Z: v.Z} }

// followGround gives a horizontal stride the rise that the ground calls for, and keeps its heading.
func followGround(stride geom.Vec, wantedRise float64, contacts []Contact) geom.Vec {
	rise := -geom.Inf
	sticks := false
	for i := range contacts {
		if c := &contacts[i]; c.isGround() {
			rise = max(rise, -stride.Dot(c.Normal)/c.Normal.Y)
			sticks = sticks || wantedRise < 0 && c.Normal.Dot(c.groundNormal) > parallel // or it would hop down a ramp
		}
	}
	if rise <= wantedRise && !sticks {
		return stride.Add(geom.Vec{Y: wantedRise})
	}
	along := stride.Add(geom.Vec{Y: rise})
	if speed := stride.Add(geom.Vec{Y: max(wantedRise, 0)}).Len(); along.Len() > speed {
		return along.Unit().Mul(speed)
	}
	return along
}

// clipToPlanes returns the nearest motion that goes into none of some planes, given by their normals.
// That is the motion itself, its projection onto a plane or onto the crease of two, or none.
func clipToPlanes(motion geom.Vec, planes []geom.Vec) (best geom.Vec) {
	epsilon := 1e-7 * motion.Len()
	try := func(v geom.Vec) {
		goesInto := func(normal geom.Vec) bool { return v.Dot(normal) < -epsilon }
		if v.Len() > max(best.Len(), epsilon) && !slices.ContainsFunc(planes, goesInto) {
			best = v
		}
	}
	try(motion)
	if best == motion {
		return motion
	}
	for i, normal := range planes {
		try(motion.Sub(normal.Mul(motion.Dot(normal))))
		for _, other := range planes[:i] {
			crease := normal.Cross(other).Unit()
			try(crease.Mul(motion.Dot(crease)))
		}
	}
	return best
}
