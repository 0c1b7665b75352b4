package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
)

// controls is the player's input for one step, as directions along the ground. A zero aim holds fire.
type controls struct{ move, aim mgl32.Vec3 }

// onGround maps a direction on the screen to the ground, where up is away from the camera.
func onGround(v mgl32.Vec2) mgl32.Vec3 { return mgl32.Vec3{v[0], 0, -v[1]} }

func (a *arena) readControls(step *engine.Step, f *engine.Frame) controls {
	m := a.match
	if a.demo {
		// The demo circles the centre at a radius of 9.
		position := m.player.Now
		tangent := mgl32.Vec3{-position[2], 0, position[0]}
		correction := position.Mul((9 - position.Len()) / 4)
		return controls{move: groundDirection(tangent.Add(correction)), aim: m.toNearestEnemy()}
	}
	input := controls{move: onGround(step.Direction())}
	down := func(k engine.Key) bool { return step.Held(k) || step.Pressed(k) }
	if down(engine.KeySpace) || down(engine.GamepadRightTrigger) {
		input.aim = m.toNearestEnemy()
	}
	if down(engine.MouseLeft) {
		ray := a.scene.Camera.Ray(step.Mouse, f.Width, f.Height)
		// Intersect the ray with the plane that the ships fly in.
		distance := (hoverHeight - ray.Origin[1]) / min(ray.Direction[1], -0.01)
		target := ray.Origin.Add(ray.Direction.Mul(distance))
		input.aim = target.Sub(m.player.Now)
	}
	for i := range step.Gamepads {
		if stick := step.Gamepads[i].RightStick; stick.Len() > 0 {
			input.aim = onGround(stick)
		}
	}
	return input
}

func (m *match) toNearestEnemy() mgl32.Vec3 {
	nearest := m.facing.Now.Mul(100)
	for _, e := range m.enemies {
		if to := e.Now.Sub(m.player.Now); to.Len() < nearest.Len() {
			nearest = to
		}
	}
	return nearest
}

// groundDirection projects a vector onto the ground and normalises it. Zero stays zero.
func groundDirection(v mgl32.Vec3) mgl32.Vec3 {
	v[1] = 0
	return v.Mul(1 / max(v.Len(), 1e-6))
}
