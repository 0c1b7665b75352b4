package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
)

// Style is the way that particles are drawn. They cast no shadows.
type Style uint8

const (
	// Glowing particles are billboards with additive blending, for fire and sparks.
	Glowing Style = iota
	// Covering particles are billboards with alpha blending, for smoke. They are sorted by distance.
	Covering
	// Points add their light to one pixel each, without the rasteriser. That suits millions of tiny ones.
	Points
)

// Particles is a system, and how it is drawn. It is read in each frame, so it can be changed, and shared.
type Particles struct {
	System *particles.System
	Style  Style
	// Collide has them bounce off the scene's opaque surfaces, in view or not, with the system's Bounce and Friction.
	Collide bool

	// The rest is not for Points. Lit has their colour reflect the sun, the lamps and the ambient light, and take shadows.
	Lit bool
	// Ribbon, if it is set, draws the ribbons that they leave, in place of billboards.
	Ribbon *Ribbon
	// Without a Texture, billboards are round and have soft edges.
	Texture gpu.Image
	// Columns and Rows make the texture a flipbook, whose frames fade into each other:
	// once over a particle's life, or in a loop at FrameRate a second. Once it has looped, a rate of zero stops it.
	Columns, Rows int
	FrameRate     float32
	// Stretch draws each out along its velocity, as far as it goes in so many seconds.
	Stretch float32
	// Spin gives those that are not stretched random angles, and turns them by up to so many radians a second.
	// When it or Stretch fades to zero, the billboards keep their angles.
	Spin float32
	// Softness makes soft particles: it is the distance over which one fades out as it meets a surface.
	Softness float32
}

// A Ribbon is the strip that each particle leaves in the world, as wide as its size and of its colour. It fades out
// towards its tail. The top of a Texture is at its head; a flipbook, Stretch and Spin do not apply.
type Ribbon struct {
	// Duration is the seconds for which each part of it lasts.
	Duration float32
	// Segments is the most straight pieces in that time, and defaults to 16. Changing it starts the ribbons again.
	Segments int
	// Across is the direction of its width, in the space of the particles' node: for a sword's arc, along the blade. At zero it faces the camera.
	Across mgl32.Vec3
}
