package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Perspective returns a projection for a camera that looks down -Z, with a vertical field of view
// in radians. Depth is 1 at the near distance and falls to 0 at infinity, so there is no far plane.
// Use it in place of mgl32's, which gives OpenGL's depth.
func Perspective(fovY, aspect, near float32) mgl32.Mat4 {
	focal := float32(1 / math.Tan(float64(fovY)/2))
	return mgl32.Mat4{0: focal / aspect, 5: focal, 11: -1, 14: near}
}

// Orthographic returns an orthographic projection of a box, with depth 1 at the near distance and 0 at the far.
func Orthographic(left, right, bottom, top, near, far float32) mgl32.Mat4 {
	width, height, depth := right-left, top-bottom, far-near
	return mgl32.Mat4{
		0: 2 / width, 5: 2 / height, 10: 1 / depth,
		12: -(right + left) / width, 13: -(top + bottom) / height, 14: far / depth, 15: 1,
	}
}
