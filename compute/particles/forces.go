package particles

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Forces says how a system's particles move, in its own space. With the zero value they keep their velocity.
// Each list can have up to 16 entries.
type Forces struct {
	Gravity mgl32.Vec3
	// Drag is how fast particles take on the velocity of the Wind: after 1/Drag seconds, 63% of the difference has gone.
	Drag       float32
	Wind       mgl32.Vec3
	Attractors []Attractor
	Curl       Curl

	Planes []Plane
	Balls  []Ball
	// Bounce is the share of its speed into a plane or ball that a particle leaves with. Friction is the coefficient of sliding along one.
	Bounce, Friction float32
}

var up = mgl32.Vec3{0, 1, 0}

func (f *Forces) fill(to *forces) error {
	if n := max(len(f.Attractors), len(f.Planes), len(f.Balls)); n > mostOfEach {
		return fmt.Errorf("it has %d attractors, %d planes and %d balls, and can have %d of each", len(f.Attractors), len(f.Planes), len(f.Balls), mostOfEach)
	}
	if !(f.Drag >= 0 && f.Drag <= math.MaxFloat32) {
		return fmt.Errorf("its Drag is %v, and cannot be negative or infinite", f.Drag)
	}
	if name := f.firstNonFinite(); name != "" {
		return fmt.Errorf("there is a NaN or an infinity in its %s", name)
	}
	*to = forces{push: f.Gravity.Add(f.Wind.Mul(f.Drag)), drag: f.Drag, bounce: f.Bounce, friction: f.Friction, curl: f.Curl}
	to.curl.Size, to.attractorCount, to.planeCount, to.ballCount = cmp.Or(f.Curl.Size, 1), len(f.Attractors), len(f.Planes), copy(to.balls[:], f.Balls)
	for i, a := range f.Attractors {
		to.attractors[i] = Attractor{a.Position, a.Strength, cmp.Or(a.Radius, 0.1)}
	}
	for i, p := range f.Planes {
		to.planes[i] = Plane{p.Point, unitOrUp(p.Normal)}
	}
	return nil
}

func (f *Forces) firstNonFinite() string {
	var check numberCheck
	check.field("Gravity", f.Gravity[:]...)
	check.field("Wind", f.Wind[:]...)
	check.field("Bounce", f.Bounce)
	check.field("Friction", f.Friction)
	check.field("Curl", f.Curl.Strength, f.Curl.Size)
	check.field("Curl", f.Curl.Drift[:]...)
	for _, a := range f.Attractors {
		check.field("Attractors", a.Position[:]...)
		check.field("Attractors", a.Strength, a.Radius)
	}
	for _, p := range f.Planes {
		check.field("Planes", p.Point[:]...)
		check.field("Planes", p.Normal[:]...)
	}
	for _, b := range f.Balls {
		check.field("Balls", b.Center[:]...)
		check.field("Balls", b.Radius)
	}
	return check.firstBad
}

var white = mgl32.Vec4{1, 1, 1, 1}

func (a *ageing) fill(colors []mgl32.Vec4, sizes []float32) error {
	if max(len(colors), len(sizes)) > mostOfEach {
		return fmt.Errorf("it has %d colours and %d sizes, and can have %d of each", len(colors), len(sizes), mostOfEach)
	}
	a.colors[0], a.sizes[0] = white, 1
	a.colorSteps, a.sizeSteps = max(copy(a.colors[:], colors)-1, 0), max(copy(a.sizes[:], sizes)-1, 0)
	for i := range a.colorSteps {
		a.colors[i+1] = colors[i+1].Sub(colors[i])
	}
	for i := range a.sizeSteps {
		a.sizes[i+1] = sizes[i+1] - sizes[i]
	}
	return nil
}
