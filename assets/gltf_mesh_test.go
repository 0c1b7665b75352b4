package assets_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestGLTFModesBecomeLists(t *testing.T) {
	f := &gltfFile{}
	addAccessor[float32](f, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0)
	addAccessor[uint8](f, "SCALAR", 4, 3, 2, 1, 0)
	for mode, want := range []struct {
		primitive assets.Primitive
		indices   []uint32
	}{
		{assets.Points, []uint32{0, 1, 2, 3, 4}},
		{assets.Lines, []uint32{0, 1, 2, 3}},
		{assets.Lines, []uint32{0, 1, 1, 2, 2, 3, 3, 4, 4, 0}},
		{assets.Lines, []uint32{0, 1, 1, 2, 2, 3, 3, 4}},
		{assets.Triangles, []uint32{0, 1, 2}},
		{assets.Triangles, []uint32{0, 1, 2, 1, 3, 2, 2, 3, 4}},
		{assets.Triangles, []uint32{1, 2, 0, 2, 3, 0, 3, 4, 0}},
	} {
		primitive := fmt.Sprintf(`"attributes":{"POSITION":0},"mode":%d`, mode)
		m := f.load(t, onePrimitive(primitive))
		part := m.Nodes[0].Mesh.Parts[0]
		WantEqual(t, part.Indices, want.indices)
		if part.Primitive != want.primitive || (len(m.Warnings) == 1) != (mode == 1 || mode == 4) || (m.Triangles() > 0) != (mode >= 4) {
			t.Errorf("mode %d gives primitive %d, %d triangles and %q", mode, part.Primitive, m.Triangles(), m.Warnings)
		}
		wantModelBox(t, m, 0, 0, 0, 1, []float32{2, 1, 2, 2, 1, 2, 2}[mode], 0)
		for i := range want.indices {
			want.indices[i] = 4 - want.indices[i]
		}
		WantEqual(t, f.load(t, onePrimitive(primitive+`,"indices":1`)).Nodes[0].Mesh.Parts[0].Indices, want.indices)
	}
}

func TestGLTFAccessorForms(t *testing.T) {
	f := &gltfFile{}
	addAccessor[int16](f, "VEC3", 9, 9, -1, 2, 3, 9, 4, 5, -600, 9)
	f.views[0] = `{"buffer":0,"byteLength":20,"byteStride":8}`
	f.accessors[0] = `{"bufferView":0,"byteOffset":4,"componentType":5122,"count":2.0,"type":"VEC3"}`
	addAccessor[int8](f, "VEC3 normalized", -128, 0, 0, 0, 127, 0)
	addAccessor[int16](f, "VEC4 normalized", 32767, 0, 0, -32768, 0, 0, -32767, 32767)
	addAccessor[uint16](f, "VEC2 normalized", 0, 65535, 13107, 0)
	addAccessor[uint8](f, "VEC3 normalized", 255, 51, 0, 0, 0, 255)
	addAccessor[uint8](f, "SCALAR", 1)
	addAccessor[float32](f, "VEC2", 7, 8)
	f.accessors = append(f.accessors, `{"componentType":5126,"count":2e0,"type":"VEC2",
		"sparse":{"count":1,"indices":{"bufferView":5,"componentType":5121},"values":{"bufferView":6}}}`)
	g := f.load(t, onePrimitive(`"mode":1,"attributes":{"POSITION":0,"NORMAL":1,"TANGENT":2,"TEXCOORD_0":3,"COLOR_0":4,"TEXCOORD_1":7}`)).Nodes[0].Mesh.Parts[0]
	wantPrinted(t, g.Positions, "[[-1 2 3] [4 5 -600]]")
	wantPrinted(t, g.Normals, "[[-1 0 0] [0 1 0]]")
	wantPrinted(t, g.Tangents, "[[1 0 0 -1] [0 0 -1 1]]")
	wantPrinted(t, g.UVs, "[[[0 1] [0.2 0]] [[0 0] [7 8]]]")
	wantPrinted(t, g.Colors, "[[1 0.2 0 1] [0 0 1 1]]")

	g = f.load(t, onePrimitive(`"mode":1,"attributes":{"POSITION":0,"TANGENT":2,"COLOR_0":2}`)).Nodes[0].Mesh.Parts[0]
	if g.Normals != nil || g.Tangents != nil || g.Colors[0] != (mgl32.Vec4{1, 0, 0, -1}) {
		t.Errorf("without normals, got %+v", g.Geometry)
	}
}

