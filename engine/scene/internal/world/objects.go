package world

import (
	"errors"
	"fmt"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// An Object is a mesh at a node.
type Object struct {
	Node       int
	Mesh       *lit.Mesh
	Material   *lit.Material
	Appearance Appearance
	// Skin is nil for a rigid mesh. Joints are the world's nodes that stand for the skin's.
	Skin   *assets.Skin
	Joints []int
	// Weights are those of the mesh's morph targets. They are read in each frame.
	Weights []float32
	// If IsInstanced is set, the mesh shows at rest once for each of Instances, and not at the node itself.
	IsInstanced bool
	Instances   gpu.Buffer[lit.Instance]
}

// IsDeformed reports that the object is skinned or has morph targets.
func (o *Object) IsDeformed() bool {
	return !o.IsInstanced && (o.Skin != nil || o.Mesh.Geometry().Targets != nil)
}

type storedObject struct {
	Object
	slot, indexInBatch int32
}

type batchKey struct {
	Mesh     *lit.Mesh
	Material *lit.Material
	Skin     *assets.Skin
	// serial tells apart batches that are otherwise alike.
	serial int
}

// A Batch is the objects that one instanced draw can take. An instanced object has one to itself.
type Batch struct {
	batchKey
	// ID is never used again in its world.
	ID uint32
	// Slots are those of its objects.
	Slots                   []int32
	IsDeformed, IsInstanced bool
}

// Some batches that have emptied are kept, so that changing materials to and fro allocates nothing.
const maxSpareBatches = 64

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
	if total := w.ObjectCount() + 1 + o.Instances.Len(); total > w.limits.Objects {
		return 0, fmt.Errorf("the scene would have %d objects and instances, and this device can take at most %d; remove some first", total, w.limits.Objects)
	}

	id = w.newObjectID()
	placement := Placement{
		Appearance:     o.Appearance,
		Node:           int32(o.Node),
		Batch:          w.batchFor(&o, id),
		WindingNode:    int32(o.Node),
		BindHandedness: 1,
		IsInstanced:    o.IsInstanced,
	}
	if o.Skin != nil {
		placement.WindingNode = int32(o.Joints[0])
		placement.BindHandedness = AffineOf(o.Skin.InverseBinds[0]).Handedness()
		w.hasMirroredSkin = w.hasMirroredSkin || placement.BindHandedness < 0
	}
	b := w.Batches[placement.Batch]
	slot := int32(w.Placements.Add(placement))
	w.objects[id] = storedObject{Object: o, slot: slot, indexInBatch: int32(len(b.Slots))}
	w.idOfSlot = append(w.idOfSlot, id)
	w.bufferInstances += o.Instances.Len()
	b.Slots = append(b.Slots, slot)
	return id, nil
}

// ObjectCount is the objects that the device has: one for each slot, and then the instances.
func (w *World) ObjectCount() int { return len(w.idOfSlot) + w.bufferInstances }

func (w *World) newObjectID() int {
	if last := len(w.freeObjects) - 1; last >= 0 {
		id := w.freeObjects[last]
		w.freeObjects = w.freeObjects[:last]
		return id
	}
	w.objects = append(w.objects, storedObject{})
	return len(w.objects) - 1
}

// batchFor returns the index of a batch with room for an object, which it makes if there is none.
func (w *World) batchFor(o *Object, id int) int32 {
	key := batchKey{Mesh: o.Mesh, Material: o.Material, Skin: o.Skin}
	if o.IsInstanced {
		key.serial = -1 - id
	}
	for ; ; key.serial++ {
		index, found := w.batchByKey[key]
		if !found {
			return w.addBatch(Batch{batchKey: key, IsDeformed: o.IsDeformed(), IsInstanced: o.IsInstanced})
		}
		if !o.IsDeformed() || w.FitsOneBinding(o.Mesh, len(w.Batches[index].Slots)+1) {
			return index
		}
	}
}

// FitsOneBinding reports whether the posed vertices of so many objects do. A draw binds those of its whole batch.
func (w *World) FitsOneBinding(mesh *lit.Mesh, objects int) bool {
	return objects*mesh.Vertices.Len() <= w.limits.DeformedVertices
}

func (w *World) addBatch(empty Batch) int32 {
	var b *Batch
	if last := len(w.spareBatches) - 1; last >= 0 {
		b = w.spareBatches[last]
		w.spareBatches = w.spareBatches[:last]
	} else {
		b = new(Batch)
	}
	empty.Slots = b.Slots
	*b = empty
	w.batchesMade++
	b.ID = w.batchesMade
	index := int32(len(w.Batches))
	if last := len(w.freeBatches) - 1; last >= 0 {
		index = w.freeBatches[last]
		w.freeBatches = w.freeBatches[:last]
		w.Batches[index] = b
	} else {
		w.Batches = append(w.Batches, b)
	}
	w.batchByKey[b.batchKey] = index
	return index
}

// Object returns the one with an id.
func (w *World) Object(id int) Object { return w.objects[id].Object }

// InSlot returns the object in a slot, for reading until the next Add.
func (w *World) InSlot(slot int32) *Object { return &w.objects[w.idOfSlot[slot]].Object }

// SetAppearance changes that of the object with an id.
func (w *World) SetAppearance(id int, a Appearance) {
	w.objects[id].Appearance = a
	w.Placements.Edit(int(w.objects[id].slot)).Appearance = a
}

// Remove takes an object away, and frees its id.
func (w *World) Remove(id int) {
	o := &w.objects[id]
	w.leaveBatch(o)
	w.freeSlot(o.slot)
	w.bufferInstances -= o.Instances.Len()
	*o = storedObject{}
	w.freeObjects = append(w.freeObjects, id)
}

// leaveBatch gives an object's place in its batch to the last one there.
func (w *World) leaveBatch(o *storedObject) {
	index := w.Placements.Items[o.slot].Batch
	b := w.Batches[index]
	last := b.Slots[len(b.Slots)-1]
	b.Slots[o.indexInBatch] = last
	w.objects[w.idOfSlot[last]].indexInBatch = o.indexInBatch
	b.Slots = b.Slots[:len(b.Slots)-1]
	if len(b.Slots) == 0 {
		delete(w.batchByKey, b.batchKey)
		w.Batches[index] = nil
		w.freeBatches = append(w.freeBatches, index)
		if len(w.spareBatches) < maxSpareBatches {
			*b = Batch{Slots: b.Slots}
			w.spareBatches = append(w.spareBatches, b)
		}
	}
}

// freeSlot moves the object in the last slot to it.
func (w *World) freeSlot(slot int32) {
	last := len(w.idOfSlot) - 1
	if int(slot) != last {
		placement := w.Placements.Items[last]
		moved := &w.objects[w.idOfSlot[last]]
		moved.slot = slot
		w.idOfSlot[slot] = w.idOfSlot[last]
		w.Batches[placement.Batch].Slots[moved.indexInBatch] = slot
		*w.Placements.Edit(int(slot)) = placement
	}
	w.idOfSlot = w.idOfSlot[:last]
	w.Placements.Truncate(last)
}
