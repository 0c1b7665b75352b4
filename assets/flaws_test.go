package assets_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestGLTFScenesThatListChildren(t *testing.T) {
	const nodes = `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
		"nodes":[{"children":[1],"translation":[2,0,0]},{"children":[2],"translation":[0,4,0]},{"mesh":0}],`
	for _, c := range []struct {
		scene, warning string
		x, y           float32
	}{
		{scene: "[0,1]", x: 2, y: 4, warning: "node 1 is not a root"},
		{scene: "[2,0]", x: 2, y: 4, warning: "node 2 is not a root"},
		{scene: "[0,0]", x: 2, y: 4, warning: "node 0 is listed twice"},
		{scene: "[1]", y: 4, warning: "node 1 is shown as a root"},
	} {
		m := gltfTriangle().load(t, nodes+`"scenes":[{"nodes":`+c.scene+`},{"nodes":[0,1,2,2]}]`)
		wantModelWarnings(t, m, "a.glb: scenes[0].nodes: "+c.warning)
		wantPrinted(t, m.Triangles(), "1")
		wantModelBox(t, m, c.x, c.y, 0, c.x+1, c.y+1, 0)
	}
	m := gltfTriangle().load(t, strings.Replace(nodes, "[2]", "[2,2]", 1)+`"scenes":[{"nodes":[0]}]`)
	wantModelWarnings(t, m, "nodes[1].children: node 2 is listed twice")
	wantPrinted(t, m.Triangles(), "1")
}

func TestGLTFAttributesThatAreNotFinite(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	f := gltfTriangle()
	addAccessor[float32](f, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1)
	addAccessor[float32](f, "VEC2", 0, 1, 1, 1, 0, 0)
	addAccessor(f, "VEC2", 0.5, 1, 1, nan, 0, 0.5)
	addAccessor(f, "VEC3", 0, 0, 1, inf, 0.5, 0, 0, 1, 0)
	addAccessor(f, "VEC4", 0, 1, 0, 0, nan, nan, nan, 1, 0, 1, 0, 0)
	addAccessor[uint8](f, "VEC4", 1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4)
	const material = `"materials":[{"normalTexture":{"index":0}}],"textures":[{"source":0}],"images":[{"uri":"n.png"}],`
	load := func(attributes, warning string) assets.Part {
		m := f.load(t, material+onePrimitive(`"material":0,"attributes":{"POSITION":0,`+attributes), "n.png", greyPNG(t, 1))
		wantModelWarnings(t, m, warning)
		return m.Nodes[0].Mesh.Parts[0]
	}
	wantPrinted(t, load(`"TEXCOORD_1":3}`, "TEXCOORD_1: accessors[3]: element 1 holds NaN").UVs[1], "[[0.5 1] [0 0] [0 0.5]]")
	wantPrinted(t, load(`"NORMAL":4}`, "NORMAL: accessors[4]: element 1 holds +Inf").Normals, "[[0 0 1] [0 0 0] [0 1 0]]")
	wantPrinted(t, load(`"COLOR_0":4}`, "COLOR_0").Colors, "[[0 0 1 1] [1 1 1 1] [0 1 0 1]]")
	wantPrinted(t, load(`"JOINTS_0":6,"WEIGHTS_0":5}`, "WEIGHTS_0").Joints, "[[2 0 0 0] [0 0 0 0] [2 0 0 0]]")
	wantPrinted(t, load(`"NORMAL":1},"targets":[{"POSITION":4}]`, "targets[0].POSITION").Targets[0].Positions, "[[0 0 1] [0 0 0] [0 1 0]]")
	const generated = "[[1 0 0 1] [1 0 0 1] [1 0 0 1]]"
	wantPrinted(t, load(`"NORMAL":1,"TEXCOORD_0":2,"TANGENT":5}`, "the tangents are ignored").Tangents, generated)
	wantPrinted(t, load(`"NORMAL":1,"TEXCOORD_0":2,"TANGENT":1}`, "no handedness").Tangents, generated)
}

