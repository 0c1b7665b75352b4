package assets_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestNamesFromFilesStayText(t *testing.T) {
	const (
		inJSON, raw = `a\u001b[31m\n\u009bb`, "a\x1b[31m\u009bb"
		start       = `{"asset":{"version":"2.0"},`
		triangle    = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
		textured    = `"textures":[{"source":0}],"materials":[{"emissiveTexture":{"index":0}}]}`
		mesh        = `"accessors":[{"componentType":5126,"count":3,"type":"VEC3"}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],`
	)
	for _, files := range [][]string{
		{"m", start + `"extensionsUsed":["` + inJSON + `"]}`},
		{"m", start + `"extensionsRequired":["` + inJSON + `"]}`},
		{"m", start + `"images":[{"uri":"` + inJSON + `"}],` + textured},
		{"m", start + `"images":[{"uri":"../` + inJSON + `"}],` + textured},
		{"m", start + `"images":[{"uri":"a%1b[31m%c2%9bb"}],` + textured, raw, "not a picture"},
		{"m", start + mesh + `"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"` + inJSON + `":9}}}}]}`},
		{"m", start + "\"scene\":[\n\"\u009b\"]}"},
		{"m", "mtllib a\u009bb.mtl\n" + triangle},
		{"m", "mtllib a\u009bb.mtl\n" + triangle, "a\u009bb.mtl", "newmtl x\nKd red\n"},
		{"m", "mtllib a.mtl\n" + triangle, "a.mtl", "newmtl x\nmap_Kd a\u009bb.png\n"},
		{raw, triangle + "nonsense\n"},
		{raw, start},
	} {
		model, err := assets.LoadModel(Files(files...), files[0], assets.Limits{})
		message := fmt.Sprint(err)
		if err == nil {
			message = strings.Join(model.Warnings, "; ")
		}
		if strings.ContainsFunc(message, unicode.IsControl) || !strings.Contains(message, `\u009b`) {
			t.Errorf("%q gives %q", files, message)
		}
	}
}
