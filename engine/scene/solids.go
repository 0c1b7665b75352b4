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
	// unwatched is set if some of the watched nodes need it no more.
	unwatched bool
}

// A solid is one node's triangles.
type solid struct {
	place geom.Affine
	parts []part
	leaf  bvh.Leaf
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
	for i := 0; i < len(all.changed); i++ { // which grows by their children, and by the skins of joints
		s.refresh(all.changed[i])
	}
	for _, index := range all.changed {
		all.stale[index] = false
	}
	all.changed = all.changed[:0]
	if all.unwatched {
		all.watched = slices.DeleteFunc(all.watched, func(i int32) bool { return len(all.nodes[i].weights) == 0 })
		all.unwatched = false
	}
}

func (s *Scene) refresh(index int32) {
	all, r := &s.solids, &s.records[index]
	d := &all.nodes[index]
	if box := s.measure(index); box.Valid() {
		all.tree.Put(&d.leaf, index, box)
	} else {
		all.tree.Remove(&d.leaf)
	}
	all.watch(index, r)
	for _, rig := range r.rigs {
		if rig.round == all.round {
			continue
		}
		rig.round = all.round
		for _, skinned := range rig.skinned {
			if skinned.Exists() {
				all.markStale(skinned.index)
			}
		}
	}
	for _, child := range r.children {
		all.markStale(child)
	}
	for _, ghost := range r.ghosts {
		all.markStale(ghost)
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
		p.object, p.isPosed, p.posed = i, o.IsDeformed(), p.posed[:0]
		around := p.shape.bounds(s.world, &o, &d.place)
		box.Add(&around)
	}
	return box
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
		all.unwatched = true
	}
}
