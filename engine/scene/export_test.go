package scene

import "github.com/scoria/scoria/engine/scene/internal/renderer"

// Recycle returns what New would, but takes over the scene's renderer, whose shaders and sky take longer to make than most tests to run.
func Recycle(s *Scene) *Scene {
	s.Root().Remove()
	s.renderer.World = renderer.World{} // its two buffers go with the renderer
	return newScene(s.renderer)
}

// Slots returns how many the scene has for nodes, and how many of them are free.
func Slots(s *Scene) (all, free int) { return len(s.nodes), len(s.freeSlots) }
