package meshlet

import (
	"cmp"
	"slices"
)

// Edge collapse shrinks each leaf of a tree until the canopy is bald. So small components that have lost area become an
// aggregate of loose triangles, which is thinned as in Cook et al.'s stochastic simplification: some triangles are
// dropped, and the rest grow to keep the total area. No vertex may move, so they grow by taking others' vertices.

// An aggregate is the loose triangles of a group.
type aggregate struct {
	mesh      *mesh
	members   []*triangle
	centroids []vec
	// intact is the set of the group's components that have not dissolved.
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
		case !a.intact[t.component]:
			a.intact[t.component] = true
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
	neighbours := nearestNeighbours(a.centroids, allOthers)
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
			// Of triangles that are equally near, the one that stands for least goes.
			cost += 0.01 * t.area
			// Without jitter the same side of every two-sided leaf would go, and the canopy would face one way.
			cost *= 1 + 0.1*jitter(t.corners[0]+uint32(i))
			merges = append(merges, merge{dropped: int32(i), kept: n.index, cost: cost, holeSquared: holeSquared})
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.cost, b.cost) })
	return compatibleMerges(merges, len(a.members))
}

// jitter is a multiplicative hash, between 0 and 1.
func jitter(seed uint32) float64 { return float64(seed*2654435761>>16) / (1 << 16) }

// compatibleMerges keeps each merge that the earlier ones allow, in the memory of merges.
func compatibleMerges(merges []merge, members int) []merge {
	const maxAbsorbed = 2
	dropped := make([]bool, members)
	absorbed := make([]int, members)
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
