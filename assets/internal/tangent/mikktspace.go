package tangent

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets/internal/loader"
)

// A surface is a list of triangles. A corner is an index into its indices.
type surface struct {
	indices            []uint32
	positions, normals []mgl32.Vec3
	uvs                []mgl32.Vec2
	// uvTransform is the linear part of the normal map's.
	uvTransform mgl32.Mat2
	// welded has the same number for vertices that have the same position, normal and texture coordinates.
	welded []uint32
}

// What cornerTangents allocates, at most.
const (
	scratchPerVertex = 112
	scratchPerCorner = 24
)

// cornerTangents returns MikkTSpace's tangent for each corner. That is the mean of the directions in which u grows, weighted by
// angle, over the triangles around the vertex that are joined by edges and agree on whether the texture is mirrored.
func (s *surface) cornerTangents() []mgl32.Vec4 {
	const verticesPerJob = 4096
	vertices := s.weld()
	corners, starts := s.cornersByVertex(vertices)
	tangents := make([]mgl32.Vec4, len(s.indices))
	_ = loader.Parallel((vertices+verticesPerJob-1)/verticesPerJob, func(job int) error { // no job fails
		f := fan{surface: s}
		for v := job * verticesPerJob; v < min((job+1)*verticesPerJob, vertices); v++ {
			f.solve(corners[starts[v]:starts[v+1]], tangents)
		}
		return nil
	})
	return tangents
}

// weld returns how many distinct vertices there are.
func (s *surface) weld() int {
	type vertex struct {
		position, normal mgl32.Vec3
		uv               mgl32.Vec2
	}
	numbers := make(map[vertex]uint32, len(s.positions))
	s.welded = make([]uint32, len(s.positions))
	for i := range s.welded {
		v := vertex{position: s.positions[i], normal: s.normals[i], uv: s.uvs[i]}
		number, known := numbers[v]
		if !known {
			number = uint32(len(numbers))
			numbers[v] = number
		}
		s.welded[i] = number
	}
	return len(numbers)
}

// cornersByVertex is a counting sort. The corners of a welded vertex run from its start to that of the next.
func (s *surface) cornersByVertex(vertices int) (corners, starts []int) {
	starts = make([]int, vertices+1)
	for _, index := range s.indices {
		starts[s.welded[index]]++
	}
	for v := range vertices {
		starts[v+1] += starts[v]
	}
	corners = make([]int, len(s.indices))
	for corner, index := range slices.Backward(s.indices) {
		v := s.welded[index]
		starts[v]--
		corners[starts[v]] = corner
	}
	return corners, starts
}

// A wedge is one triangle's share of a vertex.
type wedge struct {
	corner int
	// edges has the welded vertices at the far ends of the edges that leave and reach the corner.
	edges [2]uint32
	// neighbours has the wedges across those edges, or -1.
	neighbours [2]int
	// weighted is the triangle's tangent, times its angle.
	weighted mgl64.Vec3
	// handedness is the tangent's w. It is zero for a triangle with no area in the texture, which can join either kind.
	handedness float32
	grouped    bool
}

// A fan works on one vertex at a time, and reuses its memory.
type fan struct {
	*surface
	wedges []wedge
	sorted [2][]int
	group  []int
}

// solve fills in the tangents of a vertex's corners.
func (f *fan) solve(corners []int, tangents []mgl32.Vec4) {
	if len(corners) == 0 {
		return
	}
	normal := unit(widen(f.normals[f.indices[corners[0]]]))
	f.wedges = f.wedges[:0]
	for _, corner := range corners {
		f.addWedge(corner, normal)
	}
	f.linkWedges()
	var first mgl32.Vec4
	for i := range f.wedges {
		if w := &f.wedges[i]; w.grouped || w.handedness == 0 {
			continue
		}
		tangent := finish(f.gather(i), normal, f.wedges[i].handedness)
		for _, member := range f.group {
			tangents[f.wedges[member].corner] = tangent
		}
		first = cmp.Or(first, tangent)
	}
	if first == (mgl32.Vec4{}) {
		first = finish(mgl64.Vec3{}, normal, 1)
	}
	// The corners of degenerate triangles borrow a tangent, so that they need no vertex of their own.
	for _, corner := range corners {
		if tangents[corner][3] == 0 {
			tangents[corner] = first
		}
	}
}

