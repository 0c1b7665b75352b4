package gltf

import "encoding/json"

// A Header holds the version and the extensions, which are checked first.
type Header struct {
	Asset                              struct{ Version, MinVersion string }
	ExtensionsUsed, ExtensionsRequired []string
}

// A Document is a file's JSON. Pointers and slices are nil where the file omits a property.
type Document struct {
	Header
	Scene       Ref
	Scenes      List[Scene]
	Nodes       List[Node]
	Meshes      List[Mesh]
	Skins       List[Skin]
	Cameras     List[Camera]
	Animations  List[Animation]
	Materials   List[Material]
	Textures    List[Texture]
	Samplers    List[Sampler]
	Images      List[Image]
	Accessors   List[Accessor]
	BufferViews List[BufferView]
	Buffers     List[Buffer]
	Extensions  struct {
		Punctual struct{ Lights List[Light] }     `json:"KHR_lights_punctual"`
		Variants struct{ Variants List[Variant] } `json:"KHR_materials_variants"`
	}
}

// A Scene lists root nodes.
type Scene struct {
	Nodes  []Ref
	Extras json.RawMessage
}

// A Node has either a matrix or a translation, rotation and scale.
type Node struct {
	Name                     string
	Children                 []Ref
	Rotation, Scale, Weights []float32
	// These can hold survey coordinates.
	Matrix, Translation []float64
	Mesh, Skin, Camera  Ref
	Extras              json.RawMessage
	Extensions          struct {
		Punctual   struct{ Light Ref }             `json:"KHR_lights_punctual"`
		Instancing struct{ Attributes Attributes } `json:"EXT_mesh_gpu_instancing"`
	}
}

// Attributes maps a semantic, such as POSITION, to an accessor.
type Attributes map[string]Ref

// A Mesh has default weights for its primitives' targets.
type Mesh struct {
	Name       string
	Primitives List[Primitive]
	Weights    []float32
	Extras     json.RawMessage
}

// A Primitive is one draw.
type Primitive struct {
	Attributes        Attributes
	Indices, Material Ref
	Mode              *Int
	Targets           List[Attributes]
	Extensions        struct {
		Draco    *DracoPrimitive                         `json:"KHR_draco_mesh_compression"`
		Variants struct{ Mappings List[VariantMapping] } `json:"KHR_materials_variants"`
	}
}

// A Skin lists its joints' nodes.
type Skin struct {
	Joints              []Ref
	InverseBindMatrices Ref
}

// A Camera has the projection that its type names.
type Camera struct {
	Type                      string
	Perspective, Orthographic struct{ Yfov, Ymag, Znear, Zfar float32 }
}

// A Light is one of KHR_lights_punctual.
type Light struct {
	Type      string
	Color     []float32
	Intensity *float32
	Range     float32
	Spot      struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
}

// An Animation has channels that index its own samplers.
type Animation struct {
	Name     string
	Channels List[Channel]
	Samplers List[AnimationSampler]
}

// A Channel ties a sampler to a node's property.
type Channel struct {
	Sampler Ref
	Target  struct {
		Node Ref
		Path string
	}
}

// An AnimationSampler holds keyframe times (Input) and values (Output).
type AnimationSampler struct {
	Input, Output Ref
	Interpolation string
}

// A Material is the core one, with the extensions that are supported.
type Material struct {
	Name string
	PBR  struct {
		BaseColorFactor                            []float32
		MetallicFactor, RoughnessFactor            *float32
		BaseColorTexture, MetallicRoughnessTexture *TextureInfo
	} `json:"pbrMetallicRoughness"`
	NormalTexture, OcclusionTexture, EmissiveTexture *TextureInfo

	EmissiveFactor []float32
	AlphaMode      string
	AlphaCutoff    *float32
	DoubleSided    bool
	Extras         json.RawMessage
	Extensions     MaterialExtensions
}

// A TextureInfo is a material's use of a texture. Scale is for normals, and Strength for occlusion.
type TextureInfo struct {
	Index           Ref
	TexCoord        Int
	Scale, Strength *float32
	Extensions      struct {
		Transform struct {
			Offset, Scale []float32
			Rotation      float32
			TexCoord      *Int
		} `json:"KHR_texture_transform"`
	}
}

// A Texture that has a KTX2 or WebP image falls back on its Source.
type Texture struct {
	Sampler, Source Ref
	Extensions      struct {
		KTX2 struct{ Source Ref } `json:"KHR_texture_basisu"`
		WebP struct{ Source Ref } `json:"EXT_texture_webp"`
	}
}

// A Sampler holds OpenGL's constants, or zero for the default.
type Sampler struct{ MagFilter, MinFilter, WrapS, WrapT Int }

// An Image is in a file or in a buffer.
type Image struct {
	URI        string
	BufferView Ref
}

// A ViewOffset is where an array starts in a buffer view.
type ViewOffset struct {
	BufferView Ref
	ByteOffset Int
}

// An Accessor is an array, of zeros if it has no view, with Sparse's changes.
type Accessor struct {
	BufferView                       Ref
	ByteOffset, ComponentType, Count Int
	Type                             string
	Normalized                       bool
	Sparse                           *struct {
		Count   Int
		Indices struct {
			ViewOffset
			ComponentType Int
		}
		Values ViewOffset
	}
	// decoded, if it is set, holds the elements in place of the view.
	decoded *array
}

// A BufferView is part of a buffer.
type BufferView struct {
	Buffer                             Ref
	ByteOffset, ByteLength, ByteStride Int
	Extensions                         struct {
		Meshopt    *MeshoptView `json:"KHR_meshopt_compression"`
		OldMeshopt *MeshoptView `json:"EXT_meshopt_compression"`
	}
}

// A Buffer without a URI is a GLB's binary chunk.
type Buffer struct {
	URI        string
	ByteLength Int
}
