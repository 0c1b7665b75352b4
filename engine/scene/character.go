package scene

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/character"
	"github.com/scoria/scoria/engine/scene/internal/geom"
	"github.com/scoria/scoria/internal/finite"
)

// A Character is a kinematic character controller: an upright capsule that walks, climbs stairs and rides platforms. Up is +Y.
// Its fields can be changed at any time. The first Move writes the defaults into it. After that, zero means zero.
type Character struct {
	// Position is that of its feet, in world space. Setting it teleports the character.
	Position mgl32.Vec3
	// Height defaults to 1.8, and counts as no less than twice the Radius. Radius defaults to 2/9 of the Height.
	Height, Radius float32
	// StepHeight is the highest step that it climbs, or follows down without falling. It defaults to 5/18 of the Height.
	StepHeight float32
	// MaxSlope is the steepest that it walks up and stands on, in radians. It defaults to 45 degrees.
	MaxSlope float32
	// Ignore is the layers that it goes through. It also goes through Self, which is its own model, and all below that.
	Ignore Layers
	Self   Node

	started bool
	// feet is Position before it was rounded, which far from the origin would bend a slow walk.
	feet     geom.Vec
	platform platform
}

// A Movement is what became of a [Character] in one Move.
type Movement struct {
	// These say what it touches at the end. It is never on the floor after a motion that goes up.
	OnFloor, OnWall, OnCeiling bool
	Floor, Wall, Ceiling       Hit
	// Carried is how far its platform took it, and Turned how far that turned about +Y, in radians.
	Carried mgl32.Vec3
	Turned  float32
	// Squeezed reports that it overlaps something, and has no room to get out.
	Squeezed bool
}

// FillDefaults gives its default to each size that is zero. It does so only once.
func (c *Character) FillDefaults() {
	if c.started {
		return
	}
	const height, radius, stepHeight = 1.8, 0.4, 0.5
	c.started = true
	c.Height = cmp.Or(c.Height, height)
	c.Radius = cmp.Or(c.Radius, c.Height/height*radius)
	c.StepHeight = cmp.Or(c.StepHeight, c.Height/height*stepHeight)
	c.MaxSlope = cmp.Or(c.MaxSlope, math.Pi/4)
}

// Capsule returns its shape, for queries.
func (c *Character) Capsule() Capsule {
	c.FillDefaults()
	body := c.body()
	return Capsule{A: body.A.Vec3(), B: body.B.Vec3(), Radius: c.Radius}
}

func (c *Character) wasTeleported() bool { return c.Position != c.feet.Vec3() }

func (c *Character) body() geom.Capsule {
	feet, radius := c.feet, float64(c.Radius)
	if c.wasTeleported() {
		feet = geom.FromVec3(c.Position)
	}
	top := max(float64(c.Height)-radius, radius)
	return geom.Capsule{A: feet.Add(geom.Vec{Y: radius}), B: feet.Add(geom.Vec{Y: top}), Radius: radius}
}

func (c *Character) rules() character.Rules {
	// The slack lets it up a slope of just MaxSlope, however its vertices were rounded. A wall is never a floor.
	const slack, steepest = 1e-3, 89 * math.Pi / 180
	return character.Rules{StepHeight: float64(c.StepHeight), MinFloorY: math.Cos(min(float64(c.MaxSlope)+slack, steepest))}
}

func (c *Character) check() error {
	if !finite.All(c.Position[:]...) {
		return fmt.Errorf("a Character's Position is %v, and must be finite", c.Position)
	}
	if !finite.All(c.Height, c.Radius, c.StepHeight) || c.Radius <= 0 || c.Height < 0 || c.StepHeight < 0 {
		return fmt.Errorf("a Character's Height is %v, Radius %v and StepHeight %v; they must be finite and not negative, and the Radius above zero",
			c.Height, c.Radius, c.StepHeight)
	}
	if !(c.MaxSlope >= 0 && c.MaxSlope <= math.Pi/2) {
		return fmt.Errorf("a Character's MaxSlope is %v, and must be in radians, from 0 to pi/2", c.MaxSlope)
	}
	return nil
}

