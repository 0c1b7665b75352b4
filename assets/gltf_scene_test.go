package assets_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestGLTFMatricesAreDecomposed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	size := func() float32 { return []float32{0, 1, -1, 0.01, -3, 2}[random.IntN(6)] }
	for range 1000 {
		axis := mgl32.Vec3{random.Float32() - 0.5, size(), size()}.Normalize()
		angle := []float32{0, 3.14159265, 7 * random.Float32()}[random.IntN(3)]
		want := mgl32.Translate3D(size(), size(), size()).Mul4(mgl32.HomogRotate3D(angle, axis)).Mul4(mgl32.Scale3D(size(), size(), size()))
		m := gltfTriangle().load(t, fmt.Sprintf(`"nodes":[{"matrix":%s}]`, Must(json.Marshal(want))(t)))
		got := m.Nodes[0].Matrix()
		wantNumbers(t, got[:], 1e-5, want[:]...)
		WantEqual(t, m.Warnings, nil)
	}
	wantModelWarnings(t, gltfTriangle().load(t, `"nodes":[{"matrix":[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]}]`), "nodes[0].matrix: its shear")
}

func TestGLTFRotationsThatAreNotUnit(t *testing.T) {
	m := gltfTriangle().load(t, `"nodes":[{"rotation":[0,0.7,0,0.7]},{"rotation":[0,0,0,0]},{"rotation":[3e30,0,0,0]}]`)
	wantPrinted(t, []mgl32.Quat{m.Nodes[0].Rotation, m.Nodes[1].Rotation, m.Nodes[2].Rotation}, "[{0.7 [0 0.7 0]} {1 [0 0 0]} {0 [1 0 0]}]")
}

func TestGLTFScenesAndExtras(t *testing.T) {
	const nodes = `"nodes":[{"children":[1]},{"name":"spawn","extras":{"team":2}},{}]`
	const scenes = `,"scenes":[{"nodes":[0]},{"nodes":[2],"extras":[1]}]`
	f := gltfTriangle()
	WantEqual(t, f.load(t, nodes).Roots, []int{0, 2})
	WantEqual(t, f.load(t, nodes+scenes).Roots, []int{0})
	m := f.load(t, nodes+scenes+`,"scene":1,"extensionsUsed":["KHR_materials_iridescence","KHR_xmp","KHR_materials_unlit"]`)
	WantEqual(t, m.Roots, []int{2})
	WantEqual(t, []string{m.Nodes[1].Name, string(m.Nodes[1].Extras), string(m.Extras)}, []string{"spawn", `{"team":2}`, "[1]"})
	wantModelBox(t, m, 0, 0, 0, 0, 0, 0)
	wantModelWarnings(t, m, "KHR_materials_iridescence is not supported")
}

func TestGLTFDeepTree(t *testing.T) {
	const depth = 50000
	var nodes strings.Builder
	for i := range depth {
		fmt.Fprintf(&nodes, `{"translation":[0,0,1],"children":[%d]},`, i+1)
	}
	m := gltfTriangle().load(t, `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"nodes":[`+nodes.String()+`{"mesh":0}]`)
	wantModelBox(t, m, 0, 0, depth, 1, 1, depth)
}

func TestGLTFCamerasAndLights(t *testing.T) {
	m := gltfTriangle().load(t, `"cameras":[{"type":"perspective","perspective":{"yfov":0.5,"znear":0.1}},
		{"type":"orthographic","orthographic":{"xmag":1,"ymag":3,"znear":0,"zfar":9}},{"type":"perspective"}],
		"extensions":{"KHR_lights_punctual":{"lights":[{"type":"point"},{"type":"directional","intensity":0},
			{"type":"spot","color":[1,0,0.5],"intensity":20,"range":7,"spot":{"innerConeAngle":0.25}}]}},
		"nodes":[{"camera":0,"extensions":{"KHR_lights_punctual":{"light":0}}},
			{"camera":1,"extensions":{"KHR_lights_punctual":{"light":1}}},{"camera":2,"extensions":{"KHR_lights_punctual":{"light":2}}}]`)
	for i, want := range []string{"&{0.5 0 0.1 0} 0 [1 1 1] 1 0 0 0", "&{0 6 0 9} 2 [1 1 1] 0 0 0 0", "<nil> 1 [1 0 0.5] 20 7 0.25 0.7853982"} {
		l := m.Nodes[i].Light
		wantPrinted(t, fmt.Sprint(m.Nodes[i].Camera, l.Kind, l.Color, l.Intensity, l.Range, l.InnerAngle, l.OuterAngle), want)
	}
	wantModelWarnings(t, m, "cameras[2]")
}

func gltfAnimated() (f *gltfFile, members string) {
	f = gltfTriangle()
	addAccessor[float32](f, "SCALAR", 1, 2, 4)
	addAccessor[int8](f, "VEC4 normalized", 0, 0, 0, 120, 0, 100, 0, 0, 0, 0, 0, 0)
	addAccessor[uint8](f, "SCALAR normalized", 0, 0, 0, 0, 255, 0, 0, 51, 0)
	return f, onePrimitive(`"attributes":{"POSITION":0},"targets":[{"POSITION":0}]`) + `,"animations":[{"name":"go",
		"samplers":[{"input":1,"output":0,"interpolation":"STEP"},{"input":1,"output":2},{"input":1,"output":3,"interpolation":"CUBICSPLINE"}],
		"channels":[{"sampler":0,"target":{"node":0,"path":"scale"}},{"sampler":1,"target":{"node":0,"path":"rotation"}},
			{"sampler":2,"target":{"node":0,"path":"weights"}},{"sampler":0,"target":{"path":"pointer"}}]}]`
}

func TestGLTFAnimations(t *testing.T) {
	f, members := gltfAnimated()
	m := f.load(t, members)
	wantPrinted(t, *m.Animations[0], "{go 4 [{0 2 1 [1 2 4] [0 0 0 1 0 0 0 1 0]} {0 1 0 [1 2 4] [0 0 0 1 0 1 0 0 0 0 0 1]} {0 3 2 [1 2 4] [0 0 0 0 1 0 0 0.2 0]}]}")
	wantModelWarnings(t, m, "animations[0].channels[3].target")
}
