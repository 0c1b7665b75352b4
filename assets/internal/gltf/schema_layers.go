package gltf

// MaterialExtensions are those that are read.
type MaterialExtensions struct {
	Unlit    *struct{}                           `json:"KHR_materials_unlit"`
	Emission struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
	IOR      struct{ Ior *float32 }              `json:"KHR_materials_ior"`

	Specular *struct {
		SpecularFactor                        *float32
		SpecularColorFactor                   []float32
		SpecularTexture, SpecularColorTexture *TextureInfo
	} `json:"KHR_materials_specular"`

	Clearcoat *struct {
		ClearcoatFactor, ClearcoatRoughnessFactor                           float32
		ClearcoatTexture, ClearcoatRoughnessTexture, ClearcoatNormalTexture *TextureInfo
	} `json:"KHR_materials_clearcoat"`

	Sheen *struct {
		SheenColorFactor                         []float32
		SheenRoughnessFactor                     float32
		SheenColorTexture, SheenRoughnessTexture *TextureInfo
	} `json:"KHR_materials_sheen"`

	Anisotropy *struct {
		AnisotropyStrength, AnisotropyRotation float32
		AnisotropyTexture                      *TextureInfo
	} `json:"KHR_materials_anisotropy"`

	Transmission *struct {
		TransmissionFactor  float32
		TransmissionTexture *TextureInfo
	} `json:"KHR_materials_transmission"`

	Volume *struct {
		ThicknessFactor     float32
		AttenuationDistance float64
		AttenuationColor    []float32
		ThicknessTexture    *TextureInfo
	} `json:"KHR_materials_volume"`

	SpecularGlossiness *struct {
		DiffuseFactor, SpecularFactor             []float32
		GlossinessFactor                          *float32
		DiffuseTexture, SpecularGlossinessTexture *TextureInfo
	} `json:"KHR_materials_pbrSpecularGlossiness"`

	// These are not supported, and are read only to tell whether that matters.
	Iridescence         struct{ IridescenceFactor float32 }         `json:"KHR_materials_iridescence"`
	Dispersion          struct{ Dispersion float32 }                `json:"KHR_materials_dispersion"`
	DiffuseTransmission struct{ DiffuseTransmissionFactor float32 } `json:"KHR_materials_diffuse_transmission"`
}

// A Variant is one of KHR_materials_variants.
type Variant struct{ Name string }

// A VariantMapping gives a primitive a material in some variants.
type VariantMapping struct {
	Material Ref
	Variants []Ref
}