func (f *fan) addWedge(corner int, normal mgl64.Vec3) {
	triangle := f.indices[corner-corner%3:]
	a, b, c := f.indices[corner], triangle[(corner+1)%3], triangle[(corner+2)%3]
	if f.positions[a] == f.positions[b] || f.positions[a] == f.positions[c] || f.positions[b] == f.positions[c] {
		return
	}
	w := wedge{corner: corner, edges: [2]uint32{f.welded[b], f.welded[c]}, neighbours: [2]int{-1, -1}}
	origin := widen(f.positions[a])
	ab, ac := widen(f.positions[b]).Sub(origin), widen(f.positions[c]).Sub(origin)
	du1, dv1 := f.uvStep(a, b)
	du2, dv2 := f.uvStep(a, c)
	if area := du1*dv2 - dv1*du2; area != 0 {
		sign := math.Copysign(1, area)
		direction := alongSurface(ab.Mul(dv2).Sub(ac.Mul(dv1)), normal)
		angle := math.Acos(mgl64.Clamp(alongSurface(ab, normal).Dot(alongSurface(ac, normal)), -1, 1))
		w.weighted = direction.Mul(sign * angle)
		// The bitangent points up the picture, which is where v falls.
		w.handedness = float32(-sign)
	}
	f.wedges = append(f.wedges, w)
}

func (s *surface) uvStep(from, to uint32) (du, dv float64) {
	u := float64(s.uvs[to][0]) - float64(s.uvs[from][0])
	v := float64(s.uvs[to][1]) - float64(s.uvs[from][1])
	m := &s.uvTransform
	return float64(m[0])*u + float64(m[2])*v, float64(m[1])*u + float64(m[3])*v
}

// linkWedges pairs each leaving edge with one that returns from the same vertex. It sorts them, since a vertex can have any number.
func (f *fan) linkWedges() {
	for side := range f.sorted {
		f.sorted[side] = f.sorted[side][:0]
		for i := range f.wedges {
			f.sorted[side] = append(f.sorted[side], i)
		}
		slices.SortStableFunc(f.sorted[side], func(i, j int) int { return cmp.Compare(f.wedges[i].edges[side], f.wedges[j].edges[side]) })
	}
	for leaving, returning := f.sorted[0], f.sorted[1]; len(leaving) > 0 && len(returning) > 0; {
		a, b := &f.wedges[leaving[0]], &f.wedges[returning[0]]
		order := cmp.Compare(a.edges[0], b.edges[1])
		if order == 0 {
			a.neighbours[0], b.neighbours[1] = returning[0], leaving[0]
		}
		if order <= 0 {
			leaving = leaving[1:]
		}
		if order >= 0 {
			returning = returning[1:]
		}
	}
}

// gather lists in group the wedges that can be reached from one without a change of handedness, and sums their tangents.
func (f *fan) gather(seed int) (sum mgl64.Vec3) {
	opposite := -f.wedges[seed].handedness
	f.wedges[seed].grouped = true
	f.group = append(f.group[:0], seed)
	for i := 0; i < len(f.group); i++ {
		w := &f.wedges[f.group[i]]
		sum = sum.Add(w.weighted)
		for _, next := range w.neighbours {
			if next >= 0 && !f.wedges[next].grouped && f.wedges[next].handedness != opposite {
				f.wedges[next].grouped = true
				f.group = append(f.group, next)
			}
		}
	}
	return sum
}

// finish normalises a tangent. If it is zero, any direction along the surface will do.
func finish(sum, normal mgl64.Vec3, handedness float32) mgl32.Vec4 {
	t := unit(sum)
	if t == (mgl64.Vec3{}) {
		axis := mgl64.Vec3{1, 0, 0}
		if math.Abs(normal[0]) > 0.9 {
			axis = mgl64.Vec3{0, 0, 1}
		}
		t = alongSurface(axis, normal)
	}
	return mgl32.Vec4{float32(t[0]), float32(t[1]), float32(t[2]), handedness}
}

func alongSurface(v, normal mgl64.Vec3) mgl64.Vec3 { return unit(v.Sub(normal.Mul(normal.Dot(v)))) }

// unit leaves zero as it is.
func unit(v mgl64.Vec3) mgl64.Vec3 {
	squared := v.Dot(v)
	if squared == 0 {
		return mgl64.Vec3{}
	}
	return v.Mul(1 / math.Sqrt(squared))
}

// widen is what keeps the products of a file's numbers from overflowing.
func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
