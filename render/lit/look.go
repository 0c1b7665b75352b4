package lit

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
)

// A Look is a scene's sun, sky, fog and post-processing. The zero value is a clear day.
// A scene writes the defaults into its look once, with [Look.FillDefaults]. After that, zero means zero.
type Look struct {
	// ToSun points at the sun. Sunlight is its colour times its strength on a surface that faces it; π shows a colour as it is.
	ToSun, Sunlight mgl32.Vec3
	NoSun           bool
	// ShadowDistance is how far from the camera the sun casts shadows. It defaults to [AutoShadowDistance].
	ShadowDistance float32
	// NoShadows turns off those of the sun and of all lamps.
	NoShadows bool
	// NoBounce lets the sky light everything, even under a roof. There is then no bounced light or contact occlusion, and only the sky is reflected.
	NoBounce bool

	// Environment is the skybox and its image-based lighting. SkyBrightness defaults to 1, and SkyTurn rotates it about +Y, in radians.
	Environment            *Environment
	SkyBrightness, SkyTurn float32
	// HideSky leaves the background transparent. The sky still gives its light.
	HideSky bool

	// FogDensity is for exponential fog: the share of light that a metre of air replaces with FogColor, which defaults to the built-in horizon's.
	// That is its colour in the open. Indoors it is no brighter than the bounced light.
	FogDensity float32
	FogColor   mgl32.Vec3

	// Exposure defaults to 1. Bloom is the share of light that spreads, and defaults to 0.04.
	Exposure, Bloom        float32
	NoBloom, NoToneMapping bool
	// EyeAdaptation also scales the exposure to suit the picture's brightness, over about a second of the scene's time.
	EyeAdaptation bool

	// ShowClusters paints each cluster of triangles its own shade: grey at full detail, and a hue for each level of detail.
	ShowClusters bool

	hasDefaults bool
}

// AutoShadowDistance is a [Look.ShadowDistance] that fits the shadows to what is in view, at any scale.
// Its own value is a typical result, so that a fade can start from it. It is a little off 80, so that 80 still means 80 metres.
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
