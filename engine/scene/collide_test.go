package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

func TestParticlesBounceOffSurfacesOutOfView(t *testing.T) {
	s := newStudio(t)
	away := mgl32.Vec3{20, 0, 0}
	// The ramp rises towards +X at 45 degrees. The particles' own space is turned and scaled.
	ramp := s.Root().AddMesh(s.floor, green).SetPosition(away).SetRotation(mgl32.QuatRotate(math.Pi/4, mgl32.Vec3{0, 0, 1}))
	drawn := &lit.Particles{System: s.single(), Style: lit.Points, Collide: true}
	node := s.Root().AddParticles(drawn).SetPosition(away).SetScale(grey(2)).SetRotation(mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 1, 0}))
	drawn.System.Bounce = 1
	drawn.System.Burst(shot(1, mgl32.Vec3{0, -1, 0}), mgl32.Vec3{0, 1, 0}, 1)
	check := func(what string, position, velocity mgl32.Vec3) {
		t.Helper()
		p := Must(drawn.System.Read())(t)[0]
		gotPosition, gotVelocity := node.Matrix().Mul4x1(p.Position.Vec4(1)).Vec3().Sub(away), node.Matrix().Mul4x1(p.Velocity.Vec4(0)).Vec3()
		if gotPosition.Sub(position).Len() > 0.01 || gotVelocity.Sub(velocity).Len() > 0.01 {
			t.Errorf("%s: it is at %v with a velocity of %v, want %v and %v", what, gotPosition, gotVelocity, position, velocity)
		}
	}
	s.after(1.5)
	check("after the ramp", mgl32.Vec3{-1, 0, 0}, mgl32.Vec3{-2, 0, 0})

	ramp.SetPosition(away.Add(mgl32.Vec3{-2, 0, 0}))
	s.after(1)
	check("after the back of it, moved into its way", mgl32.Vec3{-2, -1, 0}, mgl32.Vec3{0, -2, 0})
}

func TestParticlesStayInARoomAndSettleOnItsFloor(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.box, green).SetScale(grey(2))
	system := s.show(&lit.Particles{Style: lit.Points, Collide: true})
	system.Forces = particles.Forces{Gravity: mgl32.Vec3{0, -9.8, 0}, Bounce: 0.3, Friction: 0.5}
	const count = 500
	system.Burst(&particles.Emitter{Speed: particles.Range{1, 300}, Life: particles.Range{100}}, mgl32.Vec3{}, count)
	for range 50 {
		s.after(0.05)
	}
	all := Must(system.Read())(t)
	if len(all) != count {
		t.Fatalf("there are %d particles", len(all))
	}
	for _, p := range all {
		x, y, z := p.Position.Elem()
		if max(mgl32.Abs(x), mgl32.Abs(z)) >= 1 || y <= -1 || y > -0.98 || p.Velocity.Len() > 0.5 {
			t.Fatalf("one is at %v, with a velocity of %v", p.Position, p.Velocity)
		}
	}
}
