package assets_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

type gltfBoxFacts struct{ BboxMin, BboxMax mgl32.Vec3 }

type gltfFacts struct {
	gltfBoxFacts
	File                                         string
	Triangles, Materials, Skins, Cameras, Lights int
	Animations                                   []assets.Animation
	Poses                                        []struct {
		gltfBoxFacts
		Clips []int
		Time  float32
	}
}

func TestGLTFCorpus(t *testing.T) {
	corpus := Corpus(t)
	var expected struct{ Models map[string]gltfFacts }
	Check(t, json.Unmarshal(Must(os.ReadFile(filepath.Join(corpus, "expected.json")))(t), &expected))
	for title, want := range expected.Models {
		if !strings.HasPrefix(want.File, "gltf/") {
			continue
		}
		t.Run(title, func(t *testing.T) {
			fsys, name, err := assets.Open(filepath.Join(corpus, want.File))
			Check(t, err)
			want.check(t, Must(assets.LoadModel(fsys, name, assets.Limits{}))(t))
		})
	}
}

func (want gltfFacts) check(t *testing.T, m *assets.Model) {
	// Pixels would only slow down the search for numbers that are not finite.
	for _, material := range m.Materials {
		for _, used := range []assets.Map{material.ColorMap, material.EmissionMap, material.MetalRoughMap, material.NormalMap, material.OcclusionMap} {
			if used.Picture != nil {
				used.Picture.Pix = nil
			}
		}
	}
	checkModelInvariants(t, m)
	WantEqual(t, m.Warnings, nil)
	skins, cameras, lights := map[*assets.Skin]bool{nil: true}, map[*assets.Camera]bool{nil: true}, map[*assets.Light]bool{nil: true}
	for _, node := range m.Nodes {
		skins[node.Skin], cameras[node.Camera], lights[node.Light] = true, true, true
	}
	WantEqual(t,
		[]int{m.Triangles(), len(m.Materials), len(m.Animations), len(skins) - 1, len(cameras) - 1, len(lights) - 1},
		[]int{want.Triangles, want.Materials, len(want.Animations), want.Skins, want.Cameras, want.Lights})
	for i, animation := range want.Animations {
		wantPrinted(t, m.Animations[i].Name, animation.Name)
		wantNumbers(t, []float32{m.Animations[i].Duration}, 1e-6, animation.Duration)
	}
	want.checkBox(t, m)
	for _, pose := range want.Poses {
		posed := *m
		posed.Nodes = slices.Clone(m.Nodes)
		for _, clip := range pose.Clips {
			for _, c := range m.Animations[clip].Channels {
				poseNode(&posed.Nodes[c.Node], c, pose.Time)
			}
		}
		pose.checkBox(t, &posed)
	}
}

func (want gltfBoxFacts) checkBox(t *testing.T, m *assets.Model) {
	t.Helper()
	low, high := m.Bounds()
	tolerance := 1e-5 * float64(want.BboxMax.Sub(want.BboxMin).Len())
	wantNumbers(t, append(low[:], high[:]...), tolerance, append(want.BboxMin[:], want.BboxMax[:]...)...)
}

func poseNode(node *assets.Node, c assets.Channel, time float32) {
	switch c.Property {
	case assets.Position:
		c.Sample(time, node.Position[:])
	case assets.Scale:
		c.Sample(time, node.Scale[:])
	case assets.Rotation:
		var q mgl32.Vec4
		c.Sample(time, q[:])
		node.Rotation = mgl32.Quat{W: q[3], V: q.Vec3()}
	case assets.Weights:
		node.Weights = slices.Clone(node.Weights)
		c.Sample(time, node.Weights)
	}
}
