package particles

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// An Attractor pulls particles by the inverse square of their distance, or pushes them if its Strength is negative.
type Attractor struct {
	Position mgl32.Vec3
	// Strength is the acceleration at one metre. Within the Radius, which defaults to 0.1, it fades to nothing.
	Strength, Radius float32

	// hasDefaults is 1 once the defaults are filled in. It is atomic because systems can share a slice of attractors.
	hasDefaults uint32
}

// Curl is turbulence from curl noise, which has no divergence and so stirs particles without bunching them.
type Curl struct {
	// Strength is an acceleration. Size is that of an eddy, and defaults to 1; once it reaches zero there are none.
	Strength, Size float32
	// Drift is the velocity of the eddies themselves.
	Drift mgl32.Vec3

	hasDefaults bool
}

// A Plane keeps particles on the side that its Normal points to, which defaults to +Y.
type Plane struct{ Point, Normal mgl32.Vec3 }

// A Ball keeps particles outside it.
type Ball struct {
	Center mgl32.Vec3
	Radius float32
}

type packedAttractor struct {
	position         mgl32.Vec3
	strength, radius float32
}

// forceInputs is [Forces] as the step kernel takes them.
type forceInputs struct {
	acceleration           mgl32.Vec3 // from gravity and wind
	drag, bounce, friction float32
	curlStrength, curlSize float32
	curlOffset             mgl32.Vec3 // how far the eddies have drifted

	// Indices into these are taken modulo their length, which spares them a bounds check.
	attractors                            [maxListLength]packedAttractor
	planes                                [maxListLength]Plane
	balls                                 [maxListLength]Ball
	attractorCount, planeCount, ballCount uint32
	// steady reports that there is only the acceleration and the drag.
	steady bool
	// wholeStep is for all but the newborn.
	wholeStep stepWeights
}

// withCurl is off in the kernels of a large system that has none, where the noise would take the registers of all the rest.
const withCurl = true

// Move does what the system's Forces do. A step of your own can call it, or not.
func (in StepInputs) Move(p *Particle, dt float32) {
	f := in.forces
	weights := f.wholeStep
	if dt != in.dt {
		weights = weightsFor(f.drag, dt)
	}
	if f.steady {
		weights.integrate(p, f.acceleration)
		return
	}
	acceleration := f.acceleration
	start := p.Position
	for i := range f.attractorCount {
		a := f.attractors[i%maxListLength]
		offset := a.position.Sub(start)
		invDistance := sl.InvSqrt(sl.Max(offset.LenSqr(), a.radius*a.radius))
		acceleration = acceleration.Add(offset.Mul(a.strength * invDistance * invDistance * invDistance))
	}
	if withCurl && f.curlStrength != 0 {
		noise := sl.CurlNoise(start.Sub(f.curlOffset).Mul(1 / f.curlSize))
		acceleration = acceleration.Add(noise.Mul(f.curlStrength))
	}
	weights.integrate(p, acceleration)
	for i := range f.ballCount {
		if tangent, hit := f.balls[i%maxListLength].sweep(start, p.Position); hit {
			f.collide(p, tangent)
		}
	}
	for i := range f.planeCount {
		f.collide(p, f.planes[i%maxListLength])
	}
}

// stepWeights are those of an exponential integrator: the closed form of dv/dt = acceleration - drag*v. Unlike Euler's
// method it is exact for a steady acceleration, so the path is the same at any frame rate.
type stepWeights struct{ decay, first, second float32 }

func weightsFor(drag, dt float32) stepWeights {
	// phi1 and phi2 are the first and second integrals of exp(-drag*t), divided by dt and by its square.
	// For small x the closed forms would cancel, so they come from a Taylor series.
	x := drag * dt
	phi2 := 1.0/2 - x*(1.0/6-x*(1.0/24-x*(1.0/120)))
	phi1 := 1 - x*phi2
	decay := 1 - x*phi1
	if x > 0.25 {
		decay = sl.Exp(-x)
		phi1 = (1 - decay) / x
		phi2 = (1 - phi1) / x
	}
	return stepWeights{decay: decay, first: phi1 * dt, second: phi2 * dt * dt}
}

func (w stepWeights) integrate(p *Particle, acceleration mgl32.Vec3) {
	p.Position = p.Position.Add(p.Velocity.Mul(w.first)).Add(acceleration.Mul(w.second))
	p.Velocity = p.Velocity.Mul(w.decay).Add(acceleration.Mul(w.first))
}

// sweep is a ray-sphere test. It returns the tangent plane where a path enters the ball, so that a fast particle cannot tunnel through.
func (b Ball) sweep(from, to mgl32.Vec3) (tangent Plane, hit bool) {
	offset := from.Sub(b.Center)
	path := to.Sub(from)
	approach := -offset.Dot(path)
	outside := offset.LenSqr() - b.Radius*b.Radius
	if outside > 0 {
		discriminant := approach*approach - path.LenSqr()*outside
		if approach <= 0 || discriminant < 0 {
			return tangent, false
		}
		offset = offset.Add(path.Mul(outside / (approach + sl.Sqrt(discriminant))))
	}
	normal := offset.Add(mgl32.Vec3{0, 1e-12, 0}).Normalize() // the very centre has no direction
	return Plane{Point: b.Center.Add(normal.Mul(b.Radius)), Normal: normal}, true
}

// collide reflects a particle that is behind a plane.
func (f forceInputs) collide(p *Particle, plane Plane) {
	penetration := plane.Point.Sub(p.Position).Dot(plane.Normal)
	if penetration <= 0 {
		return
	}
	p.Position = p.Position.Add(plane.Normal.Mul(penetration * (1 + f.bounce)))
	if normalSpeed := -p.Velocity.Dot(plane.Normal); normalSpeed > 0 {
		// Coulomb friction goes by the normal impulse, so sliding slows alike at any frame rate.
		tangential := p.Velocity.Add(plane.Normal.Mul(normalSpeed))
		impulse := f.friction * (1 + f.bounce) * normalSpeed
		remaining := sl.Max(1-impulse*sl.InvSqrt(sl.Max(tangential.LenSqr(), 1e-12)), 0)
		p.Velocity = tangential.Mul(remaining).Add(plane.Normal.Mul(normalSpeed * f.bounce))
	}
}
