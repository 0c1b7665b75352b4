package frame

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// A View is how a world is to be seen. A number in it that is NaN or infinite is replaced by the last frame's.
type View struct {
	Camera lit.Camera
	Look   lit.Look
	Hooks  lit.Hooks
	// Time is for custom shaders, in seconds.
	Time float32
	// ParticleStep is the seconds by which the world's particles are to be advanced first.
	ParticleStep float32
}

// ReplaceBadValues takes from an earlier view each number or vector that this one has a NaN or an infinity in.
func (v *View) ReplaceBadValues(earlier *View) {
	number := func(x *float32, fallback float32) {
		if !finite.All(*x) {
			*x = fallback
		}
	}
	vector := func(x *mgl32.Vec3, fallback mgl32.Vec3) {
		if !finite.All(x[:]...) {
			*x = fallback
		}
	}
	number(&v.Time, earlier.Time)
	number(&v.ParticleStep, 0)

	camera := &v.Camera
	if !finite.All(camera.Rotation.Len()) {
		camera.Rotation = earlier.Camera.Rotation
	}
	vector(&camera.Position, earlier.Camera.Position)
	number(&camera.FieldOfView, earlier.Camera.FieldOfView)
	number(&camera.Height, earlier.Camera.Height)
	number(&camera.Near, earlier.Camera.Near)
	number(&camera.Far, earlier.Camera.Far)

	look := &v.Look
	vector(&look.ToSun, earlier.Look.ToSun)
	if look.ToSun == (mgl32.Vec3{}) { // which has no direction
		look.ToSun = earlier.Look.ToSun
	}
	vector(&look.Sunlight, earlier.Look.Sunlight)
	vector(&look.FogColor, earlier.Look.FogColor)
	number(&look.ShadowDistance, earlier.Look.ShadowDistance)
	number(&look.SkyBrightness, earlier.Look.SkyBrightness)
	number(&look.SkyTurn, earlier.Look.SkyTurn)
	number(&look.FogDensity, earlier.Look.FogDensity)
	number(&look.Exposure, earlier.Look.Exposure)
	number(&look.Bloom, earlier.Look.Bloom)
}

// MinDistance is as good as zero, and safe to divide by.
const MinDistance = 1e-9

// Resolve turns the view's switches and automatic values into the numbers that the passes use.
func (v *View) Resolve(defaultSky *lit.Environment) {
	camera, look := &v.Camera, &v.Look
	camera.Rotation = camera.Rotation.Normalize()
	look.Environment = cmp.Or(look.Environment, defaultSky)
	look.ToSun = shading.Normalize(look.ToSun)
	if look.NoSun {
		look.Sunlight = mgl32.Vec3{}
	}
	if look.NoBloom {
		look.Bloom = 0
	}
}

// HasSunShadows reports that the sun casts any.
func (v *View) HasSunShadows() bool {
	return !v.Look.NoShadows && !v.Look.NoSun && v.Look.ShadowDistance >= MinDistance
}

// Constants returns all but what depends on the lights.
func (v *View) Constants(width, height, shadowSize int) shading.FrameConstants {
	camera, look := &v.Camera, &v.Look
	aspect := float32(width) / float32(height)
	frame := shading.FrameConstants{
		View:          camera.View(),
		Eye:           camera.Position.Vec4(1),
		Resolution:    mgl32.Vec2{float32(width), float32(height)},
		ToSun:         look.ToSun,
		Sunlight:      look.Sunlight,
		ToSunSpace:    lit.Camera{Position: look.ToSun}.LookAt(mgl32.Vec3{}).Rotation.Conjugate().Mat4().Mat3(),
		ShadowSize:    float32(shadowSize),
		SkyBrightness: look.SkyBrightness * shading.PrivateOf(look.Environment).Scale,
		SkyRotation:   look.SkyTurn,
		FogColor:      look.FogColor,
		FogDensity:    look.FogDensity,
		Time:          v.Time,
	}
	frame.HalfExtent, frame.ExtentSlope = shading.ViewExtent(camera.Height, camera.FieldOfView, aspect)
	if camera.Height != 0 {
		frame.Eye = camera.Rotation.Rotate(mgl32.Vec3{0, 0, 1}).Vec4(0)
	}
	frame.ViewProjection = camera.Projection(aspect).Mul4(frame.View)
	frame.Frustum = frustumOf(frame.ViewProjection)
	if !v.HasSunShadows() || look.ShadowDistance != lit.AutoShadowDistance {
		frame.SunShinesThrough = 1
	}
	return frame
}

// frustumOf extracts the planes of a view-projection matrix from its rows. A far plane at infinity lets everything pass.
func frustumOf(viewProjection mgl32.Mat4) (f shading.Frustum) {
	x, y, z, w := viewProjection.Rows()
	for i, plane := range [...]mgl32.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)} {
		if length := plane.Vec3().Len(); length > 0 {
			f[i] = plane.Mul(1 / length)
		}
	}
	return f
}

// PixelSize returns how far something can move, at a distance d from the camera, and yet move by under a pixel anywhere in the picture:
// size + d*slope. Perspective magnifies the picture's corners most, by one over the square of the cosine of their angle.
func PixelSize(c *shading.FrameConstants) (size, slope float32) {
	cornerMagnification := 1 + c.ExtentSlope.LenSqr()
	return 2 * c.HalfExtent[1] / c.Resolution[1], 2 * c.ExtentSlope[1] / c.Resolution[1] / cornerMagnification
}
