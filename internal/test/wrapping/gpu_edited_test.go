package wrapping_test

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/test/wrapping/testdata/renderer"
	"github.com/scoria/scoria/shaders/sl"
)

// The tests edit a copy of this file.

func still(v renderer.Attributes, in renderer.Inputs) (mgl32.Vec4, mgl32.Vec2) {
	return renderer.Place(v, in, nil)
}

func paint(f sl.Fragment, uv mgl32.Vec2, _ renderer.Inputs) (color mgl32.Vec4) {
	for color[0] < 0.6 {
		color[0] += 0.25 + 0*sl.Dx(uv[0]+f.Depth)
	}
	return color
}
