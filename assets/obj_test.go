package assets_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestOBJCorpus(t *testing.T) {
	files, expected := objCorpus(t)
	for name, want := range expected.Models {
		if !strings.HasSuffix(want.File, ".obj") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			model := Must(assets.OBJLoad(files, want.File, assets.Limits{}))(t)
			objCheck(t, model)
			triangles, area, points := 0, 0.0, []mgl32.Vec3{}
			for _, part := range objParts(model) {
				a, _ := objMeasure(part.Geometry)
				triangles, area, points = triangles+len(part.Indices)/3, area+a, append(points, part.Positions...)
			}
			objEqual(t, [2]int{triangles, len(model.Materials)}, [2]int{want.Triangles, want.Materials})
			objNear(t, "the area", area, want.SurfaceArea, 1e-5*want.SurfaceArea)
			low, high := objBounds(points)
			objNearVec(t, "the low bound", low, want.BboxMin)
			objNearVec(t, "the high bound", high, want.BboxMax)
			if name == "obj_missing_mtl" {
				objWarnings(t, model, "00.mtl")
			} else {
				objWarnings(t, model)
			}
		})
	}
}

func TestOBJSpellings(t *testing.T) {
	const vertices = objSquare + "vt 0 0\nvt 1 0.25\nvn 0 0 2\n"
	const face = "f 1/1/1 2/2/1 3/2/1 4/1/1\n"
	z := mgl32.Vec3{0, 0, 1}
	want := assets.Geometry{
		Indices: []uint32{0, 1, 2, 0, 2, 3}, Positions: []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
		Normals: []mgl32.Vec3{z, z, z, z}, UVs: [2][]mgl32.Vec2{{{0, 1}, {1, 0.75}, {1, 0.75}, {0, 1}}},
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(vertices + face) }
	for name, text := range map[string]string{
		"plain": with(), "BOM": "\ufeff" + with(), "CRLF": with("\n", "\r\n"), "CR": with("\n", "\r"),
		"tabs": with(" ", "\t ", "\n", " \n\n\t"), "continued": with(" ", "\\\r\n"), "unended": strings.TrimSpace(with()),
		"comments":  "# C:\\art\\\n" + with("\n", "# note\n"),
		"numbers":   with("v 1 1 0", "v +1. 10E-1 .0 1", "vt 0 0", "vt 0", "0.25", "0.25 0"),
		"negative":  vertices + "f -4/-2/-1 -3/-1/-1 -2/-1/-1 -1/-2/-1\nv 9 9 9\n",
		"forward":   face + vertices,
		"triangles": vertices + "f 1/1/1 2/2/1 3/2/1\nf 1/1/1 3/2/1 4/1/1\n",
	} {
		t.Run(name, func(t *testing.T) {
			model := objLoad(t, text)
			objEqual(t, *objParts(model)[0].Geometry, want)
			objWarnings(t, model)
		})
	}
}

func TestOBJNodesAndParts(t *testing.T) {
	const f = "f 1 2 3\n"
	model := objLoad(t, "mtllib m.mtl\n"+objSquare+f+"g empty\ng left arm\nusemtl a\n"+f+"usemtl b\n"+f+"usemtl a\n"+f+
		"o car\ng wheel\n"+f+"g door\n"+f+"g wheel\n"+f+"o car\n"+f, "art/m.mtl", "newmtl a\nnewmtl b")
	var got []string
	for _, node := range model.Nodes {
		text := fmt.Sprint(node.Name, node.Children)
		for _, part := range objParts(&assets.Model{Nodes: []assets.Node{node}}) {
			text += fmt.Sprint(" ", part.Material.Name, len(part.Indices)/3)
		}
		got = append(got, text)
	}
	objEqual(t, got, []string{"[] 1", "left arm[] a2 b1", "car[3 4]", "wheel[] a2", "door[] a1", "car[] a1"})
	objEqual(t, model.Roots, []int{0, 1, 2, 5})
}

func TestOBJLinesAndPoints(t *testing.T) {
	parts := objParts(objLoad(t, objSquare+"l 1 2 3\np 4 1\nl 3 1\n"))
	objEqual(t, []assets.Primitive{parts[0].Primitive, parts[1].Primitive}, []assets.Primitive{assets.Lines, assets.Points})
	objEqual(t, parts[0].Indices, []uint32{0, 1, 1, 2, 2, 0})
	objEqual(t, parts[1].Positions, []mgl32.Vec3{{0, 1, 0}, {0, 0, 0}})
	cloud := objParts(objLoad(t, objSquare))[0]
	objEqual(t, cloud.Primitive, assets.Points)
	objEqual(t, cloud.Indices, []uint32{0, 1, 2, 3})
}

