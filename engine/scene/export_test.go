package scene

import (
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
)

// Recycle returns what New would, but takes over the scene's renderer, whose shaders and sky take longer to make than most tests to run.
func Recycle(d *gpu.Device, s *Scene) *Scene {
	s.Root().Remove()
	return newScene(s.renderer, world.LimitsOf(d)) // the old world's two buffers go with the renderer
}

// Slots returns how many the scene has for nodes, and how many of them are free.
func Slots(s *Scene) (all, free int) { return len(s.nodes), len(s.freeSlots) }

// TakeError returns what would fail the next frame, without drawing one.
func TakeError(s *Scene) error {
	err := s.err
	s.err = nil
	return err
}
