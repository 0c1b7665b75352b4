package scene

import (
	"errors"
	"slices"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// An instance is one placing of a model.
type instance struct {
	root    Node
	model   *Model
	content *content
	nodes   []Node // by the model's index
	rank    int    // among the scene's
	player
}

// AddModel returns a new child, with a copy of the model's nodes under it. All copies share the model's meshes and textures.
func (n Node) AddModel(m *Model) Node {
	root := n.Add("")
	if !root.Exists() {
		return root
	}
	s, in := n.scene, &instance{root: root, model: m, rank: len(n.scene.instances)}
	if m != nil {
		in.refresh()
	}
	if in.content == nil {
		s.fail(errors.Join(errors.New("AddModel was given a model that is nil or closed"), gpu.ErrClosed))
		return root
	}
	root.record().instance, s.instances = in, append(s.instances, in)
	return root
}

// refresh builds the model's newest content. Nodes that keep their names keep their identity too, and so what hangs on them.
func (in *instance) refresh() {
	next := in.model.newerThan(in.content)
	if next == nil {
		return
	}
	old, byName := in.nodes, map[string][]Node{}
	for _, n := range old {
		if n.Exists() {
			n.empty()
			byName[n.Name()] = append(byName[n.Name()], n.SetParent(in.root))
		}
	}
	in.nodes = make([]Node, len(next.Nodes))
	for _, i := range next.order {
		source, parent := &next.Nodes[i], in.root
		if p := next.parents[i]; p >= 0 && in.nodes[p].Exists() {
			parent = in.nodes[p]
		}
		if same := byName[source.Name]; len(same) > 0 {
			in.nodes[i], byName[source.Name] = same[0].SetParent(parent), same[1:]
		} else {
			in.nodes[i] = parent.Add(source.Name)
		}
		r := in.nodes[i].place(source.Transform).record()
		r.source, r.weights, r.kept = source, slices.Clone(source.Weights), true
	}
	for _, gone := range byName {
		for _, n := range gone {
			in.discard(n)
		}
	}
	in.forget(old, false)
	for _, i := range next.order[:next.shown] {
		in.fill(in.nodes[i], next, &next.Nodes[i])
	}
	in.content.release()
	in.content = next
	in.findClips()
}

func (n Node) place(t assets.Transform) Node {
	return n.SetPosition(t.Position).SetRotation(t.Rotation).SetScale(t.Scale)
}

// discard removes a node that the model no longer has, and keeps what the program hung on it.
func (in *instance) discard(n Node) {
	for child := range n.Children() {
		child.SetParent(in.root)
	}
	n.Remove()
}

// forget frees the indices of those of some nodes that have been removed. With all set, the rest no longer count as the model's.
func (in *instance) forget(nodes []Node, all bool) {
	s := in.root.scene
	for _, n := range nodes {
		if n.scene == nil || n.Exists() && !all {
			continue
		}
		if s.records[n.index].kept = false; n.Exists() {
			n.empty() // it has been moved elsewhere, and its meshes are about to go
		} else {
			s.free = append(s.free, n.index)
		}
	}
}

func (in *instance) fill(n Node, c *content, source *assets.Node) {
	for child := range n.Children() { // the copies of an earlier version
		if child.record().isCopy {
			in.discard(child)
		}
	}
	if source.Light != nil && source.Light.Intensity > 0 && source.Light.Color.Len() > 0 {
		n.shine(source.Light)
	}
	if source.Mesh == nil {
		return
	}
	o := lit.Object{Skin: source.Skin}
	for i := 0; o.Skin != nil && i < len(o.Skin.Joints); i++ {
		o.Joints = append(o.Joints, int(in.nodes[o.Skin.Joints[i]].index))
	}
	places := []Node{n}
	if source.Instances != nil {
		places = nil
		for _, t := range source.Instances {
			copied := n.Add("").place(t)
			copied.record().isCopy, copied.record().weights, places = true, n.record().weights, append(places, copied)
		}
	}
	for _, part := range source.Mesh.Parts {
		for i := 0; c.meshes[part.Geometry] != nil && i < len(places); i++ {
			o.Mesh, o.Material = c.meshes[part.Geometry], c.materials[part.Material]
			places[i].show(o)
		}
	}
}

func (in *instance) close() {
	s := in.root.scene
	last := s.instances[len(s.instances)-1]
	s.instances[in.rank], last.rank = last, in.rank
	s.instances = slices.Delete(s.instances, len(s.instances)-1, len(s.instances))
	in.forget(in.nodes, true)
	in.content.release()
}
