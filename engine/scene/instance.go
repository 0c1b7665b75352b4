package scene

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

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
	old, byName := in.nodes, in.takeApart()
	in.nodes = make([]Node, len(next.Nodes))
	for _, i := range next.order {
		source, parent := &next.Nodes[i], in.parentOf(next, i)
		var before earlier
		if same := byName[source.Name]; len(same) > 0 {
			before, byName[source.Name] = same[0], same[1:]
		} else {
			before.Node = parent.Add(source.Name)
		}
		if !before.moved && parent.Exists() {
			before.SetParent(parent).place(source.Transform)
		}
		r := before.record()
		in.nodes[i], r.source, r.weights, r.kept = before.Node, source, slices.Clone(source.Weights), true
	}
	for _, gone := range byName {
		for _, n := range gone {
			in.discard(n.Node)
		}
	}
	old = slices.DeleteFunc(old, func(n Node) bool { return n.Exists() || slices.Contains(in.nodes, n) })
	in.forget(old)
	for _, i := range next.order[:next.shown] {
		in.fill(in.nodes[i], next, &next.Nodes[i])
	}
	in.content.release()
	in.content = next
	in.findClips()
}

// An earlier is a node of the last version, which the program may have removed, or moved under another parent. Those stay so.
type earlier struct {
	Node
	moved bool
}

func (in *instance) parentOf(c *content, node int) Node {
	if parent := c.parents[node]; parent >= 0 && in.nodes[parent].scene != nil {
		return in.nodes[parent]
	}
	return in.root
}

// takeApart empties the model's nodes and lays them side by side. It returns them by name, in the order that they were made.
func (in *instance) takeApart() map[string][]earlier {
	byName := map[string][]earlier{}
	for j := 0; in.content != nil && j < len(in.content.order); j++ {
		i := in.content.order[j]
		n, name := in.nodes[i], in.content.Nodes[i].Name
		moved := n.Parent() != in.parentOf(in.content, i)
		for child := range n.Children() {
			if child.record().isCopy {
				in.discard(child)
			}
		}
		if n.empty(); !moved {
			n.SetParent(in.root)
		}
		byName[name] = append(byName[name], earlier{n, moved})
	}
	return byName
}

func (n Node) place(t assets.Transform) Node {
	if t == (assets.Transform{}) {
		t.Rotation.W, t.Scale = 1, mgl32.Vec3{1, 1, 1}
	}
	return n.SetPosition(t.Position).SetRotation(t.Rotation).SetScale(t.Scale)
}

// discard removes a node that the model no longer has, and keeps what the program hung on it.
func (in *instance) discard(n Node) {
	for child := range n.Children() {
		child.SetParent(in.root)
	}
	n.Remove()
}

// forget has some nodes count as the model's no more, and frees the indices of those that have been removed.
func (in *instance) forget(nodes []Node) {
	s := in.root.scene
	for _, n := range nodes {
		if n.scene == nil {
			continue
		}
		r := &s.records[n.index]
		if r.kept = false; !n.Exists() {
			s.free = append(s.free, n.index)
		} else if r.source.Skin != nil { // it has been moved elsewhere, without its joints
			n.empty()
		}
	}
}

func (in *instance) fill(n Node, c *content, source *assets.Node) {
	if !n.Exists() {
		return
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
	for _, place := range places {
		place.record().content = c
		c.users.Add(1)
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
	in.forget(in.nodes)
	in.content.release()
}
