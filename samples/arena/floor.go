package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// Floor is the inputs of the floor's material. Edit this file while the game runs.
type Floor struct {
	lit.Inputs
	Player mgl32.Vec2
	// Blasts are the latest explosions.
	Blasts [4]Blast
}

// A Blast sends a ring of light across the floor.
type Blast struct {
	Position  mgl32.Vec2
	Age, Size float32
}

// FloorVertex leaves the floor where it is.
func FloorVertex(v lit.Attributes, in Floor) (mgl32.Vec4, lit.Varyings) {
	return lit.Place(v, in.Inputs, nil)
}

// hexagon returns the centre of the tile at a point, and the distance to its edge.
// The centres form two interleaved rectangular grids, so it takes the nearer of one from each.
func hexagon(p mgl32.Vec2) (centre mgl32.Vec2, inside float32) {
	const width = 1.7
	grid := mgl32.Vec2{width, width * 1.7320508}
	a := p.Sub(sl.Mul(sl.Round(sl.Div(p, grid)), grid))
	if b := a.Sub(sl.Mul(sl.Sign(a), grid).Mul(0.5)); b.LenSqr() < a.LenSqr() {
		a = b
	}
	return p.Sub(a), width/2 - max(sl.Abs(a[0]), sl.Abs(a).Dot(mgl32.Vec2{0.5, 0.8660254}))
}

// FloorFragment lays tiles, whose seams light up around the player and as a blast passes.
func FloorFragment(f sl.Fragment, v lit.Varyings, in Floor) mgl32.Vec4 {
	return lit.Shade(f, v, in.Inputs, func(s *lit.Surface) {
		p := mgl32.Vec2{s.Position[0], s.Position[2]}
		centre, inside := hexagon(p)
		blur := sl.Fwidth(p).Len()
		seam := sl.Smoothstep(0.035+blur, 0.035-blur, inside)
		// Each tile's centre seeds its own shade and roughness.
		tile := sl.Round(centre.Mul(4))
		random := sl.NewRand(int(int32(tile[0]))+1000*int(int32(tile[1])), 1)
		shade := random.Between(0.75, 1.15) * (1 - 0.8*seam)
		s.Color = s.Color.Vec3().Mul(shade).Vec4(1)
		s.Roughness = random.Between(0.38, 0.6)

		glow := mgl32.Vec3{0.05, 0.7, 1}.Mul(0.02 + 1.6*sl.Exp(-0.16*p.Sub(in.Player).LenSqr()))
		for _, blast := range in.Blasts {
			behind := 13*blast.Age - p.Sub(blast.Position).Len()
			ring := blast.Size * sl.Exp(-0.7*behind*behind-5*blast.Age)
			glow = glow.Add(mgl32.Vec3{5, 1.3, 0.25}.Mul(ring))
		}
		s.Emission = glow.Mul(seam)
	})
}
