package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
)

func TestEmptyVertexAndIndexBuffersDrawNothing(t *testing.T) {
	type mesh struct {
		Position gpu.Buffer[mgl32.Vec4]
		Indices  gpu.Buffer[uint32] `gpu:"index"`
	}
	d := Open(t)
	pipeline := Pipeline[mesh](t, d, `layout(location = 0) in vec4 position; void main() { gl_Position = position; }`,
		`layout(location = 0) out vec4 color; void main() { color = vec4(1); }`, render.PipelineConfig{})
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1, Format: gpu.R8}))(t)
	positions := BufferOf(t, d, mgl32.Vec4{-1, -1, 0, 1}, mgl32.Vec4{3, -1, 0, 1}, mgl32.Vec4{-1, 3, 0, 1})
	indices := BufferOf[uint32](t, d, 0, 1, 2, 0)
	c := Commands(d)
	for _, empty := range []mesh{
		{Position: Zeros[mgl32.Vec4](t, d, 0)},
		{Position: positions.Slice(3, 3)},
		{Position: positions, Indices: Zeros[uint32](t, d, 0)},
		{Position: positions, Indices: indices.Slice(4, 4)},
	} {
		pass := render.Begin(c, target, render.PassConfig{})
		pipeline.Draw(pass, 0, empty)
		pass.End()
		Check(t, c.Submit())
		WantEqual(t, Must(gpu.ReadPixels[byte](d, target))(t), []byte{0})

		pass = render.Begin(c, target, render.PassConfig{})
		pipeline.Draw(pass, 3, empty)
		pass.End()
		WantError(t, c.Submit(), "has 0 elements, but the draw reads 3")
	}
}
