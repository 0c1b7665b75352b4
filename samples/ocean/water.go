package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

const (
	waves     = 14
	steepness = 0.095
	horizon   = 1500
)

// surfaceAt sums Gerstner waves, in which the water moves in circles. Waves that are too short
// for the spacing of the vertices fade out, since they would alias.
func surfaceAt(rest mgl32.Vec2, time, spacing float32) (position, normal mgl32.Vec3) {
	position = mgl32.Vec3{rest[0], 0, rest[1]}
	normal = mgl32.Vec3{0, 1, 0}
	wavelength := float32(29)
	for i := range waves {
		heading := sl.Rotate(mgl32.Vec2{0.3, 0.95}, 1.1*sl.Sin(2.4*float32(i)))
		wavenumber := 2 * math.Pi / wavelength
		frequency := sl.Sqrt(9.8 * wavenumber) // the dispersion relation of deep water
		phase := wavenumber*heading.Dot(rest) - frequency*time + float32(i*i)
		slope := steepness * sl.Smoothstep(2, 5, wavelength/spacing)
		sin, cos := slope*sl.Sin(phase), slope*sl.Cos(phase)
		position = position.Add(mgl32.Vec3{heading[0] * cos, sin, heading[1] * cos}.Mul(1 / wavenumber))
		normal = normal.Sub(mgl32.Vec3{heading[0] * cos, 0.6 * sin, heading[1] * cos})
		wavelength *= 0.76
	}
	return position, normal.Normalize()
}

// Sea is the inputs of Swell. Step is the spacing of the plane's vertices, which run from -1 to 1.
type Sea struct {
	Vertices   gpu.Buffer[lit.Vertex]
	Time, Step float32
}

// Swell writes the mesh: fine in the middle, and ever coarser towards the horizon.
func Swell(t sl.Thread, sea Sea) {
	const growth = 5.5
	v := sea.Vertices.At(t.X)
	flat := sl.Offset(v.UV.Mul(2), -1)
	spread := sl.Exp(sl.Abs(flat).Mul(growth)).Mul(horizon / sl.Exp[float32](growth))
	rest := sl.Mul(flat, spread)
	v.Position, v.Normal = surfaceAt(rest, sea.Time, max(spread[0], spread[1])*growth*sea.Step/2)
}

// Water is the inputs of the material.
type Water struct {
	lit.Inputs
	Time float32
}

// WaterVertex leaves the vertices where the kernel has put them.
func WaterVertex(v lit.Attributes, w Water) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, w.Inputs, nil)
}

// WaterFragment adds ripples finer than the mesh, foam on the crests, and the light that shines through them.
func WaterFragment(f sl.Fragment, v lit.Varyings, w Water) mgl32.Vec4 {
	return lit.Shade(f, v, w.Inputs, func(s *lit.Surface) {
		p := mgl32.Vec2{s.Position[0], s.Position[2]}
		sharp := sl.Exp(-1.5 * sl.Fwidth(p).Len())
		ripple := func(scale, drift float32) float32 {
			return sl.Noise2(p.Mul(scale).Add(mgl32.Vec2{drift, 0.7 * drift}.Mul(w.Time)))
		}
		across := ripple(1.7, 0.8) + 0.6*ripple(5.3, -1.3)
		along := ripple(2.3, -0.9) + 0.6*ripple(4.1, 1.7)
		s.Normal = s.Normal.Add(mgl32.Vec3{across, 0, along}.Mul(0.2 * sharp))

		crest := sl.Smoothstep(-0.4, 1.3, s.Position[1])
		foam := sharp * sl.Smoothstep(1.0, 1.35, s.Position[1]+0.5*across*along+0.25*along)
		s.Color = sl.Mix(mgl32.Vec4{0.002, 0.018, 0.035, 1}, mgl32.Vec4{0.7, 0.75, 0.75, 1}, foam)
		s.Emission = mgl32.Vec3{0.002, 0.06, 0.055}.Mul(crest * crest)
		s.Roughness = 0.08 + 0.2*(1-sharp) + 0.6*foam
	})
}
