// This program is linked to see what it holds. It draws text only with the tag "text".
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/render/canvas"
)

var drawText = func(*canvas.Canvas) {}

func main() {
	app, err := engine.New(engine.Config{})
	if err != nil {
		panic(err)
	}
	c, err := canvas.New(app.Device)
	if err != nil {
		panic(err)
	}
	panic(app.Run(func(f *engine.Frame) error {
		c.Sprite(&canvas.Sprite{})
		c.Rect(canvas.Rect{}, mgl32.Vec4{})
		drawText(c)
		c.Render(f.Commands, f.Screen)
		return nil
	}))
}
