package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// Dissolve is the inputs of the material in which enemies appear and vanish. Edit this file while the game runs.
type Dissolve struct {
	lit.Inputs
	EdgeColor mgl32.Vec3
}

// DissolveVertex leaves the mesh where it is.
func DissolveVertex(v lit.Attributes, in Dissolve) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, in.Inputs, nil)
}

// DissolveFragment burns holes with glowing edges. The node's first value is how much is left, from 0 to 1.
func DissolveFragment(f sl.Fragment, v lit.Varyings, in Dissolve) mgl32.Vec4 {
	const edge = 0.12
	return lit.Shade(f, v, in.Inputs, func(s *lit.Surface) {
		threshold := sl.Clamp(0.5+0.7*sl.Noise3(s.Position.Mul(7)), 0, 1)
		left := s.Values[0]*(1+edge) - threshold
		if left < 0 {
			f.Discard()
		}
		s.Emission = in.EdgeColor.Mul(sl.Smoothstep(edge, 0, left))
	})
}
