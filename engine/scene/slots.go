package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/world"
)

// A node has a slot in the world, which is reused once nothing refers to it. A Node has the slot's generation, so a stale one is
// detected. Skins and children refer to slots by index alone. So a joint that is removed stays as a tombstone until its model
// goes, and so do the removed nodes above it.

// checkRoomFor returns an error if the device could not take so many more nodes. Slots are never
// given back, so a scene that passed the limit could not be drawn again.
func (s *Scene) checkRoomFor(nodes int) error {
	return s.world.CheckNodeCount(len(s.nodes) - len(s.freeSlots) + nodes)
}

func (s *Scene) newNode(name string, parent int32) Node {
	identity := world.Node{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}, Parent: -1}
	var index int32
	if last := len(s.freeSlots) - 1; last >= 0 {
		index = s.freeSlots[last]
		s.freeSlots = s.freeSlots[:last]
		*s.world.EditNode(int(index)) = identity
	} else {
		index = int32(s.world.AddNode(identity))
		s.nodes = append(s.nodes, nodeData{})
		s.generations = append(s.generations, 0)
	}
	d := &s.nodes[index]
	*d = nodeData{name: name, children: d.children[:0], tombstones: d.tombstones[:0], objects: d.objects[:0], layers: 1}
	d.appearance.Tint = mgl32.Vec4{1, 1, 1, 1}
	if parent >= 0 {
		d.appearance = s.nodes[parent].appearance
		d.layers = s.nodes[parent].layers
		s.link(index, parent)
	}
	return s.node(index)
}

// swapRemove deletes an element in constant time, by moving the last one to its index.
func swapRemove[T any](list []T, i int) []T {
	last := len(list) - 1
	list[i] = list[last]
	clear(list[last:])
	return list[:last]
}

// siblings returns the list of a parent's that a child belongs in.
func (s *Scene) siblings(child, parent int32) *[]int32 {
	if s.nodes[child].isTombstone {
		return &s.nodes[parent].tombstones
	}
	return &s.nodes[parent].children
}

func (s *Scene) link(child, parent int32) {
	siblings := s.siblings(child, parent)
	s.nodes[child].siblingIndex = len(*siblings)
	*siblings = append(*siblings, child)
	s.world.EditNode(int(child)).Parent = parent
	s.queries.invalidate(child)
}

func (s *Scene) unlink(child int32) (parent int32) {
	parent = s.world.Node(int(child)).Parent
	siblings := s.siblings(child, parent)
	i := s.nodes[child].siblingIndex
	last := (*siblings)[len(*siblings)-1]
	s.nodes[last].siblingIndex = i
	*siblings = swapRemove(*siblings, i)
	s.world.EditNode(int(child)).Parent = -1
	return parent
}

// Remove takes the node out of its scene, with its descendants. The root stays, empty.
func (n Node) Remove() {
	if !n.Exists() {
		return
	}
	s := n.scene
	subtree := s.subtree[:0]
	for each := range n.All() {
		each.detachParticles() // first, while an emitter's last burst can still find its transform
		subtree = append(subtree, each)
	}
	for _, each := range slices.Backward(subtree) {
		if each.index != 0 {
			each.removeLeaf()
		}
	}
	s.subtree = subtree
}

// removeLeaf turns a node into a tombstone, and frees that at once if it can.
func (n Node) removeLeaf() {
	s, d := n.scene, n.data()
	instance := d.instance
	n.detachContents()
	parent := s.unlink(n.index)
	s.generations[n.index]++
	d.source = nil
	d.instance = nil
	d.weights = nil
	d.materials = nodeMaterials{}
	d.isTombstone = true
	s.link(n.index, parent)
	s.freeTombstones(n.index)
	if instance != nil {
		instance.close()
	}
}

// freeTombstones frees a slot if it is a tombstone that nothing refers to, and then likewise its ancestors.
func (s *Scene) freeTombstones(index int32) {
	for {
		d := &s.nodes[index]
		if !d.isTombstone || d.pinned || len(d.tombstones) > 0 {
			return
		}
		parent := s.unlink(index)
		d.isTombstone = false
		s.freeSlots = append(s.freeSlots, index)
		index = parent
	}
}
