package main

import (
	"slices"
	"sort"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/meshlet"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// At 1920x1080 this error is allowed from 1,100 m away, where a tree covers about 100 pixels.
func TestDistantTreesHaveFewTriangles(t *testing.T) {
	Slow(t)
	const allowed = 0.5
	for k := range rock {
		h := Must(meshlet.Build(t.Context(), kinds[k].model(20_000)))(t)
		var count uint32
		for _, cluster := range h.Clusters {
			if cluster.Error <= allowed && cluster.ParentError > allowed {
				count += cluster.Triangles
			}
		}
		if count > 1000 {
			t.Errorf("kind %d has %d triangles, want at most 1000", k, count)
		}
	}
}

// BenchmarkTrianglesInView counts what the default forest has in the camera's frustum at 1920x1080, at the levels of
// detail that the renderer picks, for each second of the flight. It needs no device, and culls nothing by occlusion or facing.
func BenchmarkTrianglesInView(b *testing.B) {
	const count, detail = 100_000, 100_000
	land := newTerrain(count, 4*detail)
	instances := scatter(land, count)
	var hierarchies [kindCount]*meshlet.Hierarchy
	for k := range kinds {
		hierarchies[k] = Must(meshlet.Build(b.Context(), kinds[k].model(detail)))(b)
	}

	var triangles, clusters []int
	for second := range flightSeconds {
		counter := newCutCounter(flightCamera(land, float64(second)), 1920, 1080)
		for k, h := range hierarchies {
			for i := range instances[k] {
				counter.add(h, &instances[k][i])
			}
		}
		triangles = append(triangles, counter.triangles)
		clusters = append(clusters, counter.clusters)
	}
	b.ReportMetric(0, "ns/op")
	for name, counts := range map[string][]int{"triangles": triangles, "clusters": clusters} {
		slices.Sort(counts)
		b.ReportMetric(float64(counts[len(counts)/2]), "median-"+name)
		b.ReportMetric(float64(counts[len(counts)-1]), "worst-"+name)
	}
}

// A cutCounter selects clusters as the scene's culling pass does, and counts them. It works in view space.
type cutCounter struct {
	eye    mgl32.Vec3
	toView mgl32.Quat
	// sides are the outward normals of the frustum's four planes through the eye.
	sides [4]mgl32.Vec3
	// pixelSlope is the size of a pixel in the picture's corner, for each metre of distance.
	pixelSlope float32

	triangles, clusters int
}

func newCutCounter(camera lit.Camera, width, height float32) *cutCounter {
	top := sl.Tan(camera.FieldOfView / 2)
	right := top * width / height
	c := &cutCounter{
		eye:        camera.Position,
		toView:     camera.Rotation.Inverse(),
		pixelSlope: 2 * top / height / (1 + top*top + right*right),
	}
	for i, normal := range []mgl32.Vec3{{1, 0, right}, {-1, 0, right}, {0, 1, top}, {0, -1, top}} {
		c.sides[i] = normal.Normalize()
	}
	return c
}

func (c *cutCounter) add(h *meshlet.Hierarchy, instance *lit.Instance) {
	origin := c.toView.Rotate(instance.Position.Sub(c.eye))
	rotation := c.toView.Mul(instance.Rotation)
	stretch := slices.Max(instance.Scale[:])
	inView := func(sphere mgl32.Vec4) mgl32.Vec4 {
		return origin.Add(rotation.Rotate(sl.Mul(sphere.Vec3(), instance.Scale))).Vec4(sphere[3] * stretch)
	}
	// This is in the mesh's units, as errors are.
	tolerance := func(sphere mgl32.Vec4) float32 {
		sphere = inView(sphere)
		return c.pixelSlope * max(sphere.Vec3().Len()-sphere[3], 0) / stretch
	}
	if !c.intersects(inView(h.LODBounds)) {
		return
	}

	least := tolerance(h.LODBounds)
	first := sort.Search(len(h.Clusters), func(i int) bool { return h.Clusters[i].ParentError >= least })
	for i := first; i < len(h.Clusters); i++ {
		cluster := &h.Clusters[i]
		picked := cluster.Error <= tolerance(cluster.LODBounds) && cluster.ParentError > tolerance(cluster.ParentBounds)
		if picked && c.intersects(inView(cluster.Bounds)) {
			c.triangles += int(cluster.Triangles)
			c.clusters++
		}
	}
}

func (c *cutCounter) intersects(sphere mgl32.Vec4) bool {
	for _, normal := range &c.sides {
		if normal.Dot(sphere.Vec3()) > sphere[3] {
			return false
		}
	}
	return true
}
