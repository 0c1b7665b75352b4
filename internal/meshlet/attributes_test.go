package meshlet

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets"
)

type sampleVisitor func(corners [3]uint32, weights mgl64.Vec3, allowed float64)

// forEachSample visits points of the simplified triangles. It leaves out those within the error of a corner, since
// a corner is an original vertex, and what lies between it and them is less than a pixel.
func forEachSample(t *testing.T, g *assets.Geometry, h *Hierarchy, visit sampleVisitor) {
	t.Helper()
	samples, visited := lattice(5), 0
	for _, cluster := range h.Clusters {
		if cluster.Error == 0 {
			continue
		}
		for _, corners := range trianglesOf(h, cluster) {
			a, b, c := cornersOf(g, corners)
			for _, weights := range samples {
				p := interpolate(g.Positions, corners, weights)
				if min(p.Sub(a).Len(), p.Sub(b).Len(), p.Sub(c).Len()) > float64(cluster.Error) {
					visit(corners, weights, float64(cluster.Error))
					visited++
				}
			}
		}
	}
	if visited < 1000 {
		t.Errorf("only %d samples are further than the error from a corner", visited)
	}
}

// warped is a flat plane whose second texture is stretched unevenly, so that nothing else holds its vertices.
func warped(segments int) *assets.Geometry {
	g := assets.Plane(2, 2, segments)
	for _, uv := range g.UVs[0] {
		g.UVs[1] = append(g.UVs[1], uv.Add(mgl32.Vec2{sin(9 * uv[1]), sin(7 * uv[0])}.Mul(0.05)))
	}
	return g
}

// charted cuts a mesh into charts along wavy seams, and moves each to its own part of the texture.
func charted(from *assets.Geometry) *assets.Geometry {
	g := &assets.Geometry{}
	for _, corners := range triples(from.Indices) {
		uv := from.UVs[0][corners[0]]
		chart := mgl32.Vec2{float32(int(3*uv[0] + 0.3*sin(8*uv[1]))), float32(int(2 * uv[1]))}
		for _, v := range corners {
			g.Indices = append(g.Indices, uint32(len(g.Positions)))
			g.Positions = append(g.Positions, from.Positions[v])
			g.UVs[0] = append(g.UVs[0], from.UVs[0][v].Add(chart))
		}
	}
	return g
}

// Each texel must be drawn within the error of where the original has it.
func TestTexturesStayInPlace(t *testing.T) {
	shapes := []shape{
		newShape("torus", assets.Torus(1, 0.5, 64)),
		newShape("sphere", assets.Sphere(1, 64)),
		newShape("warped plane", warped(48)),
		newShape("charted plane", charted(assets.Plane(2, 2, 48))),
		newShape("charted torus", charted(assets.Torus(1, 0.5, 64))),
	}
	forEach(t, shapes, func(t *testing.T, g *assets.Geometry, h *Hierarchy) {
		for _, uvs := range g.UVs {
			if uvs != nil {
				checkTexture(t, g, h, uvs)
			}
		}
	})
}

func checkTexture(t *testing.T, g *assets.Geometry, h *Hierarchy, uvs []mgl32.Vec2) {
	unwrapped := &assets.Geometry{}
	for _, uv := range uvs {
		unwrapped.Positions = append(unwrapped.Positions, uv.Vec3(1))
	}
	triangles := triples(g.Indices)
	atlas := newSoup(unwrapped, triangles)
	var worst float64
	forEachSample(t, g, h, func(corners [3]uint32, weights mgl64.Vec3, allowed float64) {
		uv := interpolate(unwrapped.Positions, corners, weights)
		// A texel just outside a chart belongs to the nearest triangle, since a seam may move by the error.
		radius := 1e-6
		for !atlas.has(uv, radius, func(i int) bool { return atlas.distanceTo(i, uv) <= radius }) {
			radius = max(2*radius, 1e-3)
		}
		c := atlas.corners[atlas.last]
		inOriginal := mgl64.Mat3FromCols(c[0], c[1], c[2]).Inv().Mul3x1(uv)
		want := interpolate(g.Positions, triangles[atlas.last], inOriginal)
		worst = max(worst, interpolate(g.Positions, corners, weights).Sub(want).Len()/allowed)
	})
	if worst > 1 {
		t.Errorf("the texture slides by %.2f times the error", worst)
	}
}

