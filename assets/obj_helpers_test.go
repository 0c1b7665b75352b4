package assets_test

import (
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

const objSquare = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

type objExpected struct {
	Models, Images map[string]struct {
		File                                string
		Triangles, Materials, Width, Height int
		BboxMin, BboxMax, MeanRGB, MaxRGB   mgl32.Vec3
		SurfaceArea                         float64
	}
}

func objCorpus(t *testing.T) (files fs.FS, expected objExpected) {
	folder := Corpus(t)
	files = os.DirFS(folder)
	Check(t, json.Unmarshal(Must(fs.ReadFile(files, "expected.json"))(t), &expected))
	return files, expected
}

// objLoad loads a model beside other files, given as names and contents.
func objLoad(t *testing.T, text string, others ...string) *assets.Model {
	t.Helper()
	model := Must(assets.OBJLoad(Files(append(others, "art/m.obj", text)...), "art/m.obj", assets.Limits{}))(t)
	objCheck(t, model)
	return model
}

func objParts(model *assets.Model) (parts []assets.Part) {
	for _, node := range model.Nodes {
		if node.Mesh != nil {
			parts = append(parts, node.Mesh.Parts...)
		}
	}
	return parts
}

// objCheck holds a model to what its type promises.
func objCheck(t *testing.T, model *assets.Model) {
	t.Helper()
	for _, node := range model.Nodes {
		objEqual(t, node.Transform, assets.Transform{Rotation: mgl32.Quat{W: 1}, Scale: mgl32.Vec3{1, 1, 1}})
	}
	for _, part := range objParts(model) {
		objCheckGeometry(t, part.Geometry)
	}
	for _, m := range model.Materials {
		plain := *m
		for _, picture := range []*assets.Map{&plain.ColorMap, &plain.EmissionMap, &plain.MetalRoughMap, &plain.NormalMap} {
			picture.Picture = nil
		}
		Must(json.Marshal(plain))(t) // refuses infinity and NaN
	}
}

func objCheckGeometry(t *testing.T, g *assets.Geometry) {
	t.Helper()
	if len(g.Indices) == 0 || len(g.Indices)%(3-int(g.Primitive)) != 0 {
		t.Fatalf("%d indices for primitive %d", len(g.Indices), g.Primitive)
	}
	for _, i := range g.Indices {
		if int(i) >= len(g.Positions) {
			t.Fatalf("index %d of %d vertices", i, len(g.Positions))
		}
	}
	for _, n := range []int{len(g.Normals), len(g.UVs[0]), len(g.Colors)} {
		if n != 0 && n != len(g.Positions) {
			t.Fatalf("%d values for %d vertices", n, len(g.Positions))
		}
	}
	for _, n := range g.Normals {
		objNear(t, "a normal's length", float64(n.Len()), 1, 1e-5)
	}
	Must(json.Marshal(g))(t) // refuses infinity and NaN
}

func objMeasure(g *assets.Geometry) (area, volume float64) {
	for i := 0; i < len(g.Indices); i += 3 {
		a, b, c := g.Positions[g.Indices[i]], g.Positions[g.Indices[i+1]], g.Positions[g.Indices[i+2]]
		area += float64(b.Sub(a).Cross(c.Sub(a)).Len()) / 2
		volume += float64(a.Dot(b.Cross(c))) / 6
	}
	return area, volume
}

func objBounds(points []mgl32.Vec3) (low, high mgl32.Vec3) {
	low, high = points[0], points[0]
	for _, p := range points {
		for i, v := range p {
			low[i], high[i] = min(low[i], v), max(high[i], v)
		}
	}
	return low, high
}

func objEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func objNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.IsNaN(got) || math.Abs(got-want) > tolerance {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func objNearVec(t *testing.T, what string, got, want mgl32.Vec3) {
	t.Helper()
	for i := range got {
		objNear(t, what, float64(got[i]), float64(want[i]), 1e-5*float64(max(1, mgl32.Abs(want[i]))))
	}
}

// objWarnings checks that there is a warning for each text, in order, and no other.
func objWarnings(t *testing.T, model *assets.Model, texts ...string) {
	t.Helper()
	ok := len(model.Warnings) == len(texts)
	for i, text := range texts {
		ok = ok && strings.Contains(model.Warnings[i], text)
	}
	if !ok {
		t.Errorf("got warnings %q, want %q", model.Warnings, texts)
	}
}
