package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/render/lit"
)

func TestFollowingIsTheSameAtAnyFrameRate(t *testing.T) {
	s := newStudio(t)
	for _, rate := range []int{30, 60, 240} {
		target := s.Root().Add("")
		follow := scene.Follow{Camera: &s.Camera, Lag: 0.5, Turns: true, Aim: mgl32.Vec3{1: 1}}
		follow.Update(target, 0)
		wantNear(t, "the camera at first", s.Camera.Position, mgl32.Vec3{0, 3, 6})
		for frame := range rate {
			time := float32(frame+1) / float32(rate)
			target.SetPosition(mgl32.Vec3{5 * time}).SetRotation(mgl32.QuatRotate(5*time, mgl32.Vec3{1: 1}))
			follow.Update(target, 1/float32(rate))
			follow.Update(target, 0)
		}
		trailing := float32(5 - 5*0.5*(1-math.Exp(-2)))
		wantNear(t, "the camera", s.Camera.Position, mgl32.Rotate3DY(trailing).Mul3x1(mgl32.Vec3{0, 3, 6}).Add(mgl32.Vec3{trailing}))
		wantNear(t, "its view", s.Camera.Rotation.Rotate(mgl32.Vec3{2: -1}), mgl32.Vec3{trailing, 1, 0}.Sub(s.Camera.Position).Normalize())
	}
}

func TestFollowingStaysInFrontOfWalls(t *testing.T) {
	s := newStudio(t)
	target := s.Root().AddMesh(s.box, nil).SetLayers(2)
	wall := s.block(s.Root(), mgl32.Vec3{-9, -9, 3}, grey(9))
	follow := scene.Follow{Camera: &s.Camera, Offset: mgl32.Vec3{2: 6}, Lag: 1, Radius: 0.25, Ignore: 2}
	follow.Update(target, 0.1)
	wantNear(t, "the camera", s.Camera.Position, mgl32.Vec3{2: 2.75})
	wall.Remove()
	follow.Update(target, math.Ln2)
	wantNear(t, "half way back", s.Camera.Position, mgl32.Vec3{2: (2.75 + 6) / 2})
	target.Remove()
	follow.Update(target, 1)
	wantNear(t, "without a target", s.Camera.Position, mgl32.Vec3{2: (2.75 + 6) / 2})
}

func TestFollowingFeetOnTheFloor(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.mesh(assets.Plane(8, 8, 8)), nil)
	feet := s.Root().Add("").SetPosition(mgl32.Vec3{0.5, -1e-4, 0.9})
	follow := scene.Follow{Camera: &s.Camera, Radius: 0.3}
	follow.Update(feet, 0)
	wantNear(t, "the camera", s.Camera.Position, mgl32.Vec3{0.5, 3, 6.9})
}

func TestModelsFaceAndAreFollowedByPlusZ(t *testing.T) {
	s := newStudio(t)
	model := s.Root().Add("").SetPosition(grey(1)).Face(mgl32.Vec3{4, 5, 1})
	wantNear(t, "its front", model.Rotation().Rotate(mgl32.Vec3{2: 1}), mgl32.Vec3{0.6, 0.8, 0})
	wantNear(t, "its top", model.Rotation().Rotate(mgl32.Vec3{1: 1}), mgl32.Vec3{-0.8, 0.6, 0})
	model.Face(mgl32.Vec3{9, 1, 1}).Face(model.Position())
	follow := scene.Follow{Camera: &s.Camera, Turns: true, FrontIsPlusZ: true, Lag: 9}
	follow.Update(model, 0)
	wantNear(t, "the camera behind it", s.Camera.Position, mgl32.Vec3{-5, 4, 1})
	model.Teleport(mgl32.Vec3{100})
	follow.Update(model, 0.01)
	wantNear(t, "the camera after a teleport", s.Camera.Position, mgl32.Vec3{94, 3, 0})
}

func TestTeleportingLeavesNoStreak(t *testing.T) {
	s := newStudio(t)
	sparks := s.Root().AddParticles(&lit.Particles{System: s.system(), Style: lit.Covering, Texture: s.texture(1, whiteTexel)})
	for z, move := range map[float32]func(scene.Node, mgl32.Vec3) scene.Node{-2: scene.Node.SetPosition, 2: scene.Node.Teleport} {
		torch := s.Root().Add("").SetPosition(mgl32.Vec3{-3, 1, z})
		e := puff(1, red.Color)
		e.Rate = 400
		torch.AddEmitter(sparks, e)
		s.after(0.1)
		move(torch, mgl32.Vec3{3, 1, z})
		s.after(0.1)
		torch.Remove()
	}
	s.want("the path of a move", 0, -2, red.Color.Vec3())
	s.want("the path of a teleport", 0, 2, grey(0))
	s.want("where it left", -3, 2, red.Color.Vec3())
	s.want("where it arrived", 3, 2, red.Color.Vec3())
}
