package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/renderer"
)

// A node has a slot in the world, which is used again once nothing refers to it. A skin refers to its joints' slots, and a slot
// to its parent's. So a joint that is removed stays as a ghost until its model goes, and so do the removed nodes above it.

func (s *Scene) newNode(name string, parent int32) Node {
	blank := renderer.Node{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}, Parent: -1}
	var index int32
	if n := len(s.free); n > 0 {
		index, s.free = s.free[n-1], s.free[:n-1]
		*s.world.EditNode(int(index)) = blank
	} else {
		index = int32(s.world.AddNode(blank))
		s.records = append(s.records, record{})
		s.generations = append(s.generations, 0)
	}
	r := &s.records[index]
	*r = record{name: name, children: r.children[:0], ghosts: r.ghosts[:0], objects: r.objects[:0], layers: 1}
	if parent >= 0 {
		r.layers = s.records[parent].layers
		s.link(index, parent)
	}
	return s.node(index)
}

// siblings returns the list of a parent's that a child belongs in.
func (s *Scene) siblings(child, parent int32) *[]int32 {
	if s.records[child].isGhost {
		return &s.records[parent].ghosts
	}
	return &s.records[parent].children
}

func (s *Scene) link(child, parent int32) {
	siblings := s.siblings(child, parent)
	s.records[child].rank = len(*siblings)
	*siblings = append(*siblings, child)
	s.world.EditNode(int(child)).Parent = parent
	s.solids.touch(child)
}

func (s *Scene) unlink(child int32) (parent int32) {
	parent = s.world.Node(int(child)).Parent
	siblings, rank := s.siblings(child, parent), s.records[child].rank
	last := (*siblings)[len(*siblings)-1]
	(*siblings)[rank] = last
	s.records[last].rank = rank
	*siblings = (*siblings)[:len(*siblings)-1]
	s.world.EditNode(int(child)).Parent = -1
	return parent
}

// Remove takes the node out of its scene, with all below it. The root stays, empty.
func (n Node) Remove() {
	if !n.Exists() {
		return
	}
	s := n.scene
	doomed := s.removing[:0]
	for each := range n.All() {
		each.dropParticles() // first, while an emitter's last burst can still find its place
		doomed = append(doomed, each)
	}
	for _, each := range slices.Backward(doomed) {
		if each.index != 0 {
			each.removeLeaf()
		}
	}
	s.removing = doomed
}

func (n Node) removeLeaf() {
	s, r := n.scene, n.record()
	n.empty()
	parent := s.unlink(n.index)
	s.generations[n.index]++
	placing := r.instance
	r.source, r.instance, r.weights = nil, nil, nil
	r.isGhost = true
	s.link(n.index, parent)
	s.freeGhosts(n.index)
	if placing != nil {
		placing.close()
	}
}

// freeGhosts frees a slot if it is a ghost that nothing refers to, and then likewise those above it.
func (s *Scene) freeGhosts(index int32) {
	for r := &s.records[index]; r.isGhost && !r.kept && len(r.ghosts) == 0; r = &s.records[index] {
		parent := s.unlink(index)
		r.isGhost = false
		s.free = append(s.free, index)
		index = parent
	}
}
