package scene

import (
	"cmp"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/render/lit"
)

// nodeMaterials says where those of a node's meshes come from.
type nodeMaterials struct {
	// added is that of AddMesh or AddInstances. A model's node has its mesh and its instance instead.
	added *lit.Material
	mesh  *assets.Mesh
	owner *modelInstance
	// replacement is from SetMaterial, and covers all of those.
	replacement *lit.Material
}

// matte stands for a nil material in SetMaterial.
var matte lit.Material

// SetMaterial gives another material to every mesh at and below the node, and returns the node.
// That lasts until [Node.RestoreMaterials], also when a model is saved.
func (n Node) SetMaterial(material *lit.Material) Node {
	return n.setReplacement(cmp.Or(material, &matte))
}

// RestoreMaterials undoes SetMaterial at and below the node, and returns the node. Each mesh gets the material that it was added with, or its model's.
func (n Node) RestoreMaterials() Node { return n.setReplacement(nil) }

func (n Node) setReplacement(material *lit.Material) Node {
	for each := range n.All() {
		if d := each.data(); d.materials.replacement != material {
			d.materials.replacement = material
			each.applyMaterials()
		}
	}
	return n
}

// applyMaterials gives the node's objects those that they should now have.
func (n Node) applyMaterials() {
	d := n.data()
	if len(d.objects) == 0 {
		return
	}
	n.removeUnderlays()
	from := d.materials
	if from.replacement != nil || from.mesh == nil {
		for i, id := range d.objects {
			d.objects[i] = n.scene.withMaterial(id, cmp.Or(from.replacement, from.added))
		}
		return
	}
	v, objects := d.version, d.objects
	parts := v.partsIn(from.mesh, from.owner.variant)
	for _, part := range parts {
		if v.meshes[part.Geometry] != nil && len(objects) > 0 {
			objects[0] = n.scene.withMaterial(objects[0], from.owner.materialFor(v, part.Material))
			objects = objects[1:]
		}
	}
	n.attachUnderlays(v, parts, n.scene.world.Object(d.objects[0]))
}

// withMaterial replaces an object, and returns the new one's id.
func (s *Scene) withMaterial(id int, material *lit.Material) int {
	o := s.world.Object(id)
	if o.Material == material {
		return id
	}
	o.Material = material
	s.world.Remove(id)
	id, _ = s.world.Add(o) // it has passed the checks before
	return id
}
