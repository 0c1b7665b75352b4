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

// ignoredExtensions lists the optional extensions that the file uses and that are not supported.
func (h *Header) ignoredExtensions() []string {
	return slices.DeleteFunc(slices.Clone(h.ExtensionsUsed), func(name string) bool { return slices.Contains(supported, name) })
}
