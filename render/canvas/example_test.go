package canvas_test

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/canvas"
)

func Example() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	hud, err1 := canvas.New(d)
	target, err2 := gpu.NewImage(d, gpu.ImageConfig{Width: 16, Height: 16})
	if err := errors.Join(err1, err2); err != nil {
		panic(err)
	}
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	hud.Clear(mgl32.Vec4{0, 0, 1, 1})
	hud.Rect(canvas.Rect{Width: 8, Height: 2}, mgl32.Vec4{0, 1, 0, 1})
	hud.Text("Hi", mgl32.Vec2{8, 3}, canvas.TextStyle{Size: 10, Align: canvas.Center})
	hud.Render(c, target)
	if err := c.Submit(); err != nil {
		panic(err)
	}
	picture, err := gpu.ReadImage(d, target)
	if err != nil {
		panic(err)
	}
	fmt.Println(picture.At(0, 0), picture.At(15, 0))
	// Output: {0 255 0 255} {0 0 255 255}
}
