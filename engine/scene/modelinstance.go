package scene

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
)

// A modelInstance is the nodes that one AddModel made, and their animation.
type modelInstance struct {
	root    Node
	model   *Model
	version *modelVersion
	nodes   []Node // by the model's index
	index   int    // among the scene's
	variant string
	animator
	ownMaterials
}

// A skeleton is a skin in one instance of a model.
type skeleton struct {
	// joints are the world's nodes that stand for the skin's.
	joints  []int
	skinned []Node
	// queryUpdate is the last update of the query tree in which a joint had moved.
	queryUpdate uint64
}

// AddModel returns a new child, with an instance of the model under it. All instances share the model's meshes and textures.
func (n Node) AddModel(m *Model) Node {
	root := n.Add("")
	if !root.Exists() {
		return root
	}
	s := n.scene
	in := &modelInstance{root: root, model: m, index: len(s.instances)}
	in.base = AnimationLayer{instance: in, weight: 1}
	in.layers = []*AnimationLayer{&in.base}
	if m != nil {
		in.syncWithModel()
	}
	if in.version == nil {
		s.fail(errors.Join(errors.New("AddModel was given a model that is nil or closed"), gpu.ErrClosed))
		return root
	}
	root.data().instance = in
	s.instances = append(s.instances, in)
	m.instanceCount.Add(1)
	return root
}

// syncWithModel builds the model's newest version. Nodes that keep their names keep their identity too, and so what is attached to them.
func (in *modelInstance) syncWithModel() {
	next := in.model.newerThan(in.version)
	if next == nil {
		return
	}
	s := in.root.scene
	if err := s.checkRoomFor(len(next.order) - len(in.nodes)); err != nil {
		s.fail(err)
		next.release()
		return
	}
	in.mergeMaterials(next)
	old := in.dismantle()
	in.nodes = make([]Node, len(next.Nodes))
	s.nodes = slices.Grow(s.nodes, max(len(next.order)-len(s.freeSlots), 0))
	for _, i := range next.order {
		source := &next.Nodes[i]
		parent := in.parentOf(next, i)
		same := old.claim(source.Name)
		if same == nil {
			in.nodes[i] = parent.addFromModel(source)
			continue
		}
		in.nodes[i] = same.Node
		if !same.reparented && parent.Exists() {
			same.SetParent(parent).setTransform(source.Transform)
		}
		same.setSource(source)
	}
	for _, n := range old.nodes {
		if !n.claimed {
			in.discard(n.Node)
			n.unpin()
		}
	}
	skeletons := map[*assets.Skin]*skeleton{}
	for _, i := range next.shownNodes() {
		in.populate(in.nodes[i], next, &next.Nodes[i], skeletons)
	}
	in.version.release()
	in.version = next
	in.rebindClips()
}

// addFromModel adds a child whose slot is pinned. Under a node that the program has removed, it is removed too.
func (n Node) addFromModel(source *assets.Node) Node {
	child := n.scene.newNode(source.Name, n.index).setTransform(source.Transform)
	child.setSource(source)
	child.data().pinned = true
	child.data().materials.replacement = n.data().materials.replacement
	if !n.Exists() {
		child.removeLeaf()
	}
	return child
}

// setSource keeps the slice of morph weights if it can, since the program may hold it.
func (n Node) setSource(source *assets.Node) {
	d := n.data()
	d.source = source
	if len(d.weights) != len(source.Weights) {
		d.weights = make([]float32, len(source.Weights))
	}
	copy(d.weights, source.Weights)
}

// An oldNode is a node of the last version, which the program may have removed, or given another parent. Those stay so.
type oldNode struct {
	Node
	reparented, claimed bool
	// nextOfName is one more than the index of the next that has its name, or zero.
	nextOfName int
}

// oldNodes are in the order that they were made, with a linked list for each name.
type oldNodes struct {
	nodes []oldNode
	// firstOfName is one more than the index of the first that has not been claimed, or zero.
	firstOfName map[string]int
}

// claim hands out each node of a name once, and then nil.
func (o oldNodes) claim(name string) *oldNode {
	first := o.firstOfName[name]
	if first == 0 {
		return nil
	}
	n := &o.nodes[first-1]
	n.claimed = true
	o.firstOfName[name] = n.nextOfName
	return n
}

func (in *modelInstance) parentOf(v *modelVersion, node int) Node {
	if parent := v.parents[node]; parent >= 0 {
		return in.nodes[parent]
	}
	return in.root
}

