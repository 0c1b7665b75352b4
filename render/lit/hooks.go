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
	// AfterOpaque comes before the blended pass. It can read the stage's images,
	// or hand them to a blended material's shader, for refraction, say.
	AfterOpaque func(Stage)
	// AfterBlended comes after the particles too, and before bloom and tone mapping. It can also write the stage's Light.
	AfterBlended func(Stage)
	// AfterToneMapping comes last. It can read and write the stage's Picture.
	AfterToneMapping func(Stage)
}

// A Stage is a frame in progress.
type Stage struct {
	Commands *gpu.Commands
	// ToClip is the view-projection matrix.
	ToClip mgl32.Mat4
	// Light is the HDR colour, in RGBA16F with premultiplied alpha. Depth is reversed. Neither is multisampled.
	Light, Depth gpu.Image
	// Normals has those of the opaque triangles, in world space and with their maps applied. Its alpha is zero where there are none.
	// Draw does not get it.
	Normals gpu.Image
	// Picture is the image that was given to Render. The other images are smaller if the Resolution is under 1.
	Picture gpu.Image
}