func TestGLTFOtherEvidentFlaws(t *testing.T) {
	f := gltfTriangle()
	addAccessor[float32](f, "SCALAR", 0, 1, 2)
	addAccessor(f, "VEC3", 0, 0, 0, 0, float32(math.NaN()), 0, 0, 0, 0)
	f.accessors = append(f.accessors, `{"componentType":5123,"type":"SCALAR","count":0,"min":[NaN],"max":[-Infinity]}`)
	m := f.load(t, `"nodes":[{"mesh":0,"name":"\"NaN"}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":3},{"attributes":{"POSITION":0}}]}],
		"animations":[{"samplers":[{"input":1,"output":2},{"input":1,"output":0}],
		"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}},{"sampler":1,"target":{"node":0,"path":"translation"}}]}]`)
	wantModelWarnings(t, m, "samplers[0].output: accessors[2]: element 1 holds NaN", "primitives[0]: it has no indices", "the JSON has NaN or Infinity")
	channels := m.Animations[0].Channels
	wantPrinted(t, fmt.Sprintln(m.Nodes[0].Name, m.Triangles(), len(channels), channels[0].Property == assets.Position), "\"NaN 1 1 true\n")
}

// In gltfSharedChild, node 2 has two parents.
const gltfSharedChild = `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"scenes":[{"nodes":[0,1]}],
	"nodes":[{"children":[2]},{"children":[2],"translation":[10,0,0]},{"children":[3],"translation":[0,2,0]},{"mesh":0}]`

func TestGLTFChildOfTwoParents(t *testing.T) {
	f := gltfTriangle()
	addAccessor[float32](f, "SCALAR", 0, 1, 2)
	m := f.load(t, gltfSharedChild+`,"animations":[{"samplers":[{"input":1,"output":0}],"channels":[{"sampler":0,"target":{"node":3,"path":"scale"}}]}]`)
	wantModelWarnings(t, m, "nodes[1].children: node 2 already has a parent")
	wantPrinted(t, m.Triangles(), "2")
	wantModelBox(t, m, 0, 2, 0, 11, 3, 0)
	leaf := func(root int) int { return m.Nodes[m.Nodes[root].Children[0]].Children[0] }
	channels := m.Animations[0].Channels
	objEqual(t, []int{len(channels), channels[0].Node, channels[1].Node}, []int{2, leaf(0), leaf(1)})

	far := strings.NewReplacer(`{"children":[2]}`, `{"children":[2],"translation":[5e6,0,0]}`, "[10,0,0]", "[5000010,0,0]")
	m = f.load(t, far.Replace(gltfSharedChild))
	wantPrinted(t, m.Origin[0], "5.000006e+06")
	wantModelBox(t, m, -6, -1, 0, 5, 0, 0)
}

func TestGLTFSharedChildrenThatDouble(t *testing.T) {
	// Both nodes of each level have both of the next as children.
	ladder := func(levels int) string {
		text := `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[`
		for level := 1; level <= levels; level++ {
			text += strings.Repeat(fmt.Sprintf(`{"children":[%d,%d]},`, 2*level, 2*level+1), 2)
		}
		return text + `{"mesh":0},{"mesh":0}]`
	}
	f := gltfTriangle()
	wantPrinted(t, f.load(t, ladder(5)).Triangles(), "64")
	for _, levels := range []int{40, 1100} {
		WantError(t, Err(loadGLB(f.glb(ladder(levels)))), "a.glb: nodes: ", "Limits.Bytes")
	}
}

func TestGLTFPositionsThatAreNotFinite(t *testing.T) {
	nan := float32(math.NaN())
	f := &gltfFile{}
	addAccessor(f, "VEC3", 5, nan, 5, 5, 5, 5, 6, 5, 5, 5, 6, 5)
	addAccessor[uint8](f, "SCALAR", 0, 1, 2, 1, 2, 3, 2, 3, 0, 3, 2, 1)
	for mode, want := range map[string]string{"4": "[1 2 3 3 2 1]", "1": "[2 1 2 3 2 3 2 1]", "0": "[1 2 1 2 3 2 3 3 2 1]"} {
		m := f.load(t, onePrimitive(`"attributes":{"POSITION":0},"indices":1,"mode":`+mode))
		wantModelWarnings(t, m, "POSITION: accessors[0]: element 0 holds NaN")
		wantPrinted(t, m.Nodes[0].Mesh.Parts[0].Indices, want)
		wantPrinted(t, m.Nodes[0].Mesh.Parts[0].Positions, "[[5 5 5] [5 5 5] [6 5 5] [5 6 5]]")
	}
	objEqual(t, f.load(t, onePrimitive(`"attributes":{"POSITION":0},"mode":6`)).Nodes[0].Mesh, nil)
}

