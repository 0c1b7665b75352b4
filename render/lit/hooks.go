package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
)

// Hooks put a program's own work between a scene's passes. Any may be nil.
type Hooks struct {
	// Draw adds to the opaque pass, after the sky. It has the scene's depth buffer and MSAA.
	Draw func(render.Pass, Stage)
	// AfterOpaque comes before the blended pass. It can read the stage's images, for refraction, say.
	AfterOpaque func(Stage)
	// AfterBlended comes after the particles too, and before bloom and tone mapping. It can also write the stage's Light.
	AfterBlended func(Stage)
}

// A Stage is a frame in progress.
type Stage struct {
	Commands *gpu.Commands
	// ToClip is the view-projection matrix.
	ToClip mgl32.Mat4
	// Light is the HDR colour, in RGBA16F with premultiplied alpha. Depth is reversed. Neither is multisampled.
	Light, Depth gpu.Image
}
