package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

// The mesh is uploaded as a flat plane two metres wide, which is out of this view, and would simplify to two triangles.
func TestTheSeaKeepsItsWaves(t *testing.T) {
	Slow(t)
	const segments, side, eyeHeight, near, far = 400, 64, 10, 1, 20
	d := Open(t)
	s := Must(scene.New(d, lit.Config{Samples: 1}))(t)
	sea := Must(lit.NewMesh(d, assets.Plane(2, 2, segments)))(t)
	swell := Must(compute.NewKernel(d, shaders.Compute(Swell)))(t)
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: side, Height: side}))(t)
	s.Root().AddMesh(sea, &lit.Material{Shader: Must(lit.NewShader(d, shaders.Stages(WaterVertex, WaterFragment)))(t), NoShadow: true})
	s.Camera = lit.Camera{Position: mgl32.Vec3{6, eyeHeight, 0}, Height: 4, Near: near, Far: far}.LookAt(mgl32.Vec3{6, 0, 0})
	var depth gpu.Image
	s.Hooks.AfterOpaque = func(at lit.Stage) { depth = at.Depth }

	for _, time := range []float32{0, 1, 2.5} {
		c := Commands(d)
		swell.Dispatch(c, sea.Vertices.Len(), Sea{Vertices: sea.Vertices, Time: time, Step: 2.0 / segments})
		s.Render(c, target)
		Check(t, c.Run())
		depths := Must(gpu.ReadPixels[float32](d, depth))(t)
		want, _ := surfaceAt(mgl32.Vec2{6, 0}, time, 0.25)
		pixel, _ := s.Camera.Pixel(want, side, side)
		height := eyeHeight - far + depths[int(pixel[1])*side+int(pixel[0])]*(far-near)
		if !(mgl32.Abs(height-want[1]) < 0.05) {
			t.Errorf("after %v s the water at %v is drawn at a height of %v", time, want, height)
		}
	}
}
