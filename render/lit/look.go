package lit

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Look is a picture's light and air. The zero value is a clear day.
// A scene writes the defaults into its look once, with [Look.FillDefaults]. After that, zero means zero.
type Look struct {
	// ToSun points at the sun. Sunlight is its colour times its strength on a surface that faces it; π shows a colour as it is.
	ToSun, Sunlight mgl32.Vec3
	NoSun           bool
	// ShadowDistance is how far from the camera the sun casts shadows. It defaults to [AutoShadowDistance].
	ShadowDistance float32
	NoShadows      bool

	// Environment is the sky and its light. SkyBrightness defaults to 1, and SkyTurn is about +Y, in radians.
	Environment            *Environment
	SkyBrightness, SkyTurn float32
	// HideSky leaves the background transparent. The sky still gives its light.
	HideSky bool

	// FogDensity is the share of light that a metre of air replaces with FogColor, which defaults to the built-in horizon's.
	FogDensity float32
	FogColor   mgl32.Vec3

	// Exposure defaults to 1. Bloom is the share of light that spreads, and defaults to 0.04.
	Exposure, Bloom        float32
	NoBloom, NoToneMapping bool

	hasDefaults bool
}

// AutoShadowDistance, as a [Look.ShadowDistance], stands for 800 times the camera's Near, so that it suits a camera that has been fitted
// to a model's size. Its own value is that for the default Near, so a fade can start from it, but a little off 80, which means 80.
const AutoShadowDistance float32 = 80.0001

// FillDefaults gives the fields that are zero their defaults. Only the first call on a value does anything, and copies remember it.
// To start dark and fade in, call it and then set Exposure to zero.
func (l *Look) FillDefaults() {
	if l.hasDefaults {
		return
	}
	l.hasDefaults = true
	l.ToSun = cmp.Or(l.ToSun, mgl32.Vec3{0.55, 0.65, 0.4})
	l.ShadowDistance = cmp.Or(l.ShadowDistance, AutoShadowDistance)
	l.Sunlight = cmp.Or(l.Sunlight, mgl32.Vec3{3.6, 3.15, 2.35})
	l.SkyBrightness = cmp.Or(l.SkyBrightness, 1)
	l.FogColor = cmp.Or(l.FogColor, clearDay.Horizon)
	l.Exposure = cmp.Or(l.Exposure, 1)
	l.Bloom = cmp.Or(l.Bloom, 0.04)
}

// resolved returns the look as the shaders need it.
func (l Look) resolved(camera *Camera) Look {
	l.ToSun = unit(l.ToSun)
	if l.ShadowDistance == AutoShadowDistance {
		l.ShadowDistance = 800 * camera.Near
		if camera.Height != 0 && camera.Near <= 0 {
			l.ShadowDistance = 80
		}
	}
	if l.ShadowDistance < 1e-9 {
		l.NoShadows = true
	}
	if l.NoSun {
		l.Sunlight, l.NoShadows = mgl32.Vec3{}, true
	}
	if l.NoBloom {
		l.Bloom = 0
	}
	return l
}

// constants returns all but what depends on the lamps.
func (v *View) constants(width, height, shadowSide int) constants {
	camera, look, aspect := v.Camera, &v.Look, float32(width)/float32(height)
	k := constants{
		view: camera.View(), eye: camera.Position.Vec4(1), pixels: mgl32.Vec2{float32(width), float32(height)},
		toSun: look.ToSun, sunlight: look.Sunlight, skyBrightness: look.SkyBrightness * look.Environment.scale, skyTurn: look.SkyTurn,
		fogColor: look.FogColor, fogDensity: look.FogDensity, time: v.Time,
	}
	if k.half, k.spread = camera.lens(aspect); camera.Height != 0 {
		k.eye = camera.Rotation.Rotate(mgl32.Vec3{0, 0, 1}).Vec4(0)
	}
	k.toClip[0] = camera.Projection(aspect).Mul4(k.view)
	k.frusta[0] = frustumOf(k.toClip[0])
	for i := 0; i < cascades && !look.NoShadows; i++ {
		k.fitCascade(i, camera, look.ShadowDistance, shadowSide)
	}
	return k
}

// fitCascade puts a box around the sphere that holds a stretch of the view. The sphere's size does not change as
// the camera turns, and the box moves in whole texels. So a still shadow falls on the same texels, and does not shimmer.
func (k *constants) fitCascade(i int, camera Camera, distance float32, side int) {
	ends := [cascades + 1]float32{0, 0.06, 0.16, 0.4, 1}
	near, far := 0.9*ends[i]*distance, ends[i+1]*distance // the last tenth of the one before fades into this
	nearHalf, farHalf := k.half.Add(k.spread.Mul(near)).LenSqr(), k.half.Add(k.spread.Mul(far)).LenSqr()
	middle := min((near+far)/2+(farHalf-nearHalf)/(2*(far-near)), far)
	radius := float32(math.Sqrt(float64((far-middle)*(far-middle)+farHalf))) * (1 + 12/float32(side)) // room for the snapping and the filter
	texel := 2 * radius / float32(side)

	sun := Camera{Position: k.toSun}.LookAt(mgl32.Vec3{}).Rotation.Conjugate()
	centre := sun.Rotate(camera.Position.Add(camera.Rotation.Rotate(mgl32.Vec3{0, 0, -middle})))
	snap := func(x float32) float32 { return float32(math.Round(float64(x / texel))) }
	// The box reaches far towards the sun, for whatever casts a shadow into it. Its own depths are then near zero, where floats are finest.
	const reach = 1 << 16
	k.toClip[1+i] = mgl32.Mat4{
		0: 1 / radius, 5: 1 / radius, 10: 0.5 / radius / reach,
		12: -snap(centre[0]) * 2 / float32(side), 13: -snap(centre[1]) * 2 / float32(side), 14: (0.5 - snap(centre[2])/float32(side)) / reach, 15: 1,
	}.Mul4(sun.Mat4())
	k.frusta[1+i] = frustumOf(k.toClip[1+i])
	k.cascadeEnds[i], k.texels[i] = far, texel
}
