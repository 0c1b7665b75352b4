package meshlet

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/internal/finite"
)

func sameTriangles(a, b [][3]uint32) bool {
	compare := func(x, y [3]uint32) int { return slices.Compare(x[:], y[:]) }
	return slices.Equal(slices.SortedFunc(slices.Values(a), compare), slices.SortedFunc(slices.Values(b), compare))
}

func TestTheFinestLevelIsTheInput(t *testing.T) {
	forEach(t, allShapes, func(t *testing.T, g *assets.Geometry, h *Hierarchy) {
		got, want := uniformCut(h, 0), triples(g.Indices)
		if !sameTriangles(got, want) {
			t.Errorf("its %d triangles are not the input's %d", len(got), len(want))
		}
	})
}

func TestHierarchiesAreWellFormed(t *testing.T) { forEach(t, allShapes, checkWellFormed) }

func checkWellFormed(t *testing.T, g *assets.Geometry, h *Hierarchy) {
	t.Helper()
	if len(h.Clusters) == 0 {
		t.Fatal("there are no clusters")
	}
	checkRanges(t, g, h)
	checkMonotonic(t, h)
	for _, c := range h.Clusters {
		checkBounds(t, g, h, c)
	}
}

func checkRanges(t *testing.T, g *assets.Geometry, h *Hierarchy) {
	t.Helper()
	if float64(len(h.Indices)) > MaxIndexGrowth*float64(len(g.Indices)) {
		t.Errorf("%d indices have grown to %d", len(g.Indices), len(h.Indices))
	}
	uses := make([]int, len(h.Indices))
	for _, c := range h.Clusters {
		if c.Triangles > MaxTriangles || c.Triangles == 0 && len(h.Clusters) > 1 {
			t.Fatalf("a cluster has %d triangles", c.Triangles)
		}
		for i := range 3 * c.Triangles {
			uses[c.FirstIndex+i]++
		}
	}
	for i, v := range h.Indices {
		if uses[i] != 1 || int(v) >= len(g.Positions) {
			t.Fatalf("index %d is in %d clusters, and names vertex %d of %d", i, uses[i], v, len(g.Positions))
		}
	}
}

// holds allows for a radius that is as large as a float32 can be.
func holds(outer, inner mgl32.Vec4) bool {
	reach := wide(inner.Vec3()).Sub(wide(outer.Vec3())).Len() + float64(inner[3])
	return reach <= float64(outer[3]) || outer[3] == math.MaxFloat32
}

// checkMonotonic recovers the graph from the errors and spheres that a group shares with the clusters made from it.
func checkMonotonic(t *testing.T, h *Hierarchy) {
	t.Helper()
	type group struct {
		error  float32
		bounds mgl32.Vec4
	}
	children, parents := map[group]uint32{}, map[group]uint32{}
	for i, c := range h.Clusters {
		if c.Error < 0 || c.Error >= c.ParentError {
			t.Fatalf("an error of %g has a parent's of %g", c.Error, c.ParentError)
		}
		if !holds(c.LODBounds, c.Bounds) || !holds(c.ParentBounds, c.LODBounds) || !holds(h.LODBounds, c.ParentBounds) {
			t.Fatalf("these spheres do not nest: %v, %v, %v, %v", c.Bounds, c.LODBounds, c.ParentBounds, h.LODBounds)
		}
		if i > 0 && c.ParentError < h.Clusters[i-1].ParentError {
			t.Fatalf("cluster %d is out of order", i)
		}
		if c.ParentError < math.MaxFloat32 {
			children[group{error: c.ParentError, bounds: c.ParentBounds}] += c.Triangles
		}
		if c.Error > 0 {
			parents[group{error: c.Error, bounds: c.LODBounds}] += c.Triangles
		}
	}
	if len(parents) != len(children) {
		t.Fatalf("%d groups were simplified into %d", len(children), len(parents))
	}
	for key, count := range parents {
		if count >= children[key] {
			t.Fatalf("%d triangles were simplified into %d", children[key], count)
		}
	}
}

func isDrawable(g *assets.Geometry, t [3]uint32) bool {
	return finite.All(g.Positions[t[0]][:]...) && finite.All(g.Positions[t[1]][:]...) && finite.All(g.Positions[t[2]][:]...)
}

func checkBounds(t *testing.T, g *assets.Geometry, h *Hierarchy, c Cluster) {
	t.Helper()
	vectors := slices.Concat(c.Bounds[:], c.Cone[:], c.LODBounds[:], c.ParentBounds[:], h.LODBounds[:])
	if !finite.All(vectors...) || !finite.All(c.Error, c.ParentError, c.MaxEdge) {
		t.Fatalf("a cluster is not finite: %+v", c)
	}
	var longest float64
	for _, corners := range trianglesOf(h, c) {
		if !isDrawable(g, corners) {
			continue
		}
		for k, v := range corners {
			if !holds(c.Bounds, g.Positions[v].Vec4(0)) {
				t.Fatalf("%v is outside its cluster's sphere %v", g.Positions[v], c.Bounds)
			}
			longest = max(longest, wide(g.Positions[v]).Sub(wide(g.Positions[corners[(k+1)%3]])).Len())
		}
	}
	longest = min(longest, math.MaxFloat32)
	if float64(c.MaxEdge) < longest || float64(c.MaxEdge) > 1.001*longest+math.SmallestNonzeroFloat32 {
		t.Fatalf("MaxEdge is %g, want %g", c.MaxEdge, longest)
	}
}

func TestRootsAreSmallAndClustersFull(t *testing.T) {
	forEach(t, allShapes, func(t *testing.T, _ *assets.Geometry, h *Hierarchy) {
		if count := len(rootCut(h)); count == 0 || count > 16 {
			t.Errorf("the roots have %d triangles, want 1 to 16", count)
		}
		if mean := len(h.Indices) / 3 / len(h.Clusters); mean < MaxTriangles*3/4 {
			t.Errorf("a cluster has %d triangles on average", mean)
		}
	})
}

func TestOnlyBackFacesFaceAway(t *testing.T) {
	forEach(t, allShapes, func(t *testing.T, g *assets.Geometry, h *Hierarchy) {
		r := newRandom()
		for i := range 40 {
			eye := randomDirection(r).Vec4(0)
			if i%2 == 0 {
				eye = h.LODBounds.Vec3().Add(eye.Vec3().Mul(4 * r.Float32())).Vec4(1)
			}
			for _, cluster := range h.Clusters {
				if !cluster.FacesAway(eye) {
					continue
				}
				for _, corners := range trianglesOf(h, cluster) {
					a, b, c := cornersOf(g, corners)
					toEye := wide(eye.Vec3()).Sub(a.Mul(float64(eye[3])))
					if b.Sub(a).Cross(c.Sub(a)).Dot(toEye) > 0 {
						t.Fatalf("triangle %v faces %v, and was culled", corners, eye)
					}
				}
			}
		}
	})
}

// Half of a sphere faces away, less the clusters on the silhouette.
func TestMuchOfASphereFacesAway(t *testing.T) {
	h := build(t, assets.Sphere(1, 128))
	var finest, culled int
	for _, c := range h.Clusters {
		if c.Error > 0 {
			continue
		}
		finest++
		if c.FacesAway(mgl32.Vec4{3, 4, 5, 1}) {
			culled++
		}
	}
	if culled < finest/3 {
		t.Errorf("%d of %d clusters face away, want a third", culled, finest)
	}
}