// checkValues wants each number of an attribute to be, within a tolerance, in the range that the original has
// within the error of the same place.
func checkValues(t *testing.T, g *assets.Geometry, h *Hierarchy, values []mgl32.Vec3, tolerance float64) {
	triangles := triples(g.Indices)
	original := newSoup(g, triangles)
	var worst float64
	forEachSample(t, g, h, func(corners [3]uint32, weights mgl64.Vec3, allowed float64) {
		p, got := interpolate(g.Positions, corners, weights), interpolate(values, corners, weights)
		above := [3]float64{math.Inf(1), math.Inf(1), math.Inf(1)}
		below := above
		excess := math.Inf(1)
		original.has(p, allowed, func(i int) bool {
			if original.distanceTo(i, p) > allowed {
				return false
			}
			for _, v := range triangles[i] {
				for k, difference := range got.Sub(wide(values[v])) {
					above[k] = min(above[k], difference)
					below[k] = min(below[k], -difference)
				}
			}
			excess = max(slices.Max(above[:]), slices.Max(below[:]))
			return excess <= tolerance
		})
		worst = max(worst, excess)
	})
	if worst > tolerance {
		t.Errorf("a value is out by %.3f, want at most %g", worst, tolerance)
	}
}

// embossed is flat, and has the normals of a surface with a ring-shaped groove.
func embossed(segments int) *assets.Geometry {
	g := assets.Plane(2, 2, segments)
	for v, p := range g.Positions {
		slope := 0.7 * sin(mgl32.Clamp(12*(p.Len()-0.6), -math.Pi, math.Pi))
		g.Normals[v] = mgl32.Vec3{slope * p[0], 0.6, slope * p[2]}.Normalize()
	}
	return g
}

func TestNormalsHold(t *testing.T) {
	shapes := []shape{
		newShape("cube", cube(16)),
		newShape("cylinder", assets.Cylinder(0.5, 2, 300)),
		newShape("torus", assets.Torus(1, 0.5, 64)),
		newShape("embossed plane", embossed(48)),
	}
	forEach(t, shapes, func(t *testing.T, g *assets.Geometry, h *Hierarchy) { checkValues(t, g, h, g.Normals, 0.25) })
}

func painted(g *assets.Geometry, paint func(v int, p mgl32.Vec3) float32) *assets.Geometry {
	for v, p := range g.Positions {
		red := paint(v, p)
		g.Colors = append(g.Colors, mgl32.Vec4{red, 1 - red, 0.5, 1})
	}
	return g
}

func TestColorsHold(t *testing.T) {
	spot := func(_ int, p mgl32.Vec3) float32 { return float32(int(min(p.Len()/0.6, 1))) }
	waves := func(_ int, p mgl32.Vec3) float32 { return 0.5 + 0.5*sin(4*p[0])*sin(3*p[2]) }
	facets := flatShaded(assets.Plane(2, 2, 48))
	spotByFacet := func(v int, _ mgl32.Vec3) float32 { return spot(v, facets.Positions[v/3*3]) }
	shapes := []shape{
		newShape("spot", painted(bare(assets.Plane(2, 2, 48)), spot)),
		newShape("spot with a seam", painted(facets, spotByFacet)),
		newShape("waves", painted(bare(assets.Plane(2, 2, 48)), waves)),
	}
	forEach(t, shapes, func(t *testing.T, g *assets.Geometry, h *Hierarchy) {
		var colors []mgl32.Vec3
		for _, color := range g.Colors {
			colors = append(colors, color.Vec3())
		}
		checkValues(t, g, h, colors, 0.1)
	})
}
