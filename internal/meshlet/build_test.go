package meshlet

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/internal/test/gputest"
)

func mixedScene() *assets.Geometry {
	return joined(assets.Sphere(0.5, 80), canopy(2000, 4))
}

func TestTheResultDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	g := mixedScene()
	want := build(t, g)
	for _, cores := range []int{1, 3, 8} {
		runtime.GOMAXPROCS(cores)
		if !reflect.DeepEqual(build(t, g), want) {
			t.Errorf("the hierarchy differs with %d cores", cores)
		}
	}
	if !reflect.DeepEqual(g, mixedScene()) {
		t.Error("the geometry has changed")
	}
}

// A countingContext is cancelled once it has been asked limit times.
type countingContext struct {
	context.Context
	limit int64
	polls atomic.Int64
}

func (c *countingContext) Err() error {
	if c.polls.Add(1) > c.limit {
		return context.Canceled
	}
	return nil
}

func TestCancellingStopsTheBuild(t *testing.T) {
	g := rock(100)
	whole := &countingContext{Context: t.Context(), limit: math.MaxInt64}
	if _, err := Build(whole, g); err != nil {
		t.Fatal(err)
	}
	polls := whole.polls.Load()
	if want := int64(len(g.Indices) / 3 / 1000); polls < want {
		t.Errorf("the context was asked %d times, want once for each thousand triangles", polls)
	}
	for _, limit := range []int64{0, 1, 2, 3, polls / 4, polls / 2, polls - 1} {
		ctx := &countingContext{Context: t.Context(), limit: limit}
		h, err := Build(ctx, g)
		if h != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled after %d polls of %d, the error is %v", limit, polls, err)
		}
		if late := ctx.polls.Load() - limit; late > maxWorkers+1 {
			t.Errorf("cancelled after %d polls, it went on for %d more", limit, late)
		}
	}
}

// spoiled is a coloured sphere of which every so many vertices are changed.
func spoiled(every int, spoil func(g *assets.Geometry, v int)) *assets.Geometry {
	g := painted(assets.Sphere(1, 40), func(_ int, p mgl32.Vec3) float32 { return p[0] })
	for v := 0; v < len(g.Positions); v += every {
		spoil(g, v)
	}
	return g
}

func degenerateShapes() []shape {
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	triangle := disc(3, 1, 1)
	triangle.Indices = triangle.Indices[:3]
	shapes := []shape{
		newShape("empty", &assets.Geometry{}),
		newShape("no indices", &assets.Geometry{Positions: triangle.Positions}),
		newShape("one triangle", triangle),
		newShape("one cluster", disc(MaxTriangles, 1, 1)),
		newShape("one cluster and a triangle", disc(MaxTriangles+1, 1, 1)),
		newShape("one point", scaled(rock(40), 0)),
		newShape("one line", moved(rock(40), func(p mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{p[0], 0, 0} })),
		newShape("squashed flat", moved(rock(40), func(p mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{p[0], 0, p[2]} })),
		newShape("leaves with no area", scatter(assets.Plane(0.1, 0, 1), 800)),
		newShape("huge", scaled(rock(40), 2.5e38)),
		newShape("tiny", scaled(rock(40), 1e-30)),
		newShape("denormal", scaled(rock(40), 1e-43)),
		newShape("one triangle many times", repeated(triangle, 2000)),
		newShape("heaps of triangles", scatter(repeated(triangle, 50), 40)),
		newShape("a rock twice", repeated(rock(32), 2)),
		newShape("a box many times", repeated(assets.Box(1, 1, 1), 200)),
		newShape("book", book(2000)),
		newShape("tangle", tangle(2000, 700)),
		newShape("dense tangle", tangle(2000, 30)),
		newShape("all NaN", scaled(rock(40), nan)),
		newShape("repeated corners", spoiled(7, func(g *assets.Geometry, v int) { g.Indices[3*v] = g.Indices[3*v+1] })),
		newShape("mixed winding", spoiled(2, func(g *assets.Geometry, v int) { slices.Reverse(g.Indices[3*v:][:3]) })),
		newShape("zero normals", spoiled(1, func(g *assets.Geometry, v int) { g.Normals[v] = mgl32.Vec3{} })),
	}
	for name, x := range map[string]float32{"NaN": nan, "infinite": infinity, "huge": math.MaxFloat32} {
		shapes = append(shapes,
			newShape(name+" positions", spoiled(37, func(g *assets.Geometry, v int) { g.Positions[v][v%3] = x })),
			newShape(name+" normals", spoiled(37, func(g *assets.Geometry, v int) { g.Normals[v][0] = x })),
			newShape(name+" UVs", spoiled(37, func(g *assets.Geometry, v int) { g.UVs[0][v][0] = x })),
			newShape(name+" colours", spoiled(37, func(g *assets.Geometry, v int) { g.Colors[v][0] = x })))
	}
	return shapes
}

