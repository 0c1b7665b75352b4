package particles

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

// A pathKeeper notes where a system's particles start a step. It is empty until it is first asked to.
type pathKeeper struct {
	kernel *compute.Kernel[Paths]
	paths  []Paths
	// isOn is set during a step that keeps paths.
	isOn bool
}

// StepPaths is [System.Step], and also returns the way that each part's particles have gone, for kernels of your own that run before the next step.
// That takes 16 bytes more for each. It returns nil if the list has failed. The slice is valid until the next call.
func (s *System) StepPaths(c *gpu.Commands, dt float32) []Paths {
	parts := s.Parts()
	s.fail(s.paths.prepare(s, parts, dt))
	s.paths.isOn = true
	s.Step(c, dt)
	s.paths.isOn = false
	if c.Err() != nil {
		return nil
	}
	return s.paths.paths
}

func (k *pathKeeper) prepare(s *System, parts []Part, dt float32) (err error) {
	if k.paths == nil {
		k.paths = make([]Paths, len(parts))
	}
	for i, part := range parts {
		if k.kernel == nil {
			k.kernel, err = compute.NewKernel(s.scope, shaders.Compute(keepStarts))
		}
		if err == nil {
			err = grow(s, &k.paths[i].starts, part.Capacity(), "starts of paths")
		}
		if err != nil {
			return err
		}
		k.paths[i] = Paths{Part: part, starts: k.paths[i].starts, dt: dt, bounce: s.Bounce, friction: s.Friction}
	}
	return nil
}

// keepStarts comes between a pool's births and its step.
func (k *pathKeeper) keepStarts(c *gpu.Commands, pool int) {
	if k.isOn {
		k.kernel.DispatchIndirect(c, k.paths[pool].Groups, k.paths[pool])
	}
}