// Move carries the character with what it stood on, pushes it out of what it overlaps, and then moves it, sliding along what it hits.
// Call it after moving the platforms. On a floor, the horizontal part of the motion is walked, and a downward part is dropped.
// A motion with a NaN or an infinity counts as zero. With a field that makes no sense it stays where it is, and the next frame fails.
func (c *Character) Move(s *Scene, motion mgl32.Vec3) Movement {
	c.FillDefaults()
	if err := c.check(); err != nil {
		s.fail(err)
		return Movement{}
	}
	wanted := geom.FromVec3(motion)
	if !wanted.Finite() {
		wanted = geom.Vec{}
	}
	s.updateQueryTree(c.Ignore)
	var result Movement
	controller, obstacles := &s.controller, &s.obstacles
	*obstacles = characterWorld{scene: s, ignore: c.Ignore, self: c.Self}
	body := c.body()

	if c.wasTeleported() {
		c.platform = platform{}
	}
	ride, isCarried := c.platform.rideOf(s, c.feet)
	if isCarried {
		obstacles.vehicle = ride.vehicle // which is at the end of the ride already
		controller.Start(obstacles, body, c.rules())
		controller.Push(ride.motion)
		obstacles.vehicle = Node{}
		result.Carried = controller.Body.A.Sub(body.A).Vec3()
		result.Turned = float32(ride.turn)
		body = controller.Body
	}
	controller.Start(obstacles, body, c.rules())
	isFree := controller.Depenetrate()
	if isCarried { // a platform that tilts, or rounding, can leave it just above
		controller.Settle(float64(max(c.StepHeight, c.Radius/8)))
	}
	controller.Move(wanted)
	result.Squeezed = !isFree && !controller.Depenetrate()
	c.feet = controller.Body.A.Sub(geom.Vec{Y: body.Radius})
	c.Position = c.feet.Vec3()

	touching := controller.Touching(wanted)
	if wanted.Y <= 0 {
		result.Floor, result.OnFloor = s.hitOf(&touching.Floor)
	}
	result.Wall, result.OnWall = s.hitOf(&touching.Wall)
	result.Ceiling, result.OnCeiling = s.hitOf(&touching.Ceiling)
	c.platform.board(result.Floor.Node)
	return result
}

func (s *Scene) hitOf(c *character.Contact) (Hit, bool) {
	if c.Normal == (geom.Vec{}) {
		return Hit{}, false
	}
	return s.newHit(c.Owner, c.Point, c.SurfaceNormal(), 0), true
}

// A characterWorld answers a controller's queries.
type characterWorld struct {
	scene  *Scene
	ignore Layers
	// These two are left out.
	self, vehicle Node
}

func (c *candidate) surface() character.Surface {
	return character.Surface{Triangle: c.Triangle, Owner: c.node}
}

func (w *characterWorld) Sweep(body geom.Capsule, motion geom.Vec) (float64, character.Surface, bool) {
	q := newCapsuleCast(body, motion, w.ignore)
	q.except = [...]Node{w.self, w.vehicle}
	c, found := q.capsuleHit(w.scene, body)
	return q.maxDistance, c.surface(), found
}

func (w *characterWorld) Cast(from, motion geom.Vec) (float64, character.Surface, bool) {
	q := newSphereCast(geom.Sphere{Center: from}, motion, w.ignore)
	q.except = [...]Node{w.self, w.vehicle}
	c, found := q.closestHit(w.scene)
	return q.maxDistance, c.surface(), found
}

func (w *characterWorld) AppendNear(surfaces []character.Surface, body geom.Capsule) []character.Surface {
	q := newCapsuleCast(body, geom.Vec{}, w.ignore)
	q.except = [...]Node{w.self, w.vehicle}
	q.eachCandidate(w.scene, func(c candidate) { surfaces = append(surfaces, c.surface()) })
	return surfaces
}
