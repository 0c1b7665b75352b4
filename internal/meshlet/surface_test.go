package meshlet

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// someCuts has cuts of one error, and those of eyes that are near enough to mix many levels.
func someCuts(g *assets.Geometry, h *Hierarchy) [][][3]uint32 {
	cuts := [][][3]uint32{rootCut(h)}
	for _, allowed := range errorSteps(h, 1.5) {
		cuts = append(cuts, uniformCut(h, allowed))
	}
	r := newRandom()
	for slope := float32(0.01); slope < 4; slope *= 2 {
		eye := g.Positions[r.IntN(len(g.Positions))].Add(randomDirection(r))
		cuts = append(cuts, viewCut(h, eye, slope))
	}
	return cuts
}

func TestCutsOfClosedMeshesAreWatertight(t *testing.T) {
	forEach(t, closedShapes, func(t *testing.T, g *assets.Geometry, h *Hierarchy) {
		if open := openEdges(g, triples(g.Indices)); open != nil {
			t.Fatalf("the input has %d open edges", len(open))
		}
		for _, triangles := range someCuts(g, h) {
			if open := openEdges(g, triangles); open != nil || triangles == nil {
				t.Fatalf("a cut of %d triangles has %d open edges", len(triangles), len(open))
			}
		}
	})
}

// A generator that goes from sin(0) to sin(2π) leaves a seam that is open by a rounding error. It must not widen.
func TestNearlyClosedSeamsStayClosed(t *testing.T) {
	exact := assets.Torus(1, 0.5, 64)
	g := assets.Torus(1, 0.5, 64)
	for v, uv := range g.UVs[0] {
		if uv[0] == 1 {
			g.Positions[v] = g.Positions[v].Add(mgl32.Vec3{2e-7, 0, 2e-7})
		}
	}
	if openEdges(g, triples(g.Indices)) == nil {
		t.Fatal("the input is closed")
	}
	for _, triangles := range someCuts(g, build(t, g)) {
		if open := openEdges(exact, triangles); open != nil {
			t.Fatalf("a cut of %d triangles has %d open edges", len(triangles), len(open))
		}
	}
}

// Foliage has TestFoliageKeepsItsPicture instead.
func TestErrorsAreHonest(t *testing.T) {
	Slow(t)
	forEach(t, slices.Concat(closedShapes, openShapes), checkErrors)
}

// checkErrors measures the Hausdorff distance both ways.
func checkErrors(t *testing.T, g *assets.Geometry, h *Hierarchy) {
	original := newSoup(g, triples(g.Indices))
	for _, c := range h.Clusters {
		if c.Error == 0 {
			continue
		}
		claimed := float64(c.Error)
		if got := furthest(g, trianglesOf(h, c), lattice(5), original, claimed); got > claimed {
			t.Errorf("a cluster with an error of %g is %.2f times that from the original", claimed, got/claimed)
		}
	}
	for _, allowed := range errorSteps(h, 2) {
		claimed := float64(allowed)
		if got := furthest(g, triples(g.Indices), lattice(3), newSoup(g, uniformCut(h, allowed)), claimed); got > claimed {
			t.Errorf("the original is %.2f times the error of %g from the cut", got/claimed, claimed)
		}
	}
}

// A triangle with edges of length l is l²/6 inside a unit sphere, and has an area of l²√3/4. So an error of e needs
// at least 4.8/e triangles. Honest errors would be no use if they were far too large.
func TestASphereNeedsFewTriangles(t *testing.T) {
	h := build(t, bare(assets.Sphere(1, 128)))
	for _, allowed := range []float32{0.01, 0.03, 0.1} {
		fewest := 4 * math.Pi / (6 * allowed * float32(math.Sqrt(3)) / 4)
		if got := len(uniformCut(h, allowed)); float32(got) > 8*fewest {
			t.Errorf("an error of %g takes %d triangles, where %.0f could do", allowed, got, fewest)
		}
	}
}

func TestFlatMeshesNeedFewTriangles(t *testing.T) {
	shapes := []shape{
		newShape("plane", assets.Plane(2, 2, 64)),
		newShape("cube", cube(32)),
		newShape("fan", disc(8000, 2, 2)),
	}
	forEach(t, shapes, func(t *testing.T, _ *assets.Geometry, h *Hierarchy) {
		// A circle is within this of a polygon of 71 sides.
		if got := len(uniformCut(h, 0.001)); got > 2*MaxTriangles {
			t.Errorf("an error of 0.001 takes %d triangles", got)
		}
	})
}

