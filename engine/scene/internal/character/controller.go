package character

import (
	"math"

	"github.com/scoria/scoria/engine/scene/internal/geom"
)

// A World is the triangles that a capsule moves among.
type World interface {
	// Sweep returns how far a capsule gets, and the triangle that stops it.
	Sweep(body geom.Capsule, motion geom.Vec) (distance float64, blocker Surface, found bool)
	// Cast does that for a point.
	Cast(from, motion geom.Vec) (distance float64, blocker Surface, found bool)
	// AppendNear adds at least the triangles that a capsule touches.
	AppendNear(surfaces []Surface, body geom.Capsule) []Surface
}

// A Surface is a triangle, and the world's number for what it is part of.
type Surface struct {
	geom.Triangle
	Owner int32
}

// Rules say where a capsule can walk.
type Rules struct {
	StepHeight float64
	// MinFloorY is the cosine of the steepest slope.
	MinFloorY float64
}

// A Controller moves an upright capsule. Every move is swept, so none passes through anything.
// It keeps only scratch space from one Start to the next.
type Controller struct {
	Rules
	Body  geom.Capsule
	world World
	// contacts are those of Body, from the nearest on.
	contacts []Contact
	// support is the floor among them, once it has been sought.
	support        Contact
	supportIsKnown bool
	near           []Surface
}

const (
	// maxIterations bounds the pushes out of an overlap, and the deflections of one slide.
	maxIterations = 16
	// maxStrides bounds the pieces that a walk is cut into, so that it meets one step at a time.
	maxStrides = 64
)

var up = geom.Vec{Y: 1}

// Start puts the capsule in a world.
func (c *Controller) Start(world World, body geom.Capsule, rules Rules) {
	c.world = world
	c.Rules = rules
	c.place(body)
}

func (c *Controller) place(body geom.Capsule) {
	c.Body = body
	c.supportIsKnown = false
	body.Radius += 2 * body.Tolerance()
	c.near = c.world.AppendNear(c.near[:0], body)
	c.contacts = c.contacts[:0]
	for i := range c.near {
		if contact := c.contactWith(&c.near[i]); contact.Distance <= body.Radius {
			c.contacts = append(c.contacts, contact)
		}
	}
	c.contacts = ReduceContacts(c.contacts, c.Body.Tolerance())
}

func (c *Controller) contactWith(s *Surface) Contact {
	contact := Contact{Owner: s.Owner}
	contact.Point, contact.Normal, contact.Distance = c.Body.Contact(&s.Triangle)
	if contact.Normal.Y >= c.MinFloorY {
		contact.groundNormal = contact.Normal
		if face := s.Normal().Facing(contact.Normal); face.Y >= c.MinFloorY {
			contact.groundNormal = face
		}
	}
	return contact
}

// sweep moves straight until something is in the way, and returns how far it got.
func (c *Controller) sweep(motion geom.Vec) float64 {
	distance, _, _ := c.world.Sweep(c.Body, motion)
	if distance > 0 {
		c.place(c.Body.Moved(motion.Unit().Mul(distance)))
	}
	return distance
}

// slide is collide-and-slide. Each iteration deflects the wanted direction, and not the last deflection, which would jitter in a corner.
func (c *Controller) slide(motion geom.Vec, deflect func(geom.Vec, []Contact) geom.Vec) {
	for range maxIterations {
		move := deflect(motion, c.contacts)
		if move == (geom.Vec{}) {
			return
		}
		distance, blocker, found := c.world.Sweep(c.Body, move)
		if found && distance < 1e-6*c.Body.Radius { // a contact that was dropped as redundant, and is not
			c.contacts = append(c.contacts, c.contactWith(&blocker))
			continue
		}
		c.place(c.Body.Moved(move.Unit().Mul(distance)))
		if !found {
			return
		}
		motion = motion.Mul(1 - distance/move.Len())
	}
}

// Push slides it with no regard to slopes.
func (c *Controller) Push(motion geom.Vec) { c.slide(motion, clipToContacts) }

// Depenetrate moves it out of what it overlaps, but never further into anything else. It reports whether it is free.
func (c *Controller) Depenetrate() bool {
	for range maxIterations {
		if c.depth() <= c.Body.Tolerance()/2 {
			return true
		}
		out := c.contacts[0].Normal
		direction := clipToContacts(out, c.contacts).Unit()
		if direction == (geom.Vec{}) {
			break
		}
		// The way out of a wedge is longer than the depth.
		c.sweep(direction.Mul(min(c.depth()/direction.Dot(out), c.depth()+c.Body.Radius)))
	}
	return c.depth() <= 4*c.Body.Tolerance()
}

func (c *Controller) depth() float64 {
	if len(c.contacts) == 0 {
		return 0
	}
	return c.Body.Radius - c.contacts[0].Distance
}

// Move walks if the capsule is on a floor and the motion is not upwards. Otherwise it flies.
func (c *Controller) Move(motion geom.Vec) {
	strides := min(math.Ceil(horizontal(motion).Len()/(c.Body.Radius/2)), maxStrides)
	strides = max(strides, 1)
	part := motion.Mul(1 / strides)
	for range int(strides) {
		if floor, stands := c.floor(); stands && motion.Y <= 0 {
			c.walk(horizontal(part), floor.Point.Y)
		} else {
			c.slide(part, inAir)
		}
	}
}

// Settle brings it down to a floor that is within a distance. It reports whether it then stands.
func (c *Controller) Settle(within float64) bool {
	if _, stands := c.floor(); stands {
		return true
	}
	start := c.Body
	c.sweep(geom.Vec{Y: -within})
	_, stands := c.floor()
	if !stands {
		c.place(start)
	}
	return stands
}

// walk takes one stride along the floor. If that is blocked it tries again a step higher, and keeps whichever gets further.
func (c *Controller) walk(stride geom.Vec, floorHeight float64) {
	if stride == (geom.Vec{}) {
		return
	}
	start := c.Body
	tolerance := start.Tolerance()
	progress := func() float64 { return c.Body.A.Sub(start.A).Dot(stride.Unit()) }
	steepestGradient := math.Sqrt(1-c.MinFloorY*c.MinFloorY) / c.MinFloorY
	drop := c.StepHeight + stride.Len()*steepestGradient + 4*tolerance

	c.slide(stride, alongFloor)
	c.Settle(drop)
	low, lowProgress := c.Body, progress()
	if lowProgress >= stride.Len()-tolerance || c.StepHeight == 0 {
		return
	}

	raised, _, _ := c.world.Sweep(start, up.Mul(c.StepHeight))
	c.place(start.Moved(up.Mul(raised)))
	c.slide(stride, alongFloor)
	if progress() > lowProgress+tolerance && c.Settle(raised+drop) {
		// The round foot reaches edges above the height that it was raised by. A step's edge has been measured already.
		floor, _ := c.floor()
		if floor.isStep || floor.Point.Y-floorHeight <= c.StepHeight+4*tolerance {
			return
		}
	}
	c.place(low)
}
