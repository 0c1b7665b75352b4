package render_test

import (
	"embed"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed example_test.go
var exampleSource embed.FS

func init() { shaders.Register(exampleSource) }

type Painting struct{ Color mgl32.Vec4 }

func Cover(v sl.Vertex, _ Painting) (position mgl32.Vec4, uv mgl32.Vec2) { return v.FullScreen() }

func PaintLeft(_ sl.Fragment, uv mgl32.Vec2, in Painting) mgl32.Vec4 {
	return in.Color.Mul(sl.Step(uv[0], float32(0.5)))
}

func Example() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	paint, err1 := render.NewPipeline(d, shaders.Stages(Cover, PaintLeft), render.PipelineConfig{})
	target, err2 := gpu.NewImage(d, gpu.ImageConfig{Width: 16, Height: 16})
	if err := errors.Join(err1, err2); err != nil {
		panic(err)
	}
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	pass := render.Begin(c, target, render.PassConfig{})
	paint.Draw(pass, 3, Painting{mgl32.Vec4{1, 0, 0, 1}})
	pass.End()
	if err := c.Submit(); err != nil {
		panic(err)
	}
	picture, err := gpu.ReadImage(d, target)
	if err != nil {
		panic(err)
	}
	fmt.Println(picture.At(0, 0), picture.At(15, 0))
	// Output: {255 0 0 255} {0 0 0 0}
}