// A border that moves leaves a gap beside the next mesh. A crack inside would be a border far from any of the input's.
func TestOpenBordersHold(t *testing.T) {
	forEach(t, openShapes, func(t *testing.T, g *assets.Geometry, h *Hierarchy) {
		original := openEdges(g, triples(g.Indices))
		// A hole may close, but the outline must stay.
		outline := longestLoop(original)
		for _, allowed := range errorSteps(h, 1.5) {
			claimed := float64(allowed)
			border := openEdges(g, uniformCut(h, allowed))
			if got := furthest(g, border, lattice(5), newSoup(g, original), claimed); got > claimed {
				t.Errorf("a border is %.2f times the error of %g from the original's", got/claimed, claimed)
			}
			if got := furthest(g, outline, lattice(2), newSoup(g, border), claimed); got > claimed {
				t.Errorf("the original's outline is %.2f times the error of %g from a border", got/claimed, claimed)
			}
		}
	})
}

// longestLoop returns the largest set of edges that shared vertices connect.
func longestLoop(edges [][3]uint32) (longest [][3]uint32) {
	leaving := map[uint32][][3]uint32{}
	for _, edge := range edges {
		leaving[edge[0]] = append(leaving[edge[0]], edge)
	}
	for _, start := range edges {
		loop := leaving[start[0]]
		delete(leaving, start[0])
		for i := 0; i < len(loop); i++ {
			end := loop[i][1]
			loop = append(loop, leaving[end]...)
			delete(leaving, end)
		}
		if len(loop) > len(longest) {
			longest = loop
		}
	}
	return longest
}

// Below 64 triangles, the whole canopy is a few pixels wide.
func TestFoliageKeepsItsCoverage(t *testing.T) {
	forEach(t, foliage, func(t *testing.T, g *assets.Geometry, h *Hierarchy) {
		full := coverage(g, triples(g.Indices))
		for _, allowed := range errorSteps(h, 1.3) {
			triangles := uniformCut(h, allowed)
			if len(triangles) < 64 {
				break
			}
			if share := coverage(g, triangles) / full; share < 0.85 || share > 1.15 {
				t.Errorf("at an error of %g, %d triangles cover %.2f of what the original does", allowed, len(triangles), share)
			}
		}
	})
}

// Leaves dissolve into loose triangles, and must not take the trunk with them.
func TestATrunkAmongLeavesStaysWatertight(t *testing.T) {
	trunk := scaled(rock(48), 0.6)
	g := joined(trunk, bare(canopy(1500, 2)))
	for _, triangles := range someCuts(g, build(t, g)) {
		ofTrunk := slices.DeleteFunc(triangles, func(c [3]uint32) bool { return int(max(c[0], c[1], c[2])) >= len(trunk.Positions) })
		if open := openEdges(g, ofTrunk); open != nil || len(ofTrunk) == 0 {
			t.Fatalf("%d triangles of the trunk have %d open edges", len(ofTrunk), len(open))
		}
	}
}

// Small solids and two-sided cards dissolve too, but not while a missing triangle would be seen as a hole.
func TestSmallPiecesShowNoHoles(t *testing.T) {
	pieces := map[string]*assets.Geometry{
		"balls": assets.Sphere(0.12, 12),
		"boxes": assets.Box(0.2, 0.2, 0.2),
		"cards": twoSided(&assets.Geometry{Positions: disc(3, 0.4, 0.4).Positions, Indices: []uint32{1, 2, 3}}),
	}
	var shapes []shape
	for name, piece := range pieces {
		shapes = append(shapes,
			newShape(name+" round a rock", joined(scaled(rock(32), 0.4), bare(scatter(piece, 24)))),
			newShape(name+" alone", joined(scaled(rock(32), 0.5), bare(shifted(piece, 0.9)))))
	}
	forEach(t, shapes, func(t *testing.T, g *assets.Geometry, h *Hierarchy) {
		const extent, size = 1.2, 240
		for _, view := range axisViews() {
			want := silhouette(g, triples(g.Indices), view, extent, size)
			for _, allowed := range errorSteps(h, 1.2) {
				got := silhouette(g, uniformCut(h, allowed), view, extent, size)
				radius := int(math.Ceil(float64(allowed) * size / (2 * extent)))
				if holes := countHoles(want, got, size, radius); holes > 0 {
					t.Fatalf("at an error of %g, %d pixels are in holes", allowed, holes)
				}
			}
		}
	})
}

// countHoles counts the pixels that are missing, though the original covers all within a radius of them.
func countHoles(original, simplified []bool, size, radius int) (holes int) {
	for y := radius; y < size-radius; y++ {
		for x := radius; x < size-radius; x++ {
			isHole := original[y*size+x] && !simplified[y*size+x]
			for row := y - radius; row <= y+radius && isHole; row++ {
				isHole = !slices.Contains(original[row*size+x-radius:][:2*radius+1], false)
			}
			if isHole {
				holes++
			}
		}
	}
	return holes
}
