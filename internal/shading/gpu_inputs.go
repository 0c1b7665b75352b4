package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A [Variant] turns these off where a material or a renderer has no use for them.
const (
	Textured    = true
	AlphaTest   = true
	softShadows = true
)

// DrawInputs says which objects a draw shows, and where their vertices are.
type DrawInputs struct {
	Transforms sl.Buffer[WorldTransform]
	Visible    sl.Buffer[Instance]
	Deformed   sl.Buffer[VertexFrame]
	// The draw's objects are at First, First+Stride and so on in Visible.
	// DeformedCount is the vertices that each has in Deformed, or zero if they are rigid.
	View, First, Stride, DeformedCount int
	HasColors                          bool
}

// The textures of a material.
const (
	ColorMap = iota
	EmissionMap
	MetalRoughMap
	NormalMap
	OcclusionMap
	MapCount
)

// MaterialInputs is a lit.Material as its shader takes it.
type MaterialInputs struct {
	Color                                  mgl32.Vec4
	Emission                               mgl32.Vec3
	Metallic, Roughness                    float32
	NormalScale, OcclusionStrength, Cutoff float32
	Blended, Unlit, Emits                  bool
	Maps                                   [MapCount]MapInputs
}

// MapInputs is a texture and its transform.
type MapInputs struct {
	Image sl.Image
	// U and V are the transform's rows. They span both sets of texture coordinates, so choosing a set needs no branch.
	U, V   mgl32.Vec4
	Offset mgl32.Vec2
}

// TexCoord takes a vertex's two sets of coordinates, and returns the texture's.
func (m MapInputs) TexCoord(uvs mgl32.Vec4) mgl32.Vec2 {
	return mgl32.Vec2{m.U.Dot(uvs), m.V.Dot(uvs)}.Add(m.Offset)
}
