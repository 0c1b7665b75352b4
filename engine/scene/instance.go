package scene

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/renderer"
	"github.com/scoria/scoria/gpu"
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

// A rig is a skin in one placing of a model.
type rig struct {
	// joints are the world's nodes that stand for the skin's.
	joints  []int
	skinned []Node
	// round is the last in which queries took up a joint's move.
	round uint64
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
	root.record().instance = in
	s.instances = append(s.instances, in)
	m.placings.Add(1)
	return root
}

// refresh builds the model's newest content. Nodes that keep their names keep their identity too, and so what hangs on them.
func (in *instance) refresh() {
	next := in.model.newerThan(in.content)
	if next == nil {
		return
	}
	old := in.takeApart()
	in.nodes = make([]Node, len(next.Nodes))
	s := in.root.scene
	s.records = slices.Grow(s.records, max(len(next.order)-len(s.free), 0))
	for _, i := range next.order {
		source, parent := &next.Nodes[i], in.parentOf(next, i)
		same := old.claim(source.Name)
		if same == nil {
			in.nodes[i] = parent.addFromModel(source)
			continue
		}
		in.nodes[i] = same.Node
		if !same.moved && parent.Exists() {
			same.SetParent(parent).place(source.Transform)
		}
		same.setSource(source)
	}
	for _, n := range old.nodes {
		if !n.claimed {
			in.discard(n.Node)
			n.disown()
		}
	}
	rigs := map[*assets.Skin]*rig{}
	for _, i := range next.order[:next.shown] {
		in.fill(in.nodes[i], next, &next.Nodes[i], rigs)
	}
	in.findClips(next)
	in.content.release()
	in.content = next
}

// addFromModel adds a child that keeps its slot. Under a node that the program has removed, it is removed too.
func (n Node) addFromModel(source *assets.Node) Node {
	child := n.scene.newNode(source.Name, n.index).place(source.Transform)
	child.setSource(source)
	child.record().kept = true
	if !n.Exists() {
		child.removeLeaf()
	}
	return child
}

// setSource keeps the slice of weights if it can, since the program may hold it.
func (n Node) setSource(source *assets.Node) {
	r := n.record()
	r.source = source
	if len(r.weights) != len(source.Weights) {
		r.weights = make([]float32, len(source.Weights))
	}
	copy(r.weights, source.Weights)
}

// An earlier is a node of the last version, which the program may have removed, or moved under another parent. Those stay so.
type earlier struct {
	Node
	moved, claimed bool
	// nextOfName is one more than the place of the next that has its name, or zero.
	nextOfName int
}

// earlierNodes are in the order that they were made.
type earlierNodes struct {
	nodes []earlier
	// firstOfName is one more than the place of the first that has not been claimed, or zero.
	firstOfName map[string]int
}

// claim hands out each node once, and then nil.
func (e earlierNodes) claim(name string) *earlier {
	first := e.firstOfName[name]
	if first == 0 {
		return nil
	}
	n := &e.nodes[first-1]
	n.claimed = true
	e.firstOfName[name] = n.nextOfName
	return n
}

func (in *instance) parentOf(c *content, node int) Node {
	if parent := c.parents[node]; parent >= 0 {
		return in.nodes[parent]
	}
	return in.root
}

// takeApart empties the model's nodes and lays them side by side.
func (in *instance) takeApart() earlierNodes {
	if in.content == nil {
		return earlierNodes{}
	}
	order := in.content.order
	old := earlierNodes{nodes: make([]earlier, len(order)), firstOfName: make(map[string]int, len(order))}
	for j, i := range slices.Backward(order) {
		n, name := in.nodes[i], in.content.Nodes[i].Name
		moved := n.Parent() != in.parentOf(in.content, i)
		for child := range n.Children() {
			if child.record().isCopy {
				in.discard(child)
			}
		}
		n.empty()
		n.scene.records[n.index].rigs = nil
		if !moved {
			n.SetParent(in.root)
		}
		old.nodes[j] = earlier{Node: n, moved: moved, nextOfName: old.firstOfName[name]}
		old.firstOfName[name] = j + 1
	}
	return old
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

// disown has a node stop counting as its model's. If it has been removed, that frees its slot.
func (n Node) disown() {
	r := &n.scene.records[n.index]
	r.kept = false
	r.rigs = nil
	if !n.Exists() {
		n.scene.freeGhosts(n.index)
	} else if r.source.Skin != nil { // it has been moved elsewhere, without its joints
		n.empty()
	}
}

// fill gives a node its light and meshes.
func (in *instance) fill(n Node, c *content, source *assets.Node, rigs map[*assets.Skin]*rig) {
	if !n.Exists() {
		return
	}
	if c.lightsOn[source.Light] {
		n.shine(source.Light)
	}
	if source.Mesh == nil {
		return
	}
	o := renderer.Object{Skin: source.Skin}
	if o.Skin != nil {
		if rigs[o.Skin] == nil {
			rigs[o.Skin] = in.newRig(o.Skin)
		}
		rig := rigs[o.Skin]
		rig.skinned = append(rig.skinned, n)
		o.Joints = rig.joints
	}
	if !isInstanced(source) {
		n.showParts(c, source.Mesh, o)
		return
	}
	for _, t := range source.Instances {
		copied := n.Add("").place(t)
		r := copied.record()
		r.isCopy = true
		r.weights = n.record().weights
		copied.showParts(c, source.Mesh, o)
	}
}

// isInstanced is false for a skinned mesh, since only its joints place it.
func isInstanced(n *assets.Node) bool { return n.Instances != nil && n.Skin == nil }

func (n Node) showParts(c *content, mesh *assets.Mesh, o renderer.Object) {
	n.record().content = c
	c.users.Add(1)
	for _, part := range mesh.Parts {
		o.Mesh, o.Material = c.meshes[part.Geometry], c.materials[part.Material]
		if o.Mesh != nil {
			n.show(o)
		}
	}
}

func (in *instance) newRig(skin *assets.Skin) *rig {
	made := &rig{joints: make([]int, len(skin.Joints))}
	for i, joint := range skin.Joints {
		index := in.nodes[joint].index
		made.joints[i] = int(index)
		r := &in.root.scene.records[index]
		r.rigs = append(r.rigs, made)
	}
	return made
}

func (in *instance) close() {
	s := in.root.scene
	last := s.instances[len(s.instances)-1]
	s.instances[in.rank], last.rank = last, in.rank
	s.instances = slices.Delete(s.instances, len(s.instances)-1, len(s.instances))
	for _, i := range in.content.order {
		in.nodes[i].disown()
	}
	in.model.placings.Add(-1)
	in.content.release()
}
