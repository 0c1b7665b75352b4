// Package character has the rules of the character controllers: where a sphere or a capsule can go, given its contacts. Up is +Y.
package character

import (
	"cmp"
	"slices"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

const (
	// minGroundNormalY is the least Y of the normal of a slope that a sphere can stand on: a little over 45 degrees.
	minGroundNormalY = 0.7
	// minStepEdgeY is the least Y of the direction from a step's edge to the centre: a little over half the radius high.
	minStepEdgeY = 0.45
	// parallel is the least dot product of two unit vectors that count as one.
	parallel = 1 - 1e-6
)

// A Contact is where a triangle is nearest to the sphere or capsule.
type Contact struct {
	// Normal points from Point to the centre or axis, which is Distance away.
	Point, Normal geom.Vec
	Distance      float64
	// groundNormal is the normal of the face, if that is ground, and otherwise zero. At an edge it is not Normal.
	groundNormal geom.Vec
	// Owner is that of the [Surface], and isStep marks the edge of a step that a capsule stands on.
	Owner  int32
	isStep bool
}

// NewContact returns that of a triangle with a sphere at a centre.
func NewContact(t *geom.Triangle, center geom.Vec) Contact {
	var c Contact
	c.Point, c.Normal = t.Contact(center)
	c.Distance = center.Sub(c.Point).Len()
	if face := t.Normal().Facing(c.Normal); face.Y >= minGroundNormalY && c.Normal.Y >= minStepEdgeY {
		c.groundNormal = face
	} else if c.Normal.Y >= minGroundNormalY {
		c.groundNormal = c.Normal
	}
	return c
}

func (c *Contact) isGround() bool { return c.groundNormal.Y > 0 }

// SurfaceNormal returns the normal of what is touched. On the edge of a step that is the tread's.
func (c *Contact) SurfaceNormal() geom.Vec { return cmp.Or(c.groundNormal, c.Normal) }

// Hovers reports that the nearest ground among sorted contacts is further than a distance.
func Hovers(contacts []Contact, distance float64) bool {
	i := slices.IndexFunc(contacts, func(c Contact) bool { return c.isGround() })
	return i >= 0 && contacts[i].Distance > distance
}

// maxContacts bounds the work for a sphere among many triangles. Those left out still stop it, since every move is swept.
const maxContacts = 12

// ReduceContacts sorts contacts from the nearest, and drops those that lie behind a nearer one's plane,
// such as the floor's internal edges, which would turn the sphere aside.
func ReduceContacts(all []Contact, tolerance float64) []Contact {
	order := func(a, b geom.Vec) int {
		return cmp.Or(cmp.Compare(b.Y, a.Y), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
	}
	slices.SortFunc(all, func(a, b Contact) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), order(a.Normal, b.Normal), order(a.groundNormal, b.groundNormal),
			cmp.Compare(a.Owner, b.Owner), order(a.Point, b.Point))
	})
	kept := all[:0]
	for _, c := range all {
		i := slices.IndexFunc(kept, func(k Contact) bool { return c.Point.Sub(k.Point).Dot(k.Normal) < tolerance/2 })
		switch {
		case i < 0 && len(kept) < maxContacts:
			kept = append(kept, c)
		case i >= 0 && c.Normal.Dot(kept[i].Normal) > parallel && c.groundNormal.Y > kept[i].groundNormal.Y: // a tread shares its edge with a riser
			kept[i].groundNormal = c.groundNormal
		}
	}
	return kept
}
