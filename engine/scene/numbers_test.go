package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

var badNumbers = []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))}

func TestBadNumbersLeaveClipsPlaying(t *testing.T) {
	s := newStudio(t)
	model := Must(scene.NewModel(s.device, newArm()))(t)
	for _, bad := range badNumbers {
		arm := s.Root().AddModel(model)
		Check(t, arm.Play("bend", scene.PlayConfig{Fade: 0.25}))
		for _, config := range []scene.PlayConfig{{Speed: bad}, {Fade: bad}, {Start: bad, Restart: true}} {
			WantError(t, arm.Play("reach", config), "must be finite")
		}
		WantError(t, arm.SetSpeed("bend", bad), "must be finite")
		s.Update(bad)
		s.render().Update(0.5)
		hand := Must(arm.Find("hand"))(t)
		wantNear(t, "the hand", hand.WorldPosition(), mgl32.Vec3{math.Sqrt2, 0, -math.Sqrt2})
		arm.Stop(bad)
		s.Update(0.1)
		wantNear(t, "the hand at rest", hand.WorldPosition(), mgl32.Vec3{2, 0, 0})

		data := newArm()
		data.Animations[0].Duration = bad
		WantError(t, Err(scene.NewModel(s.device, data)), `clip "bend" lasts`)
		data = newArm()
		data.Animations[1].Channels[0].Values[2] = bad
		WantError(t, Err(scene.NewModel(s.device, data)), `"reach" has a NaN`)
	}
}

func TestBadNumbersLeaveCamerasWhereTheyAre(t *testing.T) {
	s := newStudio(t)
	for _, bad := range badNumbers {
		target := s.Root().Add("")
		camera := lit.Camera{}
		follow := scene.Follow{Camera: &camera, Radius: 0.1}
		orbit := scene.Orbit{Camera: &camera}
		fly := scene.Fly{Camera: &camera}
		follow.Update(target, 0)
		want := camera
		for _, steer := range []func(turn, pan mgl32.Vec2, zoom float32, move mgl32.Vec3){orbit.Steer, fly.Steer} {
			steer(mgl32.Vec2{bad}, mgl32.Vec2{}, 0, grey(0))
			steer(mgl32.Vec2{}, mgl32.Vec2{bad}, 0, grey(0))
			steer(mgl32.Vec2{}, mgl32.Vec2{}, bad, grey(0))
			steer(mgl32.Vec2{}, mgl32.Vec2{}, 0, grey(bad))
		}
		follow.Update(target, bad)
		follow.Update(target.SetScale(grey(bad)), 1)
		follow.Aim[0] = bad
		follow.Update(target.SetScale(grey(1)), 1)
		if camera != want || orbit.Target != grey(0) || fly.Speed != 5 {
			t.Errorf("%v leaves the camera as %+v, its target at %v and its speed at %v", bad, camera, orbit.Target, fly.Speed)
		}
		follow.Aim[0] = 0
		follow.Update(target.SetPosition(grey(1)), 1000)
		wantNear(t, "the camera after a good step", camera.Position, mgl32.Vec3{1, 4, 7})
	}
}

func TestBadNumbersLeaveThePictureAsItWas(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, nil)
	s.Root().AddLight(&lit.Light{}).SetPosition(mgl32.Vec3{1, 1, 0})
	camera := s.Camera
	look := s.Look
	want := s.render().pixels
	for _, bad := range badNumbers {
		spoilt := s.Root().AddLight(&lit.Light{Kind: assets.DirectionalLight, Intensity: bad})
		spoilt.AddLight(&lit.Light{Kind: assets.DirectionalLight}).SetScale(grey(bad))
		spoilt.AddMesh(s.box, red).SetPosition(mgl32.Vec3{bad})
		wantNear(t, "the scene's bounds", s.Root().Bounds().Max, mgl32.Vec3{4, 0, 4})
		s.Camera.Position[0] = bad
		s.Camera.Rotation.W = bad
		s.Camera.Height = bad
		s.Look.Exposure = bad
		s.Look.FogDensity = bad
		if !slices.Equal(s.render().pixels, want) {
			t.Errorf("%v changes the picture", bad)
		}
		s.Camera = camera
		s.Look = look
	}
}

func TestAnEmitterGoesOnAfterABadPlaceOrTime(t *testing.T) {
	s := newStudio(t)
	system := Must(particles.New(s.device, particles.Config{Capacity: 100}))(t)
	into := s.Root().AddParticles(&lit.Particles{System: system, Style: lit.Points})
	node := s.Root().AddEmitter(into, &particles.Emitter{Rate: 4, Life: particles.Range{100}})
	for _, bad := range badNumbers {
		node.SetPosition(grey(bad))
		s.after(1)
		node.SetPosition(grey(1))
		s.Update(bad)
		s.after(1)
	}
	all := Must(system.Read())(t)
	for _, p := range all {
		wantNear(t, "a particle", p.Position, grey(1))
	}
	if len(all) != 4*len(badNumbers) {
		t.Errorf("there are %d particles", len(all))
	}
}

func TestSlowAndLongClipsKeepTheirSpeed(t *testing.T) {
	s := newStudio(t)
	const rate, seconds = 360, 60
	for _, c := range []struct{ length, speed float32 }{{24, 1.0 / 3600}, {3600, 1}} {
		data := newArm()
		data.Animations[0].Duration = c.length
		arm := s.Root().AddModel(Must(scene.NewModel(s.device, data))(t))
		Check(t, arm.Play("bend", scene.PlayConfig{Start: 0.75 * c.length, Speed: c.speed}))
		for range rate * seconds {
			s.Update(1.0 / rate)
		}
		time, _ := arm.Playing("bend")
		if share := (time - 0.75*c.length) / (seconds * c.speed); mgl32.Abs(share-1) > 1e-3 {
			t.Errorf("%+v runs at %v of its speed", c, share)
		}
		arm.Remove()
	}
}

func TestTheShadersClockWraps(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.box, &lit.Material{Unlit: true, Shader: s.clockShader()})
	s.Update(1000 * lit.TimePeriod)
	s.Update(badNumbers[0])
	for step := 1; step <= 3; step++ {
		s.Update(0.01)
		s.render().want("the time, in hundredths of a second", 0, 0, grey(float32(step)))
	}
}
