package scene

import (
	"fmt"
	"slices"

	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/render/lit"
)

// Add returns a new, empty child.
func (n Node) Add(name string) Node {
	if !n.Exists() {
		return Node{}
	}
	if err := n.scene.checkRoomFor(1); err != nil {
		n.scene.fail(err)
		return Node{}
	}
	return n.scene.newNode(name, n.index)
}

// AddMesh returns a new child that shows a mesh. A nil material is matte and white.
func (n Node) AddMesh(mesh *lit.Mesh, material *lit.Material) Node {
	child := n.Add("")
	if child.Exists() && mesh != nil {
		child.data().weights = make([]float32, len(mesh.Geometry().Targets))
	}
	child.data().materials.added = material
	child.attachObject(world.Object{Mesh: mesh, Material: material})
	return child
}

func (n Node) attachObject(o world.Object) {
	if !n.Exists() {
		return
	}
	d := n.data()
	o.Node = int(n.index)
	o.Weights = d.weights
	o.Appearance = d.appearance
	id, err := n.scene.world.Add(o)
	if err != nil {
		n.scene.fail(err)
		return
	}
	d.objects = append(d.objects, id)
	n.scene.queries.invalidate(n.index)
}

// AddLight returns a new child that shines. The light is read in each frame, so it can be changed, and shared.
func (n Node) AddLight(light *lit.Light) Node {
	child := n.Add("")
	child.attachLight(light)
	return child
}

func (n Node) attachLight(light *lit.Light) {
	if !n.Exists() || light == nil {
		return
	}
	light.FillDefaults()
	w := n.scene.world
	w.Lights = append(w.Lights, world.Light{Light: light, Node: int(n.index)})
	n.data().light = len(w.Lights)
}

// detachContents takes away the node's own meshes and light.
func (n Node) detachContents() {
	if !n.Exists() {
		return
	}
	s, d := n.scene, n.data()
	for _, id := range d.objects {
		s.world.Remove(id)
	}
	d.objects = d.objects[:0]
	d.underlays = 0
	if d.light > 0 {
		lights := s.world.Lights
		last := lights[len(lights)-1]
		s.nodes[last.Node].light = d.light
		s.world.Lights = swapRemove(lights, d.light-1)
		d.light = 0
	}
	d.version.release()
	d.version = nil
	s.queries.invalidate(n.index)
}

// Parent returns the node above. The root has none.
func (n Node) Parent() Node {
	if parent := n.local().Parent; parent >= 0 {
		return n.scene.node(parent)
	}
	return Node{}
}

// SetParent moves the node under another, such as a bone, and returns it. Its position, rotation and scale are then relative to that.
func (n Node) SetParent(parent Node) Node {
	if !n.Exists() {
		return n
	}
	if parent.scene != n.scene || !parent.Exists() {
		n.scene.fail(fmt.Errorf("node %q cannot go under one that is not in its scene", n.Name()))
		return n
	}
	if n.contains(parent) {
		n.scene.fail(fmt.Errorf("node %q cannot go under %q, which is itself or below it", n.Name(), parent.Name()))
		return n
	}
	n.scene.unlink(n.index)
	n.scene.link(n.index, parent.index)
	n.inheritLayers()
	return n
}

// contains reports whether another node is this one or below it. That cannot be more levels
// down than there are nodes here, so the cost is the lesser of the other's depth and this tree's size.
func (n Node) contains(other Node) bool {
	for range n.All() {
		if other == n {
			return true
		}
		other = other.Parent()
		if !other.Exists() {
			break
		}
	}
	return false
}

// listNames quotes the first few that are not empty, which keeps an error about a large model short.
func listNames(names []string) string {
	const most = 40
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	return fmt.Sprintf("%q", names[:min(len(names), most)])
}

// notInModel is the error for a name that is not among the model's of its kind.
func notInModel(kind, name string, names []string) error {
	return fmt.Errorf("the model has no %s %q; it has %s", kind, name, listNames(names))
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
		names = append(names, each.Name())
	}
	return Node{}, fmt.Errorf("no node is called %q; there are %s", name, listNames(names))
}
