package particles

import (
	"cmp"
	"fmt"
	"math"
	"sync/atomic"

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
	// Bounce is the restitution of planes and balls: the fraction of its speed into one that a particle leaves with.
	// Friction is the coefficient of sliding along one.
	Bounce, Friction float32
}

// FillDefaults gives the Curl's Size and each attractor's Radius their defaults, once each: a zero that is set
// afterwards means zero. Each step does this itself. Call it to start at zero and fade in.
func (f *Forces) FillDefaults() {
	if !f.Curl.hasDefaults {
		f.Curl.Size = cmp.Or(f.Curl.Size, 1)
		f.Curl.hasDefaults = true
	}
	for i := range f.Attractors {
		f.Attractors[i].fillDefaults()
	}
}

func (a *Attractor) fillDefaults() {
	if atomic.LoadUint32(&a.hasDefaults) != 0 {
		return
	}
	defaultsMutex.Lock()
	defer defaultsMutex.Unlock()
	if a.hasDefaults == 0 {
		a.Radius = cmp.Or(a.Radius, 0.1)
		atomic.StoreUint32(&a.hasDefaults, 1)
	}
}

// minLength is the smallest radius or eddy, in metres. The step kernel divides by both.
const minLength = 1e-6

// packForces checks the forces, and writes them as the step kernel takes them.
func (f *Forces) packForces(to *forceInputs) error {
	f.FillDefaults()
	if err := f.validate(); err != nil {
		return err
	}
	*to = forceInputs{
		acceleration:   f.Gravity.Add(f.Wind.Mul(f.Drag)),
		drag:           f.Drag,
		bounce:         f.Bounce,
		friction:       f.Friction,
		attractorCount: uint32(len(f.Attractors)),
		planeCount:     uint32(len(f.Planes)),
		ballCount:      uint32(len(f.Balls)),
	}
	if mgl32.Abs(f.Curl.Size) >= minLength {
		to.curlStrength = f.Curl.Strength
		to.curlSize = f.Curl.Size
	}
	to.steady = to.curlStrength == 0 && to.attractorCount+to.planeCount+to.ballCount == 0
	for i := range f.Attractors {
		a := &f.Attractors[i]
		to.attractors[i] = packedAttractor{position: a.Position, strength: a.Strength, radius: max(mgl32.Abs(a.Radius), minLength)}
	}
	for i, p := range f.Planes {
		to.planes[i] = Plane{Point: p.Point, Normal: normalizeOrUp(p.Normal)}
	}
	copy(to.balls[:], f.Balls)
	return nil
}

func (f *Forces) validate() error {
	if max(len(f.Attractors), len(f.Planes), len(f.Balls)) > maxListLength {
		return fmt.Errorf("it has %d attractors, %d planes and %d balls, and can have %d of each",
			len(f.Attractors), len(f.Planes), len(f.Balls), maxListLength)
	}
	if !(f.Drag >= 0 && f.Drag <= math.MaxFloat32) {
		return fmt.Errorf("its Drag is %v, and cannot be negative or infinite", f.Drag)
	}
	var check finiteCheck
	check.field("Gravity", f.Gravity[:]...)
	check.field("Wind", f.Wind[:]...)
	check.field("Bounce", f.Bounce)
	check.field("Friction", f.Friction)
	check.field("Curl", f.Curl.Strength, f.Curl.Size)
	check.field("Curl", f.Curl.Drift[:]...)
	for i := range f.Attractors {
		a := &f.Attractors[i]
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
	if check.firstBad != "" {
		return fmt.Errorf("there is a NaN or an infinity in its %s", check.firstBad)
	}
	return nil
}
