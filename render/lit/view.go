package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// TimePeriod is the seconds after which a scene's [Inputs.Time] starts again from zero. Up to there a float32 resolves a quarter of a millisecond.
const TimePeriod = 3600

// A View is how a world is to be seen. A number in it that is NaN or infinite is passed over, in favour of the last frame's.
type View struct {
	Camera Camera
	Look   Look
	// Time is for custom shaders, in seconds. Sum it in a float64, and wrap it at [TimePeriod].
	Time float32
	// Step is the seconds by which the world's particles are to be moved on first.
	Step float32
	Hooks
}

// replaceNonFinite takes from an earlier view each number or vector that this one has a NaN or an infinity in.
func (v *View) replaceNonFinite(earlier *View) {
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
	number(&v.Step, 0)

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
