package assets

import "github.com/scoria/scoria/assets/internal/model"

// The types are declared in internal/model, with a comment on each field, so that the glTF and OBJ readers can import them.

// The node hierarchy.
type (
	// A Model is what a glTF or OBJ file holds: nodes, materials and animations.
	// Its indices are all in range, its numbers are finite, and its nodes form trees.
	Model = model.Model
	// A Node is a transform in a model's hierarchy, with an optional mesh, skin, camera and light.
	Node = model.Node
	// A Transform scales, then rotates, then translates.
	Transform = model.Transform
	// A Camera looks along its node's -Z.
	Camera = model.Camera
	// A Light is a point, spot or directional light, as in KHR_lights_punctual.
	Light = model.Light
	// LightKind is PointLight, SpotLight or DirectionalLight.
	LightKind = model.LightKind
)

// The kinds of light. A directional light and a spot light shine along their node's -Z.
const (
	PointLight       = model.PointLight
	SpotLight        = model.SpotLight
	DirectionalLight = model.DirectionalLight
)

// Meshes.
type (
	// A Mesh is a list of parts that share a node.
	Mesh = model.Mesh
	// A Part is a geometry with one material: a submesh, or in glTF a primitive.
	Part = model.Part
	// A Geometry holds vertex attributes and indices.
	Geometry = model.Geometry
	// Primitive is a geometry's topology.
	Primitive = model.Primitive
	// A MorphTarget is a blend shape: the offsets that are added to each vertex, times a weight.
	MorphTarget = model.MorphTarget
	// A Skin lists the joints that deform a mesh, with an inverse bind matrix for each.
	Skin = model.Skin
)

// The topologies. Strips, fans and loops are loaded as lists.
const (
	Triangles = model.Triangles
	Lines     = model.Lines
	Points    = model.Points
)

// Materials.
type (
	// A Material is glTF's metallic-roughness model. Colours are linear, and each factor multiplies its map.
	Material = model.Material
	// Specular is the strength and the colour of what a non-metal reflects.
	Specular = model.Specular
	// Clearcoat is a varnish.
	Clearcoat = model.Clearcoat
	// Sheen is the fibres of cloth.
	Sheen = model.Sheen
	// Anisotropy draws highlights out, as on brushed metal.
	Anisotropy = model.Anisotropy
	// Transmission is glass, thin or solid.
	Transmission = model.Transmission
	// A VariantMaterial is one that a part of a mesh has in one of its model's variants.
	VariantMaterial = model.VariantMaterial
	// Alpha is a material's alpha mode.
	Alpha = model.Alpha
	// A Map is a texture with its sampler and UV transform. The zero value is no texture.
	Map = model.Map
	// Wrap is a texture's address mode.
	Wrap = model.Wrap
)

// The alpha modes: glTF's OPAQUE, MASK and BLEND.
const (
	Opaque  = model.Opaque
	Cutout  = model.Cutout
	Blended = model.Blended
)

// The address modes.
const (
	Repeat      = model.Repeat
	ClampToEdge = model.ClampToEdge
	Mirror      = model.Mirror
)

// Animation.
type (
	// An Animation is a clip: channels that play together.
	Animation = model.Animation
	// A Channel holds the keyframes of one property of one node.
	Channel = model.Channel
	// Property is what a channel animates.
	Property = model.Property
	// Interpolation is how a channel blends between two keyframes.
	Interpolation = model.Interpolation
)

// The properties. A Rotation's values are x, y, z and w, and Weights are those of morph targets.
const (
	Position = model.Position
	Rotation = model.Rotation
	Scale    = model.Scale
	Weights  = model.Weights
)

// The interpolations. A Cubic keyframe has three values: the in-tangent, its own, and the out-tangent.
const (
	Linear = model.Linear
	Step   = model.Step
	Cubic  = model.Cubic
)
