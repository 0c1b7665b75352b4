package scene

import (
	"fmt"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/lit"
)

func (s *Scene) newNode(name string, parent int32) Node {
	blank := lit.Node{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}, Parent: -1}
	var index int32
	if n := len(s.free); n > 0 {
		index, s.free = s.free[n-1], s.free[:n-1]
		*s.world.EditNode(int(index)) = blank
	} else {
		index, s.records, s.generations = int32(s.world.AddNode(blank)), append(s.records, record{}), append(s.generations, 0)
	}
	r := &s.records[index]
	if *r = (record{name: name, children: r.children[:0], objects: r.objects[:0], layers: 1}); parent >= 0 {
		r.layers = s.records[parent].layers
		s.link(index, parent)
	}
	return s.node(index)
}

func (s *Scene) link(child, parent int32) {
	s.solids.touch(child)
	siblings := &s.records[parent].children
	s.world.EditNode(int(child)).Parent, s.records[child].rank, *siblings = parent, len(*siblings), append(*siblings, child)
}

func (s *Scene) unlink(child int32) {
	siblings, rank := &s.records[s.world.Node(int(child)).Parent].children, s.records[child].rank
	last := (*siblings)[len(*siblings)-1]
	(*siblings)[rank], s.records[last].rank = last, rank
	*siblings = (*siblings)[:len(*siblings)-1]
}

// Add returns a new, empty child.
func (n Node) Add(name string) Node {
	if !n.Exists() {
		return Node{}
	}
	return n.scene.newNode(name, n.index)
}

// AddMesh returns a new child that shows a mesh. A nil material is matte and white.
func (n Node) AddMesh(mesh *lit.Mesh, material *lit.Material) Node {
	child := n.Add("")
	if child.Exists() && mesh != nil {
		child.record().weights = make([]float32, len(mesh.Geometry().Targets))
	}
	child.show(lit.Object{Mesh: mesh, Material: material})
	return child
}

func (n Node) show(o lit.Object) {
	if !n.Exists() {
		return
	}
	r := n.record()
	o.Node, o.Weights = int(n.index), r.weights
	id, err := n.scene.world.Add(o)
	if n.scene.fail(err); err == nil {
		r.objects = append(r.objects, id)
		n.scene.solids.touch(n.index)
	}
}

// SetMaterial gives another material to every mesh at and below the node, and returns the node.
func (n Node) SetMaterial(material *lit.Material) Node {
	for each := range n.All() {
		for i, id := range each.record().objects {
			o := n.scene.world.Object(id)
			o.Material = material
			n.scene.world.Remove(id)
			each.record().objects[i], _ = n.scene.world.Add(o) // it has passed the checks before
		}
	}
	return n
}

// AddLight returns a new child that shines. The light is read in each frame, so it can be changed, and shared.
func (n Node) AddLight(light *lit.Light) Node {
	child := n.Add("")
	child.shine(light)
	return child
}

func (n Node) shine(light *lit.Light) {
	if n.Exists() && light != nil {
		n.record().hasLight, n.scene.world.Lights = true, append(n.scene.world.Lights, lit.PlacedLight{Light: light, Node: int(n.index)})
	}
}

// empty takes away the node's own meshes and light.
func (n Node) empty() {
	r, w := n.record(), n.scene.world
	for _, id := range r.objects {
		w.Remove(id)
	}
	if r.hasLight {
		w.Lights = slices.DeleteFunc(w.Lights, func(l lit.PlacedLight) bool { return l.Node == int(n.index) })
	}
	if n.Exists() {
		n.scene.solids.touch(n.index)
	}
	r.content.release()
	r.objects, r.hasLight, r.content = r.objects[:0], false, nil
}

// Remove takes the node out of its scene, with all below it. The root stays, empty.
func (n Node) Remove() {
	if !n.Exists() {
		return
	}
	s := n.scene
	for children := &n.record().children; len(*children) > 0; {
		s.node((*children)[len(*children)-1]).Remove()
	}
	if n.index == 0 {
		return
	}
	r := n.record()
	n.empty()
	n.dropParticles()
	s.unlink(n.index)
	if s.generations[n.index]++; r.instance != nil {
		r.instance.close()
	}
	if r.source, r.instance, r.weights = nil, nil, nil; !r.kept {
		s.free = append(s.free, n.index)
	}
}

// Parent returns the node above. The root has none.
func (n Node) Parent() Node {
	if parent := n.local().Parent; parent >= 0 {
		return n.scene.node(parent)
	}
	return Node{}
}

// SetParent moves the node under another, such as a bone, and returns it. Its position, rotation and scale are then within that.
func (n Node) SetParent(parent Node) Node {
	if !n.Exists() {
		return n
	}
	if parent.scene != n.scene || !parent.Exists() {
		n.scene.fail(fmt.Errorf("node %q cannot go under one that is not in its scene", n.Name()))
		return n
	}
	for above := parent; above.Exists(); above = above.Parent() {
		if above == n {
			n.scene.fail(fmt.Errorf("node %q cannot go under %q, which is itself or below it", n.Name(), parent.Name()))
			return n
		}
	}
	n.scene.unlink(n.index)
	n.scene.link(n.index, parent.index)
	return n
}

// Children returns those just below the node, in no certain order. The one in hand can be removed.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := len(n.record().children) - 1; i >= 0; i = min(i, len(n.record().children)) - 1 {
			if !yield(n.scene.node(n.record().children[i])) {
				return
			}
		}
	}
}

// All returns the node, and then all below it.
func (n Node) All() iter.Seq[Node] { return func(yield func(Node) bool) { n.walk(yield) } }

func (n Node) walk(yield func(Node) bool) bool {
	if n.Exists() && !yield(n) {
		return false
	}
	for child := range n.Children() {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Find returns a node of that name at or below this one, or an error that lists some of the names there are.
func (n Node) Find(name string) (Node, error) {
	for each := range n.All() {
		if each.Name() == name {
			return each, nil
		}
	}
	var names []string
	for each := range n.All() {
		if each.Name() != "" && len(names) < 40 {
			names = append(names, each.Name())
		}
	}
	return Node{}, fmt.Errorf("no node is called %q; there are %q", name, names)
}
