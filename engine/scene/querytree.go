package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/bvh"
	"github.com/scoria/scoria/engine/scene/internal/geom"
	"github.com/scoria/scoria/render/lit"
)

// A queryTree is the broad phase of queries: a dynamic BVH over the nodes that have triangles.
// It stays empty until the first query, and each one then applies the changes since the last.
type queryTree struct {
	bvh   bvh.Dynamic
	nodes []queryNode // by the world's index
	// dirty lists the nodes whose isDirty is set.
	dirty   []int32
	isDirty []bool
	// polled lists the nodes whose morph weights can change unseen. hasStalePolled is set if some of them need it no more.
	polled         []int32
	hasStalePolled bool
	// postponed lists the nodes whose changes have not been applied, since the queries have ignored them. All are in commonLayers.
	postponed    []int32
	commonLayers Layers
	// updates counts the times that changes were applied.
	updates uint64
}

// A queryNode is one node's triangles.
type queryNode struct {
	transform   geom.Affine
	meshes      []queryMesh
	leaf        bvh.Leaf
	isPostponed bool
	// weights are a polled node's, as last seen.
	weights []float32
}

// A queryMesh is one of a node's meshes.
type queryMesh struct {
	mesh  *lit.Mesh
	shape *meshShape
	// object is its index among the node's.
	object     int
	isDeformed bool
	// deformed is its vertices in world space. It is empty until a query comes near.
	deformed []mgl32.Vec3
}

// invalidate notes a change to a node, which counts for its descendants too.
func (t *queryTree) invalidate(index int32) {
	if t.updates > 0 {
		t.markDirty(index)
	}
}

func (t *queryTree) markDirty(index int32) {
	for len(t.isDirty) <= int(index) {
		t.isDirty = append(t.isDirty, false)
	}
	if !t.isDirty[index] {
		t.isDirty[index] = true
		t.dirty = append(t.dirty, index)
	}
}

// updateQueryTree applies the changes since the last query. Those to nodes in the ignored layers may wait.
func (s *Scene) updateQueryTree(ignore Layers) {
	t := &s.queries
	if t.commonLayers&ignore == 0 {
		s.applyPostponed()
	}
	if t.updates == 0 {
		t.markDirty(0)
		ignore = 0 // so that a query while loading builds it all
	}
	for _, index := range t.polled {
		if !slices.Equal(t.nodes[index].weights, s.nodes[index].weights) {
			t.markDirty(index)
		}
	}
	if len(t.dirty) == 0 {
		return
	}
	t.updates++
	t.nodes = slices.Grow(t.nodes, len(s.nodes)-len(t.nodes))[:len(s.nodes)]
	for i := 0; i < len(t.dirty); i++ { // which grows by their children, and by the skinned meshes of joints
		s.updateQueryNode(t.dirty[i], ignore)
	}
	for _, index := range t.dirty {
		t.isDirty[index] = false
	}
	t.dirty = t.dirty[:0]
	if t.hasStalePolled {
		t.polled = slices.DeleteFunc(t.polled, func(i int32) bool { return len(t.nodes[i].weights) == 0 })
		t.hasStalePolled = false
	}
}

// updateQueryNode moves a node in the BVH, and marks those that depend on it.
func (s *Scene) updateQueryNode(index int32, ignore Layers) {
	t, d := &s.queries, &s.nodes[index]
	if len(d.objects) > 0 && t.commonLayers&d.layers&ignore != 0 {
		t.postpone(index, d.layers)
	} else {
		s.updateLeaf(index)
	}
	t.updatePolling(index, d)
	for _, skeleton := range d.skeletons {
		if skeleton.queryUpdate == t.updates {
			continue
		}
		skeleton.queryUpdate = t.updates
		for _, skinned := range skeleton.skinned {
			if skinned.Exists() {
				t.markDirty(skinned.index)
			}
		}
	}
	for _, child := range d.children {
		t.markDirty(child)
	}
	for _, tombstone := range d.tombstones {
		t.markDirty(tombstone)
	}
}

// postpone leaves a node's leaf out of date. That spares a query the bounds of every animated character that it ignores.
func (t *queryTree) postpone(index int32, layers Layers) {
	t.commonLayers &= layers
	if node := &t.nodes[index]; !node.isPostponed {
		node.isPostponed = true
		t.postponed = append(t.postponed, index)
	}
}

func (s *Scene) applyPostponed() {
	t := &s.queries
	for _, index := range t.postponed {
		t.nodes[index].isPostponed = false
		s.updateLeaf(index)
	}
	t.postponed = t.postponed[:0]
	t.commonLayers = ^Layers(0)
}

func (s *Scene) updateLeaf(index int32) {
	t := &s.queries
	leaf := &t.nodes[index].leaf
	box := s.listQueryMeshes(index)
	if box.Valid() {
		t.bvh.Put(leaf, index, box)
	} else {
		t.bvh.Remove(leaf)
	}
}

// listQueryMeshes lists those of a node that queries can find, and returns the box around them.
func (s *Scene) listQueryMeshes(index int32) bvh.Box {
	node, d := &s.queries.nodes[index], &s.nodes[index]
	node.meshes = node.meshes[:0]
	if len(d.objects) == 0 {
		clear(node.meshes[:cap(node.meshes)]) // or they would keep their meshes alive
		return bvh.Empty
	}
	matrix, hidden := s.world.Matrix(int(index))
	if hidden && d.layers&Collider == 0 {
		return bvh.Empty
	}
	node.transform = geom.AffineOf(matrix)
	box := bvh.Empty
	for i, id := range d.surfaces() {
		o := s.world.Object(id)
		if o.IsInstanced || o.Mesh.Geometry().Primitive != assets.Triangles {
			continue
		}
		// Reslicing keeps the element's last shape and its buffer of vertices.
		node.meshes = slices.Grow(node.meshes, 1)[:len(node.meshes)+1]
		m := &node.meshes[len(node.meshes)-1]
		if m.mesh != o.Mesh {
			m.mesh = o.Mesh
			m.shape = shapeOf(o.Mesh)
		}
		m.object = i
		m.isDeformed = o.IsDeformed()
		m.deformed = m.deformed[:0]
		bounds := m.shape.worldBounds(s.world, &o, &node.transform)
		box.Add(&bounds)
	}
	return box
}

// updatePolling copies a node's morph weights, if the program can change them without a call.
func (t *queryTree) updatePolling(index int32, d *nodeData) {
	node := &t.nodes[index]
	wasPolled := len(node.weights) > 0
	node.weights = node.weights[:0]
	if d.weightsExposed || d.isMeshInstance { // which shares its parent's weights
		node.weights = append(node.weights, d.weights...)
	}
	isPolled := len(node.weights) > 0
	switch {
	case isPolled && !wasPolled:
		t.polled = append(t.polled, index)
	case wasPolled && !isPolled:
		t.hasStalePolled = true
	}
}
