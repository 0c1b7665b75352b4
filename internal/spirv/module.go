// Package spirv reflects compiled shaders, and rewrites them to fit a pipeline. It also holds the types that the
// shader compiler and the pipelines share, and needs no cgo.
package spirv

import "slices"

// A Module is one shader stage and what reflection found in it. It is immutable,
// so goroutines can share it.
type Module struct {
	Stage Stage
	// Code is the module's SPIR-V.
	Code []uint32
	// Resources lists what the code uses; a declaration that nothing refers to is left out.
	Resources []Resource
	// Inputs and Outputs are the variables with a location, a block's members each on their own.
	// Inputs that are never read, and fragment outputs that are never written, are left out.
	Inputs, Outputs []Varying
	// Constants names the specialisation constants. A workgroup size given as
	// local_size_x_id is called local_size_x, and so on.
	Constants []string
	// Capabilities holds the numbers that the SPIR-V specification gives them.
	Capabilities []uint32
	// GroupSize is a compute shader's threads per workgroup.
	GroupSize [3]int
	// SharedBytes is a compute shader's workgroup memory.
	SharedBytes int
	// Cooperative reports that workgroups run whole, since their threads meet in barriers or, in GLSL, subgroup operations.
	Cooperative bool
	// SetsPointSize reports that a vertex shader writes gl_PointSize.
	SetsPointSize bool

	parsed *parsed
}

// UsesSubgroups reports that the code has subgroup operations, or asks about its subgroup.
func (m *Module) UsesSubgroups() bool {
	return slices.ContainsFunc(m.Capabilities, func(c uint32) bool { return c >= capabilitySubgroups && c <= capabilitySubgroupQuad })
}

// Stage is a shader's place in a pipeline.
type Stage int

// The stages that the engine runs.
const (
	Vertex Stage = iota
	Fragment
	Compute
)

func (s Stage) String() string { return [...]string{"vertex", "fragment", "compute"}[s] }

// ResourceKind tells how a resource is bound.
type ResourceKind int

// The kinds of resource.
const (
	StorageBuffer ResourceKind = iota
	UniformBlock
	PushBlock
	Texture        // texture2D: sampled through a separate sampler
	SampledTexture // sampler2D: a texture and its sampler in one
	StorageImage
	Sampler
)

// A Resource is a buffer, block of values, image or sampler that a shader uses.
type Resource struct {
	Kind ResourceKind
	// Name is the variable's name; a block may have none.
	Name string
	// Block is the contents of a buffer or block.
	Block *Type
	// Image describes a texture or storage image. Of a Sampler, it has only Shadow.
	Image ImageType
	// Textures holds the indices, in Resources, of the textures that a Sampler is used with.
	Textures []int
	// Count is the length of an array of resources, or zero for a single one.
	Count int
	// Written reports a store or atomic that can reach the resource, whatever its qualifiers say.
	Written bool

	variable uint32
}

// ImageType is the way a shader declares an image.
type ImageType struct {
	Shape Shape
	// Texel is Float, Int or Uint.
	Texel Kind
	// Format is a storage image's GLSL format, such as "rgba8", or empty if it has none.
	Format               string
	Multisampled, Shadow bool
}

// Shape is an image's dimensionality, and whether it is arrayed.
type Shape int

// The shapes of image.
const (
	Shape2D Shape = iota
	Shape2DArray
	ShapeCube
	ShapeCubeArray
	Shape3D
)

func (s Shape) String() string { return [...]string{"2D", "2D array", "cube", "cube array", "3D"}[s] }

// A Varying is a vertex attribute, a value passed between stages, or a fragment output.
type Varying struct {
	Name     string
	Location int
	Type     *Type
}

// Kind is the class of a Type.
type Kind int

// The kinds of type. The first four are scalars.
const (
	Float Kind = iota
	Int
	Uint
	Bool
	Vector
	Matrix
	Array
	Struct
)

// A Type is a value's layout in memory.
type Type struct {
	Kind Kind
	// Name is the type as GLSL spells it.
	Name string
	// Size runs to the end of the last byte in use, without trailing padding.
	Size int
	// Locations is how many it takes as a Varying.
	Locations int
	// Elem, Len and Stride describe a Vector's components, a Matrix's columns or an
	// Array's elements. Len is zero for an array that runs to the end of its buffer.
	Elem        *Type
	Len, Stride int
	Fields      []Field
}

// A Field is a member of a Struct.
type Field struct {
	Name   string
	Offset int
	Type   *Type
}
