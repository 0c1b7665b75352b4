package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/raytrace"
	"github.com/scoria/scoria/internal/finite"
)

// A collider bounces particles off a BVH of the scene. It builds its own in each
// frame that needs one, since that of the light probes can be frames old, or missing.
type collider struct {
	culling   *cull.Pass
	materials *material.Binder
	shaders   lazy[colliderShaders]
	// tree is that of the frame numbered builtIn.
	tree    raytrace.Tree
	builtIn uint32
}

type colliderShaders struct {
	tracer *raytrace.Pass
	kernel *compute.Kernel[collideInputs]
}

// run takes the paths of a system's last step, and the transform of its node.
func (c *collider) run(f *frame.Frame, s Scene, paths []particles.Paths, toWorld mgl32.Mat4) {
	fromWorld := toWorld.Inv()
	if fromWorld == (mgl32.Mat4{}) || !finite.All(fromWorld[:]...) { // no point of the world has a place in its space
		return
	}
	shaders, ok := c.shaders.get(f, func(b *frame.Builder) colliderShaders {
		return colliderShaders{tracer: raytrace.New(b, c.culling, c.materials), kernel: frame.NewKernel(b, collide)}
	})
	if !ok {
		return
	}
	if c.builtIn != f.Number {
		c.tree = shaders.tracer.Build(f, s.Plan, &s.Lights, 0)
		c.builtIn = f.Number
	}
	f.Commands.BeginGroup("collisions")
	defer f.Commands.EndGroup()
	for i := range paths {
		shaders.kernel.DispatchIndirect(f.Commands, paths[i].Groups, collideInputs{paths: paths[i], tree: c.tree, toWorld: toWorld, fromWorld: fromWorld})
	}
}

// release frees the BVH.
func (c *collider) release() {
	if c.shaders.isBuilt {
		c.shaders.value.tracer.Release()
	}
}
