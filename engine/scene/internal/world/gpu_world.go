package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
)

// A Node is a transform within its parent: scaled, then rotated, then moved.
type Node struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
	// Parent is another node's index, or -1.
	Parent int32
	// Hidden, if it is not zero, hides the node and its descendants.
	Hidden uint32
}

// Matrix treats a zero quaternion as no rotation, since that leaves no term but the ones.
func (n *Node) Matrix() shading.Affine {
	x, y, z, w := n.Rotation.V[0], n.Rotation.V[1], n.Rotation.V[2], n.Rotation.W
	s := n.Scale
	return shading.Affine{
		{(1 - 2*(y*y+z*z)) * s[0], 2 * (x*y - w*z) * s[1], 2 * (x*z + w*y) * s[2], n.Position[0]},
		{2 * (x*y + w*z) * s[0], (1 - 2*(x*x+z*z)) * s[1], 2 * (y*z - w*x) * s[2], n.Position[1]},
		{2 * (x*z - w*y) * s[0], 2 * (y*z + w*x) * s[1], (1 - 2*(x*x+y*y)) * s[2], n.Position[2]},
	}
}

// LocalTransform is the node's world transform if it had no parent.
func (n *Node) LocalTransform() shading.WorldTransform {
	return shading.WorldTransform{Matrix: n.Matrix(), Hidden: n.Hidden}
}

// UnderParent takes a transform out of its parent's space.
func UnderParent(t shading.WorldTransform, parent shading.Affine, parentHidden uint32) shading.WorldTransform {
	return shading.WorldTransform{Matrix: parent.Mul(t.Matrix), Hidden: t.Hidden | parentHidden}
}

// MaxWalk is the most ancestors that a thread goes through. The host computes the transforms of nodes that have more.
const MaxWalk = 32

// An Appearance is how an object differs from others of its material.
type Appearance struct{ Tint, Values mgl32.Vec4 }

// A Placement is an object before its node's transform is known.
type Placement struct {
	Appearance
	Node, Batch int32
	// WindingNode says whether the object is mirrored: it is Node, or a skin's first joint.
	// BindHandedness is that of the joint's inverse bind matrix, which may mirror it too.
	WindingNode    int32
	BindHandedness float32
	IsInstanced    bool
	_              [3]bool
}

// A Line is one pixel wide, unlit, and faint where something hides it.
type Line struct {
	From, To mgl32.Vec3
	// Color is linear, with straight alpha.
	Color mgl32.Vec4
}
