//go:build text

package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/canvas"
)

func init() {
	drawText = func(c *canvas.Canvas) { c.Text("text", mgl32.Vec2{}, canvas.TextStyle{}) }
}
