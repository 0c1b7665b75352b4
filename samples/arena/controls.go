package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
)

// orders is what the player wants in one step, along the ground. A zero aim holds fire.
type orders struct{ move, aim mgl32.Vec3 }

// onGround takes up the screen to away from the camera.
func onGround(v mgl32.Vec2) mgl32.Vec3 { return mgl32.Vec3{v[0], 0, -v[1]} }

func (a *arena) orders(step *engine.Step, f *engine.Frame) orders {
	m := a.match
	if a.demo {
		return orders{unit(mgl32.Vec3{-m.player.Now[2], 0, m.player.Now[0]}.Add(m.player.Now.Mul((9 - m.player.Now.Len()) / 4))), m.toNearestEnemy()}
	}
	o := orders{move: onGround(step.Direction())}
	down := func(k engine.Key) bool { return step.Held(k) || step.Pressed(k) }
	if down(engine.KeySpace) || down(engine.GamepadRightTrigger) {
		o.aim = m.toNearestEnemy()
	}
	if down(engine.MouseLeft) {
		ray := a.scene.Camera.Ray(step.Mouse, f.Width, f.Height)
		o.aim = ray.Origin.Add(ray.Direction.Mul((hover - ray.Origin[1]) / min(ray.Direction[1], -0.01))).Sub(m.player.Now)
	}
	for i := range step.Gamepads {
		if stick := step.Gamepads[i].RightStick; stick.Len() > 0 {
			o.aim = onGround(stick)
		}
	}
	return o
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

// unit returns the direction along the ground, or zero.
func unit(v mgl32.Vec3) mgl32.Vec3 {
	v[1] = 0
	return v.Mul(1 / max(v.Len(), 1e-6))
}
