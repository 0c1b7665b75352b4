// Package shading is what package lit shares with the scene's renderer: the data that the renderer hands to a
// material's shader, and the shader code that lights a surface with it. The gpu_*.go files run on the device.
package shading

import (
	"embed"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// MeshBuffers is what a lit.Mesh has on the device beside its vertices.
type MeshBuffers struct {
	Indices sl.Buffer[uint32]
	// SkinWeights and MorphDeltas are zero unless the mesh has joints or morph targets.
	SkinWeights sl.Buffer[SkinWeights]
	MorphDeltas sl.Buffer[MorphDelta]
	// MaxJoint is the highest joint that has a weight.
	MaxJoint int
}

// EnvironmentMaps is a lit.Environment's cube maps for image-based lighting.
type EnvironmentMaps struct {
	Sky, Irradiance, Prefiltered sl.Image
	// Scale is what the maps have been divided by, so that a sun fits in half floats.
	Scale float32
	// NeedsSunDisc is set for a sky into which the Look's sun is drawn.
	NeedsSunDisc bool
}

// A DrawCall is the renderer's part of one draw with a material's shader.
type DrawCall struct {
	Draw     DrawInputs
	Material MaterialInputs
	Lighting Lighting
	Variant  Variant
	// Instances is zero for an indirect draw.
	Instances int
}

// A Variant is a permutation of a material's shader, with just the features that a draw needs.
type Variant struct{ Textured, AlphaTest, HardShadows bool }

// Constants returns the values that select the variant when compiling.
func (v Variant) Constants() []shaders.Constant {
	prefix := reflect.TypeFor[Variant]().PkgPath() + "."
	return []shaders.Constant{
		shaders.Switch(prefix+"Textured", v.Textured),
		shaders.Switch(prefix+"AlphaTest", v.AlphaTest),
		shaders.Switch(prefix+"softShadows", !v.HardShadows),
	}
}

// MinFieldOfView stands in for a smaller one, at which a projection would have no inverse.
const MinFieldOfView = 1e-6

// ViewExtent returns half of the width and height that a camera sees at a distance d, as half + d*slope.
// The camera is orthographic if it has a height.
func ViewExtent(height, fieldOfView, aspect float32) (half, slope mgl32.Vec2) {
	shape := mgl32.Vec2{aspect, 1}
	if height != 0 {
		return shape.Mul(height / 2), mgl32.Vec2{}
	}
	tangent := math.Tan(float64(max(fieldOfView, MinFieldOfView)) / 2)
	return mgl32.Vec2{}, shape.Mul(float32(tangent))
}
