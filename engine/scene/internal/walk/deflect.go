package walk

import (
	"slices"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// Deflect returns what becomes of a wished motion among contacts. Gentle ground takes up
// the downward part, so nothing creeps on it, and a steep slope is never climbed.
func Deflect(wish geom.Vec, contacts []Contact) geom.Vec {
	var room [2][2 * mostContacts]geom.Vec
	planes, walls := room[0][:0], room[1][:0]
	for i := range contacts {
		c := &contacts[i]
		if planes = append(planes, c.Normal); !c.bears() && level(c.Normal).Len() > 1e-3 {
			walls = append(walls, level(c.Normal).Unit())
		}
	}
	if !slices.ContainsFunc(contacts, func(c Contact) bool { return c.bears() }) {
		if free := allowed(wish, planes); free.Y <= max(wish.Y, 0)+1e-9*wish.Len() {
			return free
		}
	}
	return allowed(overGround(allowed(level(wish), walls), wish.Y, contacts), planes)
}

func level(v geom.Vec) geom.Vec { return geom.Vec{X: v.X, Z: v.Z} }

// overGround gives a level stride the rise that the ground calls for, and keeps its heading.
func overGround(stride geom.Vec, wishedRise float64, contacts []Contact) geom.Vec {
	rise, clings := -geom.Never, false
	for i := range contacts {
		if c := &contacts[i]; c.bears() {
			rise = max(rise, -stride.Dot(c.Normal)/c.Normal.Y)
			clings = clings || wishedRise < 0 && c.Normal.Dot(c.footing) > aligned // or it would hop down a ramp
		}
	}
	if rise <= wishedRise && !clings {
		return stride.Add(geom.Vec{Y: wishedRise})
	}
	along := stride.Add(geom.Vec{Y: rise})
	if speed := stride.Add(geom.Vec{Y: max(wishedRise, 0)}).Len(); along.Len() > speed {
		return along.Unit().Mul(speed)
	}
	return along
}

// allowed returns the motion nearest to a wish that goes into none of some planes: the wish, or its part along a plane or a crease, or none.
func allowed(wish geom.Vec, planes []geom.Vec) (best geom.Vec) {
	noise := 1e-7 * wish.Len()
	try := func(v geom.Vec) {
		if v.Len() > max(best.Len(), noise) && !slices.ContainsFunc(planes, func(n geom.Vec) bool { return v.Dot(n) < -noise }) {
			best = v
		}
	}
	if try(wish); best == wish {
		return wish
	}
	for i, n := range planes {
		try(wish.Sub(n.Mul(wish.Dot(n))))
		for _, other := range planes[:i] {
			crease := n.Cross(other).Unit()
			try(crease.Mul(wish.Dot(crease)))
		}
	}
	return best
}