func TestGLTFInstancesAndJointsThatAreNotFinite(t *testing.T) {
	nan := float32(math.NaN())
	f := gltfTriangle()
	addAccessor(f, "VEC3", 1, 0, 0, nan, 0, 0, 3, 0, 0)
	addAccessor(f, "VEC4", 0, 0, 0, 1, 0, 0, 0, 1, nan, 0, 0, 1)
	addAccessor(f, "VEC3", nan, 1, 1, 1, 1, 1, 1, 1, 1)
	load := func(attributes, warning string) *assets.Model {
		m := f.load(t, `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
			"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{`+attributes+`}}}}]`)
		wantModelWarnings(t, m, warning+" of the instances are not finite")
		return m
	}
	wantModelBox(t, load(`"TRANSLATION":1`, "1"), 1, 0, 0, 4, 1, 0)
	wantModelBox(t, load(`"TRANSLATION":1,"ROTATION":2`, "2"), 1, 0, 0, 2, 1, 0)
	wantPrinted(t, load(`"TRANSLATION":1,"ROTATION":2,"SCALE":3`, "3").Triangles(), "0")

	moved, broken := mgl32.Translate3D(1, 2, 3), mgl32.Scale3D(nan, 1, 1)
	addAccessor(f, "MAT4", append(moved[:], broken[:]...)...)
	addAccessor[uint8](f, "VEC4", make([]uint8, 12)...)
	m := f.load(t, `"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":5,"WEIGHTS_0":5}}]}],
		"skins":[{"joints":[1,2],"inverseBindMatrices":4}],"nodes":[{"mesh":0,"skin":0},{},{}]`)
	wantModelWarnings(t, m, "skins[0].inverseBindMatrices: matrices that are not finite")
	objEqual(t, m.Nodes[0].Skin.InverseBinds, []mgl32.Mat4{moved, mgl32.Ident4()})
}

func TestGLTFFlawsCostOnlyTheirOwnPart(t *testing.T) {
	f := gltfTriangle()
	addAccessor[float32](f, "SCALAR", 0, 1, 2)
	addAccessor[float32](f, "SCALAR", 0, 2, 1)
	addAccessor(f, "SCALAR", 0, float32(math.NaN()), 1)
	addAccessor[uint8](f, "VEC4", make([]uint8, 12)...)
	f.accessors = append(f.accessors, `{"componentType":5126,"type":"SCALAR","count":0}`)
	const whole = `"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":1}}],"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point"}]}},
		"nodes":[{"mesh":0,"camera":0,"weights":[0.5],"extensions":{"KHR_lights_punctual":{"light":0}}}],"skins":[{"joints":[0]}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":0}],"material":0}]}],
		"materials":[{"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorFactor":[0.5,0,0,1],"baseColorTexture":{"index":0}},"emissiveFactor":[1,0,0]}],
		"textures":[{"source":0,"sampler":0}],"samplers":[{"wrapS":10497}],"images":[{"uri":"a.png"}],
		"animations":[{"samplers":[{"input":1,"output":0,"interpolation":"LINEAR"}],"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}}]}]`
	unchanged := func(*assets.Model) {}
	noChannels := func(m *assets.Model) { m.Animations[0].Channels = nil }
	noKeyframes := func(m *assets.Model) { m.Animations[0] = &assets.Animation{} }
	for _, c := range []struct {
		old, new, warning string
		change            func(*assets.Model)
	}{
		{`"perspective",`, `"fisheye",`, "cameras[0].type", func(m *assets.Model) { m.Nodes[0].Camera = nil }},
		{`"point"`, `"area"`, "lights[0].type", func(m *assets.Model) { m.Nodes[0].Light = nil }},
		{`"MASK"`, `"ADD"`, "materials[0].alphaMode", func(m *assets.Model) { m.Materials[0].Alpha = assets.Opaque }},
		{`{"index":0}`, `{}`, "baseColorTexture: it has no index", func(m *assets.Model) { m.Materials[0].ColorMap = assets.Map{} }},
		{`[0.5,0,0,1]`, `[0.5,0,0]`, "baseColorFactor: it has 3 numbers, not 4", unchanged},
		{`[1,0,0]`, `[1,0,0,1]`, "emissiveFactor: it has 4 numbers, not 3", unchanged},
		{`[0.5]`, `[0.5,1]`, "nodes[0].weights: it has 2 numbers, not 1", unchanged},
		{`10497`, `33069`, "samplers[0]: a wrap mode", unchanged},
		{`"joints":[0]`, `"joints":[]`, "skins[0]: it has no joints", unchanged},
		{`"attributes":{`, `"attributes":{"JOINTS_0":4,`, "only one of JOINTS_0 and WEIGHTS_0", unchanged},
		{`"primitives":[`, `"primitives":[{"attributes":{"POSITION":5}},`, "primitives[0]: it has no POSITION", unchanged},
		{`"LINEAR"`, `"EASE"`, "samplers[0].interpolation", unchanged},
		{`"LINEAR"`, `"CUBICSPLINE"`, "it has 9 numbers, and 3 keyframes need 27", noChannels},
		{`"input":1`, `"input":2`, "go backwards", noKeyframes},
		{`"input":1`, `"input":3`, "are not finite", noKeyframes},
		{`"input":1`, `"input":5`, "it has no keyframes", noKeyframes},
	} {
		t.Run(c.warning, func(t *testing.T) {
			want := f.load(t, whole, "a.png", greyPNG(t, 1))
			got := f.load(t, strings.Replace(whole, c.old, c.new, 1), "a.png", greyPNG(t, 1))
			wantModelWarnings(t, got, c.warning)
			got.Warnings = want.Warnings
			c.change(want)
			objEqual(t, got, want)
		})
	}
	objEqual(t, f.load(t, strings.Replace(whole, "MASK", "blend", 1)).Materials[0].Alpha, assets.Blended)
}

