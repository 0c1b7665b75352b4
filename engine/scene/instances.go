package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/render/lit"
)

// AddInstances returns a new child that shows a mesh once for each element of a buffer, with no work on the CPU for each.
// The buffer is read in each frame, so a kernel can write it. The mesh shows at rest, and Bounds and queries leave the instances out.
func (n Node) AddInstances(mesh *lit.Mesh, material *lit.Material, instances gpu.Buffer[lit.Instance]) Node {
	child := n.Add("")
	child.data().materials.added = material
	child.attachObject(world.Object{Mesh: mesh, Material: material, IsInstanced: true, Instances: instances})
	return child
}

// Tint returns the colour that multiplies those of its meshes. It starts as its parent's, and the root's is white.
func (n Node) Tint() mgl32.Vec4 { return n.data().appearance.Tint }

// Values returns its numbers for custom shaders. They start as its parent's, and the root's are zero.
func (n Node) Values() mgl32.Vec4 { return n.data().appearance.Values }

// SetTint gives a tint to the node and all below it, and returns it. Objects with different tints are still drawn together.
func (n Node) SetTint(tint mgl32.Vec4) Node {
	return n.changeAppearance(tint, func(a *world.Appearance) { a.Tint = tint })
}

// SetValues gives four numbers to the node and all below it, and returns it. A custom shader finds them in lit.Point and lit.Surface.
func (n Node) SetValues(values mgl32.Vec4) Node {
	return n.changeAppearance(values, func(a *world.Appearance) { a.Values = values })
}

// changeAppearance passes over numbers that are NaN or infinite, which bloom would spread over the picture.
func (n Node) changeAppearance(numbers mgl32.Vec4, change func(*world.Appearance)) Node {
	if !finite.All(numbers[:]...) {
		return n
	}
	for each := range n.All() {
		d := each.data()
		change(&d.appearance)
		for _, id := range d.objects {
			n.scene.world.SetAppearance(id, d.appearance)
		}
	}
	return n
}
