package meshlet

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/internal/test/gputest"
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
		up := mgl32.Vec3{0, 1, 0}
		turn := mgl32.QuatBetweenVectors(up, randomDirection(r)).Mul(mgl32.QuatRotate(7*r.Float32(), up))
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

// sheet is a flat terrain, so that only its outline and its hole can be wrong.
func sheet(segments int) *assets.Geometry {
	return moved(terrain(segments), func(p mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{p[0], 0, p[2]} })
}

// sieve is a flat sheet with many small holes.
func sieve(segments int) *assets.Geometry {
	plane, r := assets.Plane(2, 2, segments), newRandom()
	g := &assets.Geometry{Positions: plane.Positions}
	for quad := range slices.Chunk(plane.Indices, 6) {
		if r.IntN(8) != 0 {
			g.Indices = append(g.Indices, quad...)
		}
	}
	return g
}

// urchin is a ball with spikes that are one vertex wide.
func urchin(segments int) *assets.Geometry {
	return moved(rock(segments), func(p mgl32.Vec3) mgl32.Vec3 {
		if sin(1000*p[0]+2000*p[1]+3000*p[2]) > 0.995 {
			return p.Mul(1.3)
		}
		return p
	})
}

// cube has a grid on each side, and a seam of normals along each edge.
func cube(segments int) *assets.Geometry {
	var sides []*assets.Geometry
	for axis := range 3 {
		for _, sign := range []float32{-1, 1} {
			turn := func(p mgl32.Vec3) (turned mgl32.Vec3) {
				turned[axis], turned[(axis+1)%3], turned[(axis+2)%3] = sign*p[1], sign*p[2], p[0]
				return turned
			}
			side := moved(assets.Plane(2, 2, segments), func(p mgl32.Vec3) mgl32.Vec3 { return turn(mgl32.Vec3{p[0], 1, p[2]}) })
			side.Normals = slices.Repeat([]mgl32.Vec3{turn(mgl32.Vec3{0, 1, 0})}, len(side.Positions))
			side.UVs[0] = nil
			sides = append(sides, side)
		}
	}
	return joined(sides...)
}

// book is triangles that all share one edge.
func book(pages int) *assets.Geometry {
	g := disc(pages, 2, 2)
	g.Positions = append(g.Positions, mgl32.Vec3{0, 1, 0})
	for i := range pages {
		g.Indices[3*i+2] = uint32(len(g.Positions) - 1)
	}
	return g
}

// tangle joins random points, so that nothing in it is a manifold.
func tangle(triangles, points int) *assets.Geometry {
	g, r := &assets.Geometry{}, newRandom()
	for range points {
		g.Positions = append(g.Positions, randomDirection(r))
	}
	for range triangles {
		a := r.IntN(points)
		b := 1 + r.IntN(points-2)
		c := b + 1 + r.IntN(points-1-b)
		g.Indices = append(g.Indices, uint32(a), uint32((a+b)%points), uint32((a+c)%points))
	}
	return g
}

// repeated lists every triangle many times.
func repeated(from *assets.Geometry, times int) *assets.Geometry {
	g := *from
	g.Indices = slices.Repeat(from.Indices, times)
	return &g
}

func moved(from *assets.Geometry, move func(mgl32.Vec3) mgl32.Vec3) *assets.Geometry {
	g := *from
	g.Positions = nil
	for _, p := range from.Positions {
		g.Positions = append(g.Positions, move(p))
	}
	return &g
}

func scaled(g *assets.Geometry, factor float32) *assets.Geometry {
	return moved(g, func(p mgl32.Vec3) mgl32.Vec3 { return p.Mul(factor) })
}

func shifted(g *assets.Geometry, x float32) *assets.Geometry {
	return moved(g, mgl32.Vec3{x, 0, 0}.Add)
}

// bare has positions alone.
func bare(g *assets.Geometry) *assets.Geometry {
	return &assets.Geometry{Positions: g.Positions, Indices: g.Indices}
}

// joined takes parts that all have the same attributes.
func joined(parts ...*assets.Geometry) *assets.Geometry {
	g := &assets.Geometry{}
	for _, part := range parts {
		for _, v := range part.Indices {
			g.Indices = append(g.Indices, uint32(len(g.Positions))+v)
		}
		g.Positions = append(g.Positions, part.Positions...)
		g.Normals = append(g.Normals, part.Normals...)
		g.Colors = append(g.Colors, part.Colors...)
		g.UVs[0] = append(g.UVs[0], part.UVs[0]...)
	}
	return g
}

// A shape is built once, for all the tests that look at it.
type shape struct {
	name      string
	geometry  *assets.Geometry
	hierarchy func() (*Hierarchy, error)
}

func newShape(name string, g *assets.Geometry) shape {
	buildOnce := sync.OnceValues(func() (*Hierarchy, error) { return Build(context.Background(), g) })
	return shape{name: name, geometry: g, hierarchy: buildOnce}
}

func forEach(t *testing.T, shapes []shape, test func(t *testing.T, g *assets.Geometry, h *Hierarchy)) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			test(t, s.geometry, gputest.Must(s.hierarchy())(t))
		})
	}
}

var (
	closedShapes = []shape{
		newShape("rock", rock(100)),
		newShape("sphere", assets.Sphere(1, 64)),
		newShape("torus", assets.Torus(1, 0.3, 64)),
		newShape("cube", cube(16)),
		newShape("cylinder", assets.Cylinder(0.5, 2, 300)),
		newShape("urchin", urchin(64)),
		newShape("flat-shaded rock", flatShaded(rock(56))),
		newShape("confetti", confetti(rock(48))),
		newShape("two-sided terrain", twoSided(terrain(28))),
		// Its vertices are only a few ULPs apart.
		newShape("distant rock", shifted(rock(64), 1e5)),
	}
	openShapes = []shape{
		newShape("terrain", terrain(56)),
		newShape("sheet", sheet(56)),
		newShape("sieve", sieve(40)),
		newShape("fan", disc(2000, 2, 1)),
	}
	foliage = []shape{
		newShape("dense canopy", canopy(2500, 12)),
		newShape("sparse canopy", canopy(2000, 2)),
		newShape("two-sided leaves", twoSided(canopy(1000, 3))),
		newShape("oval leaves", scatter(disc(10, 0.05, 0.12), 600)),
		newShape("fronds", scatter(frond(12, 0.4), 100)),
		newShape("twigs", scatter(assets.Cylinder(0.01, 0.3, 5), 250)),
		newShape("berries", scatter(assets.Sphere(0.04, 6), 250)),
	}
	allShapes = slices.Concat(closedShapes, openShapes, foliage)
)
