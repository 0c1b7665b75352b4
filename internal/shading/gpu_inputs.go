package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/shaders/sl"
)

// A [Variant] sets these when compiling, so that a shader has only what its draw needs.
const (
	Textured      = true
	AlphaTest     = true
	CoverageOnly  = false
	ShowsClusters = false
	DrawsLamps    = false
	DrawsSun      = false
	ShadesPixels  = false
	softShadows   = true
	lampShadows   = true
	bounces       = false
	screenSpace   = true
	glossy        = true
)

// NoDerivatives is the type of an intrinsic.Private variable. A fragment function sets
// it if it takes no derivative of the light, so that helper invocations can skip that.
type NoDerivatives bool

// DrawInputs says which objects a draw shows, and where their vertices are.
type DrawInputs struct {
	Objects  sl.Buffer[Object]
	Deformed sl.Buffer[VertexFrame]
	Visible  VisibleList
	// First is the entry of Visible for instance 0.
	First int
	// IsCamera is unset for a shadow map.
	IsCamera              bool
	IsDeformed, HasColors bool
	// IsUnlisted has each entry stand for the object of that index.
	IsUnlisted bool
	// DiscardsBack has the alpha test drop back faces too.
	DiscardsBack bool
}

// Object returns the index of the object that an instance of the draw shows.
func (d DrawInputs) Object(instance int) int {
	entry := int(int32(d.First + instance))
	if d.IsUnlisted {
		return entry
	}
	return d.Visible.Object(entry)
}

// A VisibleList has an entry for each instance of a draw: an object, and a cluster of its mesh.
// A list for drawing meshes whole has only the objects.
type VisibleList struct {
	Objects, Clusters sl.Buffer[int32]
	ClusterTable      sl.Buffer[meshlet.Cluster]
	// FirstFace is where, in Clusters, a list for shadow maps goes on with a face for each entry.
	FirstFace int32
}

// Face returns where an entry is drawn, in a list for shadow maps.
func (l VisibleList) Face(entry int) Face {
	return Face(*l.Clusters.At(int(l.FirstFace + int32(entry))))
}

// Object returns the index of an entry's object.
func (l VisibleList) Object(entry int) int { return int(*l.Objects.At(entry)) }

// Cluster returns an entry's cluster.
func (l VisibleList) Cluster(entry int) *meshlet.Cluster {
	return l.ClusterTable.At(int(*l.Clusters.At(entry)))
}

// The textures of a material.
const (
	ColorMap = iota
	EmissionMap
	MetalRoughMap
	NormalMap
	OcclusionMap
	SpecularMap
	SpecularColorMap
	CoatMap
	CoatRoughnessMap
	CoatNormalMap
	SheenMap
	SheenRoughnessMap
	AnisotropyMap
	TransmissionMap
	ThicknessMap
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

	Layers                              Layers
	CoatNormalScale, AnisotropyRotation float32
	AlphaIsGloss, HasAnisotropyMap      bool
}

// MapInputs is a texture and its transform.
type MapInputs struct {
	Image sl.Image
	// U and V are the transform's rows. They span both sets of texture coordinates, so choosing a set needs no branch.
	U, V   mgl32.Vec4
	Offset mgl32.Vec2
}

// TexCoord takes a vertex's two sets of coordinates, and returns the texture's.
func (m MapInputs) TexCoord(uvs mgl32.Vec4) mgl32.Vec2 { return m.Change(uvs).Add(m.Offset) }

// Change takes a change in those two sets, and returns that in the texture's.
func (m MapInputs) Change(uvs mgl32.Vec4) mgl32.Vec2 { return mgl32.Vec2{m.U.Dot(uvs), m.V.Dot(uvs)} }
