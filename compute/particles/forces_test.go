package particles_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
)

func TestForces(t *testing.T) {
	type v = mgl32.Vec3
	d, slowed := openShared(t), float32(math.Exp(-6))
	for name, k := range map[string]struct {
		particles.Forces
		from, velocity             v
		steps                      int
		seconds                    float32
		wantPosition, wantVelocity v
		tolerance                  float32
	}{
		"wind, in one step": {particles.Forces{Drag: 3, Wind: v{6, 0, 0}}, v{}, v{0, 3, 0}, 1, 2, v{12 - 2*(1-slowed), 1 - slowed, 0}, v{6 * (1 - slowed), 3 * slowed, 0}, 1e-4},
		"a huge drag":       {particles.Forces{Drag: 3e9, Wind: v{6, 0, 0}}, v{}, v{0, 3, 0}, 3, 2, v{12, 0, 0}, v{6, 0, 0}, 1e-4},
		// At a radius of 2 the pull is 2, which holds a speed of 2 on a circle.
		"a quarter of an orbit": {particles.Forces{Attractors: []particles.Attractor{{Position: v{0, 1, 0}, Strength: 8}}}, v{2, 1, 0}, v{0, 0, 2}, 500, math.Pi / 2, v{0, 1, 2}, v{-2, 0, 0}, 0.02},
		"a slanted mirror":      {particles.Forces{Planes: []particles.Plane{{Point: v{1, 0, 0}, Normal: v{-3, 3, 0}}}, Bounce: 1}, v{}, v{2, 0, 0}, 7, 1, v{1, 1, 0}, v{0, 2, 0}, 1e-4},
		"half a bounce":         {particles.Forces{Planes: []particles.Plane{{}}, Bounce: 0.5}, v{0, 1, 0}, v{1, -4, 0}, 3, 1, v{1, 1.5, 0}, v{1, 2, 0}, 1e-4},
		// Friction of a half under a gravity of 10 stops a speed of 5 in 2.5 metres.
		"sliding to a stop":     {particles.Forces{Gravity: v{0, -10, 0}, Planes: []particles.Plane{{}}, Friction: 0.5}, v{}, v{5, 0, 0}, 600, 2, v{2.5, 0, 0}, v{}, 0.02},
		"too fast to be inside": {particles.Forces{Balls: []particles.Ball{{Center: v{5, 0, 0}, Radius: 1}}, Bounce: 1}, v{}, v{100, 0, 0}, 1, 0.1, v{-2, 0, 0}, v{-100, 0, 0}, 1e-3},
		"glancing off a ball":   {particles.Forces{Balls: []particles.Ball{{Center: v{3, -1, 0}, Radius: math.Sqrt2}}, Bounce: 1}, v{}, v{4, 0, 0}, 3, 1, v{2, 2, 0}, v{0, 4, 0}, 1e-3},
		"missing a ball":        {particles.Forces{Balls: []particles.Ball{{Center: v{3, -1, 0}, Radius: 0.99}}}, v{}, v{8, 0, 0}, 3, 1, v{8, 0, 0}, v{8, 0, 0}, 1e-4},
	} {
		r := newRig(t, d, 1)
		r.Forces = k.Forces
		r.throw(k.from, k.velocity)
		p := r.after(k.steps, k.seconds/float32(k.steps))[0]
		wantNear(t, name+": the position", p.Position, k.wantPosition, k.tolerance)
		wantNear(t, name+": the velocity", p.Velocity, k.wantVelocity, k.tolerance)
	}
}

// One short step from rest shows the force, whose divergence and curl come from six neighbours.
func TestCurlSwirlsAndNeverBunches(t *testing.T) {
	const places, h, dt = 200, 0.01, 1e-3
	r := newRig(t, openShared(t), 0)
	r.Curl = particles.Curl{Strength: 3, Size: 2}
	for i := range places * 6 {
		n := float32(i / 6)
		at := mgl32.Vec3{0.137*n - 9, 5 - 0.071*n, 0.293 * float32(i/6%23)}
		at[i%6/2] += h * float32(i%2*2-1)
		r.Burst(&particles.Emitter{Size: particles.Range{float32(i + 1)}}, at, 1)
	}
	var slopes [places][3]mgl32.Vec3
	var strength, divergence, curl float32
	for _, p := range r.after(1, dt) {
		i := int(p.Size) - 1
		slope := &slopes[i/6][i%6/2]
		*slope, strength = slope.Add(p.Velocity.Mul(float32(i%2*2-1)/(2*h*dt))), strength+p.Velocity.Len()/dt/(6*places)
	}
	for _, s := range slopes {
		divergence, curl = divergence+mgl32.Abs(s[0][0]+s[1][1]+s[2][2]), curl+mgl32.Vec3{s[1][2] - s[2][1], s[2][0] - s[0][2], s[0][1] - s[1][0]}.Len()
	}
	if strength < 1.5 || strength > 4.5 || !(divergence < curl/200) {
		t.Errorf("the mean strength is %v, the divergence %v and the curl %v", strength, divergence/places, curl/places)
	}
}

func TestAttractorRadiusAndEddySizeEndAtZero(t *testing.T) {
	const dt = 1e-3
	d := openShared(t)
	acceleration := func(r rig, at mgl32.Vec3) mgl32.Vec3 {
		r.Burst(&particles.Emitter{Life: particles.Range{1.5 * dt}}, at, 1)
		return r.after(1, dt)[0].Velocity.Mul(1 / dt)
	}
	near := mgl32.Vec3{0.05, 0, 0}

	r := newRig(t, d, 2)
	r.Attractors = []particles.Attractor{{Strength: 1}}
	wantNear(t, "the pull inside the default radius", acceleration(r, near), mgl32.Vec3{-0.05 / (0.1 * 0.1 * 0.1), 0, 0}, 0.01)
	r.Attractors[0].Radius = 0
	wantNear(t, "the pull with no radius", acceleration(r, near), mgl32.Vec3{-1 / (0.05 * 0.05), 0, 0}, 0.1)
	wantNear(t, "the pull at the very centre", acceleration(r, mgl32.Vec3{}), mgl32.Vec3{}, 0)

	r.Forces = particles.Forces{Curl: particles.Curl{Strength: 1}}
	stirred := acceleration(r, near)
	if r.Curl.Size != 1 || stirred.Len() < 0.01 {
		t.Fatalf("eddies of size %v give %v", r.Curl.Size, stirred)
	}
	for _, size := range []float32{1e-40, 0} {
		r.Curl.Size = size
		wantNear(t, "the push of vanished eddies", acceleration(r, near), mgl32.Vec3{}, 0)
	}
	r.Curl.Size = 1
	wantNear(t, "the push once they are back", acceleration(r, near), stirred, 0)

	r.Forces = particles.Forces{Curl: particles.Curl{Strength: 1}}
	r.FillDefaults()
	r.Curl.Size = 0
	wantNear(t, "the push before fading in", acceleration(r, near), mgl32.Vec3{}, 0)
}
