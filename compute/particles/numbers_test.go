package particles_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestAnEmitterFadesToZero(t *testing.T) {
	r := newRig(t, openShared(t), 100)
	e := &particles.Emitter{Shape: particles.Cone, Rate: 10, Speed: particles.Range{1}, Life: particles.Range{0.75}}
	r.Add(e)
	want := func(what string, color mgl32.Vec4, size float32) {
		t.Helper()
		all := r.after(2, 0.5)
		wrong := func(p particles.Particle) bool {
			return p.Color != color || mgl32.Abs(p.Size-size) > 1e-3 || size == 0 && p.Velocity != mgl32.Vec3{0, 1, 0}
		}
		if len(all) == 0 || slices.ContainsFunc(all, wrong) {
			t.Errorf("%s, the particles are %+v", what, all)
		}
	}
	want("by default", mgl32.Vec4{1, 1, 1, 1}, 0.1)
	e.Color = mgl32.Vec4{1, 0, 0, 1}
	want("with OtherColor following Color", e.Color, 0.1)
	e.OtherColor = e.Color
	want("with both colours", e.Color, 0.1)
	e.Color, e.OtherColor, e.Size, e.Spread = mgl32.Vec4{}, mgl32.Vec4{}, particles.Range{}, 0
	want("at zero", mgl32.Vec4{}, 0)
	e.Life = particles.Range{}
	if all := r.after(2, 0.5); len(all) != 0 {
		t.Errorf("%d particles live for no time", len(all))
	}
}

func TestBadNumbersHarmNoParticle(t *testing.T) {
	r := newRig(t, openShared(t), 100)
	r.throw(mgl32.Vec3{}, mgl32.Vec3{1, 0, 0})
	r.after(1, 1)
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1))} {
		v := mgl32.Vec3{0, bad, 0}
		for name, forces := range map[string]particles.Forces{
			"Gravity": {Gravity: v}, "Wind": {Wind: v}, "Bounce": {Bounce: bad}, "Curl": {Curl: particles.Curl{Drift: v}},
			"Attractors": {Attractors: []particles.Attractor{{Position: v}}},
			"Planes":     {Planes: []particles.Plane{{Normal: v}}},
			"Balls":      {Balls: []particles.Ball{{Radius: bad}}},
		} {
			r.Forces = forces
			WantError(t, r.try(1, 1), "NaN or an infinity in its "+name)
		}
		r.Forces = particles.Forces{}
		for name, e := range map[string]*particles.Emitter{
			"Speed": {Speed: particles.Range{bad}}, "Direction": {Direction: v}, "Radius": {Radius: bad}, "Color": {Color: v.Vec4(1)},
		} {
			r.Burst(e, mgl32.Vec3{}, 1)
			WantError(t, r.try(1, 1), "an emitter's "+name)
		}
		r.Burst(nil, v, 1)
	}
	all := r.after(2, 0.25)
	if len(all) != 1 {
		t.Fatalf("the particles are %+v", all)
	}
	wantNear(t, "the particle", all[0].Position, mgl32.Vec3{1.5, 0, 0}, 1e-5)
}

func TestAnOldParticleAgesAtTheRightRate(t *testing.T) {
	r := newRig(t, openShared(t), 1)
	r.Burst(&particles.Emitter{Life: particles.Range{60_000}}, mgl32.Vec3{}, 1)
	r.after(1, 40_000) // where a float32's ULP is four milliseconds
	if age := r.after(200, 0.001)[0].Age; mgl32.Abs(age-40_000.2) > 0.005 {
		t.Errorf("its age is %v, want 40000.2", age)
	}
}

func TestEddiesStayWhereTheirDriftStops(t *testing.T) {
	d := openShared(t)
	// Eddies that have drifted a metre push a particle as those that have not push one a metre behind.
	push := func(drift, from mgl32.Vec3) mgl32.Vec3 {
		r := newRig(t, d, 1)
		r.Curl = particles.Curl{Strength: 1, Drift: drift}
		r.after(2, 0.5)
		r.Curl.Drift = mgl32.Vec3{}
		r.throw(from, mgl32.Vec3{})
		return r.after(1, 1)[0].Velocity
	}
	wantNear(t, "the push", push(mgl32.Vec3{1, 0, 0}, mgl32.Vec3{1.3, 0.4, 0.2}), push(mgl32.Vec3{}, mgl32.Vec3{0.3, 0.4, 0.2}), 1e-3)
}

func TestTheKernelsClockWraps(t *testing.T) {
	r := newRig(t, openShared(t), 1)
	r.useClockStep()
	r.after(1, 1000*particles.TimePeriod)
	r.throw(mgl32.Vec3{}, mgl32.Vec3{})
	wantNear(t, "the time", r.after(3, 0.01)[0].Position, mgl32.Vec3{0.03, 0, 0}, 1e-6)
}
