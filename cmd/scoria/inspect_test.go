package main

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
)

// inspected returns what inspect prints, without spaces.
func inspected(t *testing.T, path string) string {
	out := Must(os.Create("out.json"))(t)
	defer out.Close()
	stdout := Replace(t, &os.Stdout, out)
	err := run([]string{"inspect", path})
	os.Stdout = stdout
	Check(t, err)
	return strings.Join(strings.Fields(string(Must(os.ReadFile("out.json"))(t))), "")
}

func TestInspectGivesTheFilesCoordinates(t *testing.T) {
	t.Chdir(t.TempDir())
	Check(t, os.CopyFS(".", Files("near.obj", "v 0.1 0 0", "far.obj", "v 512340.125 5403210.1 310")))
	for path, want := range map[string]string{
		"near.obj": `"min":[0.1,0,0],"max":[0.1,0,0],"materials"`,
		"far.obj":  `"max":[512340.125,5403210.1,310],"origin":[512340,5403210,310]`,
	} {
		if got := inspected(t, path); !strings.Contains(got, want) {
			t.Errorf("%s gives %s", path, got)
		}
	}
}

func TestInspectFindsTexturesBesideTheModelsFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	var picture strings.Builder
	Check(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))))
	Check(t, os.CopyFS(".", Files("models/m.obj", "mtllib m.mtl\nv 0 0 0", "models/m.mtl", "newmtl a\nmap_Kd ../textures/x.png", "textures/x.png", picture.String())))
	if got := inspected(t, filepath.Join("models", "m.obj")); !strings.HasSuffix(got, `"materials":1,"animations":[],"warnings":[]}`) {
		t.Errorf("got %s", got)
	}
}

func TestInspect(t *testing.T) {
	t.Chdir(t.TempDir())
	Check(t, os.CopyFS(".", Files("bad.glb", "glTF", "a/b.gltf", `{"asset":{"version":"2.0"},"materials":[{}],"animations":[{"name":"idle"}],
		"nodes":[{"mesh":0,"translation":[1,2,3]}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
		"accessors":[{"bufferView":0,"componentType":5121,"type":"VEC3","count":3}],"bufferViews":[{"buffer":0,"byteLength":9}],
		"buffers":[{"uri":"data:,%00%00%00%01%00%00%00%02%00","byteLength":9}]}`)))
	const want = `{"triangles":1,"min":[1,2,3],"max":[2,4,3],"materials":1,"animations":[{"name":"idle","duration":0}],"warnings":[]}`
	if got := inspected(t, filepath.Join("a", "b.gltf")); got != want {
		t.Errorf("got %s", got)
	}
	WantError(t, run([]string{"inspect"}), "inspect takes one model")
	WantError(t, run([]string{"inspect", "gone.glb"}), "gone.glb")
	WantError(t, run([]string{"inspect", "bad.glb"}), "bad.glb", "truncated")
}
