package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/render/lit"
)

func TestDebugShapesShowOnceAndFaintlyWhereHidden(t *testing.T) {
	s := newStudio(t)
	blue := mgl32.Vec4{0, 0, 1, 1}
	const half = 1.0 / 16 // of a pixel
	s.Look.Exposure = 2
	s.Root().AddMesh(s.floor, &lit.Material{Color: mgl32.Vec4{3: 1}, Unlit: true})
	s.DrawLine(mgl32.Vec3{-3, 1, half - 3}, mgl32.Vec3{3, -1, half - 3}, blue)
	s.DrawBox(scene.Box{Min: mgl32.Vec3{half - 3, -1, half}, Max: mgl32.Vec3{half - 1, 0, half + 2}}, blue)
	s.DrawSphere(mgl32.Vec3{half + 2, 2, half + 1}, 1, grey(1).Vec4(1))
	s.render().want("the line over the floor", -2, -3, blue.Vec3())
	s.want("the line under it", 2, -3, blue.Vec3().Mul(0.15))
	for _, edge := range [][2]float32{{-3, 1}, {-1, 1}, {-2, 0}, {-2, 2}} {
		s.want("an edge that lies in the floor", edge[0], edge[1], blue.Vec3())
	}
	s.want("inside the box", -2, 1, grey(0))
	s.want("an upright circle", 2.5, 1, grey(1))
	s.want("between the circles", 2.375, 1.375, grey(0))
	if s.at(2.75, 1.625).Vec3().Len() < 0.4 {
		t.Errorf("the level circle is %v", s.at(2.75, 1.625))
	}
	s.render().want("the next frame", -2, -3, grey(0))
}
