package shading

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A Light is a punctual light as the device has it. It is directional if its Range is zero.
type Light struct {
	Position  mgl32.Vec3
	Range     float32
	Direction mgl32.Vec3
	// A spot light's attenuation is the square of cos*ConeScale + ConeBias.
	ConeScale float32
	// Color includes the intensity.
	Color    mgl32.Vec3
	ConeBias float32
}

// This is clustered forward shading: the view is cut into tiles on the screen and exponential slices in depth, and a pixel goes
// through only the lights of its cluster. Each cluster has a bit for every light, and not a list, so that none can overflow.
const (
	ClusterColumns = 16
	ClusterRows    = 9
	ClusterSlices  = 24
	Clusters       = ClusterColumns * ClusterRows * ClusterSlices
)

// PrefilteredLevels is the mips of the prefiltered environment map, whose roughnesses run evenly from 0 to 1.
const PrefilteredLevels = 6

// Lighting is the light that reaches a frame's surfaces.
type Lighting struct {
	// Frame is by value, since lavapipe reads a buffer once for each pixel even where all want the same.
	Frame        FrameConstants
	Lights       sl.Buffer[Light]
	ClusterMasks sl.Buffer[uint32]
	ShadowMaps   sl.Image
	// These are for image-based lighting by the split-sum approximation.
	Irradiance, Prefiltered, BRDFTable sl.Image
}

// A Surface is a point to be lit. Its vectors are in the world.
type Surface struct {
	// GeometricNormal is Normal without the normal map.
	Position, Normal, GeometricNormal, ToEye mgl32.Vec3
	Color                                    mgl32.Vec3
	Metallic, Roughness, Occlusion           float32
	// Pixel and ViewDepth choose its light cluster and its shadow cascade.
	Pixel     mgl32.Vec2
	ViewDepth float32
}

// Reflected returns the light that a surface sends to the eye, from the sun, the punctual lights and the sky.
func (l Lighting) Reflected(s Surface) (sum mgl32.Vec3) {
	frame := l.Frame
	b := newBRDF(s, l.BRDFTable)
	if s.Normal.Dot(frame.ToSun) > 0 {
		sum = sl.Mul(b.direct(frame.ToSun), frame.Sunlight).Mul(l.sunVisibility(s.Position, s.GeometricNormal, s.ViewDepth))
	}
	l.eachLight(s, func(toLight, color mgl32.Vec3) {
		sum = sum.Add(sl.Mul(b.direct(toLight), color))
	})

	// The specular lobe of a rough surface leans from the mirror direction towards the normal.
	dominant := sl.Mix(sl.Reflect(s.ToEye.Mul(-1), s.Normal), s.Normal, b.alpha*b.alpha)
	radiance := l.Prefiltered.SampleCubeLevel(ToSkySpace(dominant, frame.SkyRotation), s.Roughness*(PrefilteredLevels-1))
	irradiance := l.Irradiance.SampleCubeLevel(ToSkySpace(s.Normal, frame.SkyRotation), 0)
	return sum.Add(b.ambient(radiance.Vec3(), irradiance.Vec3()).Mul(frame.SkyBrightness * s.Occlusion))
}

// eachLight visits the lights of a surface's cluster, with the direction to each and the attenuated light that arrives from it.
func (l Lighting) eachLight(s Surface, visit func(toLight, color mgl32.Vec3)) {
	frame := l.Frame
	// Converting through int32 keeps the index arithmetic in 32 bits.
	slice := int32(sl.Clamp(sl.Log2(sl.Max(s.ViewDepth, 1e-6))*frame.SliceScale+frame.SliceBias, 0, ClusterSlices-1))
	row := int32(s.Pixel[1] / frame.Resolution[1] * ClusterRows)
	column := int32(s.Pixel[0] / frame.Resolution[0] * ClusterColumns)
	cluster := (slice*ClusterRows+row)*ClusterColumns + column
	for word := range frame.MaskWords {
		for mask := loadOrZero(l.ClusterMasks, cluster*frame.MaskWords+word); mask != 0; mask &= mask - 1 {
			light := loadOrZero(l.Lights, 32*word+int32(bits.TrailingZeros32(mask)))
			toLight := light.Direction.Mul(-1)
			attenuation := float32(1)
			if light.Range > 0 { // the inverse square law, windowed so that it ends at the range
				offset := light.Position.Sub(s.Position)
				distanceSqr := sl.Max(offset.LenSqr(), 1e-4)
				toLight = offset.Mul(sl.InvSqrt(distanceSqr))
				ratioSqr := distanceSqr / (light.Range * light.Range)
				cone := Saturate(-toLight.Dot(light.Direction)*light.ConeScale + light.ConeBias)
				attenuation = Saturate(1-ratioSqr*ratioSqr) * cone * cone / distanceSqr
			}
			visit(toLight, light.Color.Mul(attenuation))
		}
	}
}

// loadOrZero cannot panic. A material that cannot panic has nothing to report, and a cut-out one then needs no second draw.
func loadOrZero[T any](from sl.Buffer[T], i int32) (element T) {
	if uint32(i) < uint32(from.Len()) {
		element = *from.At(int(i))
	}
	return element
}
