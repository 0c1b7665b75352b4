// Package walk decides where a sphere can go, from what it touches. Up is +Y.
package walk

import (
	"cmp"
	"slices"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

const (
	// gentle is the least Y of the normal of a slope that can be stood on: a little over 45 degrees.
	gentle = 0.7
	// lowEdge is the least Y of the direction from a step's edge to the centre: a little over half the radius high.
	lowEdge = 0.45
	// aligned is the least product of two unit vectors that count as one.
	aligned = 1 - 1e-6
)

// A Contact is where a triangle is nearest to the sphere.
type Contact struct {
	// Normal points from Point to the centre, which is Distance away.
	Point, Normal geom.Vec
	Distance      float64
	// footing is the normal of the face, if that bears the sphere. At an edge it is not Normal.
	footing geom.Vec
}

// NewContact measures one.
func NewContact(t *geom.Triangle, centre geom.Vec) Contact {
	var c Contact
	c.Point, c.Normal = t.Touch(centre)
	c.Distance = centre.Sub(c.Point).Len()
	if face := t.Normal().Facing(c.Normal); face.Y >= gentle && c.Normal.Y >= lowEdge {
		c.footing = face
	} else if c.Normal.Y >= gentle {
		c.footing = c.Normal
	}
	return c
}

func (c *Contact) bears() bool { return c.footing.Y > 0 }

// Surface returns the normal of what is touched. On the edge of a step that is the tread's.
func (c *Contact) Surface() geom.Vec { return cmp.Or(c.footing, c.Normal) }

// Hovers reports that the nearest ground among sorted contacts is further than a distance.
func Hovers(contacts []Contact, distance float64) bool {
	i := slices.IndexFunc(contacts, func(c Contact) bool { return c.bears() })
	return i >= 0 && contacts[i].Distance > distance
}

// mostContacts bounds the work for a sphere in a thicket. Those left out still stop it, since every move is swept.
const mostContacts = 12

// Distinct sorts contacts from the nearest, and drops those that lie behind a nearer one's plane,
// such as the edges of the floor's other triangles, which would turn the sphere aside.
func Distinct(all []Contact, slack float64) []Contact {
	order := func(a, b geom.Vec) int {
		return cmp.Or(cmp.Compare(b.Y, a.Y), cmp.Compare(a.X, b.X), cmp.Compare(a.Z, b.Z))
	}
	slices.SortFunc(all, func(a, b Contact) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), order(a.Normal, b.Normal), order(a.footing, b.footing))
	})
	kept := all[:0]
	for _, c := range all {
		i := slices.IndexFunc(kept, func(k Contact) bool { return c.Point.Sub(k.Point).Dot(k.Normal) < slack/2 })
		switch {
		case i < 0 && len(kept) < mostContacts:
			kept = append(kept, c)
		case i >= 0 && c.Normal.Dot(kept[i].Normal) > aligned && c.footing.Y > kept[i].footing.Y: // a tread shares its edge with a riser
			kept[i].footing = c.footing
		}
	}
	return kept
}
