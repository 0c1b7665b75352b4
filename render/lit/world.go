package lit

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

// A World is what a [Renderer] draws: nodes by index, and the objects, lights and particles at them.
// It checks little, and panics at an index out of range; package scene is the safe way to keep one.
type World struct {
	Lights    []PlacedLight
	Particles []PlacedParticles
	Lines     []Line

	nodes         table[Node]
	hierarchy     hierarchy
	members       table[member]
	objects       []Object
	free          []int
	batches       []*batch // nil where one has emptied
	byKey         map[batchKey]int32
	freeBatches   []int32
	boundMirrored bool
	joints        []affine // for AppendPositions
}

// An Object is a mesh at a node.
type Object struct {
	Node     int
	Mesh     *Mesh
	Material *Material
	// Skin, if it is set, bends the mesh. Joints are then the world's nodes that stand for the skin's.
	Skin   *assets.Skin
	Joints []int
	// Weights are those of the mesh's morph targets. They are read in each frame.
	Weights []float32
}

type batchKey struct {
	mesh     *Mesh
	material *Material
	skin     *assets.Skin
}

// A batch is the objects that one instanced draw can take.
type batch struct {
	batchKey
	objects []int
	// poses is nil unless the mesh is skinned or morphed.
	poses *poses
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

// Matrix returns where a node is in the world, and whether it or any above it is hidden.
func (w *World) Matrix(i int) (matrix mgl32.Mat4, hidden bool) {
	p := w.place(i)
	return mgl32.Mat4FromRows(p.matrix[0], p.matrix[1], p.matrix[2], mgl32.Vec4{3: 1}), p.hidden != 0
}

// Add returns the id of a new object.
func (w *World) Add(o Object) (id int, err error) {
	if o.Mesh == nil {
		return 0, errors.New("the mesh is nil")
	}
	if o.Material == nil {
		o.Material = &plainMaterial
	}
	o.Material.FillDefaults()
	if o.Mesh.geometry.Joints == nil {
		o.Skin, o.Joints = nil, nil
	}
	if o.Skin != nil && (len(o.Joints) != len(o.Skin.InverseBinds) || o.Mesh.greatestJoint >= len(o.Joints)) {
		return 0, fmt.Errorf("the mesh uses joint %d, and there are %d joints for %d matrices", o.Mesh.greatestJoint, len(o.Joints), len(o.Skin.InverseBinds))
	}
	if n := len(w.free); n > 0 {
		id, w.free = w.free[n-1], w.free[:n-1]
	} else {
		id, w.objects = w.members.add(member{}), append(w.objects, Object{})
	}
	number := w.batchFor(batchKey{o.Mesh, o.Material, o.Skin})
	b := w.batches[number]
	m := member{int32(o.Node), number, int32(len(b.objects)), int32(o.Node), 1}
	if o.Skin != nil {
		m.facing, m.bound = int32(o.Joints[0]), affineOf(o.Skin.InverseBinds[0]).handedness()
		w.boundMirrored = w.boundMirrored || m.bound < 0
	}
	w.objects[id], *w.members.edit(id) = o, m
	b.objects = append(b.objects, id)
	return id, nil
}

func (w *World) batchFor(key batchKey) int32 {
	number, known := w.byKey[key]
	if known {
		return number
	}
	if w.byKey == nil {
		w.byKey = map[batchKey]int32{}
	}
	if n := len(w.freeBatches); n > 0 {
		number, w.freeBatches = w.freeBatches[n-1], w.freeBatches[:n-1]
	} else {
		number, w.batches = int32(len(w.batches)), append(w.batches, nil)
	}
	w.byKey[key], w.batches[number] = number, &batch{batchKey: key}
	if key.skin != nil || key.mesh.geometry.Targets != nil {
		w.batches[number].poses = new(poses)
	}
	return number
}

// Object returns the one with an id.
func (w *World) Object(id int) Object { return w.objects[id] }

// Remove takes an object away, and frees its id.
func (w *World) Remove(id int) {
	m := w.members.items[id]
	b := w.batches[m.batch]
	last := b.objects[len(b.objects)-1]
	b.objects[m.rank], w.members.edit(last).rank = last, m.rank
	b.objects = b.objects[:len(b.objects)-1]
	w.objects[id], w.members.edit(id).batch, w.free = Object{}, -1, append(w.free, id)
	if len(b.objects) == 0 {
		b.poses.close()
		delete(w.byKey, b.batchKey)
		w.batches[m.batch], w.freeBatches = nil, append(w.freeBatches, m.batch)
	}
}
