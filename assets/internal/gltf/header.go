package gltf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scoria/scoria/assets/internal/quote"
)

var supported = []string{
	"KHR_lights_punctual", "KHR_materials_unlit", "KHR_materials_emissive_strength", "KHR_texture_transform",
	"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_texture_basisu",
	"KHR_draco_mesh_compression", "KHR_meshopt_compression", "EXT_meshopt_compression",
	"KHR_materials_ior", "KHR_materials_specular", "KHR_materials_clearcoat", "KHR_materials_sheen", "KHR_materials_anisotropy",
	"KHR_materials_transmission", "KHR_materials_volume", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_variants",
	// These hold only metadata.
	"KHR_xmp", "KHR_xmp_json_ld",
}

// invisible has the optional extensions that change nothing in the picture.
var invisible = []string{
	// Hints for editors and engines
	"FB_ngon_encoding", "EXT_mesh_manifold", "GODOT_single_root", "MSFT_lod", "KHR_node_hoverability", "KHR_node_selectability",
	// Metadata
	"EXT_mesh_features", "EXT_instance_features", "EXT_structural_metadata", "AGI_stk_metadata",
	// Physics and sound
	"KHR_physics_rigid_bodies", "KHR_implicit_shapes", "KHR_collision_shapes", "OMI_physics_body", "OMI_physics_shape", "OMI_physics_joint",
	"OMI_collider", "KHR_audio", "KHR_audio_emitter", "MSFT_audio_emitter",
	// Other encodings of an image that has a fallback. A texture without one gets its own warning.
	"EXT_texture_avif", "MSFT_texture_dds",
}

func (h *Header) check() error {
	switch asset := h.Asset; {
	case asset.Version == "":
		return errors.New("asset.version: it is missing, so this is not glTF")
	case !strings.HasPrefix(asset.Version, "2."):
		return fmt.Errorf("asset.version: %q is not supported; export the model as glTF 2.0", asset.Version)
	case asset.MinVersion != "" && asset.MinVersion != "2.0":
		return fmt.Errorf("asset.minVersion: %q is not supported; export the model as glTF 2.0", asset.MinVersion)
	}
	var unsupported []error
	for i, name := range h.ExtensionsRequired {
		if slices.Contains(supported, name) || len(unsupported) == 8 {
			continue
		}
		unsupported = append(unsupported, fmt.Errorf("extensionsRequired[%d]: %s is not supported; export the model without it", i, quote.Name(name)))
	}
	return errors.Join(unsupported...)
}

// ignoredExtensions lists the optional extensions that are not supported, and would change the picture.
func (d *Document) ignoredExtensions() []string {
	// These are visible only if a material has some strength of them. Exporters also write them at their defaults.
	strengths := map[string]float32{}
	for i := range d.Materials {
		in := &d.Materials[i].Extensions
		strengths["KHR_materials_iridescence"] += in.Iridescence.IridescenceFactor
		strengths["KHR_materials_dispersion"] += in.Dispersion.Dispersion
		strengths["KHR_materials_diffuse_transmission"] += in.DiffuseTransmission.DiffuseTransmissionFactor
	}
	return slices.DeleteFunc(slices.Clone(d.ExtensionsUsed), func(name string) bool {
		strength, hasStrength := strengths[name]
		return slices.Contains(supported, name) || slices.Contains(invisible, name) || hasStrength && strength == 0
	})
}