func TestOBJNormals(t *testing.T) {
	// Two faces meet at a right angle along the Y axis.
	const vertices, front, side = objSquare + "v 0 0 -1\n", "f 1 2 3 4\n", "f 1 4 5\n"
	flat, smooth := mgl32.Vec3{0, 0, 1}, mgl32.Vec3{-1, 0, 1}.Normalize()
	for text, want := range map[string]mgl32.Vec3{
		"s 1\n" + front + side:                             smooth,
		"s on\nf 1 2 3\nf 1 3 4\n" + side:                  smooth,
		"s 7\n" + front + "g other\nusemtl other\n" + side: smooth,
		"s 1\n" + front + "s 2\n" + side:                   flat,
		front + "s 1\n" + side:                             flat,
		"s 1\n" + front + "f 4 3 2 1\n":                    {},
		"s smooth\n" + front + side:                        smooth,
		"s 1\ns off\n" + front + side:                      {},
		"vn 0 1 0\ns 1\nf 1//1 2//1 3//1\n" + side:         {0, 1, 0},
		"vn 0 0 0\nvn 1 0 0\nf 1//1 2//2 3//2\n":           flat,
		"vn -1.#IND00 nan -nan(ind)\nf 1//1 2//1 3//1\n":   {},
		"vn nan(ind) +NaN NAN(snan)\nf 1//1 2//1 3//1\n":   {},
	} {
		var got mgl32.Vec3
		if normals := objParts(objLoad(t, vertices+text))[0].Normals; normals != nil {
			got = normals[0]
		}
		objNearVec(t, text, got, want)
	}
}

func TestOBJVertexColors(t *testing.T) {
	for _, colors := range []string{"1 0.2 0", "255 51 0", "1 0.2 0 1"} {
		model := objLoad(t, "v 2 0 0 "+colors+"\n"+objSquare+"f 1 3 4\ng plain\nf 2 3 4")
		parts := objParts(model)
		objNearVec(t, colors, parts[0].Colors[0].Vec3(), mgl32.Vec3{1, 0.0331048, 0})
		objEqual(t, parts[0].Colors[1], mgl32.Vec4{1, 1, 1, 1})
		objEqual(t, parts[0].Material.Color, mgl32.Vec4{1, 1, 1, 1})
		objEqual(t, parts[1].Colors, nil)
		objEqual(t, parts[1].Material.Color, mgl32.Vec4{0.8, 0.8, 0.8, 1})
		objEqual(t, model.Materials, nil)
	}
}

func TestOBJWarnings(t *testing.T) {
	model := objLoad(t, objSquare+"curv 0 1 1 2\nend\nxyz\nxyz\nf 1/1 2/1 3/1\nvn 0 0 1\nusemtl gold\nf 1 2 3\ng b\nf 1 2 3")
	objWarnings(t, model, `m.obj:11: no library has the material "gold"`, "m.obj:5: free-form", `m.obj:7: the unknown statement "xyz"`, "m.obj:9: a texture coordinate")
}

func TestOBJBadInput(t *testing.T) {
	load := func(text string) error { return Err(assets.OBJLoad(Files("m.obj", text), "m.obj", assets.Limits{})) }
	for text, want := range map[string]string{
		"f 1 2 5": "out of range: there are 4", "f 0 1 2": "counted from 1", "f 1 2 -5": "4 come before",
		"f 1 2 18446744073709551617": "out of range", "f 1/2 2/1 3/1\nvt 0 0": "texture coordinate index",
		"f 1//2 2 3\nvn 0 0 1": "normal index", "f 1 \\\n2 9": "out of range",
		"f 1 2 x": "not a corner", "f 1 2 /3": "not a corner", "f 1 2 3.5": "not a corner", "f 1 2 3///1": "more than three",
		"v 1 2": "at least 3", "v 1,5.0 2 3": `"1,5.0" is not a number`, "v 1,2,3": "not a number",
		"vn 0 1": "at least 3", "vt": "at least 1",
	} {
		WantError(t, load(objSquare+text), "m.obj:5: ", want)
	}
	WantError(t, load(""), "m.obj:1: ", "empty or not OBJ")
	WantError(t, load("v\x00 \x001\x00"), "m.obj:1: ", "UTF-16")
}

func TestOBJLimits(t *testing.T) {
	text := "mtllib m.mtl\ns 1\nv 0 0 1 1 1 1\n" + objSquare + "f 1 2 3 4\ns 2\nf 1 2 3\ns 0\nf 1 2 3\n"
	files := Files("m.obj", text, "m.mtl", "newmtl a\nmap_Pr a.png", "a.png", imagePNG(t, 1, 2, 3, 255))
	limit := int64(1)
	for ; limit < 1<<16; limit += 3 {
		model, err := assets.OBJLoad(files, "m.obj", assets.Limits{Bytes: limit})
		if err == nil {
			objWarnings(t, model)
			break
		}
		WantError(t, err, "m.", "Limits.Bytes")
	}
	objNear(t, "the least limit", float64(limit), 6000, 3000)
}

func FuzzOBJ(f *testing.F) {
	f.Add(objSquare + "vt 0 1\nvn 0 0 1\no a\ng b\nusemtl c\ns 1\nf 1/1/1 2//1 -2/1 \\\n4\ns off\nf 1 3 2 4 1\nl 1 2\np 3\n")
	f.Add("v 5e6 0 0\nv 5000001 0 0 nan 0 0\nv 5e6 1 0\nusemtl \x95\\\nf 1 2\nf 1 2 3")
	f.Add("s 1\nf 1 2 3\nf 2 3 4\nv nan 0 0\nv 0,5 0 0\nv 1 1 0\nv 0 1 0\nl 1 2")
	f.Add("mtllib m.obj b.mtl\r\nv 0 0 0 1 0 0\nv 4 0 0\nv 1 1 0\nv 0 4 3e38\ns 2\nf 1 2 3 4 # dart")
	f.Fuzz(func(t *testing.T, text string) {
		model, err := assets.OBJLoad(Files("m.obj", text), "m.obj", assets.Limits{Bytes: 1 << 24})
		if err != nil {
			WantError(t, err, "m.obj:")
			return
		}
		objCheck(t, model)
	})
}
