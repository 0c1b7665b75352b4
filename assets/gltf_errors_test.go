package assets_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestGLTFBadReferences(t *testing.T) {
	f := gltfTriangle()
	addAccessor[uint16](f, "SCALAR", 0, 1, 3)
	addAccessor[float32](f, "VEC3", 0, 0, 0, 0, 0, 0, 0, 0, 0)
	addAccessor[float32](f, "VEC3", 0, 0, 0)
	addAccessor[float32](f, "SCALAR", 0, 2, 1)
	f.accessors = append(f.accessors, `{"componentType":5126,"type":"VEC3","count":0}`)
	const position, primitive = `"attributes":{"POSITION":0}`, "meshes[0].primitives[0]"
	for _, c := range [][2]string{
		{onePrimitive(position + `,"indices":1`), primitive + ".indices: index 3 is out of range"},
		{onePrimitive(position + `,"indices":4`), primitive + ".indices: accessors[4] does not hold unsigned"},
		{onePrimitive(position + `,"material":0`), primitive + ".material: index 0"},
		{onePrimitive(position + `,"mode":7`), primitive + ".mode: 7"},
		{onePrimitive(position + `,"indices":-1`), primitive + ".indices: found -1 in place of an index"},
		{onePrimitive(position + `,"targets":[{"POSITION":3}]`), primitive + ".targets[0].POSITION: it has 1 elements"},
		{onePrimitive(`"attributes":{"POSITION":9}`), primitive + ".attributes.POSITION: index 9"},
		{onePrimitive(`"attributes":{"POSITION":1}`), primitive + `.attributes.POSITION: accessors[1] is of type "SCALAR"`},
		{onePrimitive(`"attributes":{"POSITION":0,"NORMAL":3}`), primitive + ".attributes.NORMAL: it has 1 elements"},
		{onePrimitive(`"attributes":{"POSITION":0,"NORMAL":5}`), "accessors[5].count"},
		{`"nodes":[{},{"mesh":0}]`, "nodes[1].mesh: index 0"},
		{`"nodes":[{},{"mesh":0.5}]`, "nodes[1].mesh: found 0.5"},
		{`"nodes":[{},7]`, "nodes[1]: found number in place of an object"},
		{`"nodes":{}`, "nodes: found {} in place of an array"},
		{`"nodes":[{"children":[1]}]`, "nodes[0].children[0]: index 1"},
		{`"nodes":[{"children":[0]}]`, "nodes[0].children: there is a cycle"},
		{`"nodes":[{},{"children":[2,0]},{"children":[1]}]`, "nodes[1].children: there is a cycle"},
		{`"nodes":[{"children":[2]},{},{"children":[3]},{"children":[1,2]}]`, "nodes[3].children: there is a cycle"},
		{`"nodes":[{"scale":[1,1]}]`, "nodes[0].scale: it has 2 numbers, not 3"},
		{`"nodes":[{"scale":[1,1,1e39]}]`, "nodes[0].scale: found number 1e39"},
		{`"nodes":[{"matrix":[3e38,3e38,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}]`, "nodes[0].matrix: it is too large"},
		{`"nodes":[{"extensions":{"KHR_lights_punctual":{"light":0}}}]`, "nodes[0].extensions.KHR_lights_punctual.light: index 0"},
		{`"nodes":[{"translation":[1,1,1e39]}]`, "nodes[0].translation: it is too large"},
		{`"nodes":[{}],"scenes":[{"nodes":[0]},{"nodes":[1]}]`, "scenes[1].nodes[0]: index 1"},
		{`"scene":1,"scenes":[{}]`, "scene: index 1"},
		{`"materials":[{"normalTexture":{"index":0}}],"textures":[{"source":0}]`, "textures[0].source: index 0"},
		{`"materials":[{"normalTexture":{"index":0}}],"textures":[{"source":0}],"images":[{"bufferView":9}]`, "images[0].bufferView: index 9"},
		{`"extensionsRequired":["EXT_texture_avif"]`, "extensionsRequired[0]: EXT_texture_avif is not supported; export"},
		{`"extensionsRequired":["KHR_materials_unlit","X_y"]`, "extensionsRequired[1]: X_y is not supported"},
		{`"asset":{"version":"1.0"},"nodes":{}`, `asset.version: "1.0" is not supported`},
		{`"asset":{"minVersion":"2.1"}`, "asset.minVersion"},
		{"\n\n\"nodes\":[}", "line 3: the JSON is damaged"},
	} {
		WantError(t, Err(loadGLB(f.glb(c[0]))), "a.glb: "+c[1])
	}
}

