package shading

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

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
	// ShadowMaps has the sun's, and LampMaps is the atlas of the others.
	ShadowMaps, LampMaps sl.Image
	Cascades             sl.Buffer[Cascade]
	// These are for image-based lighting by the split-sum approximation.
	Irradiance, Prefiltered, BRDFTable sl.Image
	Probes                             Probes
	History                            History
	// Backdrop is the opaque picture, with mips, for what transmits light.
	Backdrop sl.Image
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
	// DepthSpan is how far the surface recedes from the pixel's centre to its corner.
	DepthSpan float32
	Layers
}

// nearEnd is where shadows and probes are looked up. Under MSAA a pixel's centre can lie past the end of what
// shows in it, and along a corridor's wall that can be metres outside the building. Its near end never does.
func (s Surface) nearEnd() mgl32.Vec3 { return s.nearEndWithin(0.1) }

// nearEndWithin takes the most that it may be from the centre, as a share of the depth. At a silhouette the span means little.
func (s Surface) nearEndWithin(share float32) mgl32.Vec3 {
	return s.Position.Add(s.ToEye.Mul(sl.Min(s.DepthSpan, share*sl.Abs(s.ViewDepth))))
}

// A Response returns what a surface sends to the eye of one light. It is given that light
// without its shadow, the share that the shadow leaves, and the BRDF's own answer.
type Response func(toLight, color mgl32.Vec3, visibility float32, standard mgl32.Vec3) mgl32.Vec3

// reaches reads only four words of a light. Most fail this test, and lavapipe is slow to load the rest of each.
func (l Lighting) reaches(index int32, p mgl32.Vec3) bool {
	light := loadOrZero(l.Lights, index)
	return light.Range == 0 || light.Position.Sub(p).LenSqr() < light.Range*light.Range
}

// eachLight visits the lights of a cluster that reach a point. Most of a cluster's do not, so an inner loop passes over those, and
// the lanes meet again with one light each. Both loops test at their ends, since Mesa 22 runs the whole body of the iteration that leaves a loop.
func (l Lighting) eachLight(cluster int32, p mgl32.Vec3, visit func(Light)) {
	words := l.Frame.MaskWords
	var loaded, index int32
	var mask uint32
	advance := func() (exists bool) {
		for {
			if mask == 0 && loaded < words {
				mask = loadOrZero(l.ClusterMasks, cluster*words+loaded)
				loaded++
			}
			if mask != 0 {
				index = 32*(loaded-1) + int32(bits.TrailingZeros32(mask))
				mask &= mask - 1
				exists = l.reaches(index, p)
			}
			if exists || mask == 0 && loaded >= words {
				break
			}
		}
		return exists
	}
	if !advance() {
		return
	}
	for {
		visit(loadOrZero(l.Lights, index))
		if !advance() {
			break
		}
	}
}

// Reflected returns the light that a surface sends to the eye, and the ambient light there for [Lighting.Fog]. Respond may be nil.
func (l Lighting) Reflected(s Surface, respond Response) (total mgl32.Vec3, ambient mgl32.Vec4) {
	frame := l.Frame
	var sum mgl32.Vec3
	b := newLayeredBRDF(s, l.BRDFTable)
	add := func(toLight, color mgl32.Vec3, visibility float32) {
		reflected := sl.Mul(b.direct(toLight), color).Mul(visibility)
		if respond != nil {
			reflected = respond(toLight, color, visibility, reflected)
		}
		sum = sum.Add(reflected)
	}

	around := l.surroundings(s, b.base)
	if respond != nil || HasClearcoat || s.Normal.Dot(frame.ToSun) > 0 {
		add(frame.ToSun, frame.Sunlight, l.sunVisibility(s, around.openness))
	}
	// The camera's level of detail can be a pixel away from a lamp's.
	pixel := 2 * (frame.HalfExtent[1] + frame.ExtentSlope[1]*s.ViewDepth) / frame.Resolution[1]
	lifted := s.nearEnd().Add(s.GeometricNormal.Mul(0.5 * pixel))
	l.eachLight(l.clusterOf(s), s.Position, func(light Light) {
		toLight, color := light.At(s.Position, 1e-4)
		visibility := float32(1)
		if color != (mgl32.Vec3{}) {
			visibility = l.lightVisibility(light, lifted, s.GeometricNormal, toLight, around.openness)
		}
		add(toLight, color, visibility)
	})
	return sum.Add(l.ambient(s, b, around)), around.irradiance.Vec4(around.openness)
}

// lightVisibility samples a lamp's shadow map. A directional light has none, and reaches what can see the sky.
func (l Lighting) lightVisibility(light Light, p, normal, toLight mgl32.Vec3, openness float32) float32 {
	switch {
	case light.Range == 0:
		return sl.Max(outdoors(openness), light.ConeBias)
	case lampShadows:
		return light.Visibility(l.LampMaps, p, normal, toLight, softShadows)
	}
	return 1
}

func (l Lighting) clusterOf(s Surface) int32 {
	frame := l.Frame
	// Converting through int32 keeps the index arithmetic in 32 bits.
	slice := int32(sl.Clamp(sl.Log2(sl.Max(s.ViewDepth, 1e-6))*frame.SliceScale+frame.SliceBias, 0, ClusterSlices-1))
	row := int32(s.Pixel[1] / frame.Resolution[1] * ClusterRows)
	column := int32(s.Pixel[0] / frame.Resolution[0] * ClusterColumns)
	return (slice*ClusterRows+row)*ClusterColumns + column
}

// loadOrZero cannot panic. A material that cannot panic has nothing to report, and a cut-out one then needs no second draw.
func loadOrZero[T any](from sl.Buffer[T], i int32) (element T) {
	if uint32(i) < uint32(from.Len()) {
		element = *from.At(int(i))
	}
	return element
}
