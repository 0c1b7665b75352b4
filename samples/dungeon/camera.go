package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

const cameraDistance, cameraPitch = 4.8, 0.15

// A camera orbits the hero, and keeps out of the walls. With a yaw of zero it looks north.
type camera struct {
	follow     scene.Follow
	yaw, pitch float32
	// shake is in metres, and dies away.
	shake float32
}

func newCamera(view *lit.Camera) camera {
	view.FieldOfView = 0.95
	return camera{follow: scene.Follow{Camera: view, Lag: 0.08, Radius: 0.35, Ignore: columns | fighters | scenery}}
}

// turn takes radians to the right and upwards.
func (c *camera) turn(by mgl32.Vec2) {
	c.yaw = angleBetween(0, c.yaw-by.X())
	c.pitch = sl.Clamp(c.pitch-by.Y(), -0.25, 1)
}

// toWorld takes a stick's direction to the ground, where up is away from the camera.
func (c *camera) toWorld(stick mgl32.Vec2) mgl32.Vec3 {
	v := sl.Rotate(stick, c.yaw)
	return mgl32.Vec3{v[0], 0, -v[1]}
}

func (c *camera) update(target scene.Node, dt float32) {
	back := c.toWorld(mgl32.Vec2{0, -sl.Cos(c.pitch)}).Add(up.Mul(sl.Sin(c.pitch)))
	c.shake *= 1 - ease(12, dt)
	c.follow.Aim = up.Mul(1.75)
	c.follow.Offset = c.follow.Aim.Add(back.Mul(cameraDistance))
	c.follow.Aim[1] += c.shake * sl.Sin(6*sl.Log(c.shake+1e-6))
	c.follow.Update(target, dt)
}