func TestGLTFWarnsOnlyOfExtensionsThatShow(t *testing.T) {
	const used = `"extensionsUsed":["FB_ngon_encoding","OMI_physics_body","KHR_materials_iridescence","KHR_materials_dispersion"],`
	load := func(extensions string) *assets.Model {
		return gltfTriangle().load(t, used+`"materials":[{},{"extensions":{`+extensions+`}}]`)
	}
	objWarnings(t, load(`"KHR_materials_iridescence":{"iridescenceIor":1.3},"KHR_materials_dispersion":{"dispersion":0}`))
	objWarnings(t, load(`"KHR_materials_iridescence":{"iridescenceFactor":0.5}`), "KHR_materials_iridescence is not supported")
}

func TestOBJPositionsThatAreNotFinite(t *testing.T) {
	for _, flaw := range []string{"1 nan 3", "-nan(ind) 0 0", "1e39 0 0", "0 0 1.#INF"} {
		model := objLoad(t, "s 1\nf 1 2 5\nf 1 2 3 4\nf 5 3 4\nl 1 5\ng lost\nf 5 1 2\n"+objSquare+"v "+flaw)
		objWarnings(t, model, "m.obj:12: a position is infinite, NaN")
		objEqual(t, objParts(model), objParts(objLoad(t, "s 1\nf 1 2 3 4\n"+objSquare)))
	}
	objEqual(t, objParts(objLoad(t, "v 1 0 0\nv nan 0 0\nv 2 0 0"))[0].Positions, []mgl32.Vec3{{1, 0, 0}, {2, 0, 0}})
	far := objLoad(t, "v nan 0 0\nv 4999999.875 0 0\nv 5000000.125 0 0\nl 1 2\nl 2 3")
	objEqual(t, objParts(far)[0].Positions, []mgl32.Vec3{{-0.125, 0, 0}, {0.125, 0, 0}})
}

func TestOBJCommas(t *testing.T) {
	model := objLoad(t, "mtllib m.mtl\nusemtl a\nv 4999999,875 0 -1,5e-1\nv 5000000,125 0 0,15\nl 1 2",
		"art/m.mtl", "newmtl a\nKd 0,5 0,25 1\nKe 0.5, 2, 0")
	objWarnings(t, model, "m.mtl:2: commas in numbers", "m.obj: it is too far", "m.obj:3: commas in numbers")
	part := objParts(model)[0]
	objEqual(t, part.Positions, []mgl32.Vec3{{-0.125, 0, -0.15}, {0.125, 0, 0.15}})
	objEqual(t, [2]mgl32.Vec3{part.Material.Color.Vec3(), part.Material.Emission}, [2]mgl32.Vec3{{0.5, 0.25, 1}, {0.5, 2, 0}})
}

