package transform

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// A deepNode is one whose transform the host has computed.
type deepNode struct {
	transform shading.WorldTransform
	index     int32
	_         [3]uint32
}

type nodeInputs struct {
	nodes      sl.Buffer[world.Node]
	deepNodes  sl.Buffer[deepNode]
	transforms sl.Buffer[shading.WorldTransform]
	nodeCount  int
}

// placeNodes has a thread for each node, and then one for each deep node. Walking up from every
// node repeats some work, but needs no order among the threads, and so only one dispatch.
func placeNodes(t sl.Thread, in nodeInputs) {
	if t.X >= in.nodeCount {
		deep := in.deepNodes.At(t.X - in.nodeCount)
		*in.transforms.At(int(deep.index)) = deep.transform
		return
	}
	n := in.nodes.At(t.X)
	transform := n.LocalTransform()
	for steps := int32(0); n.Parent >= 0 && steps < world.MaxWalk; steps++ {
		n = in.nodes.At(int(n.Parent))
		transform = world.UnderParent(transform, n.Matrix(), n.Hidden)
	}
	if n.Parent < 0 {
		*in.transforms.At(t.X) = transform
	}
}

type objectInputs struct {
	placements sl.Buffer[world.Placement]
	transforms sl.Buffer[shading.WorldTransform]
	objects    sl.Buffer[shading.Object]
}

// placeObjects has a thread for each slot.
func placeObjects(t sl.Thread, in objectInputs) {
	placement := *in.placements.At(t.X)
	node := *in.transforms.At(int(placement.Node))
	object := shading.Object{
		Matrix:     node.Matrix,
		Tint:       placement.Tint,
		Values:     placement.Values,
		Batch:      placement.Batch,
		Handedness: placement.BindHandedness * in.transforms.At(int(placement.WindingNode)).Matrix.Handedness(),
	}
	if node.Hidden != 0 || placement.IsInstanced {
		object.Batch = -1
	}
	*in.objects.At(t.X) = object
}

type instanceInputs struct {
	instances  sl.Buffer[lit.Instance]
	placement  world.Placement
	transforms sl.Buffer[shading.WorldTransform]
	objects    sl.Buffer[shading.Object]
	first      int
}

// placeInstances makes an object of each of one node's instances.
func placeInstances(t sl.Thread, in instanceInputs) {
	instance := *in.instances.At(t.X)
	node := *in.transforms.At(int(in.placement.Node))
	local := world.Node{Position: instance.Position, Rotation: instance.Rotation, Scale: instance.Scale}
	matrix := node.Matrix.Mul(local.Matrix())
	object := shading.Object{
		Matrix:     matrix,
		Tint:       sl.Mul(in.placement.Tint, instance.Tint),
		Values:     in.placement.Values.Add(instance.Values),
		Batch:      in.placement.Batch,
		Handedness: matrix.Handedness(),
	}
	if node.Hidden != 0 || instance.Scale == (mgl32.Vec3{}) {
		object.Batch = -1
	}
	*in.objects.At(in.first + t.X) = object
}
