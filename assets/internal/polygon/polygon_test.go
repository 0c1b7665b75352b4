package polygon

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func flat(xy ...float32) (corners []mgl32.Vec3) {
	for p := range slices.Chunk(xy, 2) {
		corners = append(corners, mgl32.Vec3{p[0], p[1], 0})
	}
	return corners
}

func around(n int, radius func() float64) (corners []mgl32.Vec3) {
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		r := radius()
		corners = append(corners, mgl32.Vec3{float32(r * cos), float32(r * sin), 0})
	}
	return corners
}

func ring(n int) []mgl32.Vec3 {
	outer, inner := around(n, func() float64 { return 2 }), around(n, func() float64 { return 1 })
	slices.Reverse(inner)
	return slices.Concat(outer, outer[:1], inner[n-1:], inner)
}

// skyline has whole coordinates, and so many corners that repeat or lie in a line.
func skyline(n int, random *rand.Rand) []mgl32.Vec3 {
	corners := flat(0, 0, float32(n), 0)
	for x := float32(n); x > 0; x-- {
		y := float32(1 + random.IntN(4))
		corners = append(corners, flat(x, y, x-1, y)...)
	}
	return corners
}

func shoelace(corners ...mgl32.Vec3) (area float64) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		area += (float64(a[0])*float64(b[1]) - float64(a[1])*float64(b[0])) / 2
	}
	return area
}

// check cuts a polygon of the XY plane as laid in another, where its triangles must cover it once.
func check(t *testing.T, corners []mgl32.Vec3, axis int) {
	t.Helper()
	var turned []mgl32.Vec3
	for _, p := range corners {
		turned = append(turned, mgl32.Vec3{p[axis%3], p[(axis+1)%3], p[(axis+2)%3]})
	}
	triangles, exact := new(Triangulator).Triangulate(turned)
	got, want := 0.0, shoelace(corners...)
	for i := range slices.Chunk(triangles, 3) {
		got += math.Abs(shoelace(corners[i[0]], corners[i[1]], corners[i[2]]))
	}
	if !exact || len(triangles) != 3*(len(corners)-2) || math.Abs(got/math.Abs(want)-1) > 1e-7 {
		t.Fatalf("%d triangles (exact: %v) cover %v, want %v, of %v", len(triangles)/3, exact, got, want, corners[:min(len(corners), 60)])
	}
}

func TestTrianglesCoverThePolygon(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	polygons := [][]mgl32.Vec3{
		flat(0, 0, 4, 0, 1, 1, 0, 4),
		flat(0, 0, 1, 0, 2, 0, 2, 2, 2, 2, 0, 2, 0, 0),
		flat(0, 0, 2, 0, 2, 1, 5, 1, 2, 1, 2, 2, 0, 2),
		flat(0, 0, 1, 1, 1, 2, 2, 2, 2, 1, 1, 1, 0, 0, 6, 0, 6, 3, 5, 2, 5, 1, 4, 1, 4, 2, 5, 2, 6, 3, 0, 3),
	}
	for n := range 120 {
		polygons = append(polygons, ring(3+n%20), skyline(1+n%25, random), around(4+n%40, func() float64 { return 0.1 + random.Float64() }))
	}
	for _, corners := range polygons {
		for i := range 2 * len(corners) {
			if i == len(corners) {
				slices.Reverse(corners)
			}
			corners = append(corners[1:], corners[0])
			check(t, corners, i)
		}
	}
}

func TestHugePolygons(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	check(t, ring(20_000), 0)
	check(t, around(10_000, func() float64 { return 1 + random.Float64() }), 0)
	check(t, skyline(5_000, random), 0)

	tangle := around(10_000, random.Float64)
	random.Shuffle(len(tangle), func(i, j int) { tangle[i], tangle[j] = tangle[j], tangle[i] })
	if triangles, exact := new(Triangulator).Triangulate(tangle); exact || len(triangles) != 3*(len(tangle)-2) {
		t.Errorf("a tangle gave %d triangles (exact: %v)", len(triangles)/3, exact)
	}
}
