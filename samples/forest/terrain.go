package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// The valley is designed on a square from -0.5 to 0.5, with the water at a height of zero. These are in those units.
const (
	lakeFoot = 0.24
	treeLine = 0.06
	snowLine = 0.12
)

var up = mgl32.Vec3{0, 1, 0}

// valleyAxis returns the x of the river and the lake.
func valleyAxis(z float32) float32 {
	upstream := lakeFoot - z
	return 0.03*sl.Sin(9*upstream)*sl.Smoothstep(0, 0.2, upstream) + 0.016*sl.Sin(42*upstream)*sl.Smoothstep(0.08, 0.2, upstream)
}

// elevation rises from the shore, over hills, to mountains on all sides.
func elevation(p mgl32.Vec2) float32 {
	const lakeRadius, riverRadius, riverHead = 0.023, 0.006, -0.14
	z := sl.Clamp(p[1], riverHead, lakeFoot-lakeRadius)
	radius := sl.Mix[float32](riverRadius, lakeRadius, sl.Smoothstep(0.11, 0.19, z))
	bays := sl.FractalNoise(p.Mul(38).Vec3(3), 4) * radius * sl.Smoothstep(0, 0.03, sl.Distance(p, mgl32.Vec2{0, lakeFoot}))
	inland := sl.Distance(p, mgl32.Vec2{valleyAxis(z), z}) - radius + 1.3*bays

	bank := 0.0012 * sl.Tanh(inland/0.008)
	hills := sl.Smoothstep(0, 0.14, inland) * (0.02 + 0.035*sl.FractalNoise(p.Mul(11).Vec3(7), 3))
	mountains := sl.Smoothstep(0.05, 0.33, inland) * (0.005 + 0.17*ridges(p.Mul(4.5)))
	return bank + hills + mountains
}

// ridges is a ridged multifractal: folded noise, whose finer octaves count most on the crests.
func ridges(p mgl32.Vec2) (sum float32) {
	amplitude, weight := float32(0.6), float32(1)
	for range 7 {
		crest := 1 - sl.Abs(sl.Noise2(p))
		crest *= crest * weight
		sum += amplitude * crest
		weight = min(1.5*crest, 1)
		amplitude *= 0.45
		p = sl.Offset(sl.Rotate(p, 0.6).Mul(2.05), 3.7)
	}
	return sum
}

// A terrain is a square height field around the origin, in metres.
type terrain struct {
	size    float32
	cells   int
	heights []float32
}

// newTerrain makes one with room for count trees.
func newTerrain(count, triangles int) *terrain {
	t := &terrain{size: 17 * sl.Sqrt(float32(max(count, 500))), cells: int(math.Sqrt(float64(triangles / 2)))}
	for row := range t.cells + 1 {
		for column := range t.cells + 1 {
			p := mgl32.Vec2{float32(column), float32(row)}.Mul(1 / float32(t.cells))
			t.heights = append(t.heights, t.size*elevation(sl.Offset(p, -0.5)))
		}
	}
	return t
}

// gladeLength is how far behind the foot of the lake the flight starts.
func (t *terrain) gladeLength() float32 { return min(0.025*t.size, 55) }

// heightAt interpolates bilinearly.
func (t *terrain) heightAt(x, z float32) float32 {
	cells := float32(t.cells)
	p := sl.Clamp(sl.Offset(mgl32.Vec2{x, z}.Mul(cells/t.size), cells/2), 0, cells-0.001)
	within := sl.Fract(p)
	near := t.heights[int(p[1])*(t.cells+1)+int(p[0]):]
	far := near[t.cells+1:]
	return sl.Mix(sl.Mix(near[0], near[1], within[0]), sl.Mix(far[0], far[1], within[0]), within[1])
}

func (t *terrain) normalAt(x, z float32) mgl32.Vec3 {
	step := t.size / float32(t.cells) / 2
	return mgl32.Vec3{t.heightAt(x-step, z) - t.heightAt(x+step, z), 2 * step, t.heightAt(x, z-step) - t.heightAt(x, z+step)}.Normalize()
}

func (t *terrain) geometry() *assets.Geometry {
	g := assets.Plane(t.size, t.size, t.cells)
	for i := range g.Positions {
		p := &g.Positions[i]
		p[1] = t.heightAt(p[0], p[2])
		g.Normals[i] = t.normalAt(p[0], p[2])
	}
	return g
}
