package lit

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
)

// A Camera is where a picture is taken from. The zero value stands at the origin, and looks along -Z with a field of view of 60 degrees.
type Camera struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	// FieldOfView is vertical, in radians.
	FieldOfView float32
	// Height, if it is not zero, makes the camera orthographic: it sees so many metres from top to bottom.
	Height float32
	// Near defaults to 0.1. Only an orthographic camera has a Far, which defaults to 1000.
	Near, Far float32

	hasDefaults bool
}

// FillDefaults gives the fields that are zero their defaults. Only the first call on a value does anything, and copies remember it.
// A scene calls it on its camera. After that, zero means zero.
func (c *Camera) FillDefaults() {
	if c.hasDefaults {
		return
	}
	c.hasDefaults = true
	c.FieldOfView = cmp.Or(c.FieldOfView, math.Pi/3)
	c.Near = cmp.Or(c.Near, 0.1)
	c.Far = cmp.Or(c.Far, 1000)
}

// LookAt returns the camera turned towards a point, with +Y up. Straight down, -Z is up.
func (c Camera) LookAt(target mgl32.Vec3) Camera {
	d := target.Sub(c.Position)
	horizontal := math.Hypot(float64(d[0]), float64(d[2]))
	pitch := math.Atan2(float64(d[1]), horizontal)
	yaw := 0.0
	if horizontal != 0 {
		yaw = math.Atan2(float64(-d[0]), float64(-d[2]))
	}
	c.Rotation = mgl32.QuatRotate(float32(yaw), mgl32.Vec3{0, 1, 0}).Mul(mgl32.QuatRotate(float32(pitch), mgl32.Vec3{1, 0, 0}))
	return c
}

// View returns the matrix from the world to the camera's own space.
func (c Camera) View() mgl32.Mat4 {
	return c.Rotation.Normalize().Conjugate().Mat4().Mul4(mgl32.Translate3D(c.Position.Mul(-1).Elem()))
}

// Projection returns the matrix from the camera's space to clip space, for a picture's width over its height.
func (c Camera) Projection(aspect float32) mgl32.Mat4 {
	c.FillDefaults()
	// A field of view, a near distance or a depth range of zero would leave the matrix without an inverse.
	if c.Height == 0 {
		return render.Perspective(max(c.FieldOfView, shading.MinFieldOfView), aspect, max(c.Near, 1e-9))
	}
	if c.Far == c.Near {
		c.Far += 1e-6 * max(mgl32.Abs(c.Near), 1)
	}
	half, _ := shading.ViewExtent(c.Height, c.FieldOfView, aspect)
	return render.Orthographic(-half[0], half[0], -half[1], half[1], c.Near, c.Far)
}

// A Ray is a half line. Its Direction is a unit vector.
type Ray struct{ Origin, Direction mgl32.Vec3 }

// Ray returns the one through a place in a picture, in pixels from the top left, such as Frame.Mouse.
func (c Camera) Ray(pixel mgl32.Vec2, width, height int) Ray {
	c.FillDefaults()
	rotation := c.Rotation.Normalize()
	half, slope := shading.ViewExtent(c.Height, c.FieldOfView, float32(width)/float32(height))
	x := 2*pixel[0]/float32(width) - 1
	y := 1 - 2*pixel[1]/float32(height)
	return Ray{
		Origin:    c.Position.Add(rotation.Rotate(mgl32.Vec3{x * half[0], y * half[1], 0})),
		Direction: rotation.Rotate(mgl32.Vec3{x * slope[0], y * slope[1], -1}).Normalize(),
	}
}

// Pixel returns where a point of the world shows in a picture, in pixels from the top left: the reverse of [Camera.Ray].
// That may be outside the picture. A point that is not in front of the camera has no pixel.
func (c Camera) Pixel(point mgl32.Vec3, width, height int) (pixel mgl32.Vec2, inFront bool) {
	c.FillDefaults()
	p := c.Rotation.Normalize().Conjugate().Rotate(point.Sub(c.Position))
	inFront = p[2] < 0 && width > 0 && height > 0
	if !inFront {
		return mgl32.Vec2{}, false
	}
	half, slope := shading.ViewExtent(c.Height, c.FieldOfView, float32(width)/float32(height))
	extent := half.Sub(slope.Mul(p[2]))
	return mgl32.Vec2{(1 + p[0]/extent[0]) * float32(width) / 2, (1 - p[1]/extent[1]) * float32(height) / 2}, true
}
