package shading

import "github.com/go-gl/mathgl/mgl32"

// A Frustum is planes that face inwards.
type Frustum [6]mgl32.Vec4

// Intersects takes a sphere as a centre and a radius. It errs towards true near the frustum's edges.
func (f *Frustum) Intersects(sphere mgl32.Vec4) bool {
	center := sphere.Vec3().Vec4(1)
	inside := true
	for i := range f {
		inside = inside && f[i].Dot(center) >= -sphere[3]
	}
	return inside
}

// FrameConstants is what every draw of a frame shares.
type FrameConstants struct {
	View, ViewProjection mgl32.Mat4
	Frustum              Frustum
	// Eye is a point, or for an orthographic camera the direction back towards it.
	Eye mgl32.Vec4
	// Half of the view's width and height, at a distance d, is HalfExtent + d*ExtentSlope. Resolution is in pixels.
	HalfExtent, ExtentSlope, Resolution mgl32.Vec2
	// The light clusters at a distance d are in slice log2(d)*SliceScale + SliceBias.
	SliceScale, SliceBias float32
	// MaskWords is the length of each cluster's bit mask of lights.
	MaskWords int32

	// AtlasSize is that of the lamps' shadow maps, in texels.
	AtlasSize mgl32.Vec2

	ToSun, Sunlight mgl32.Vec3
	// ToSunSpace turns the world so that +Z points at the sun. ShadowSize is the side of its maps.
	ToSunSpace mgl32.Mat3
	ShadowSize float32
	// SunShinesThrough is 1 if the program has turned its shadows off, or said where they end.
	SunShinesThrough           float32
	SkyBrightness, SkyRotation float32
	FogColor                   mgl32.Vec3
	FogDensity, Time           float32
}