func TestOBJElementsWithTooFewCorners(t *testing.T) {
	model := objLoad(t, objSquare+"f 1 2 3\nf 2//1 4//1\nf 1 3 4\nf\ng stub\nf 2\nl 1\nvn 0 0 1")
	objWarnings(t, model, "m.obj:8: an element with too few vertices")
	objEqual(t, len(model.Nodes), 1)
	objEqual(t, objParts(model)[0].Indices, []uint32{0, 1, 2, 0, 2, 3})
	objEqual(t, *objParts(model)[1].Geometry, assets.Geometry{Primitive: assets.Lines, Indices: []uint32{0, 1}, Positions: []mgl32.Vec3{{1, 0, 0}, {0, 1, 0}}})
}

func TestOBJColorsThatAreNotFinite(t *testing.T) {
	model := objLoad(t, "v 0 0 0 1 0 0\nv 1 0 0 nan(ind) 0 0\nv 0 1 0 nan\nf 1 2 3")
	objWarnings(t, model, "m.obj:2: vertex colours")
	objEqual(t, objParts(model)[0].Colors, []mgl32.Vec4{{1, 0, 0, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}})
}

func TestTexturesBesideTheFolderOfModels(t *testing.T) {
	const written = `C:\Art\Maps\wood.png`
	load := func(model string, pictures ...string) *assets.Model {
		files := Files(append(pictures, model+".obj", "mtllib m.mtl\n"+objSquare, model+".mtl", "newmtl a\nmap_Kd "+written)...)
		return Must(assets.LoadModel(files, model+".obj", assets.Limits{}))(t)
	}
	near, far := greyPNG(t, 1), greyPNG(t, 2)
	objEqual(t, load("models/m", "maps/wood.png", far).Materials[0].ColorMap.Picture.Rect.Dx(), 2)
	objEqual(t, load("models/props/m", "maps/wood.png", far).Materials[0].ColorMap.Picture.Rect.Dx(), 2)
	objEqual(t, load("models/m", "maps/wood.png", far, "models/wood.png", near).Materials[0].ColorMap.Picture.Rect.Dx(), 1)
	objWarnings(t, load("models/m", "wood.png", far), "a constant value replaces a texture")
}

func TestUTF16(t *testing.T) {
	f := gltfTriangle()
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		files := Files(
			"model", UTF16(order, "mtllib 表.mtl\r\nusemtl Tür\r\n"+objSquare+"f 1 2 3"), "表.mtl", UTF16(order, "newmtl Tür\r\nKd 0.25"),
			"m.gltf", UTF16(order, f.text("表.bin", onePrimitive(`"attributes":{"POSITION":0}`))), "表.bin", string(f.bin),
		)
		objEqual(t, objParts(Must(assets.LoadModel(files, "model", assets.Limits{}))(t))[0].Material.Color[0], 0.25)
		wantModelBox(t, Must(assets.LoadModel(files, "m.gltf", assets.Limits{}))(t), 0, 0, 0, 1, 1, 0)
	}
}

func TestTextInCodePages(t *testing.T) {
	// In Shift JIS, the second byte of this character is that of a backslash.
	const table = "\x95\\"
	model := objLoad(t, "mtllib m.mtl\n"+objSquare+"usemtl "+table+"\nf 1 2 3\nf 1 3 \\\n4", "art/m.mtl", "newmtl "+table+"\r\nKd 0.25")
	objWarnings(t, model)
	objEqual(t, model.Triangles(), 2)
	objEqual(t, objParts(model)[0].Material.Color[0], 0.25)
	objEqual(t, objLoad(t, objSquare+"g é\\\nmore\nf 1 2 3").Nodes[0].Name, "é more")

	const face = "\n" + objSquare + "f 1 2 3"
	picture := imagePNG(t, 1, 2, 3, 255)
	objWarnings(t, objLoad(t, "mtllib m.mtl"+face, "art/m.mtl", "newmtl a\nmap_Kd T\xfcr.png", "art/Tür.png", picture), "is not UTF-8")
	objWarnings(t, objLoad(t, "mtllib m.mtl"+face, "art/m.mtl", "newmtl a\nmap_Kd C:\\T\xfcr\\a.png", "art/a.png", picture))
	objWarnings(t, objLoad(t, "mtllib T\xfcr.mtl"+face, "art/Tür.mtl", ""), "is not UTF-8")
	objWarnings(t, objLoad(t, "mtllib m.mtl\nusemtl T\xfcr"+face, "art/m.mtl", "newmtl T\xf6r"), "this file is not UTF-8")
	objWarnings(t, objLoad(t, "mtllib m.mtl\nusemtl Tür"+face, "art/m.mtl", "newmtl T\xfcr"), "art/m.mtl is not UTF-8")
}
