package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/bvh"
	"github.com/scoria/scoria/engine/scene/internal/geom"
	"github.com/scoria/scoria/render/lit"
)

// solids is the scene as queries see it. It stays empty until the first, and each one then takes up the changes since the last.
type solids struct {
	tree  bvh.Dynamic
	nodes []solid // by the world's index
	// changed lists the nodes that are marked as stale, and watched those whose morph weights can change unseen.
	changed, watched []int32
	stale            []bool
	// round counts the times that changes were taken up.
	round uint64
}

// A solid is one node's triangles.
type solid struct {
	place geom.Affine
	parts []part
	leaf  bvh.Leaf
	round uint64
	// bends lists the skinned nodes that have this one as a joint.
	bends []int32
	// weights are a watched node's, as last seen.
	weights []float32
}

// A part is one of a node's meshes.
type part struct {
	mesh  *lit.Mesh
	shape *shape
	// object is its place among the node's.
	object  int
	isPosed bool
	// posed is in the world's space. It is empty until a query comes near.
	posed []mgl32.Vec3
}

// touch notes a change to a node, which counts for all below it.
func (all *solids) touch(index int32) {
	if all.round > 0 {
		all.markStale(index)
	}
}

func (all *solids) markStale(index int32) {
	for len(all.stale) <= int(index) {
		all.stale = append(all.stale, false)
	}
	if !all.stale[index] {
		all.stale[index], all.changed = true, append(all.changed, index)
	}
}

// settle takes up the changes since the last query.
func (s *Scene) settle() {
	all := &s.solids
	if all.round == 0 {
		all.markStale(0)
	}
	for _, index := range all.watched {
		if !slices.Equal(all.nodes[index].weights, s.records[index].weights) {
			all.markStale(index)
		}
	}
	if len(all.changed) == 0 {
		return
	}
	all.round++
	all.nodes = slices.Grow(all.nodes, len(s.records)-len(all.nodes))[:len(s.records)]
	for i := 0; i < len(all.changed); i++ { // which grows by the skins of joints that have moved
		s.refresh(all.changed[i])
	}
	for _, index := range all.changed {
		all.stale[index] = false
	}
	all.changed = all.changed[:0]
}

func (s *Scene) refresh(index int32) {
	all, r := &s.solids, &s.records[index]
	d := &all.nodes[index]
	if d.round == all.round {
		return
	}
	d.round = all.round
	if box := s.measure(index); box.Valid() {
		all.tree.Put(&d.leaf, index, box)
	} else {
		all.tree.Remove(&d.leaf)
	}
	all.watch(index, r)
	for _, skinned := range d.bends {
		all.markStale(skinned)
	}
	for _, child := range r.children {
		s.refresh(child)
	}
}

// measure lists the parts of a node that queries can find, and returns the box around them.
func (s *Scene) measure(index int32) bvh.Box {
	d, r, box := &s.solids.nodes[index], &s.records[index], bvh.Empty
	before := d.parts
	if d.parts = d.parts[:0]; len(r.objects) == 0 {
		clear(before[:cap(before)]) // or they would keep their meshes alive
		return box
	}
	matrix, hidden := s.world.Matrix(int(index))
	if hidden && r.layers&Collider == 0 {
		return box
	}
	d.place = geom.AffineOf(matrix)
	for i, id := range r.objects {
		o := s.world.Object(id)
		if o.Mesh.Geometry().Primitive != assets.Triangles {
			continue
		}
		d.parts = slices.Grow(d.parts, 1)[:len(d.parts)+1]
		p := &d.parts[len(d.parts)-1]
		if p.mesh != o.Mesh {
			p.mesh, p.shape = o.Mesh, shapeOf(o.Mesh)
		}
		p.object, p.isPosed, p.posed = i, isPosed(o), p.posed[:0]
		around := p.shape.bounds(s.world, &o, &d.place)
		box.Add(&around)
		s.followJoints(index, o.Joints)
	}
	return box
}

// followJoints has a skinned node refreshed with its joints. A joint that was removed still moves with its parent, but is not among its children.
func (s *Scene) followJoints(skinned int32, joints []int) {
	for _, joint := range joints {
		for at, linked := int32(joint), false; !linked; {
			if bends := &s.solids.nodes[at].bends; !slices.Contains(*bends, skinned) {
				*bends = append(*bends, skinned)
			}
			parent, rank := s.world.Node(int(at)).Parent, s.records[at].rank
			linked = parent < 0 || rank < len(s.records[parent].children) && s.records[parent].children[rank] == at
			at = parent
		}
	}
}

func (all *solids) watch(index int32, r *record) {
	d := &all.nodes[index]
	was := len(d.weights) > 0
	if d.weights = d.weights[:0]; r.lent || r.isCopy { // a copy shares another node's weights
		d.weights = append(d.weights, r.weights...)
	}
	switch is := len(d.weights) > 0; {
	case is && !was:
		all.watched = append(all.watched, index)
	case was && !is:
		all.watched = slices.DeleteFunc(all.watched, func(i int32) bool { return i == index })
	}
}
