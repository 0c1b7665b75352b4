package meshlet

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

func sin(x float32) float32 { return float32(math.Sin(float64(x))) }
func cos(x float32) float32 { return float32(math.Cos(float64(x))) }

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func randomDirection(r *rand.Rand) mgl32.Vec3 {
	return mgl32.Vec3{float32(r.NormFloat64()), float32(r.NormFloat64()), float32(r.NormFloat64())}.Normalize()
}

// bumps is noise of five octaves, between about -1 and 1.
func bumps(p mgl32.Vec3) (sum float32) {
	for frequency := float32(2); frequency < 60; frequency *= 2.1 {
		q := p.Mul(frequency)
		sum += sin(q[0]+frequency) * sin(q[1]+2*frequency) * sin(q[2]+3*frequency) / frequency
	}
	return sum
}

// rock is closed, and has positions alone.
func rock(segments int) *assets.Geometry {
	sphere := assets.Sphere(1, segments)
	g := &assets.Geometry{Indices: sphere.Indices}
	for _, p := range sphere.Positions {
		g.Positions = append(g.Positions, p.Mul(1+0.4*bumps(p)))
	}
	return g
}

// terrain is open, with a hole in the middle.
func terrain(segments int) *assets.Geometry {
	plane := assets.Plane(2, 2, segments)
	g := &assets.Geometry{}
	for _, p := range plane.Positions {
		g.Positions = append(g.Positions, mgl32.Vec3{p[0] + 0.1*sin(5*p[2]), 0.2 * bumps(p), p[2]})
	}
	for i := 0; i < len(plane.Indices); i += 3 {
		if plane.Positions[plane.Indices[i]].Len() > 0.3 {
			g.Indices = append(g.Indices, plane.Indices[i:i+3]...)
		}
	}
	return g
}

// flatShaded gives each triangle its own vertices and normal.
func flatShaded(from *assets.Geometry) *assets.Geometry {
	g := &assets.Geometry{}
	for i := 0; i < len(from.Indices); i += 3 {
		f := faceOf(from.Positions, [3]uint32(from.Indices[i:]))
		for _, p := range f {
			g.Indices = append(g.Indices, uint32(len(g.Positions)))
			g.Positions = append(g.Positions, p.vec3())
			g.Normals = append(g.Normals, f.normal().unit().vec3())
		}
	}
	return g
}

// confetti gives each triangle its own colour too, so that every edge is a seam.
func confetti(from *assets.Geometry) *assets.Geometry {
	g, r := flatShaded(from), newRandom()
	for range len(g.Indices) / 3 {
		color := mgl32.Vec4{r.Float32(), r.Float32(), r.Float32(), 1}
		g.Colors = append(g.Colors, color, color, color)
	}
	return g
}

// scatter puts copies of a piece, turned at random, throughout a ball of radius 1.
func scatter(piece *assets.Geometry, count int) *assets.Geometry {
	g, r := &assets.Geometry{}, newRandom()
	for range count {
		centre := randomDirection(r).Mul(float32(math.Cbrt(r.Float64())))
		turn := mgl32.QuatBetweenVectors(mgl32.Vec3{0, 1, 0}, randomDirection(r)).Mul(mgl32.QuatRotate(7*r.Float32(), mgl32.Vec3{0, 1, 0}))
		for _, v := range piece.Indices {
			g.Indices = append(g.Indices, uint32(len(g.Positions))+v)
		}
		for _, p := range piece.Positions {
			g.Positions = append(g.Positions, centre.Add(turn.Rotate(p)))
		}
		for _, n := range piece.Normals {
			g.Normals = append(g.Normals, turn.Rotate(n))
		}
		g.UVs[0] = append(g.UVs[0], piece.UVs[0]...)
	}
	return g
}

// canopy scatters square leaves whose areas add up to leafArea.
func canopy(leaves int, leafArea float64) *assets.Geometry {
	side := float32(math.Sqrt(leafArea / float64(leaves)))
	return scatter(assets.Plane(side, side, 1), leaves)
}

// disc is a fan of triangles round one vertex.
func disc(triangles int, width, length float32) *assets.Geometry {
	g := &assets.Geometry{Positions: make([]mgl32.Vec3, 1, triangles+1)}
	for i := range triangles {
		angle := 2 * math.Pi * float32(i) / float32(triangles)
		g.Positions = append(g.Positions, mgl32.Vec3{width / 2 * sin(angle), 0, length / 2 * cos(angle)})
		g.Indices = append(g.Indices, 0, uint32(1+i), uint32(1+(i+1)%triangles))
	}
	return g
}

// frond is a spine with narrow leaflets, which share its edges.
func frond(leaflets int, length float32) *assets.Geometry {
	g := &assets.Geometry{}
	step := length / float32(leaflets)
	for i := range leaflets {
		z := step*float32(i) - length/2
		next := step*float32(i+1) - length/2
		first := uint32(len(g.Positions))
		g.Positions = append(g.Positions,
			mgl32.Vec3{-step / 4, 0, z}, mgl32.Vec3{-step / 4, 0, next}, mgl32.Vec3{step / 4, 0, next}, mgl32.Vec3{step / 4, 0, z},
			mgl32.Vec3{-length / 5, -step, next}, mgl32.Vec3{length / 5, -step, next})
		for _, v := range []uint32{0, 1, 2, 0, 2, 3, 0, 4, 1, 3, 2, 5} {
			g.Indices = append(g.Indices, first+v)
		}
	}
	return g
}

// twoSided adds the back of each triangle.
func twoSided(from *assets.Geometry) *assets.Geometry {
	g := &assets.Geometry{Positions: from.Positions}
	for i := 0; i < len(from.Indices); i += 3 {
		a, b, c := from.Indices[i], from.Indices[i+1], from.Indices[i+2]
		g.Indices = append(g.Indices, a, b, c, a, c, b)
	}
	return g
}

type shape struct {
	name     string
	geometry *assets.Geometry
}
