package scene_test

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

func TestOneInstancesMaterialsAreChangedAndPutBack(t *testing.T) {
	s := newStudio(t)
	model := Must(scene.NewModel(s.device, modelOf(assets.Plane(1, 1, 1), nil)))(t)
	WantEqual(t, model.Materials(), []string{"0"})
	tile := s.Root().AddModel(model)
	tile.AddMesh(s.box, green).SetPosition(mgl32.Vec3{-2})
	s.Root().AddModel(model).SetPosition(mgl32.Vec3{2})
	shows := func(what string, onTile, onBox mgl32.Vec3) {
		t.Helper()
		s.render().want(what+", the tile", 0, 0, onTile)
		s.want(what+", what it holds", -2, 0, onBox)
		s.want(what+", the other instance", 2, 0, red.Color.Vec3())
	}
	own := Must(tile.Material("0"))(t)
	if own.Color != red.Color || own != Must(tile.Material("0"))(t) {
		t.Errorf("its material is %+v, or another each time", own)
	}
	own.Color = mgl32.Vec4{0, 0, 1, 1}
	shows("changed", own.Color.Vec3(), green.Color.Vec3())
	tile.SetMaterial(&lit.Material{Unlit: true})
	shows("flashing", grey(1), grey(1))
	tile.RestoreMaterials()
	shows("put back", own.Color.Vec3(), green.Color.Vec3())
	_, err := tile.Material("skin")
	WantError(t, err, `no material "skin"; it has ["0"]`)
}

func TestAMostlySolidMaterialFadesOutWhole(t *testing.T) {
	s := newStudio(t)
	sheets := s.addSheets(1, 255, 255, 255, 0)
	own := Must(sheets.Material("0"))(t)
	sheets.SetMaterial(green).RestoreMaterials()
	s.render().want("the upper sheet", -1.5, 0, red.Color.Vec3())
	own.Color[3] = 0
	s.render().want("what is left", -1.5, 0, grey(0))
}

func TestChangesToMaterialsSurviveSaves(t *testing.T) {
	s := newStudio(t)
	dir := t.TempDir()
	save := func(name, text string) { Check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644)) }
	const tile = "mtllib a.mtl\no tile\nusemtl m\nv -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nvt 0 0\nf 1/1 2/1 3/1 4/1\n"
	save("a.obj", tile)
	save("a.mtl", "newmtl m\nKd 0 0 0\nKe 1 1 1\nmap_Ke a.png\n")
	save("a.png", flatPNG(t, 2, color.NRGBA{255, 0, 0, 255}))
	model := Must(scene.LoadModel(s.device, os.DirFS(dir), "a.obj", assets.Limits{}))(t)
	changed := s.Root().AddModel(model).SetPosition(mgl32.Vec3{-3})
	replaced := s.Root().AddModel(model).SetMaterial(green)
	copied := s.Root().AddModel(model).SetPosition(mgl32.Vec3{3})
	Must(changed.Material("m"))(t).Emission = grey(0.5)
	source := Must(copied.Material("m"))(t)
	shows := func(x, z float32, want mgl32.Vec3) func() bool {
		return func() bool { return s.after(0).at(x, z).Vec3().Sub(want).Len() < 0.01 }
	}
	last := mgl32.Vec3{1, 0, 0}
	for i, c := range []color.NRGBA{{0, 0, 255, 255}, {255, 0, 255, 255}, {255, 255, 0, 255}} {
		duplicate := *source
		copied.SetMaterial(&duplicate)
		save("a.png", flatPNG(t, 2, c))
		now := mgl32.Vec3{float32(c.R / 255), float32(c.G / 255), float32(c.B / 255)}
		Eventually(t, fmt.Sprint("half of texture ", i), shows(-3, 0, now.Mul(0.5)))
		s.want("the replacement", 0, 0, green.Color.Vec3())
		s.want("the copy, with the texture that it had", 3, 0, last)
		last = now
	}
	save("a.obj", tile+"o more\nv -1 0 2\nv -1 0 3\nv 1 0 3\nv 1 0 2\nf 5/1 6/1 7/1 8/1\n")
	Eventually(t, "the replacement on a new part", shows(0, 2.5, green.Color.Vec3()))
	s.want("the change on a new part", -3, 2.5, last.Mul(0.5))
	replaced.RestoreMaterials()
	s.render().want("the newest material", 0, 0, last)
}
