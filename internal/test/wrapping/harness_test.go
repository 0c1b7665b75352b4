// Package wrapping_test holds materials that the hardware draws against the same materials run by wrappers.
package wrapping_test

import (
	"embed"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/spirv"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/test/wrapping/testdata/renderer"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*_test.go
var source embed.FS

func init() { shaders.Register(source) }

const (
	rendererPath = "github.com/scoria/scoria/internal/test/wrapping/testdata/renderer"
	size         = renderer.Size
)

var (
	shadeQuads = spirv.Wrapper{Package: rendererPath, Kernel: "shadeQuads"}
	measure    = spirv.Wrapper{Package: rendererPath, Kernel: "measure"}
	opaque     = spirv.Wrapper{Package: rendererPath, Vertex: "visibilityVertex", Fragment: "opaqueFragment"}
	cutout     = spirv.Wrapper{Package: rendererPath, Vertex: "visibilityVertex", Fragment: "cutoutFragment"}
)

// corner returns a vertex at a corner of pixels, which no rasteriser moves by snapping.
func corner(x, y, w float32, uv mgl32.Vec2) renderer.Vertex {
	return renderer.Vertex{Position: mgl32.Vec4{2*x/size - 1, 1 - 2*y/size, 0.5, 1}.Mul(w), UV: uv}
}

// corners makes two triangles in perspective. Their edges cut through quads, which so have helpers.
var corners = []renderer.Vertex{
	corner(3, 1, 1, mgl32.Vec2{0, 0}),
	corner(29, 4, 1.2, mgl32.Vec2{1, 0}),
	corner(1, 27, 1.1, mgl32.Vec2{0, 1}),
	corner(31, 30, 1.3, mgl32.Vec2{1, 1}),
}

func newScene(t *testing.T, d *gpu.Device) renderer.Inputs {
	return renderer.Inputs{
		Vertices: BufferOf(t, d, corners...),
		Indices:  BufferOf[uint32](t, d, 0, 2, 1, 3, 1, 2),
		Colors:   Zeros[mgl32.Vec4](t, d, size*size),
	}
}

// pyramid returns an image whose green channel grows with the level, and whose blue one with the layer.
func pyramid(t *testing.T, d *gpu.Device, config gpu.ImageConfig) gpu.Image {
	config.Width = 64
	config.Height = 64
	config.Format = gpu.RGBA16F
	config.Mips = gpu.AllMips
	m := Must(gpu.NewImage(d, config))(t)
	c := Commands(d)
	for level := range m.Mips() {
		for layer := range m.Layers() {
			gpu.ClearImage(c, m.Mip(level).Layer(layer), mgl32.Vec4{1, float32(level) / 8, float32(layer) / 8, 1})
		}
	}
	Check(t, c.Submit())
	return m
}

func newInputs(t *testing.T, d *gpu.Device) inputs {
	return inputs{
		Inputs:  newScene(t, d),
		Texture: pyramid(t, d, gpu.ImageConfig{}),
		Layers:  pyramid(t, d, gpu.ImageConfig{Layers: 2}),
		Cube:    pyramid(t, d, gpu.ImageConfig{Cube: true}),
		Volume:  pyramid(t, d, gpu.ImageConfig{Depth: 4}),
		Table:   BufferOf[float32](t, d, 0.25),
		Steps:   3,
	}
}

// rasterize draws the two triangles, and returns the target's pixels.
func rasterize[T, In any](t *testing.T, d *gpu.Device, program shaders.Program[In], format gpu.Format, in In) []T {
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: size, Height: size, Format: format}))(t)
	p := Must(render.NewPipeline(d, program, render.PipelineConfig{}))(t)
	defer p.Close()
	c := Commands(d)
	pass := render.Begin(c, target, render.PassConfig{})
	p.Draw(pass, 6, in)
	pass.End()
	Check(t, c.Run())
	return Must(gpu.ReadPixels[T](d, target))(t)
}

// visibleQuads draws a visibility buffer, and lists each triangle of each quad of it.
func visibleQuads[In any](t *testing.T, d *gpu.Device, wrapped shaders.Program[In], in In) gpu.Buffer[renderer.Quad] {
	var quads []renderer.Quad
	for i, id := range rasterize[uint32](t, d, wrapped, gpu.R32U, in) {
		if id == 0 {
			continue
		}
		x, y := int32(i%size), int32(i/size)
		quad := renderer.Quad{X: x &^ 1, Y: y &^ 1, Triangle: int32(id - renderer.Slot)}
		at := slices.IndexFunc(quads, func(q renderer.Quad) bool { return q.X == quad.X && q.Y == quad.Y && q.Triangle == quad.Triangle })
		if at < 0 {
			at = len(quads)
			quads = append(quads, quad)
		}
		quads[at].Covered |= 1 << (x&1 + y&1*2)
	}
	return BufferOf(t, d, quads...)
}

// shade dispatches a wrapped kernel over a scene's quads, indirectly and in whole workgroups.
func shade[In any](t *testing.T, d *gpu.Device, kernel *compute.Kernel[In], scene renderer.Inputs, in In) ([]mgl32.Vec4, error) {
	groups := (scene.Quads.Len() + renderer.QuadsPerGroup - 1) / renderer.QuadsPerGroup
	c := Commands(d)
	gpu.Clear(c, scene.Colors)
	kernel.DispatchIndirect(c, BufferOf(t, d, compute.Groups{X: uint32(groups), Y: 1, Z: 1}), in)
	err := c.Run()
	return Must(gpu.Read(d, scene.Colors))(t), err
}

// shadeByKernel runs a material through both passes of the renderer.
func shadeByKernel(t *testing.T, d *gpu.Device, program shaders.Program[inputs], visibility spirv.Wrapper, in inputs) ([]mgl32.Vec4, error) {
	in.Quads = visibleQuads(t, d, spirv.Wrap(program, visibility), in)
	kernel := Must(compute.NewKernel(d, spirv.Wrap(program, shadeQuads)))(t)
	defer kernel.Close()
	return shade(t, d, kernel, in.Inputs, in)
}

// middle is a pixel well inside the first triangle.
const middle = 10*size + 10
