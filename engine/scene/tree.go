package scene

import (
	"fmt"
	"slices"

	"github.com/scoria/scoria/engine/scene/internal/renderer"
	"github.com/scoria/scoria/render/lit"
)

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
	child.show(renderer.Object{Mesh: mesh, Material: material})
	return child
}

func (n Node) show(o renderer.Object) {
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
	if !n.Exists() || light == nil {
		return
	}
	light.FillDefaults()
	w := n.scene.world
	w.Lights = append(w.Lights, renderer.NodeLight{Light: light, Node: int(n.index)})
	n.record().light = len(w.Lights)
}

// empty takes away the node's own meshes and light.
func (n Node) empty() {
	if !n.Exists() {
		return
	}
	s, r := n.scene, n.record()
	for _, id := range r.objects {
		s.world.Remove(id)
	}
	r.objects = r.objects[:0]
	if r.light > 0 {
		lights := s.world.Lights
		last := lights[len(lights)-1]
		lights[r.light-1] = last
		s.records[last.Node].light = r.light
		s.world.Lights = slices.Delete(lights, len(lights)-1, len(lights))
		r.light = 0
	}
	r.content.release()
	r.content = nil
	s.solids.touch(n.index)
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

// mostNamesListed keeps an error about a large model short.
const mostNamesListed = 40

// Find returns a node of that name at or below this one, or an error that lists some of the names there are.
func (n Node) Find(name string) (Node, error) {
	for each := range n.All() {
		if each.Name() == name {
			return each, nil
		}
	}
	var names []string
	for each := range n.All() {
		if each.Name() != "" && len(names) < mostNamesListed {
			names = append(names, each.Name())
		}
	}
	return Node{}, fmt.Errorf("no node is called %q; there are %q", name, names)
}
