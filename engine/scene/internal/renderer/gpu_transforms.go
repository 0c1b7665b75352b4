package renderer

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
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

// matrix treats a zero quaternion as no rotation, since that leaves no term but the ones.
func (n *Node) matrix() shading.Affine {
	x, y, z, w := n.Rotation.V[0], n.Rotation.V[1], n.Rotation.V[2], n.Rotation.W
	s := n.Scale
	return shading.Affine{
		{(1 - 2*(y*y+z*z)) * s[0], 2 * (x*y - w*z) * s[1], 2 * (x*z + w*y) * s[2], n.Position[0]},
		{2 * (x*y + w*z) * s[0], (1 - 2*(x*x+z*z)) * s[1], 2 * (y*z - w*x) * s[2], n.Position[1]},
		{2 * (x*z - w*y) * s[0], 2 * (y*z + w*x) * s[1], (1 - 2*(x*x+y*y)) * s[2], n.Position[2]},
	}
}

// localTransform is the node's world transform if it had no parent.
func (n *Node) localTransform() shading.WorldTransform {
	return shading.WorldTransform{Matrix: n.matrix(), Hidden: n.Hidden}
}

// underParent takes a transform out of its parent's space.
func underParent(t shading.WorldTransform, parent shading.Affine, parentHidden uint32) shading.WorldTransform {
	return shading.WorldTransform{Matrix: parent.Mul(t.Matrix), Hidden: t.Hidden | parentHidden}
}

// maxWalk is the most ancestors that a thread goes through. The host computes the transforms of nodes that have more.
const maxWalk = 32

// A deepNode is one whose transform the host has computed.
type deepNode struct {
	transform shading.WorldTransform
	index     int32
	_         [3]uint32
}

type transformInputs struct {
	nodes      sl.Buffer[Node]
	deepNodes  sl.Buffer[deepNode]
	transforms sl.Buffer[shading.WorldTransform]
	nodeCount  int
}

// computeTransforms has a thread for each node, and then one for each deep node. Walking up from every
// node repeats some work, but needs no order among the threads, and so only one dispatch.
func computeTransforms(t sl.Thread, in transformInputs) {
	if t.X >= in.nodeCount {
		deep := in.deepNodes.At(t.X - in.nodeCount)
		*in.transforms.At(int(deep.index)) = deep.transform
		return
	}
	n := in.nodes.At(t.X)
	transform := n.localTransform()
	for steps := int32(0); n.Parent >= 0 && steps < maxWalk; steps++ {
		n = in.nodes.At(int(n.Parent))
		transform = underParent(transform, n.matrix(), n.Hidden)
	}
	if n.Parent < 0 {
		*in.transforms.At(t.X) = transform
	}
}
