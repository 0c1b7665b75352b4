package assets_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

func TestShapes(t *testing.T) {
	const pi = math.Pi
	for name, want := range map[string]struct {
		build        func(segments int) *assets.Geometry
		area, volume float64
		corner       mgl32.Vec3
	}{
		"box":           {func(int) *assets.Geometry { return assets.Box(2, 3, 4) }, 52, 24, mgl32.Vec3{1, 1.5, 2}},
		"plane":         {func(n int) *assets.Geometry { return assets.Plane(2, 3, n) }, 6, 0, mgl32.Vec3{1, 0, 1.5}},
		"sphere":        {func(n int) *assets.Geometry { return assets.Sphere(2, n) }, 16 * pi, 32 * pi / 3, mgl32.Vec3{2, 2, 2}},
		"cylinder":      {func(n int) *assets.Geometry { return assets.Cylinder(2, 3, n) }, 20 * pi, 12 * pi, mgl32.Vec3{2, 1.5, 2}},
		"capsule":       {func(n int) *assets.Geometry { return assets.Capsule(1, 5, n) }, 10 * pi, 13 * pi / 3, mgl32.Vec3{1, 2.5, 1}},
		"short capsule": {func(n int) *assets.Geometry { return assets.Capsule(1, 1, n) }, 4 * pi, 4 * pi / 3, mgl32.Vec3{1, 1, 1}},
		"torus":         {func(n int) *assets.Geometry { return assets.Torus(3, 1, n) }, 6 * pi * pi, 1.5 * pi * pi, mgl32.Vec3{3.5, 0.5, 3.5}},
	} {
		t.Run(name, func(t *testing.T) {
			for segments, tolerance := range map[int]float64{-1: 0.02, 0: 0.02, 256: 0.001} {
				g := want.build(segments)
				area, volume := objMeasure(g)
				objNear(t, "the area", area, want.area, tolerance*want.area)
				objNear(t, "the volume", volume, want.volume, tolerance*want.volume)
				low, high := objBounds(g.Positions)
				objNearVec(t, "the low bound", low, want.corner.Mul(-1))
				objNearVec(t, "the high bound", high, want.corner)
			}
			for segments, agreement := range map[int]float32{0: 0.98, 1: 0, 7: 0.3} {
				shapeCheck(t, want.build(segments), agreement, want.volume > 0)
			}
		})
	}
	objEqual(t, assets.Plane(1, 1, 0).Normals[0], mgl32.Vec3{0, 1, 0})
}

// shapeCheck tests that normals agree with faces, that no picture is mirrored, and that a solid has no gap.
func shapeCheck(t *testing.T, g *assets.Geometry, agreement float32, closed bool) {
	objCheckGeometry(t, g)
	edges := map[[2]mgl32.Vec3]int{}
	for i := range g.Indices {
		a, b, c := g.Indices[i], g.Indices[i-i%3+(i+1)%3], g.Indices[i-i%3+(i+2)%3]
		p, uv := g.Positions, g.UVs[0]
		if face := p[b].Sub(p[a]).Cross(p[c].Sub(p[a])); face.Dot(g.Normals[a]) <= agreement*face.Len() {
			t.Fatalf("a face towards %v has the normal %v", face, g.Normals[a])
		}
		if u, v := uv[b].Sub(uv[a]), uv[c].Sub(uv[a]); u[0]*v[1] >= u[1]*v[0] || min(uv[a][0], uv[a][1]) < 0 || max(uv[a][0], uv[a][1]) > 1 {
			t.Fatalf("a face has the texture coordinates %v, %v and %v", uv[a], uv[b], uv[c])
		}
		edges[[2]mgl32.Vec3{p[a], p[b]}]++
	}
	for edge := range edges {
		if closed && edges[[2]mgl32.Vec3{edge[1], edge[0]}] != 1 {
			t.Fatalf("there is a gap at %v", edge)
		}
	}
}
