package particles

import "github.com/scoria/scoria/gpu"

// StepAndDrawInPasses is StepAndDraw outside a group, so that each kernel is timed by itself.
func (s *System) StepAndDrawInPasses(c *gpu.Commands, dt float32, view View) {
	c.Fail(s.name, s.stepAndDraw(c, dt, &view))
}
