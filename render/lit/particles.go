package lit

import (
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/gpu"
)

// Style is the way that particles are drawn. They are not lit, and cast no shadows.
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

	// The rest is for billboards. Without a Texture they are round, with soft edges.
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
