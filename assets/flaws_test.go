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
