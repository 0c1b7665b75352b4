package scene

import (
	"errors"
	"slices"

	"github.com/scoria/scoria/assets"
)

// Variants names the sets of materials that its file offers beside its own.
func (m *Model) Variants() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.current == nil {
		return nil
	}
	return slices.Clone(m.current.Variants)
}

// SetVariant gives an instance of a model the materials of one of its variants, or with no name the file's own.
// It works on the node that AddModel returned, and lasts when the model is saved.
func (n Node) SetVariant(name string) error {
	in := n.data().instance
	if in == nil {
		return errors.New("only a node that AddModel returned has variants")
	}
	v := in.version
	if name != "" && !slices.Contains(v.Variants, name) {
		return notInModel("variant", name, v.Variants)
	}
	in.variant = name
	in.applyMaterials()
	return nil
}

// partsIn returns a mesh's parts, with the materials that they have in a variant.
func (v *modelVersion) partsIn(mesh *assets.Mesh, variant string) []assets.Part {
	if variant == "" || len(mesh.Variants) == 0 {
		return mesh.Parts
	}
	parts, index := slices.Clone(mesh.Parts), slices.Index(v.Variants, variant)
	for _, other := range mesh.Variants {
		if other.Variant == index && isPartOf(mesh, other) {
			parts[other.Part].Material = other.Material
		}
	}
	return parts
}

// isPartOf guards against a model that was made in code.
func isPartOf(mesh *assets.Mesh, m assets.VariantMaterial) bool {
	return m.Part >= 0 && m.Part < len(mesh.Parts)
}

// partsInAnyVariant returns a mesh's parts, and then each again for every other material that it can have.
func partsInAnyVariant(mesh *assets.Mesh) []assets.Part {
	parts := slices.Clip(mesh.Parts)
	for _, other := range mesh.Variants {
		if isPartOf(mesh, other) {
			parts = append(parts, assets.Part{Geometry: mesh.Parts[other.Part].Geometry, Material: other.Material})
		}
	}
	return parts
}
