package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/world"
)

// DrawLine shows a line in the next Render only. It is unlit, and faint where something hides it. The colour is linear, and its alpha is its opacity.
func (s *Scene) DrawLine(from, to mgl32.Vec3, color mgl32.Vec4) {
	s.world.Lines = append(s.world.Lines, world.Line{From: from, To: to, Color: color})
}

// DrawBox shows a box's edges, as [Scene.DrawLine] does.
func (s *Scene) DrawBox(box Box, color mgl32.Vec4) {
	for corner := range 8 {
		for axis := range 3 {
			if other := corner | 1<<axis; other != corner {
				s.DrawLine(box.corner(corner), box.corner(other), color)
			}
		}
	}
}

// DrawSphere shows a circle around each of a sphere's axes, as [Scene.DrawLine] does.
func (s *Scene) DrawSphere(center mgl32.Vec3, radius float32, color mgl32.Vec4) {
	if !(radius > 0) {
		return
	}
	const segments = 32
	at := func(axis, step int) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(step) / segments)
		p := center
		p[axis] += radius * float32(cos)
		p[(axis+1)%3] += radius * float32(sin)
		return p
	}
	for axis := range 3 {
		for step := range segments {
			s.DrawLine(at(axis, step), at(axis, step+1), color)
		}
	}
}