func TestGLTFSharesWhatTheFileDoes(t *testing.T) {
	m := gltfTriangle().load(t, `"nodes":[{"mesh":0},{"mesh":0},{"mesh":1},{"mesh":2}],"materials":[{}],"meshes":[
		{"primitives":[{"attributes":{"POSITION":0},"material":0}]},
		{"primitives":[{"attributes":{"POSITION":0},"mode":4},{"attributes":{"POSITION":0},"mode":0}]},
		{"primitives":[{"attributes":{"NORMAL":0}}]}]`)
	a, b := m.Nodes[0].Mesh, m.Nodes[2].Mesh
	WantEqual(t, []bool{
		a == m.Nodes[1].Mesh, a.Parts[0].Geometry == b.Parts[0].Geometry, a.Parts[0].Geometry != b.Parts[1].Geometry,
		a.Parts[0].Material == m.Materials[0], b.Parts[0].Material == nil, m.Nodes[3].Mesh == nil,
	}, []bool{true, true, true, true, true, true})
	wantModelWarnings(t, m, "meshes[2].primitives[0]: it has no POSITION")
}

func TestGLTFMorphTargets(t *testing.T) {
	f := gltfTriangle()
	addAccessor[float32](f, "VEC3", 0, 0, 4, 0, 0, 0, 0, 0, 0)
	m := f.load(t, `"nodes":[{"mesh":0},{"mesh":0,"weights":[2,-1]}],"meshes":[{"weights":[0,0.5],"extras":{"targetNames":["grow","poke"]},
		"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":0,"NORMAL":0},{"POSITION":1}]},{"attributes":{"POSITION":0}}]}]`)
	wantPrinted(t, [][]float32{m.Nodes[0].Weights, m.Nodes[1].Weights}, "[[0 0.5] [2 -1]]")
	wantPrinted(t, m.Nodes[0].Mesh.Parts[1].Targets, "[{grow [] [] []} {poke [] [] []}]")
	wantModelBox(t, m, 0, 0, -4, 3, 3, 2)
}

// gltfSkinned has a vertex with six influences, one with none, and one with rubbish in its unused joints.
func gltfSkinned() (f *gltfFile, members string) {
	f = gltfTriangle()
	addAccessor[uint8](f, "VEC4", 0, 1, 2, 3, 0, 0, 0, 0, 1, 255, 255, 255)
	addAccessor[float32](f, "VEC4", 1, 4, 0.5, 2, 0, 0, 0, 0, 0.5, 0, 0, 0)
	addAccessor[uint16](f, "VEC4", 4, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
	addAccessor[float32](f, "VEC4", 8, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
	return f, `"scenes":[{"nodes":[0]}],"skins":[{"joints":[1,2,3,4,5,6]}],
		"nodes":[{"mesh":0,"skin":0,"translation":[100,0,0]},{},{"translation":[0,0,8]},{},{},{},{}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":3,"WEIGHTS_1":4}}]}]`
}

func TestGLTFKeepsTheStrongestJoints(t *testing.T) {
	f, members := gltfSkinned()
	m := f.load(t, members)
	g := m.Nodes[0].Mesh.Parts[0]
	for i, want := range []string{"[0 0.25 0 0.125 0.5 0.125]", "[1 0 0 0 0 0]", "[0 1 0 0 0 0]"} {
		var byJoint [6]float32
		for slot, joint := range g.Joints[i] {
			byJoint[joint] += g.JointWeights[i][slot]
		}
		wantPrinted(t, byJoint, want)
	}
	wantModelBox(t, m, 0, 0, 0, 1, 1, 8)
}

func TestGLTFInstances(t *testing.T) {
	f := gltfTriangle()
	addAccessor[float32](f, "VEC3", 0, 0, 0, 0, 0, 5)
	addAccessor[int8](f, "VEC4 normalized", 0, 0, 0, 127, 0, 0, 90, 90)
	addAccessor[float32](f, "VEC3", 1, 1, 1, 3, 2, 1)
	m := f.load(t, `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"extensionsRequired":["EXT_mesh_gpu_instancing"],
		"nodes":[{"mesh":0,"scale":[1,10,2],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1,"ROTATION":2,"SCALE":3}}}}]`)
	wantPrinted(t, m.Triangles(), "2")
	wantModelBox(t, m, -2, 0, 0, 1, 30, 10)
}

func TestNormalMappedMeshesGetTangents(t *testing.T) {
	f := gltfTriangle()
	addAccessor[float32](f, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1)
	addAccessor[float32](f, "VEC2", 0, 0, 0, 1, 1, 0)
	addAccessor[float32](f, "VEC4", 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1)
	const material = `"materials":[{"normalTexture":{"index":0}},{}],"textures":[{"source":0}],"images":[{"uri":"n.png"}],`
	for primitive, want := range map[string]string{
		`"material":0,"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2}`:             "[[0 1 0 1] [0 1 0 1] [0 1 0 1]]",
		`"material":0,"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2,"TANGENT":3}`: "[[1 0 0 -1] [1 0 0 -1] [1 0 0 -1]]",
		`"material":1,"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2}`:             "[]",
		`"material":0,"attributes":{"POSITION":0,"NORMAL":1}`:                            "[]",
		`"material":0,"attributes":{"POSITION":0,"TEXCOORD_0":2}`:                        "[]",
	} {
		wantPrinted(t, f.load(t, material+onePrimitive(primitive), "n.png", greyPNG(t, 1)).Nodes[0].Mesh.Parts[0].Tangents, want)
	}
}
