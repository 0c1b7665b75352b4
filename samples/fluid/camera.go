package main

import "github.com/go-gl/mathgl/mgl32"

// A Camera looks along Forward, whose length is the focal length in pixels. Right and Down have unit length.
type Camera struct {
	Eye, Right, Down, Forward mgl32.Vec3
	// Center is the middle of the screen, in pixels.
	Center mgl32.Vec2
}

func (c Camera) ray(pixel mgl32.Vec2) ray {
	offset := pixel.Sub(c.Center)
	return ray{origin: c.Eye, direction: c.Forward.Add(c.Right.Mul(offset[0])).Add(c.Down.Mul(offset[1])).Normalize()}
}

// project returns a point's pixel, and how many pixels a metre covers there.
func (c Camera) project(p mgl32.Vec3) (pixel mgl32.Vec2, scale float32) {
	fromEye := p.Sub(c.Eye)
	scale = c.Forward.LenSqr() / fromEye.Dot(c.Forward)
	return c.Center.Add(mgl32.Vec2{fromEye.Dot(c.Right), fromEye.Dot(c.Down)}.Mul(scale)), scale
}

// orbit returns a camera that looks at the tank from two angles, and fits it on a screen of any shape.
func orbit(yaw, pitch float32, width, height int) Camera {
	const distance = 5.9
	turn := mgl32.Rotate3DY(yaw).Mul3(mgl32.Rotate3DX(-pitch))
	focalLength := min(float32(width), 16.0/9*float32(height))
	return Camera{
		Eye:     mgl32.Vec3{tankLength / 2, 0.68, tankWidth / 2}.Add(turn.Col(2).Mul(distance)),
		Right:   turn.Col(0),
		Down:    turn.Col(1).Mul(-1),
		Forward: turn.Col(2).Mul(-focalLength),
		Center:  mgl32.Vec2{float32(width), float32(height)}.Mul(0.5),
	}
}
