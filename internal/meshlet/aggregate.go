package meshlet

import (
	"cmp"
	"math"
	"slices"
)

// Edge collapse shrinks each leaf of a tree until the canopy is bald. So small pieces that have lost area become an
// aggregate of loose triangles, which is thinned as in Cook et al.'s stochastic simplification: some triangles are
// dropped, and the rest grow to keep the total area. No vertex may move, so they grow by taking others' vertices.

const (
	// A piece dissolves when its area has changed by this much,
	dissolveAreaChange = 0.12
	// if it has at most this many triangles or is mostly border, as a frond is,
	dissolveBelowTriangles = 32
	// and if it is less than this much of its group.
	dissolveBelowShare = 1.0 / 8
)

type pieceSummary struct {
	triangles, borderCorners, movableCorners int
	area, originalArea                       float64
	// lockedPoint is one of its locked points. With two it may share an edge with another group.
	lockedPoint int32
	shared      bool
}

func (s *pieceSummary) dissolves(groupArea float64) bool {
	if s.shared {
		return false
	}
	if s.movableCorners == 0 {
		// It is no surface but a heap of triangles, as when many are copies of one.
		return true
	}
	thin := s.triangles <= dissolveBelowTriangles || s.borderCorners > 2*s.triangles
	misshapen := thin && math.Abs(s.area-s.originalArea) > dissolveAreaChange*s.originalArea
	return s.triangles == 1 || (s.triangles == 2 || misshapen) && s.originalArea < dissolveBelowShare*groupArea
}

// dissolve makes loose the triangles of the pieces that edge collapse can no longer stand for, and reports
// whether there were any.
func (p *patch) dissolve(groupArea float64) (found bool) {
	pieces := map[int32]*pieceSummary{}
	pieceOf := make([]*pieceSummary, len(p.triangles))
	for i := range p.triangles {
		t := &p.triangles[i]
		if t.source.removed {
			continue
		}
		piece := pieces[t.source.piece]
		if piece == nil {
			piece = &pieceSummary{lockedPoint: none}
			pieces[t.source.piece] = piece
		}
		p.summarise(t, piece)
		pieceOf[i] = piece
	}
	for i, piece := range pieceOf {
		if piece == nil || !piece.dissolves(groupArea) {
			continue
		}
		t := &p.triangles[i]
		t.source.loose = true
		found = true
		if piece.area > 0 {
			f := p.face(t)
			t.source.area = piece.originalArea * f.area() / piece.area
		}
	}
	return found
}

func (p *patch) summarise(t *patchTriangle, piece *pieceSummary) {
	f := p.face(t)
	piece.triangles++
	piece.area += f.area()
	piece.originalArea += t.source.area
	for _, index := range t.points {
		if !p.points[index].isFixed() {
			piece.movableCorners++
		}
		if p.points[index].onBorder {
			piece.borderCorners++
		}
		if p.points[index].locked {
			piece.shared = piece.shared || piece.lockedPoint != none && piece.lockedPoint != index
			piece.lockedPoint = index
		}
	}
}

// An aggregate is the loose triangles of a group.
type aggregate struct {
	mesh      *mesh
	members   []*triangle
	centroids []vec
	// intact is the set of the group's pieces that have not dissolved.
	intact map[int32]bool
}

func newAggregate(m *mesh, triangles []triangle) *aggregate {
	a := &aggregate{mesh: m, intact: map[int32]bool{}}
	for i := range triangles {
		t := &triangles[i]
		switch {
		case t.removed:
		case t.loose:
			f := m.face(t)
			a.members = append(a.members, t)
			a.centroids = append(a.centroids, f.centroid())
		case !a.intact[t.piece]:
			a.intact[t.piece] = true
		}
	}
	return a
}

// A merge drops a loose triangle, and has another stand for it.
type merge struct {
	dropped, kept int32
	cost          float64
	// holeSquared is for half the width of the hole that it may leave, in a solid or in one side of a leaf.
	holeSquared float64
}

// planMerges returns merges that can all be made, cheapest first. It is a greedy matching of neighbours.
func (a *aggregate) planMerges() []merge {
	var merges []merge
	neighbours := nearestNeighbours(a.centroids, anyOther)
	for i, t := range a.members {
		corners := a.mesh.face(t)
		holeSquared := corners.halfWidthSquared()
		for _, n := range neighbours[i] {
			if n.index == none {
				break
			}
			kept := a.mesh.face(a.members[n.index])
			cost := holeSquared
			for _, p := range &corners {
				distanceSquared, _, _ := kept.closest(p)
				cost = max(cost, distanceSquared)
			}
			// Without jitter the same side of every two-sided leaf would go, and the canopy would face one way.
			jitter := float64((t.corners[0]+uint32(i))*2654435761>>16) / (1 << 16)
			cost = (cost + 0.01*t.area) * (1 + 0.1*jitter)
			merges = append(merges, merge{dropped: int32(i), kept: n.index, cost: cost, holeSquared: holeSquared})
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.cost, b.cost) })

	const maxAbsorbed = 2
	dropped := make([]bool, len(a.members))
	absorbed := make([]int, len(a.members))
	planned := merges[:0]
	for _, m := range merges {
		if dropped[m.dropped] || dropped[m.kept] || absorbed[m.dropped] > 0 || absorbed[m.kept] == maxAbsorbed {
			continue
		}
		dropped[m.dropped] = true
		absorbed[m.kept]++
		planned = append(planned, m)
	}
	return planned
}

func (a *aggregate) apply(m merge) {
	a.members[m.kept].area += a.members[m.dropped].area
	a.members[m.dropped].removed = true
}
