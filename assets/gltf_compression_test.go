package assets_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// addView returns the start of the JSON for a range of the buffer that holds a file.
func (f *gltfFile) addView(t testing.TB, path string) string {
	data := Must(os.ReadFile(path))(t)
	view := fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d`, len(f.bin), len(data))
	f.bin = slices.Concat(f.bin, data, make([]byte, -len(data)&3))
	return view
}

// gltfDraco has a skinned torus of 8 by 6 quads with a morph target, a flat grid of 4 by 3, and the grid again. All share their accessors.
func gltfDraco(t testing.TB) (*gltfFile, string) {
	f := &gltfFile{}
	addAccessor(f, "VEC3", slices.Repeat([]float32{0, 2, 0}, 63)...)
	for _, name := range []string{"standard-skinned", "standard-flat"} {
		f.views = append(f.views, f.addView(t, "internal/draco/testdata/"+name+".drc")+"}")
	}
	f.accessors = append(f.accessors, `{"componentType":5126,"count":5,"type":"VEC3"}`, `{"componentType":5123,"count":5,"type":"VEC4"}`,
		`{"componentType":5126,"count":5,"type":"VEC4"}`, `{"componentType":5121,"normalized":true,"count":5,"type":"VEC3"}`)
	const grid = `{"attributes":{"POSITION":1,"NORMAL":1},"extensions":{"KHR_draco_mesh_compression":{"bufferView":2,"attributes":{"POSITION":0,"NORMAL":1}}}}`
	return f, `"extensionsRequired":["KHR_draco_mesh_compression"],"nodes":[{"mesh":0,"skin":0},{"mesh":1},{}],"skins":[{"joints":[1,2]}],"meshes":[
		{"primitives":[{"attributes":{"POSITION":1,"JOINTS_0":2,"WEIGHTS_0":3,"COLOR_0":4},"targets":[{"POSITION":0}],
			"extensions":{"KHR_draco_mesh_compression":{"bufferView":1,"attributes":{"POSITION":0,"JOINTS_0":3,"WEIGHTS_0":4,"COLOR_0":5}}}}]},
		{"primitives":[` + grid + "," + grid + `]}]`
}

func TestGLTFDraco(t *testing.T) {
	f, members := gltfDraco(t)
	m := f.load(t, members)
	WantEqual(t, m.Warnings, nil)
	WantEqual(t, []int{m.Triangles()}, []int{2*8*6 + 2*2*4*3})

	grids := m.Nodes[1].Mesh.Parts
	if grids[0].Geometry != grids[1].Geometry {
		t.Error("the same primitive was read twice")
	}
	var cells []int
	for i, p := range grids[0].Positions {
		wantNumbers(t, grids[0].Normals[i][:], 0, 0, 1, 0)
		cells = append(cells, int(math.Round(float64(4*p[0]+p[2]))))
	}
	wantPrinted(t, slices.Sorted(slices.Values(cells)), "[0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19]")

	// Ring i of the torus has a red of 9i, and follows joint i/4.
	torus := m.Nodes[0].Mesh.Parts[0]
	WantEqual(t, torus.Targets[0].Positions, slices.Repeat([]mgl32.Vec3{{0, 2, 0}}, 63))
	for i, p := range torus.Positions {
		ring := int(math.Round(math.Atan2(float64(p[2]), float64(p[0]))/(2*math.Pi)*8)) & 7
		wantNumbers(t, torus.Colors[i][:1], 0, float32(9*ring)/255)
		WantEqual(t, torus.Joints[i][:1], []uint16{uint16(ring / 4)})
	}
}

const meshoptVertices = "internal/meshopt/testdata/attributes-exponential-12-v1"

func gltfMeshopt(t testing.TB) (*gltfFile, string) {
	f := &gltfFile{}
	for _, view := range []string{
		f.addView(t, meshoptVertices+".meshopt") + `,"byteStride":12,"count":299,"mode":"ATTRIBUTES","filter":"EXPONENTIAL"}`,
		f.addView(t, "internal/meshopt/testdata/triangles-none-2-ordered.meshopt") + fmt.Sprintf(`,"byteStride":2,"count":%d,"mode":"TRIANGLES"}`, len(meshoptIndices(t))),
	} {
		prefix := []string{"KHR", "EXT"}[len(f.views)]
		f.views = append(f.views, `{"buffer":1,"byteLength":3588,"extensions":{"`+prefix+`_meshopt_compression":`+view+`}}`)
	}
	f.accessors = []string{
		`{"bufferView":0,"componentType":5126,"count":299,"type":"VEC3"}`,
		fmt.Sprintf(`{"bufferView":1,"componentType":5123,"count":%d,"type":"SCALAR"}`, len(meshoptIndices(t))),
	}
	return f, `"extensionsRequired":["KHR_meshopt_compression","EXT_meshopt_compression"],` + onePrimitive(`"attributes":{"POSITION":0},"indices":1`)
}

func meshoptIndices(t testing.TB) (indices []uint32) {
	for index := range slices.Chunk(Must(os.ReadFile("internal/meshopt/testdata/triangles-none-2-ordered.decoded"))(t), 2) {
		indices = append(indices, uint32(binary.LittleEndian.Uint16(index)))
	}
	return indices
}

func TestGLTFMeshopt(t *testing.T) {
	f, members := gltfMeshopt(t)
	part := f.load(t, members).Nodes[0].Mesh.Parts[0]
	positions := make([]mgl32.Vec3, 299)
	Must(binary.Decode(Must(os.ReadFile(meshoptVertices+".decoded"))(t), binary.LittleEndian, positions))(t)
	WantEqual(t, part.Positions, positions)
	WantEqual(t, part.Indices, meshoptIndices(t))
}

func TestGLTFInconsistentCompression(t *testing.T) {
	const draco, meshopt = "meshes[0].primitives[0].extensions.KHR_draco_mesh_compression", "bufferViews[0].extensions.KHR_meshopt_compression"
	for _, c := range []struct {
		build          func(testing.TB) (*gltfFile, string)
		old, new, want string
	}{
		{gltfDraco, `"bufferView":1`, `"bufferView":3`, draco + ".bufferView: index 3"},
		{gltfDraco, `"bufferView":1`, `"bufferView":0`, draco + ": the Draco data is damaged"},
		{gltfDraco, `"COLOR_0":5`, `"COLOR_0":9`, draco + ".attributes.COLOR_0: the mesh has no attribute 9"},
		{gltfDraco, `"COLOR_0":5`, `"COLOR_0":2`, draco + ".attributes.COLOR_0: it has 2 components, and accessors[4] is a VEC3"},
		{gltfDraco, `"COLOR_0":4`, `"COLOR_0":5`, "meshes[0].primitives[0].attributes.COLOR_0: index 5"},
		{gltfDraco, `"targets"`, `"mode":1,"targets"`, "meshes[0].primitives[0].mode: it is 1"},
		{gltfDraco, `"count":63`, `"count":62`, "meshes[0].primitives[0].targets[0].POSITION: it has 62 elements"},
		{gltfMeshopt, `{"buffer":0`, `{"buffer":1`, meshopt + ".buffer: index 1"},
		{gltfMeshopt, `"byteOffset":0`, `"byteOffset":1e6`, meshopt + ": it ends at byte"},
		{gltfMeshopt, `"count":299`, `"count":1e14`, meshopt + ": the meshopt data is truncated"},
		{gltfMeshopt, `"TRIANGLES"`, `"QUADS"`, `bufferViews[1].extensions.EXT_meshopt_compression: mode "QUADS"`},
		{gltfMeshopt, `"count":299,"type"`, `"count":300,"type"`, "accessors[0]: 300 elements from byte 0 do not fit"},
	} {
		f, members := c.build(t)
		WantError(t, Err(loadGLB(packGLB(strings.Replace(f.text("", members), c.old, c.new, 1), f.bin))), "a.glb: "+c.want)
	}
}

func loadFromDisk(t *testing.T, path string) *assets.Model {
	t.Helper()
	fsys, name, err := assets.Open(path)
	Check(t, err)
	return Must(assets.LoadModel(fsys, name, assets.Limits{}))(t)
}

func TestCompressedCorpus(t *testing.T) {
	folder := filepath.Join(Corpus(t), "extensions")
	var expected struct{ Models map[string]gltfFacts }
	Check(t, json.Unmarshal(Must(os.ReadFile(filepath.Join(folder, "expected.json")))(t), &expected))
	for _, name := range []string{"MilkTruckDraco", "BoxTexturedMeshopt"} {
		want := expected.Models[name]
		want.check(t, loadFromDisk(t, filepath.Join(folder, want.File)))
	}
	twins := Must(filepath.Glob(filepath.Join(folder, "DracoGoldens", "*_decoded.glb")))(t)
	if len(twins) == 0 {
		t.Fatal("the corpus has no decoded Draco meshes")
	}
	for _, twin := range twins {
		if !reflect.DeepEqual(loadFromDisk(t, strings.TrimSuffix(twin, "_decoded.glb")+".glb").Nodes, loadFromDisk(t, twin).Nodes) {
			t.Errorf("%s differs from the mesh that it was decoded from", twin)
		}
	}
}

// The model has a row of five plain cubes, and then four rows of the same cubes in each mode and filter.
func TestMeshoptCubes(t *testing.T) {
	m := loadFromDisk(t, filepath.Join(Corpus(t), "extensions", "MeshoptCubeTest", "MeshoptCubeTest.gltf"))
	const labels, columns = 10, 5
	keys := map[int][]float32{}
	for _, c := range m.Animations[0].Channels {
		keys[c.Node] = c.Values
	}
	WantEqual(t, []int{len(m.Nodes), len(keys)}, []int{labels + 5*columns, 5})
	for i := labels + columns; i < len(m.Nodes); i++ {
		plain := labels + i%columns
		got, want := m.Nodes[i].Mesh.Parts[0], m.Nodes[plain].Mesh.Parts[0]
		WantEqual(t, got.Positions, want.Positions)
		WantEqual(t, got.Normals, want.Normals)
		for j := range want.Colors {
			wantNumbers(t, got.Colors[j][:], 1.01/255, want.Colors[j][:]...)
		}
		WantEqual(t, lowestCornerFirst(got.Indices), lowestCornerFirst(want.Indices))
		wantNumbers(t, keys[i], 1e-4, keys[plain]...)
	}
}

// lowestCornerFirst undoes the rotation of triangles that meshopt's encoder is free to make.
func lowestCornerFirst(indices []uint32) (rotated []uint32) {
	for corners := range slices.Chunk(indices, 3) {
		first := slices.Index(corners, slices.Min(corners))
		rotated = append(rotated, corners[first], corners[(first+1)%3], corners[(first+2)%3])
	}
	return rotated
}
