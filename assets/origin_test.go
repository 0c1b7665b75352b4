package assets_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets"
)

// wantPlace checks a centred model's bounds, in the file's coordinates, to a millimetre.
func wantPlace(t *testing.T, m *assets.Model, low, high mgl64.Vec3) {
	t.Helper()
	wantModelWarnings(t, m, "Model.Origin")
	gotLow, gotHigh := m.Bounds()
	for i, origin := range m.Origin {
		if math.Abs(origin+float64(gotLow[i])-low[i]) > 1e-3 || math.Abs(origin+float64(gotHigh[i])-high[i]) > 1e-3 || gotLow.Len() > 100 {
			t.Fatalf("it reaches from %v to %v around %v, want %v to %v", gotLow, gotHigh, m.Origin, low, high)
		}
	}
}

func TestOBJInSurveyCoordinates(t *testing.T) {
	const vertices = "v 512340.111 5403210.222 310.333 1 0 0\nvn 0 0 1\nv 512341.444 \\\n5403210.555 310\nv 5.12340777e5 5403211.888 310.999\nv 0 0 0\n"
	wantPlace(t, objLoad(t, vertices+"f 1 2 3"), mgl64.Vec3{512340.111, 5403210.222, 310}, mgl64.Vec3{512341.444, 5403211.888, 310.999})
	// One reaches the origin, and one is near enough.
	for _, text := range []string{vertices + "f 1 2 4", "v 60000 0 0\nv 60001 0 0\nv 60000 1 0\nf 1 2 3"} {
		model := objLoad(t, text)
		objWarnings(t, model)
		objEqual(t, model.Origin, mgl64.Vec3{})
	}
}

func TestGLTFInSurveyCoordinates(t *testing.T) {
	f := gltfTriangle()
	addAccessor[float32](f, "VEC3", 512340, 5403210, 310, 512341, 5403210, 310, 512340, 5403211, 310)
	addAccessor[float32](f, "SCALAR", 0, 1, 2)
	const meshes = `"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]},{"primitives":[{"attributes":{"POSITION":1}}]}],`
	const place = "512340.111,5403210.222,310.333"
	at := mgl64.Vec3{512340.111, 5403210.222, 310.333}
	for nodes, size := range map[string]mgl64.Vec3{
		`{"mesh":0,"translation":[` + place + `]}`:                                                                                {1, 1, 0},
		`{"mesh":0,"matrix":[2,0,0,0,0,1,0,0,0,0,1,0,` + place + `,1]}`:                                                           {2, 1, 0},
		`{"children":[1],"translation":[` + place + `]},{"mesh":0,"scale":[3,1,1]}`:                                               {3, 1, 0},
		`{"children":[1],"scale":[1,2,1]},{"mesh":0,"translation":[512340.111,2701605.111,310.333]}`:                              {1, 2, 0},
		`{"children":[1],"matrix":[0,1,0,0,1,0,0,0,0,0,-1,0,0,0,0,1]},{"mesh":0,"translation":[5403210.222,512340.111,-310.333]}`: {1, 1, 0},
		`{"mesh":1,"translation":[0.111,0.222,0.333]},{"mesh":1,"translation":[5.111,0.222,0.333]}`:                               {6, 1, 0},
		`{"mesh":0,"translation":[0.111,0.222,0.333],"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":1}}}}`:  {2, 2, 0},
	} {
		t.Run(fmt.Sprint(size), func(t *testing.T) { wantPlace(t, f.load(t, meshes+`"nodes":[`+nodes+`]`), at, at.Add(size)) })
	}

	m := f.load(t, meshes+`"nodes":[{"mesh":0,"translation":[`+place+`]}],
		"animations":[{"samplers":[{"input":2,"output":1}],"channels":[{"sampler":0,"target":{"node":0,"path":"translation"}}]}]`)
	wantModelWarnings(t, m, "its skins or animations keep it there")
	objEqual(t, m.Origin, mgl64.Vec3{})
	objEqual(t, m.Nodes[0].Position[0], 512340.111)
}