func TestDegenerateInput(t *testing.T) { forEach(t, degenerateShapes(), checkDegenerate) }

func checkDegenerate(t *testing.T, g *assets.Geometry, h *Hierarchy) {
	checkWellFormed(t, g, h)
	neverDrawn := func(c [3]uint32) bool { return !isDrawable(g, c) || c[0] == c[1] || c[1] == c[2] || c[2] == c[0] }
	got := slices.DeleteFunc(uniformCut(h, 0), neverDrawn)
	want := slices.DeleteFunc(triples(g.Indices), neverDrawn)
	if !sameTriangles(got, want) {
		t.Errorf("the finest level's %d triangles are not the input's %d", len(got), len(want))
	}
	if count := len(rootCut(h)); count > MaxTriangles {
		t.Errorf("the roots have %d of the %d triangles", count, len(want))
	}
}

// damaged mixes the kinds of degenerate input at random.
func damaged(seed uint64) *assets.Geometry {
	r := rand.New(rand.NewPCG(seed, 0))
	g := joined(assets.Sphere(1, 8+r.IntN(32)), canopy(1+r.IntN(200), 2))
	odd := []float32{0, 1, 1e-40, 1e30, float32(math.NaN()), float32(math.Inf(-1))}
	for range r.IntN(1 << r.IntN(12)) {
		v, i := r.IntN(len(g.Positions)), r.IntN(len(g.Indices))
		switch r.IntN(6) {
		case 0:
			g.Indices[i] = uint32(v)
		case 1:
			g.Positions[v] = g.Positions[g.Indices[i]]
		case 2:
			g.Indices = append(g.Indices, slices.Repeat(g.Indices[i/3*3:][:3], 1+r.IntN(1<<r.IntN(5)))...)
		case 3:
			g.Positions[v][i%3] = odd[r.IntN(len(odd))]
		case 4:
			g.Normals[v][i%3] = odd[r.IntN(len(odd))]
		case 5:
			g.UVs[0][v][i%2] = odd[r.IntN(len(odd))]
		}
	}
	return g
}

func TestRandomlyDamagedInput(t *testing.T) {
	seeds := uint64(30)
	if gputest.Full() {
		seeds = 1500
	}
	var shapes []shape
	for seed := range seeds {
		shapes = append(shapes, newShape(fmt.Sprint(seed), damaged(seed)))
	}
	forEach(t, shapes, checkDegenerate)
}

func TestAnIncompleteTriangleIsIgnored(t *testing.T) {
	for _, g := range []*assets.Geometry{assets.Box(1, 1, 1), rock(20)} {
		want := triples(g.Indices)
		g.Indices = append(g.Indices, 0, 1)
		if !sameTriangles(uniformCut(build(t, g), 0), want) {
			t.Errorf("the finest level is not the %d whole triangles", len(want))
		}
	}
}

// scalableShapes make about as many triangles as they are asked for.
var scalableShapes = map[string]func(triangles int) *assets.Geometry{
	"rock":             func(n int) *assets.Geometry { return rock(int(math.Sqrt(float64(n)))) },
	"textured sphere":  func(n int) *assets.Geometry { return assets.Sphere(1, int(math.Sqrt(float64(n)))) },
	"flat-shaded rock": func(n int) *assets.Geometry { return flatShaded(rock(int(math.Sqrt(float64(n))))) },
	"canopy":           func(n int) *assets.Geometry { return canopy(n/2, 20) },
	"fan":              func(n int) *assets.Geometry { return disc(n, 2, 2) },
	"book":             book,
	"tangle":           func(n int) *assets.Geometry { return tangle(n, n/3) },
	"duplicates":       func(n int) *assets.Geometry { return repeated(assets.Box(1, 1, 1), n/12) },
}

// Memory stands in for time here, since it repeats exactly. BenchmarkBuild has the times of the same shapes.
func TestMemoryGrowsNoFasterThanTheMesh(t *testing.T) {
	gputest.Slow(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	bytesPerTriangle := func(g *assets.Geometry) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		build(t, g)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc-before.TotalAlloc) / float64(len(g.Indices)/3)
	}
	for name, newGeometry := range scalableShapes {
		small, large := bytesPerTriangle(newGeometry(1500)), bytesPerTriangle(newGeometry(12_000))
		// A logarithm is allowed for. A square would give eight times as much.
		if large > 2*small {
			t.Errorf("%s: a triangle takes %.0f bytes, and %.0f in a mesh eight times as large", name, small, large)
		}
	}
}
