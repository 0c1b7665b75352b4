package meshlet

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/internal/test/gputest"
)

// This file has the answers with which the tests compare. It uses none of the package's geometry.

func build(t testing.TB, g *assets.Geometry) *Hierarchy {
	return gputest.Must(Build(t.Context(), g))(t)
}

// cut selects triangles as the renderer does.
func cut(h *Hierarchy, allowed func(sphere mgl32.Vec4) float32) (triangles [][3]uint32) {
	for _, c := range h.Clusters {
		if c.Error <= allowed(c.LODBounds) && c.ParentError > allowed(c.ParentBounds) {
			triangles = append(triangles, trianglesOf(h, c)...)
		}
	}
	return triangles
}

func uniformCut(h *Hierarchy, allowed float32) [][3]uint32 {
	return cut(h, func(mgl32.Vec4) float32 { return allowed })
}

func rootCut(h *Hierarchy) [][3]uint32 { return uniformCut(h, math.MaxFloat32/1.5) }

func trianglesOf(h *Hierarchy, c Cluster) [][3]uint32 {
	return triples(h.Indices[c.FirstIndex:][:3*c.Triangles])
}

func triples(indices []uint32) (triangles [][3]uint32) {
	for corners := range slices.Chunk(indices, 3) {
		triangles = append(triangles, [3]uint32(corners))
	}
	return triangles
}

// errorSteps returns errors of the hierarchy, each at least factor times the last. At these a cut has least to spare.
func errorSteps(h *Hierarchy, factor float32) (steps []float32) {
	for _, c := range h.Clusters {
		if c.ParentError < math.MaxFloat32 && (steps == nil || c.ParentError >= factor*steps[len(steps)-1]) {
			steps = append(steps, c.ParentError)
		}
	}
	return steps
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func cornersOf(g *assets.Geometry, t [3]uint32) (a, b, c mgl64.Vec3) {
	return wide(g.Positions[t[0]]), wide(g.Positions[t[1]]), wide(g.Positions[t[2]])
}

func distanceToTriangle(p, a, b, c mgl64.Vec3) float64 {
	normal := b.Sub(a).Cross(c.Sub(a))
	inside, least := normal.Len() > 0, math.Inf(1)
	for _, edge := range [3][2]mgl64.Vec3{{a, b}, {b, c}, {c, a}} {
		along, offset := edge[1].Sub(edge[0]), p.Sub(edge[0])
		inside = inside && along.Cross(offset).Dot(normal) >= 0
		share := mgl64.Clamp(offset.Dot(along)/(along.LenSqr()+1e-300), 0, 1)
		least = min(least, offset.Sub(along.Mul(share)).Len())
	}
	if inside {
		return math.Abs(p.Sub(a).Dot(normal.Normalize()))
	}
	return least
}

// sampledDistance is the one-sided Hausdorff distance by brute force, from random corners, edges and insides.
func sampledDistance(g *assets.Geometry, from, to [][3]uint32, samples int, r *rand.Rand) (worst float64) {
	spheres := make([]mgl64.Vec4, len(to))
	for i, t := range to {
		a, b, c := cornersOf(g, t)
		centre := a.Add(b).Add(c).Mul(1.0 / 3)
		spheres[i] = centre.Vec4(max(a.Sub(centre).Len(), b.Sub(centre).Len(), c.Sub(centre).Len()))
	}
	nearest := 0
	for i := range samples {
		a, b, c := cornersOf(g, from[i*len(from)/samples])
		weights := mgl64.Vec3{r.ExpFloat64(), r.ExpFloat64(), r.ExpFloat64()}
		for range i % 3 {
			weights[r.IntN(3)] = 0
		}
		p := mgl64.Mat3FromCols(a, b, c).Mul3x1(weights).Mul(1 / (weights[0] + weights[1] + weights[2]))
		least := math.Inf(1)
		// The last sample's triangle is likely to be near this one.
		for k, j := 0, nearest; k < len(to) && least > worst; k, j = k+1, j+1 {
			if j == len(to) {
				j = 0
			}
			s := &spheres[j]
			x, y, z := p[0]-s[0], p[1]-s[1], p[2]-s[2]
			if x*x+y*y+z*z < (s[3]+least)*(s[3]+least) {
				a, b, c := cornersOf(g, to[j])
				if distance := distanceToTriangle(p, a, b, c); distance < least {
					nearest, least = j, distance
				}
			}
		}
		worst = max(worst, least)
	}
	return worst
}

func hausdorff(g *assets.Geometry, simplified [][3]uint32, samples int) float64 {
	r, original := newRandom(), triples(g.Indices)
	return max(sampledDistance(g, original, simplified, samples, r), sampledDistance(g, simplified, original, samples, r))
}

// rasterise draws front faces with an orthographic camera that sees from -extent to extent, and calls
// plot for each pixel that passes the depth test.
func rasterise(g *assets.Geometry, triangles [][3]uint32, view mgl64.Mat3, extent float64, size int, plot func(x, y int, t [3]uint32, weights mgl64.Vec3)) {
	depths := slices.Repeat([]float64{math.Inf(-1)}, size*size)
	project := func(p mgl64.Vec3) mgl64.Vec3 {
		return view.Mul3x1(p).Add(mgl64.Vec3{extent, extent, 0}).Mul(float64(size) / (2 * extent))
	}
	side := func(a, b mgl64.Vec3, x, y float64) float64 { return (b[0]-a[0])*(y-a[1]) - (b[1]-a[1])*(x-a[0]) }
	for _, t := range triangles {
		a, b, c := cornersOf(g, t)
		a, b, c = project(a), project(b), project(c)
		area := side(a, b, c[0], c[1])
		if area <= 0 {
			continue
		}
		for y := max(0, int(min(a[1], b[1], c[1]))); y <= min(size-1, int(max(a[1], b[1], c[1]))); y++ {
			for x := max(0, int(min(a[0], b[0], c[0]))); x <= min(size-1, int(max(a[0], b[0], c[0]))); x++ {
				px, py := float64(x)+0.5, float64(y)+0.5
				w0, w1, w2 := side(b, c, px, py)/area, side(c, a, px, py)/area, side(a, b, px, py)/area
				depth := w0*a[2] + w1*b[2] + w2*c[2]
				if w0 >= 0 && w1 >= 0 && w2 >= 0 && depth > depths[y*size+x] {
					depths[y*size+x] = depth
					plot(x, y, t, mgl64.Vec3{w0, w1, w2})
				}
			}
		}
	}
}

// coverage counts the pixels that triangles cover, seen along each axis in both directions.
func coverage(g *assets.Geometry, triangles [][3]uint32, extent float64) (covered float64) {
	const size = 96
	views := []mgl64.Mat3{mgl64.Rotate3DX(math.Pi / 2), mgl64.Rotate3DX(-math.Pi / 2)}
	for quarter := range 4 {
		views = append(views, mgl64.Rotate3DY(float64(quarter)*math.Pi/2))
	}
	for _, view := range views {
		var seen [size][size]bool
		rasterise(g, triangles, view, extent, size, func(x, y int, _ [3]uint32, _ mgl64.Vec3) {
			if !seen[y][x] {
				seen[y][x] = true
				covered++
			}
		})
	}
	return covered
}
