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
}

// Curl is turbulence, which stirs particles without bunching them.
type Curl struct {
	// Strength is an acceleration. Size is that of an eddy, and defaults to 1.
	Strength, Size float32
	// Drift is the velocity of the eddies themselves.
	Drift mgl32.Vec3
}

// A Plane keeps particles on the side that its Normal points to, which defaults to +Y.
type Plane struct{ Point, Normal mgl32.Vec3 }

// A Ball keeps particles outside it.
type Ball struct {
	Center mgl32.Vec3
	Radius float32
}

// forces is [Forces] with its defaults filled in.
type forces struct {
	push                   mgl32.Vec3 // gravity and wind
	drag, bounce, friction float32
	curl                   Curl
	drifted                mgl32.Vec3 // how far the curl's eddies have moved

	attractors                            [mostOfEach]Attractor
	planes                                [mostOfEach]Plane
	balls                                 [mostOfEach]Ball
	attractorCount, planeCount, ballCount int
}

// Move does what the system's Forces do. A step of your own can call it, or not.
func (in StepInputs) Move(p *Particle, dt float32) {
	f := in.forces
	push, from := f.push, p.Position
	for i := range f.attractorCount {
		a := f.attractors[i%mostOfEach]
		toward := a.Position.Sub(from)
		nearness := sl.InvSqrt(sl.Max(toward.LenSqr(), a.Radius*a.Radius))
		push = push.Add(toward.Mul(a.Strength * nearness * nearness * nearness))
	}
	if f.curl.Strength != 0 {
		push = push.Add(sl.CurlNoise(from.Sub(f.drifted).Mul(1 / f.curl.Size)).Mul(f.curl.Strength))
	}
	glide(p, push, f.drag, dt)
	for i := range f.ballCount {
		if touch, hits := f.balls[i%mostOfEach].meet(from, p.Position); hits {
			f.rebound(p, touch)
		}
	}
	for i := range f.planeCount {
		f.rebound(p, f.planes[i%mostOfEach])
	}
}

// glide is exact for a steady push and drag, so the path is the same at any frame rate.
func glide(p *Particle, push mgl32.Vec3, drag, dt float32) {
	// These are the first and second integrals of exp(-drag*t), over dt and its square. The series stands in where they would cancel.
	x := drag * dt
	second := 1.0/2 - x*(1.0/6-x*(1.0/24-x*(1.0/120)))
	first := 1 - x*second
	kept := 1 - x*first
	if x > 0.25 {
		kept = sl.Exp(-x)
		first = (1 - kept) / x
		second = (1 - first) / x
	}
	p.Position = p.Position.Add(p.Velocity.Mul(first * dt)).Add(push.Mul(second * dt * dt))
	p.Velocity = p.Velocity.Mul(kept).Add(push.Mul(first * dt))
}

// meet returns the plane that touches the ball where a path enters it, so that even a fast particle cannot pass through.
func (b Ball) meet(from, to mgl32.Vec3) (touch Plane, hits bool) {
	start, path := from.Sub(b.Center), to.Sub(from)
	toward, outside := -start.Dot(path), start.LenSqr()-b.Radius*b.Radius
	if outside > 0 {
		room := toward*toward - path.LenSqr()*outside
		if toward <= 0 || room < 0 {
			return touch, false
		}
		start = start.Add(path.Mul(outside / (toward + sl.Sqrt(room))))
	}
	normal := start.Add(mgl32.Vec3{0, 1e-12, 0}).Normalize()
	return Plane{b.Center.Add(normal.Mul(b.Radius)), normal}, true
}

func (f forces) rebound(p *Particle, off Plane) {
	depth := off.Point.Sub(p.Position).Dot(off.Normal)
	if depth <= 0 {
		return
	}
	p.Position = p.Position.Add(off.Normal.Mul(depth * (1 + f.bounce)))
	if inward := -p.Velocity.Dot(off.Normal); inward > 0 {
		// Friction goes by how hard the particle is pressed, so sliding slows alike at any frame rate.
		along := p.Velocity.Add(off.Normal.Mul(inward))
		kept := sl.Max(1-f.friction*(1+f.bounce)*inward*sl.InvSqrt(sl.Max(along.LenSqr(), 1e-12)), 0)
		p.Velocity = along.Mul(kept).Add(off.Normal.Mul(inward * f.bounce))
	}
}
