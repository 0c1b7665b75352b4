// Package model declares the data that the file readers produce. Package assets exports it under the same names.
package model

import (
	"encoding/json"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// A Model is what a glTF or OBJ file holds. Its indices are all in range, its numbers
// are finite, and its nodes form trees.
type Model struct {
	Nodes []Node
	// Roots are the root nodes of the file's default scene.
	Roots []int
	// Materials are those that the file declares. A part may have another, or none.
	Materials  []*Material
	Animations []*Animation
	// Variants names the sets of materials that a file offers beside its own, as in KHR_materials_variants.
	Variants []string
	// Extras is the application's own JSON of the default scene, if it has any.
	Extras json.RawMessage
	// Origin is where the model's origin is in the file's coordinates. It is zero, unless the file has
	// the model so far away, as in survey coordinates, that it had to be centred to keep its shape.
	Origin mgl64.Vec3
	// Warnings says what was missing or skipped.
	Warnings []string
	// ByteLimit is the Limits.Bytes that it was loaded with, which a scene holds it to as well. Zero is the default.
	ByteLimit int64
}

// A Node is a transform in a model's hierarchy, with an optional mesh, skin, camera and light.
type Node struct {
	Name     string
	Children []int
	Transform
	Mesh *Mesh
	// Instances, if there are any, place the mesh several times within the node.
	Instances []Transform
	// Weights has one for each of the mesh's morph targets.
	Weights []float32
	Skin    *Skin
	Camera  *Camera
	Light   *Light
	Extras  json.RawMessage
}

// A Transform scales, then rotates, then translates.
type Transform struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
}

// A Mesh is a list of parts that share a node.
type Mesh struct {
	Name  string
	Parts []Part
	// Variants has the materials that differ in them.
	Variants []VariantMaterial
	Extras   json.RawMessage
}

// A Part is a submesh: a geometry with one material, which is nil for the default.
type Part struct {
	*Geometry
	Material *Material
}

// Primitive is a geometry's topology.
type Primitive uint8

// The topologies. Strips, fans and loops are loaded as lists.
const (
	Triangles Primitive = iota
	Lines
	Points
)

// A Geometry holds vertex attributes and indices. Each attribute is nil or as long as Positions.
type Geometry struct {
	Primitive Primitive
	Indices   []uint32
	Positions []mgl32.Vec3
	// Without Normals it is shaded flat. Without Tangents, a normal map follows the texture coordinates.
	Normals  []mgl32.Vec3
	Tangents []mgl32.Vec4
	// UVs run from (0, 0) at a texture's top left.
	UVs [2][]mgl32.Vec2
	// Colors are linear.
	Colors []mgl32.Vec4
	// Joints are indices into Skin.Joints, and JointWeights add up to one.
	Joints       [][4]uint16
	JointWeights []mgl32.Vec4
	Targets      []MorphTarget
}

// A MorphTarget is a blend shape: the offsets that are added to each vertex, times a weight. Any of its slices may be nil.
type MorphTarget struct {
	Name                         string
	Positions, Normals, Tangents []mgl32.Vec3
}

// A Skin lists the joints that deform a mesh. It has an inverse bind matrix for each joint.
type Skin struct {
	Joints       []int
	InverseBinds []mgl32.Mat4
}

// A Camera looks along its node's -Z.
type Camera struct {
	// FieldOfView is vertical, in radians. It is zero for an orthographic camera, which sees Height metres.
	FieldOfView, Height float32
	// Far is zero for no limit.
	Near, Far float32
}
