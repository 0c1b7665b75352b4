package renderer

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// A World is what a [Renderer] draws: nodes by index, and the objects, lights and particles at them.
type World struct {
	Lights    []NodeLight
	Particles []NodeParticles
	Lines     []Line

	nodes     pagedBuffer[Node]
	hierarchy hierarchy

	// An object's id is its index in both of these.
	objects     []Object
	instances   pagedBuffer[shading.Instance]
	freeObjects []int

	batches     []*batch // nil where one has emptied
	batchByKey  map[batchKey]int32
	freeBatches []int32
	// hasMirroredSkin is set once any skin's bind pose mirrors it.
	hasMirroredSkin bool

	jointMatrices []shading.Affine // scratch space for AppendPositions
}

// An Object is a mesh at a node.
type Object struct {
	Node     int
	Mesh     *lit.Mesh
	Material *lit.Material
	// Skin is nil for a rigid mesh. Joints are the world's nodes that stand for the skin's.
	Skin   *assets.Skin
	Joints []int
	// Weights are those of the mesh's morph targets. They are read in each frame.
	Weights []float32
}

// IsDeformed reports that the object is skinned or has morph targets.
func (o *Object) IsDeformed() bool { return o.Skin != nil || o.Mesh.Geometry().Targets != nil }

type batchKey struct {
	mesh     *lit.Mesh
	material *lit.Material
	skin     *assets.Skin
}

// A batch is the objects that one instanced draw can take.
type batch struct {
	batchKey
	objects []int
	// deformed is nil for a rigid mesh.
	deformed *deformedBatch
}

// boundingSphere returns a centre and a radius, in the mesh's own space.
func (b *batch) boundingSphere() mgl32.Vec4 {
	low, high := b.mesh.Bounds()
	return low.Add(high).Mul(0.5).Vec4(high.Sub(low).Len()/2 + b.mesh.Margin)
}

// AddNode returns the index of a new node. To use one again, just overwrite it.
func (w *World) AddNode(n Node) int {
	w.hierarchy.edited = true
	w.hierarchy.parents = append(w.hierarchy.parents, -1)
	return w.nodes.add(n)
}

// Node returns a node.
func (w *World) Node(i int) Node { return w.nodes.items[i] }

// EditNode returns a node for changing, until the next AddNode, Matrix, AppendPositions or frame. Parents must not form a cycle.
func (w *World) EditNode(i int) *Node {
	w.hierarchy.edited = true
	return w.nodes.edit(i)
}

// Matrix returns a node's world matrix, and whether it or any ancestor is hidden.
func (w *World) Matrix(i int) (matrix mgl32.Mat4, hidden bool) {
	t := w.transform(i)
	return mgl32.Mat4FromRows(t.Matrix[0], t.Matrix[1], t.Matrix[2], mgl32.Vec4{3: 1}), t.Hidden != 0
}

var defaultMaterial lit.Material

// Add returns the id of a new object.
func (w *World) Add(o Object) (id int, err error) {
	if o.Mesh == nil {
		return 0, errors.New("the mesh is nil")
	}
	if o.Material == nil {
		o.Material = &defaultMaterial
	}
	o.Material.FillDefaults()
	if o.Mesh.Geometry().Joints == nil {
		o.Skin = nil
		o.Joints = nil
	}
	maxJoint := shading.PrivateOf(o.Mesh).MaxJoint
	if o.Skin != nil && (len(o.Joints) != len(o.Skin.InverseBinds) || maxJoint >= len(o.Joints)) {
		return 0, fmt.Errorf("the mesh uses joint %d, and there are %d joints for %d matrices", maxJoint, len(o.Joints), len(o.Skin.InverseBinds))
	}

	batchIndex := w.batchFor(&o)
	b := w.batches[batchIndex]
	instance := shading.Instance{
		Node:           int32(o.Node),
		Batch:          batchIndex,
		IndexInBatch:   int32(len(b.objects)),
		WindingNode:    int32(o.Node),
		BindHandedness: 1,
	}
	if o.Skin != nil {
		instance.WindingNode = int32(o.Joints[0])
		instance.BindHandedness = affineOf(o.Skin.InverseBinds[0]).Handedness()
		w.hasMirroredSkin = w.hasMirroredSkin || instance.BindHandedness < 0
	}
	id = w.newObjectID()
	w.objects[id] = o
	*w.instances.edit(id) = instance
	b.objects = append(b.objects, id)
	return id, nil
}

func (w *World) newObjectID() int {
	if last := len(w.freeObjects) - 1; last >= 0 {
		id := w.freeObjects[last]
		w.freeObjects = w.freeObjects[:last]
		return id
	}
	w.objects = append(w.objects, Object{})
	return w.instances.add(shading.Instance{})
}

// batchFor returns the index of an object's batch, which it makes if there is none.
func (w *World) batchFor(o *Object) int32 {
	key := batchKey{mesh: o.Mesh, material: o.Material, skin: o.Skin}
	if index, found := w.batchByKey[key]; found {
		return index
	}
	b := &batch{batchKey: key}
	if o.IsDeformed() {
		b.deformed = new(deformedBatch)
	}
	index := int32(len(w.batches))
	if last := len(w.freeBatches) - 1; last >= 0 {
		index = w.freeBatches[last]
		w.freeBatches = w.freeBatches[:last]
		w.batches[index] = b
	} else {
		w.batches = append(w.batches, b)
	}
	if w.batchByKey == nil {
		w.batchByKey = map[batchKey]int32{}
	}
	w.batchByKey[key] = index
	return index
}

// Object returns the one with an id.
func (w *World) Object(id int) Object { return w.objects[id] }

// Remove takes an object away, and frees its id. The last object of its batch takes its place there.
func (w *World) Remove(id int) {
	instance := w.instances.items[id]
	b := w.batches[instance.Batch]
	last := b.objects[len(b.objects)-1]
	b.objects[instance.IndexInBatch] = last
	w.instances.edit(last).IndexInBatch = instance.IndexInBatch
	b.objects = b.objects[:len(b.objects)-1]

	w.objects[id] = Object{}
	w.instances.edit(id).Batch = -1
	w.freeObjects = append(w.freeObjects, id)
	if len(b.objects) > 0 {
		return
	}
	if b.deformed != nil {
		b.deformed.close()
	}
	delete(w.batchByKey, b.batchKey)
	w.batches[instance.Batch] = nil
	w.freeBatches = append(w.freeBatches, instance.Batch)
}
