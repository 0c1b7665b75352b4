package assets_test

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"reflect"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

const gltfMaterials = `"images":[{"uri":"a.png"}],"textures":[{"source":0},{"source":0,"sampler":0}],
	"samplers":[{"magFilter":9728,"minFilter":9729,"wrapS":33071,"wrapT":33648}],
	"materials":[{},{"name":"all","alphaMode":"MASK","alphaCutoff":0,"doubleSided":true,"emissiveFactor":[1,0.5,0],"extras":7,
		"pbrMetallicRoughness":{"baseColorFactor":[0.1,0.2,0.3,0.4],"metallicFactor":0,"roughnessFactor":0.25,
			"baseColorTexture":{"index":1},"metallicRoughnessTexture":{"index":0,"texCoord":1}},
		"normalTexture":{"index":0,"scale":-2},"occlusionTexture":{"index":0,"strength":0.75},
		"emissiveTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[10,20],"rotation":1.5707963,"scale":[2,3],"texCoord":1}}},
		"extensions":{"KHR_materials_unlit":{},"KHR_materials_emissive_strength":{"emissiveStrength":4}}}]`

func TestGLTFMaterials(t *testing.T) {
	m := gltfTriangle().load(t, gltfMaterials, "a.png", greyPNG(t, 2))
	emission := m.Materials[1].EmissionMap
	moved := emission.Transform.Mul3x1(mgl32.Vec3{1, 1, 1})
	wantNumbers(t, moved[:], 1e-5, 13, 18, 1)
	plain := assets.Map{Picture: emission.Picture, Transform: mgl32.Ident3()}
	for i, want := range []*assets.Material{
		{Color: mgl32.Vec4{1, 1, 1, 1}, Metallic: 1, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, Cutoff: 0.5},
		{
			Name: "all", Color: mgl32.Vec4{0.1, 0.2, 0.3, 0.4}, Roughness: 0.25, Emission: mgl32.Vec3{4, 2, 0}, NormalScale: -2, OcclusionStrength: 0.75,
			Alpha: assets.Cutout, DoubleSided: true, Unlit: true, Extras: []byte("7"), NormalMap: plain, OcclusionMap: plain,
			ColorMap:      assets.Map{Picture: plain.Picture, Transform: plain.Transform, WrapU: assets.ClampToEdge, WrapV: assets.Mirror, Pixelated: true, NoMips: true},
			MetalRoughMap: assets.Map{Picture: plain.Picture, Transform: plain.Transform, SecondUV: true},
			EmissionMap:   assets.Map{Picture: plain.Picture, Transform: emission.Transform, SecondUV: true},
		},
	} {
		if !reflect.DeepEqual(m.Materials[i], want) || plain.Picture == nil {
			t.Errorf("got %+v\nwant %+v", m.Materials[i], want)
		}
	}
}

func TestGLTFImageSources(t *testing.T) {
	picture, f := greyPNG(t, 3), gltfTriangle()
	addAccessor(f, "SCALAR", []byte(picture)...)
	files := []string{"é x.png", picture, "100%.png", picture, "a#1.png", picture, "sub/b.png", picture, "bad.png", picture[:40]}
	const material = `"materials":[{"normalTexture":{"index":0}}],`
	for source, warning := range map[string]string{
		`"bufferView":1`: "", `"uri":"%C3%A9%20x.png"`: "", `"uri":"é x.png"`: "", `"uri":"100%.png"`: "", `"uri":"a#1.png"`: "",
		`"uri":"./sub/b.png?v=2"`: "", `"uri":"SUB\\B.PNG"`: "", `"uri":"/sub/b.png"`: "", `"uri":"C:\\Art\\sub\\b.png"`: "",
		`"uri":"file:///C:/My%20art/100%25.png"`: "", `"uri":"E%CC%81%20X.png"`: "", `"uri":"../../old/100%.png"`: "",
		`"uri":"%E9%20x.png"`: "is not UTF-8", "\"uri\":\"\xe9 x.png\"": "is not UTF-8",
		`"uri":"data:image/jpeg;base64,` + base64.StdEncoding.EncodeToString([]byte(picture)) + `"`: "",
		`"uri":"gone.png"`: "gone.png", `"uri":"bad.png"`: "bad.png", `"bufferView":0`: "its data", `"uri":"data:;base64,!"`: "damaged", `"name":"x"`: "no uri",
		`"uri":"../b.png"`: "outside", `"uri":"%2E%2E%2Fb.png"`: "outside", `"uri":"/b.png"`: "outside", `"uri":"https://example.invalid/b.png"`: "outside",
	} {
		m := f.load(t, material+`"textures":[{"source":0}],"images":[{`+source+`}]`, files...)
		got := m.Materials[0].NormalMap
		if warning != "" {
			wantModelWarnings(t, m, "a.glb: images[0]")
			wantModelWarnings(t, m, warning)
			WantEqual(t, []assets.Map{got}, []assets.Map{{}})
		} else if got.Picture == nil || got.Picture.Rect.Dx() != 3 || len(m.Warnings) > 0 {
			t.Errorf("%s gives %v and %q", source, got, m.Warnings)
		}
	}

	// The extension's image comes first, and the other stands in for it.
	for first, width := range map[string]int{"wide": 5, "gone": 3} {
		m := f.load(t, material+fmt.Sprintf(`"textures":[{"source":0,"extensions":{"EXT_texture_webp":{"source":1}}}],
			"images":[{"bufferView":1},{"uri":%q}]`, first), "wide", greyPNG(t, 5))
		WantEqual(t, []int{m.Materials[0].NormalMap.Picture.Rect.Dx()}, []int{width})
	}
	wantModelWarnings(t, f.load(t, material+`"textures":[{}]`), "textures[0]: it has no image")
	wantModelWarnings(t, f.load(t, `"materials":[{"normalTexture":{"index":0,"texCoord":2}}],"textures":[{"source":0}],"images":[{}]`), "TEXCOORD_2")
}

