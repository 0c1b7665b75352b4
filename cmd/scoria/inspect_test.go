package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestInspect(t *testing.T) {
	t.Chdir(t.TempDir())
	Check(t, os.CopyFS(".", Files("bad.glb", "glTF", "a/b.gltf", `{"asset":{"version":"2.0"},"materials":[{}],"animations":[{"name":"idle"}],
		"nodes":[{"mesh":0,"translation":[1,2,3]}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
		"accessors":[{"bufferView":0,"componentType":5121,"type":"VEC3","count":3}],"bufferViews":[{"buffer":0,"byteLength":9}],
		"buffers":[{"uri":"data:,%00%00%00%01%00%00%00%02%00","byteLength":9}]}`)))
	out := Must(os.Create("out.json"))(t)
	defer out.Close()
	stdout := Replace(t, &os.Stdout, out)
	err := run([]string{"inspect", filepath.Join("a", "b.gltf")})
	os.Stdout = stdout
	Check(t, err)
	const want = `{"triangles":1,"min":[1,2,3],"max":[2,4,3],"materials":1,"animations":[{"name":"idle","duration":0}],"warnings":[]}`
	if got := strings.Join(strings.Fields(string(Must(os.ReadFile("out.json"))(t))), ""); got != want {
		t.Errorf("got %s", got)
	}
	WantError(t, run([]string{"inspect"}), "inspect takes one model")
	WantError(t, run([]string{"inspect", "gone.glb"}), "gone.glb")
	WantError(t, run([]string{"inspect", "bad.glb"}), "bad.glb", "truncated")
}
