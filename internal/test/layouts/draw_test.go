package layouts_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

func TestArraysFeedVertexAttributes(t *testing.T) {
	d := Open(t)
	const side = 4
	tint := color.RGBA{R: 255, G: 128, B: 3, A: 255}
	// A square over the lower left quarter, after some vertices and an instance that are sliced off.
	corners := make([]corner, 300)
	for _, position := range []mgl32.Vec2{{-1, -1}, {0, -1}, {0, 0}, {-1, 0}} {
		corners = append(corners, corner{Position: position, Color: [4]uint8{tint.R, tint.G, tint.B, tint.A}})
	}
	placements := []placement{{Offset: mgl32.Vec3{1, 0, 0}}, {}, {Offset: mgl32.Vec3{1, 1, 0.5}}}
	indices := BufferOf[uint16](t, d, 0, 1, 2, 0, 2, 3)
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: side, Height: side, Format: gpu.RGBA8}))(t)
	draw := func(record func(render.Pass)) ([]color.RGBA, error) {
		c := Commands(d)
		pass := render.Begin(c, target, render.PassConfig{})
		record(pass)
		pass.End()
		if err := c.Run(); err != nil {
			return nil, err
		}
		return gpu.ReadPixels[color.RGBA](d, target)
	}

	program := shaders.Stages(place, paint)
	fetched := Must(render.NewPipeline(d, shaders.Rebind[drawBuffers](program), render.PipelineConfig{}))(t)
	buffers := drawBuffers{Corners: BufferOf(t, d, corners[300:]...), Placements: BufferOf(t, d, placements[1:]...), Indices: indices}
	want := Must(draw(func(pass render.Pass) { fetched.DrawInstanced(pass, 6, 2, buffers) }))(t)
	if want[side-1] != tint || want[side*(side-1)] != tint || want[0] == tint {
		t.Fatalf("the buffers draw %v", want)
	}

	pulled := Must(render.NewPipeline(d, program, render.PipelineConfig{}))(t)
	var in drawArrays
	for _, layout := range layouts {
		in = drawArrays{Corners: arrayOf(t, d, layout, corners).Slice(300, 304), Placements: arrayOf(t, d, layout, placements).Slice(1, 3), Indices: indices}
		WantEqual(t, Must(draw(func(pass render.Pass) { pulled.DrawInstanced(pass, 6, 2, in) }))(t), want)
	}

	WantError(t, Err(draw(func(pass render.Pass) { pulled.DrawInstanced(pass, 6, 3, in) })), "Placements has 2 elements, but the draw reads 3")
	in.Corners = in.Corners.Slice(0, 3)
	WantError(t, Err(draw(func(pass render.Pass) { pulled.Draw(pass, 6, in) })), "out of range")
}