type gltfReadLog struct {
	fs.FS
	sync.Mutex
	reads map[string]int
}

func (l *gltfReadLog) ReadFile(name string) ([]byte, error) {
	l.Lock()
	defer l.Unlock()
	l.reads[name]++
	return fs.ReadFile(l.FS, name)
}

func TestGLTFReadsUsedImagesOnce(t *testing.T) {
	log := &gltfReadLog{reads: map[string]int{}, FS: Files("a.png", greyPNG(t, 1), "unused.png", "", "a.glb", gltfTriangle().glb(
		`"images":[{"uri":"a.png"},{"uri":"./%61.png"},{"uri":"unused.png"}],"textures":[{"source":0},{"source":1},{"source":2}],
		"materials":[{"normalTexture":{"index":0},"emissiveTexture":{"index":1}},{"normalTexture":{"index":0}}]`))}
	m := Must(assets.LoadModel(log, "a.glb", assets.Limits{}))(t)
	wantPrinted(t, log.reads, "map[a.glb:1 a.png:1]")
	if a := m.Materials[0]; a.NormalMap.Picture != a.EmissionMap.Picture || a.NormalMap != m.Materials[1].NormalMap {
		t.Error("the picture is not shared")
	}
}

func TestGLTFMaterialExtensions(t *testing.T) {
	m := gltfTriangle().load(t, `"images":[{"uri":"a.png"}],"textures":[{"source":0}],"materials":[
		{"extensions":{"KHR_materials_ior":{"ior":2},"KHR_materials_specular":{"specularColorFactor":[2,1,0],"specularTexture":{"index":0}},
			"KHR_materials_clearcoat":{"clearcoatFactor":0.5,"clearcoatRoughnessFactor":0.25,"clearcoatNormalTexture":{"index":0,"scale":3}},
			"KHR_materials_sheen":{"sheenColorFactor":[1,0,0],"sheenRoughnessFactor":0.75},
			"KHR_materials_anisotropy":{"anisotropyStrength":7,"anisotropyRotation":2},
			"KHR_materials_transmission":{"transmissionFactor":1},
			"KHR_materials_volume":{"thicknessFactor":4,"attenuationDistance":5,"attenuationColor":[0,1,0]}}},
		{"extensions":{"KHR_materials_clearcoat":{},"KHR_materials_sheen":{},"KHR_materials_anisotropy":{},"KHR_materials_volume":{"thicknessFactor":1}}},
		{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},
			"extensions":{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,1,0,1],"specularFactor":[0.5,0,0],"glossinessFactor":0.75}}}]`,
		"a.png", greyPNG(t, 2))
	picture := assets.Map{Picture: m.Materials[0].Specular.Map.Picture, Transform: mgl32.Ident3()}
	plain := assets.Material{Color: mgl32.Vec4{1, 1, 1, 1}, Metallic: 1, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, Cutoff: 0.5}

	layered := plain
	layered.IOR = 2
	layered.Specular = &assets.Specular{Strength: 1, Color: mgl32.Vec3{2, 1, 0}, Map: picture}
	layered.Clearcoat = &assets.Clearcoat{Strength: 0.5, Roughness: 0.25, NormalScale: 3, NormalMap: picture}
	layered.Sheen = &assets.Sheen{Color: mgl32.Vec3{1, 0, 0}, Roughness: 0.75}
	layered.Anisotropy = &assets.Anisotropy{Strength: 1, Rotation: 2}
	layered.Transmission = &assets.Transmission{Strength: 1, Thickness: 4, AttenuationColor: mgl32.Vec3{0, 1, 0}, AttenuationDistance: 5}

	glossy := plain
	glossy.Color = mgl32.Vec4{0, 1, 0, 1}
	glossy.Metallic = 0
	glossy.Roughness = 0.25
	glossy.IOR = 1e4
	glossy.Specular = &assets.Specular{Strength: 1, Color: mgl32.Vec3{0.5, 0, 0}, AlphaIsGloss: true}

	for i, want := range []*assets.Material{&layered, &plain, &glossy} {
		if !reflect.DeepEqual(m.Materials[i], want) || picture.Picture == nil {
			t.Errorf("got %+v\nwant %+v", m.Materials[i], want)
		}
	}
}

func TestGLTFVariants(t *testing.T) {
	file := func(variant int) fs.FS {
		return Files("a.gltf", fmt.Sprintf(`{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"materials":[{},{"name":"wet"}],
			"accessors":[{"componentType":5126,"count":3,"type":"VEC3"}],
			"extensions":{"KHR_materials_variants":{"variants":[{"name":"summer"},{"name":"autumn"}]}},
			"meshes":[{"primitives":[{"attributes":{"POSITION":0}},{"attributes":{"POSITION":0},"material":0,
				"extensions":{"KHR_materials_variants":{"mappings":[{"material":1,"variants":[%d]}]}}}]}]}`, variant))
	}
	m := Must(assets.LoadModel(file(1), "a.gltf", assets.Limits{}))(t)
	WantEqual(t, m.Variants, []string{"summer", "autumn"})
	WantEqual(t, m.Nodes[0].Mesh.Variants, []assets.VariantMaterial{{Variant: 1, Part: 1, Material: m.Materials[1]}})
	WantError(t, Err(assets.LoadModel(file(2), "a.gltf", assets.Limits{})), "mappings[0].variants")
}
