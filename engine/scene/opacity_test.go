package scene_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

// addSheets adds one blended part: a red sheet at a height of 2, and after it a green one at 1. They
// reach from -2 to 2 along X, in four stripes that have the alphas, and from -1 to 1 along Z.
func (s *studio) addSheets(vertexAlpha float32, alphas ...uint8) scene.Node {
	sheet := assets.Plane(4, 2, 1)
	g := &assets.Geometry{Indices: slices.Clone(sheet.Indices), UVs: [2][]mgl32.Vec2{slices.Repeat(sheet.UVs[0], 2)}}
	for _, index := range sheet.Indices {
		g.Indices = append(g.Indices, index+uint32(len(sheet.Positions)))
	}
	for i, tint := range []mgl32.Vec4{{1, 0, 0, vertexAlpha}, {0, 1, 0, vertexAlpha}} {
		for _, p := range sheet.Positions {
			g.Positions = append(g.Positions, mgl32.Vec3{p[0], float32(2 - i), p[2]})
			g.Colors = append(g.Colors, tint)
		}
	}
	stripes := image.NewNRGBA(image.Rect(0, 0, len(alphas), 1))
	for x, alpha := range alphas {
		stripes.SetNRGBA(x, 0, color.NRGBA{R: 255, G: 255, B: 255, A: alpha})
	}
	material := &assets.Material{
		Color:       mgl32.Vec4{1, 1, 1, 1},
		ColorMap:    assets.Map{Picture: stripes, Transform: mgl32.Ident3(), Pixelated: true, NoMips: true},
		Alpha:       assets.Blended,
		DoubleSided: true,
		Unlit:       true,
	}
	data := &assets.Model{Roots: []int{0}, Nodes: []assets.Node{{Mesh: &assets.Mesh{Parts: []assets.Part{{Geometry: g, Material: material}}}}}}
	model := Must(scene.NewModel(s.device, data))(s)
	s.Cleanup(func() { Check(s, model.Close()) })
	return s.Root().AddModel(model)
}

func TestBlendedMaterialsThatAreSolid(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		s.sunFromTheEast()
		s.Root().AddMesh(s.floor, &lit.Material{})
		litFloor := s.render().at(-2.5, 0).Vec3()
		if litFloor.Len() < 0.2 {
			s.Fatalf("the floor is only %v", litFloor)
		}
		for _, alphas := range [][]uint8{{255, 255, 255, 255}, {255, 254, 255, 128}} {
			sheets := s.addSheets(1, alphas...)
			s.render()
			s.want("the near side", -1.5, 0, mgl32.Vec3{1, 0, 0})
			s.want("the shadow", -2.5, 0, mgl32.Vec3{})
			if alphas[3] == 128 { // the sheets blend in the mesh's order, over a floor that is lit
				s.want("the translucent stripe", 1.5, 0, litFloor.Mul(0.25).Add(mgl32.Vec3{0.25, 0.5, 0}))
			}
			sheets.Remove()
		}
		for _, sheets := range []func() scene.Node{
			func() scene.Node { return s.addSheets(1, 255, 128, 128, 128) },
			func() scene.Node { return s.addSheets(0.5, 255, 255, 255, 255) },
		} {
			node := sheets()
			s.render().want("the floor beside glass", -2.5, 0, litFloor)
			node.Remove()
		}
	})
}

func TestUnderlaysGoWithTheirMaterial(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, &lit.Material{})
	s.addSheets(1, 255, 255, 255, 0).SetMaterial(&lit.Material{Color: mgl32.Vec4{1, 1, 1, 0.5}, Alpha: assets.Blended, Unlit: true})
	s.render().want("two sheets of half alpha", -1.5, 0, mgl32.Vec3{0.25, 0.5, 0})
}
