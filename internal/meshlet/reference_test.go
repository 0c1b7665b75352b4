package meshlet

import (
	"math"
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

// viewCut allows more error further from the eye.
func viewCut(h *Hierarchy, eye mgl32.Vec3, slope float32) [][3]uint32 {
	return cut(h, func(sphere mgl32.Vec4) float32 { return slope * max(sphere.Vec3().Sub(eye).Len()-sphere[3], 0) })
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

// A soup is triangles that are searched by brute force. To save time each has a box, and so has each run of them.
type soup struct {
	corners         [][3]mgl64.Vec3
	boxes, runBoxes []soupBox
	// last is the triangle that was found last, which is tried first.
	last int
}

const soupRun = 16

type soupBox struct{ low, high mgl64.Vec3 }

func boxRound(triangles ...[3]mgl64.Vec3) soupBox {
	b := soupBox{low: triangles[0][0], high: triangles[0][0]}
	for _, t := range triangles {
		for axis := range 3 {
			b.low[axis] = min(b.low[axis], t[0][axis], t[1][axis], t[2][axis])
			b.high[axis] = max(b.high[axis], t[0][axis], t[1][axis], t[2][axis])
		}
	}
	return b
}

func (b *soupBox) isNear(p *mgl64.Vec3, radius float64) bool {
	return p[0] >= b.low[0]-radius && p[0] <= b.high[0]+radius &&
		p[1] >= b.low[1]-radius && p[1] <= b.high[1]+radius &&
		p[2] >= b.low[2]-radius && p[2] <= b.high[2]+radius
}

func newSoup(g *assets.Geometry, triangles [][3]uint32) *soup {
	s := &soup{}
	for _, t := range triangles {
		a, b, c := cornersOf(g, t)
		corners := [3]mgl64.Vec3{a, b, c}
		s.corners = append(s.corners, corners)
		s.boxes = append(s.boxes, boxRound(corners))
	}
	for run := range slices.Chunk(s.corners, soupRun) {
		s.runBoxes = append(s.runBoxes, boxRound(run...))
	}
	return s
}

// has reports whether accept is true of any triangle, of those that may be within radius of p.
func (s *soup) has(p mgl64.Vec3, radius float64, accept func(triangle int) bool) bool {
	if s.boxes[s.last].isNear(&p, radius) && accept(s.last) {
		return true
	}
	run := s.last / soupRun
	for range s.runBoxes {
		if s.runBoxes[run].isNear(&p, radius) {
			for i := run * soupRun; i < min((run+1)*soupRun, len(s.corners)); i++ {
				if s.boxes[i].isNear(&p, radius) && accept(i) {
					s.last = i
					return true
				}
			}
		}
		run++
		if run == len(s.runBoxes) {
			run = 0
		}
	}
	return false
}

func (s *soup) distanceTo(triangle int, p mgl64.Vec3) float64 {
	c := &s.corners[triangle]
	return distanceToTriangle(p, c[0], c[1], c[2])
}

// distance returns how far p is from the soup, or atLeast if that is more.
func (s *soup) distance(p mgl64.Vec3, atLeast float64) float64 {
	if s.has(p, atLeast, func(i int) bool { return s.distanceTo(i, p) <= atLeast }) {
		return atLeast
	}
	least := math.Inf(1)
	for i := range s.corners {
		least = min(least, s.distanceTo(i, p))
	}
	return least
}

// lattice returns barycentric weights that divide each edge into equal parts.
func lattice(parts int) (weights []mgl64.Vec3) {
	for i := range parts + 1 {
		for j := range parts + 1 - i {
			weights = append(weights, mgl64.Vec3{float64(i), float64(j), float64(parts - i - j)}.Mul(1/float64(parts)))
		}
	}
	return weights
}

func interpolate(values []mgl32.Vec3, t [3]uint32, weights mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Mat3FromCols(wide(values[t[0]]), wide(values[t[1]]), wide(values[t[2]])).Mul3x1(weights)
}

// furthest is the one-sided Hausdorff distance from samples of some triangles to a soup, or atLeast if that is more.
func furthest(g *assets.Geometry, from [][3]uint32, samples []mgl64.Vec3, to *soup, atLeast float64) float64 {
	for _, t := range from {
		for _, weights := range samples {
			atLeast = to.distance(interpolate(g.Positions, t, weights), atLeast)
		}
	}
	return atLeast
}

// openEdges returns, as triangles with no area, the edges that no other runs back along. Positions must match exactly.
func openEdges(g *assets.Geometry, triangles [][3]uint32) (open [][3]uint32) {
	bitsOf := func(v uint32) (bits [3]uint32) {
		for axis, x := range g.Positions[v] {
			bits[axis] = math.Float32bits(x + 0) // which makes -0 into 0
		}
		return bits
	}
	counts := make(map[[2][3]uint32]int, 3*len(triangles))
	for _, t := range triangles {
		for k := range t {
			counts[[2][3]uint32{bitsOf(t[k]), bitsOf(t[(k+1)%3])}]++
		}
	}
	for _, t := range triangles {
		for k := range t {
			from, to := bitsOf(t[k]), bitsOf(t[(k+1)%3])
			if counts[[2][3]uint32{from, to}] > counts[[2][3]uint32{to, from}] {
				open = append(open, [3]uint32{t[k], t[(k+1)%3], t[k]})
			}
		}
	}
	return open
}

// silhouette returns the pixels that front faces cover, for an orthographic camera that sees from -extent to extent.
func silhouette(g *assets.Geometry, triangles [][3]uint32, view mgl64.Mat3, extent float64, size int) []bool {
	covered := make([]bool, size*size)
	project := func(p mgl64.Vec3) mgl64.Vec3 {
		return view.Mul3x1(p).Add(mgl64.Vec3{extent, extent, 0}).Mul(float64(size) / (2 * extent))
	}
	side := func(a, b *mgl64.Vec3, x, y float64) float64 { return (b[0]-a[0])*(y-a[1]) - (b[1]-a[1])*(x-a[0]) }
	for _, t := range triangles {
		a, b, c := cornersOf(g, t)
		a, b, c = project(a), project(b), project(c)
		if side(&a, &b, c[0], c[1]) <= 0 {
			continue
		}
		left, right := max(0, int(min(a[0], b[0], c[0]))), min(size-1, int(max(a[0], b[0], c[0])))
		bottom, top := max(0, int(min(a[1], b[1], c[1]))), min(size-1, int(max(a[1], b[1], c[1])))
		for row := bottom; row <= top; row++ {
			for column := left; column <= right; column++ {
				x, y := float64(column)+0.5, float64(row)+0.5
				if side(&a, &b, x, y) >= 0 && side(&b, &c, x, y) >= 0 && side(&c, &a, x, y) >= 0 {
					covered[row*size+column] = true
				}
			}
		}
	}
	return covered
}

// axisViews look along each axis in both directions.
func axisViews() []mgl64.Mat3 {
	views := []mgl64.Mat3{mgl64.Rotate3DX(math.Pi / 2), mgl64.Rotate3DX(-math.Pi / 2)}
	for quarter := range 4 {
		views = append(views, mgl64.Rotate3DY(float64(quarter)*math.Pi/2))
	}
	return views
}

// coverage counts the pixels that triangles in a ball of radius 1.4 cover in all of axisViews.
func coverage(g *assets.Geometry, triangles [][3]uint32) (pixels float64) {
	for _, view := range axisViews() {
		for _, covered := range silhouette(g, triangles, view, 1.4, 96) {
			if covered {
				pixels++
			}
		}
	}
	return pixels
}