func TestGLTFInconsistentFiles(t *testing.T) {
	plain := func() (*gltfFile, string) { return gltfTriangle(), onePrimitive(`"attributes":{"POSITION":0}`) }
	const sparse = `"type":"VEC3","sparse":{"count":1,"values":{"bufferView":0},"indices":{"bufferView":0,`
	for _, c := range []struct {
		build          func() (*gltfFile, string)
		old, new, want string
	}{
		{plain, `"count":3`, `"count":4`, "accessors[0]: 4 elements from byte 0 do not fit"},
		{plain, `"count":3`, `"count":3,"byteOffset":1e12`, "accessors[0]: 3 elements"},
		{plain, `5126`, `5124`, "accessors[0].componentType"},
		{plain, `"byteOffset":0`, `"byteOffset":4`, "bufferViews[0]: it ends at byte 40"},
		{plain, `"byteOffset":0`, `"byteStride":4`, "bufferViews[0].byteStride"},
		{plain, `"buffer":0`, `"buffer":1`, "bufferViews[0].buffer: index 1"},
		{plain, `"uri":"","byteLength":36`, `"byteLength":40`, "buffers[0].byteLength"},
		{plain, `"uri":""`, `"uri":"gone.bin"`, "buffers[0].uri: gone.bin"},
		{plain, `"uri":""`, `"uri":"../a.bin"`, "buffers[0].uri: ../a.bin lies outside"},
		{plain, `"uri":""`, `"uri":"data:;base64,@"`, "buffers[0].uri: the data URI is damaged"},
		{plain, `"type":"VEC3"`, sparse + `"byteOffset":15,"componentType":5121}}`, "accessors[0].sparse.indices: index 63"},
		{plain, `"type":"VEC3"`, sparse + `"componentType":5126}}`, "accessors[0].sparse.indices.componentType"},
		{gltfSkinned, `1,2,3,4,5,6]`, `1,2,3,4,5]`, "nodes[0].skin: meshes[0] uses joint 5"},
		{gltfSkinned, `1,2,3,4,5,6]`, `1,7]`, "skins[0].joints[1]: index 7"},
		{gltfSkinned, `1,2,3,4,5,6]`, `1],"inverseBindMatrices":0`, "skins[0].inverseBindMatrices"},
		{gltfAnimated, `"node":0`, `"node":1`, "animations[0].channels[0].target.node: index 1"},
		{gltfAnimated, `"sampler":2`, `"sampler":3`, "animations[0].channels[2].sampler: index 3"},
	} {
		f, members := c.build()
		WantError(t, Err(loadGLB(packGLB(strings.Replace(f.text("", members), c.old, c.new, 1), f.bin))), "a.glb: "+c.want)
	}
}

func TestGLTFTruncated(t *testing.T) {
	f, members := gltfAnimated()
	for _, whole := range []string{f.glb(members), f.text("a.bin", members)} {
		for n := range len(whole) {
			WantError(t, Err(loadGLB(whole[:n], "a.bin", string(f.bin))), "a.glb: ")
		}
	}
}

func TestGLTFLimitsComeBeforeAllocation(t *testing.T) {
	zeros := `"accessors":[{"componentType":5126,"type":"VEC3","count":1e9}],`
	for _, members := range []string{
		zeros + onePrimitive(`"attributes":{"POSITION":0}`),
		zeros + `"meshes":[{"primitives":[{"attributes":{"POSITION":1}}]}],"accessors":[{"count":1e9},{"componentType":5126,"type":"VEC3","count":3}],
			"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"_ID":0}}}}]`,
		`"nodes":[` + strings.Repeat("{},", 50000) + `{}]`,
		`"materials":[{"normalTexture":{"index":0}}],"textures":[{"source":0}],"images":[{"uri":"big.png"}]`,
	} {
		files := Files("a.gltf", `{"asset":{"version":"2.0"},`+members+"}", "big.png", string(make([]byte, 2<<20)))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		WantError(t, Err(assets.LoadModel(files, "a.gltf", assets.Limits{Bytes: 1 << 20})), "a.gltf: ", "Limits.Bytes")
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
			t.Errorf("%d bytes were allocated for %.60s", after.TotalAlloc-before.TotalAlloc, members)
		}
	}
}

// FuzzGLTF varies the JSON and the buffer apart, so that most inputs get past the container.
func FuzzGLTF(f *testing.F) {
	for _, build := range []func() (*gltfFile, string){gltfSkinned, gltfAnimated} {
		file, members := build()
		f.Add(file.text("", members), file.bin)
		f.Add(file.glb(members), []byte{})
	}
	for _, build := range []func(testing.TB) (*gltfFile, string){gltfDraco, gltfMeshopt} {
		file, members := build(f)
		f.Add(file.text("", members), file.bin)
	}
	file := gltfTriangle()
	f.Add(file.text("", `"scenes":[{"nodes":[0,1]}],"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":0}}]}],
		"nodes":[{"children":[1],"scale":[2,2,2]},{"mesh":0,"translation":[5e6,0,NaN]}]`), file.bin)
	f.Add(file.text("", gltfSharedChild), file.bin)
	f.Add(file.text("", gltfMaterials), []byte(greyPNG(f, 2)))
	f.Add(strings.Replace(file.text("", `"meshes":[{"primitives":[{"mode":5,"attributes":{"POSITION":0,"COLOR_0":0}}]}],
		"cameras":[{"type":"orthographic","orthographic":{"ymag":1,"zfar":2}}],"nodes":[{"mesh":0,"camera":0,"children":[1],
		"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":0}}}},{"matrix":[1,0,0,0,0,0,2,0,0,1,0,0,0,0,0,1]}]`),
		`"VEC3"`, `"VEC3","sparse":{"count":1,"values":{"bufferView":0},"indices":{"bufferView":0,"componentType":5121}}`, 1), file.bin)
	f.Fuzz(func(t *testing.T, text string, bin []byte) {
		if strings.HasPrefix(text, "{") {
			text = packGLB(text, bin)
		}
		m, err := assets.LoadModel(Files("a.glb", text, "a.png", string(bin)), "a.glb", assets.Limits{ImageSize: 64, Bytes: 1 << 18})
		if err != nil {
			WantError(t, err, "a.glb")
			return
		}
		checkModelInvariants(t, m)
	})
}
