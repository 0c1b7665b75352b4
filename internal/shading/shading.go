// Package shading is what package lit shares with the scene's renderer: the data that the renderer hands to a
// material's shader, and the shader code that lights a surface with it. The gpu_*.go files run on the device.
package shading

import (
	"embed"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/meshlet"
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
	// VertexUploads is how many commands had written the vertices when the mesh was made. Any more, and they have moved.
	VertexUploads uint64
	Levels        LevelBuilder
}

// A LevelBuilder makes a mesh's levels of detail in the background, once they are first asked for.
type LevelBuilder interface {
	// Get returns nil while they are not ready, unless it is to wait.
	Get(wait bool) (*Levels, error)
	io.Closer
}

// Levels is a mesh's levels of detail: a meshlet.Hierarchy whose indices are on the device.
type Levels struct {
	Clusters []meshlet.Cluster
	Indices  sl.Buffer[uint32]
	Bounds   mgl32.Vec4
}

// EnvironmentMaps is a lit.Environment's cube maps for image-based lighting.
type EnvironmentMaps struct {
	Sky, Irradiance, Prefiltered sl.Image
	// Scale is what the maps have been divided by, so that a sun fits in half floats.
	Scale float32
	// NeedsSunDisc is set for a sky into which the Look's sun is drawn.
	NeedsSunDisc bool
}

// A Call is the renderer's part of one draw or dispatch with a material's shader.
type Call struct {
	Indices    sl.Buffer[uint32]
	Draw       DrawInputs
	Material   MaterialInputs
	Lighting   Lighting
	Visibility VisibilityInputs
	Bounds     sl.Buffer[AtomicBounds]
	Capture    CaptureInputs
	Variant    Variant
	// IsLive lets the general variant stand in, so that a running game need not wait for this one.
	IsLive bool
}

// The formats of the renderer's colour attachments. An id is spread over four bytes, since every device can multisample those.
const (
	LightFormat  = gpu.RGBA16F
	NormalFormat = gpu.RGBA16F
	IDFormat     = gpu.RGBA8
)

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
