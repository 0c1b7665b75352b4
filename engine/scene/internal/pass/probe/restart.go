package probe

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// conditions are what a frame's probes were lit for.
type conditions struct {
	frame   uint32
	view    gpu.Image
	objects int
	// The sky and the sun reach every probe at once. Only the zero value has no sky.
	sky                       *lit.Environment
	skylight, sunlight, toSun mgl32.Vec3
}

func conditionsOf(f *frame.Frame) conditions {
	look := &f.View.Look
	return conditions{
		frame:    f.Number,
		view:     f.Output,
		objects:  f.World.ObjectCount(),
		sky:      look.Environment,
		skylight: sl.Rotate(mgl32.Vec2{look.SkyBrightness}, look.SkyTurn).Vec3(0),
		sunlight: look.Sunlight,
		toSun:    look.ToSun,
	}
}

// jumpsFrom reports a change so sudden that the old light would be seen to linger. The probes then start afresh.
func (c conditions) jumpsFrom(last conditions) bool {
	jumps := func(a, b mgl32.Vec3) bool { return sl.Distance(a, b) > 0.3*max(a.Len(), b.Len()) }
	wasPaused := c.frame-last.frame > wantedFrames
	isOtherLevel := 2*min(c.objects, last.objects) < max(c.objects, last.objects)
	isOtherSky := c.sky != last.sky || jumps(c.skylight, last.skylight)
	isOtherSun := jumps(c.sunlight, last.sunlight) || jumps(c.toSun, last.toSun)
	return wasPaused || isOtherLevel || isOtherSky || isOtherSun
}