// dismantle empties the model's nodes and moves them to its root, so that any new hierarchy can be built from them without a cycle.
func (in *modelInstance) dismantle() oldNodes {
	if in.version == nil {
		return oldNodes{}
	}
	order := in.version.order
	old := oldNodes{nodes: make([]oldNode, len(order)), firstOfName: make(map[string]int, len(order))}
	for j, i := range slices.Backward(order) {
		n := in.nodes[i]
		reparented := n.Parent() != in.parentOf(in.version, i)
		for child := range n.Children() {
			if child.data().isMeshInstance {
				in.discard(child)
			}
		}
		n.detachContents()
		n.scene.nodes[n.index].skeletons = nil
		if !reparented {
			n.SetParent(in.root)
		}
		name := in.version.Nodes[i].Name
		old.nodes[j] = oldNode{Node: n, reparented: reparented, nextOfName: old.firstOfName[name]}
		old.firstOfName[name] = j + 1
	}
	return old
}

// orIdentity takes a zero transform for the identity.
func orIdentity(t assets.Transform) assets.Transform {
	if t == (assets.Transform{}) {
		return assets.Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
	}
	return t
}

func (n Node) setTransform(t assets.Transform) Node {
	t = orIdentity(t)
	return n.SetPosition(t.Position).SetRotation(t.Rotation).SetScale(t.Scale)
}

// discard removes a node that the model no longer has, and keeps what the program attached to it.
func (in *modelInstance) discard(n Node) {
	for child := range n.Children() {
		child.SetParent(in.root)
	}
	n.Remove()
}

// unpin has a node stop counting as its model's. If it has been removed, that frees its slot.
func (n Node) unpin() {
	d := &n.scene.nodes[n.index]
	d.pinned = false
	d.skeletons = nil
	if !n.Exists() {
		n.scene.freeTombstones(n.index)
	} else if d.source.Skin != nil { // it has been moved elsewhere, without its joints
		n.detachContents()
	}
}

// populate gives a node its light and meshes.
func (in *modelInstance) populate(n Node, v *modelVersion, source *assets.Node, skeletons map[*assets.Skin]*skeleton) {
	if !n.Exists() {
		return
	}
	if v.lightsOn[source.Light] {
		n.attachLight(source.Light)
	}
	if source.Mesh == nil {
		return
	}
	o := world.Object{Skin: source.Skin}
	if o.Skin != nil {
		if skeletons[o.Skin] == nil {
			skeletons[o.Skin] = in.newSkeleton(o.Skin)
		}
		skeleton := skeletons[o.Skin]
		skeleton.skinned = append(skeleton.skinned, n)
		o.Joints = skeleton.joints
	}
	parts := v.partsIn(source.Mesh, in.variant)
	materials := nodeMaterials{mesh: source.Mesh, owner: in, replacement: n.data().materials.replacement}
	if !isInstanced(source) {
		n.attachParts(v, parts, materials, o)
		return
	}
	for _, t := range source.Instances {
		child := n.Add("").setTransform(t)
		d := child.data()
		d.isMeshInstance = true
		d.weights = n.data().weights
		child.attachParts(v, parts, materials, o)
	}
}

// isInstanced is false for a skinned mesh, since only its joints place it.
func isInstanced(n *assets.Node) bool { return n.Instances != nil && n.Skin == nil }

// attachParts adds an object like o for each of a mesh's parts.
func (n Node) attachParts(v *modelVersion, parts []assets.Part, materials nodeMaterials, o world.Object) {
	n.data().version = v
	n.data().materials = materials
	v.retain()
	for _, part := range parts {
		o.Mesh = v.meshes[part.Geometry]
		o.Material = cmp.Or(materials.replacement, materials.owner.materialFor(v, part.Material))
		if o.Mesh != nil {
			n.attachObject(o)
		}
	}
	if materials.replacement == nil {
		n.attachUnderlays(v, parts, o)
	}
}

func (n Node) attachUnderlays(v *modelVersion, parts []assets.Part, o world.Object) {
	surfaces := len(n.data().objects)
	owner := n.data().materials.owner
	for _, part := range parts {
		o.Mesh = v.meshes[part.Geometry]
		if o.Mesh != nil && v.hasUnderlay(part) {
			o.Material = owner.underlayFor(v, part.Material)
			n.attachObject(o)
		}
	}
	n.data().underlays = len(n.data().objects) - surfaces
}

func (in *modelInstance) newSkeleton(skin *assets.Skin) *skeleton {
	made := &skeleton{joints: make([]int, len(skin.Joints))}
	for i, joint := range skin.Joints {
		index := in.nodes[joint].index
		made.joints[i] = int(index)
		d := &in.root.scene.nodes[index]
		d.skeletons = append(d.skeletons, made)
	}
	return made
}

func (in *modelInstance) close() {
	s := in.root.scene
	s.instances[len(s.instances)-1].index = in.index
	s.instances = swapRemove(s.instances, in.index)
	for _, i := range in.version.order {
		in.nodes[i].unpin()
	}
	for _, v := range in.lenders {
		v.release()
	}
	in.model.instanceCount.Add(-1)
	in.version.release()
}
