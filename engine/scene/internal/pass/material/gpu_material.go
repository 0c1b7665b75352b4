package material

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// The standard material is a custom one that changes nothing.

func standardVertex(v lit.Attributes, in lit.Inputs) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, in, nil)
}

func standardFragment(f sl.Fragment, v lit.Varyings, in lit.Inputs) mgl32.Vec4 {
	*intrinsic.Private[shading.NoDerivatives]() = true
	return lit.Shade(f, v, in, nil)
}
