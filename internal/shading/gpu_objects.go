package shading

import "github.com/go-gl/mathgl/mgl32"

// A WorldTransform is a node's matrix and visibility, with those of all its ancestors applied.
type WorldTransform struct {
	Matrix Affine
	Hidden uint32
	_      [3]uint32 // so that rows load as whole vectors
}

// An Instance is one object of an instanced draw.
type Instance struct {
	// Batch is -1 for a free slot.
	Node, Batch, IndexInBatch int32
	// WindingNode says whether the object is mirrored: it is Node, or a skin's first joint.
	// BindHandedness is that of the joint's inverse bind matrix, which may mirror it too.
	WindingNode    int32
	BindHandedness float32
}

// Handedness is 1, or -1 if the object's winding order is reversed. It takes the matrix of its WindingNode.
func (i Instance) Handedness(winding Affine) float32 { return i.BindHandedness * winding.Handedness() }

// A VertexFrame is the part of a vertex that transforms, skins and morph targets change.
type VertexFrame struct {
	Position, Normal mgl32.Vec3
	Tangent          mgl32.Vec4
}

// Transformed applies a matrix.
func (f VertexFrame) Transformed(m Affine) VertexFrame {
	return VertexFrame{
		Position: m.Apply(f.Position.Vec4(1)),
		Normal:   m.ApplyToNormal(f.Normal),
		Tangent:  Normalize(m.Apply(f.Tangent.Vec3().Vec4(0))).Vec4(f.Tangent[3] * m.Handedness()),
	}
}

// SkinWeights is the joints that a vertex follows.
type SkinWeights struct {
	Joints  [4]int32
	Weights mgl32.Vec4
}

// A MorphDelta is what one morph target adds to one vertex.
type MorphDelta struct{ Position, Normal, Tangent mgl32.Vec3 }
