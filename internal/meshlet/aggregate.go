package meshlet

import (
	"cmp"
	"math"
	"slices"
)

// Edge collapse shrinks each leaf of a tree until the canopy is bald. So small components that have lost area become an
// aggregate of loose triangles, which is thinned as in Cook et al.'s stochastic simplification: some triangles are
// dropped, and the rest grow to keep the total area. No vertex may move, so they grow by taking others' vertices.
//
// No one leaf matters to the picture, so an aggregate's error is not a distance between surfaces. Merges keep the area
// and the mean colour of each neighbourhood, and the error says how coarse a grain they leave.

// grainArea is the area of a loose triangle whose error is 1. Drawn at an error of half a pixel, and turned at random,
// a triangle then covers one or two pixels.
const grainArea = 11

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
			a.members = append(a.members, t)
			a.centroids = append(a.centroids, vecOf(t.centre))
		case !a.intact[t.component]:
			a.intact[t.component] = true
		}
	}
	return a
}

// A merge drops a loose triangle, and has another stand for it.
type merge struct {
	dropped, kept int32
	// errorSquared is for the grain and the hole that it leaves. The cost also counts how far the area moves.
	errorSquared, cost float64
}

// planMerges returns merges that can all be made, cheapest first. It is a greedy matching of neighbours.
func (a *aggregate) planMerges() []merge {
	merges := make([]merge, 0, neighbourCount*len(a.members))
	for i, nearest := range nearestNeighbours(a.centroids, allOthers) {
		for _, n := range nearest {
			if n.index != none {
				merges = append(merges, a.newMerge(int32(i), n))
			}
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.cost, b.cost) })
	return compatibleMerges(merges, len(a.members))
}

// newMerge keeps one of two members at random, in proportion to its area, so that no colour or direction is favoured.
func (a *aggregate) newMerge(member int32, other neighbour) merge {
	// distanceWeight lets a stray leaf outlast those in a clump, which keeps the silhouette.
	const distanceWeight = 0.05
	m := merge{dropped: min(member, other.index), kept: max(member, other.index)}
	dropped, kept := a.members[m.dropped], a.members[m.kept]
	area := dropped.area + kept.area
	if jitter(dropped.corners[0]+31*kept.corners[1])*area < dropped.area {
		m.dropped, m.kept = m.kept, m.dropped
		dropped = kept
	}
	m.errorSquared = max(area/grainArea, dropped.holeSquared())
	m.cost = m.errorSquared + distanceWeight*other.distanceSquared
	return m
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

// apply returns the holeSquared of the triangle that it drops.
func (a *aggregate) apply(m merge) float64 {
	dropped, kept := a.members[m.dropped], a.members[m.kept]
	kept.area += dropped.area
	offset := vecOf(dropped.centre).sub(vecOf(kept.centre))
	kept.centre = vecOf(kept.centre).add(offset.scale(fraction(dropped.area, kept.area))).vec3()
	kept.witnesses = slices.Concat(kept.witnesses, dropped.corners[:], dropped.witnesses)
	kept.changed = true
	dropped.removed = true
	return dropped.holeSquared()
}

// measureGrain returns the squared error of the members that have changed. It is a mean, weighted by area as the
// picture is, unless one is so much larger than the rest that it would stand out.
func (a *aggregate) measureGrain() float64 {
	const outlierRatio = 2
	var sum, sumOfSquares, largest float64
	for _, t := range a.members {
		if !t.changed {
			continue
		}
		t.changed = false
		f := a.mesh.face(t)
		// Area that it lacks is as wrong as area that it has too much of.
		area := t.area + math.Abs(f.area()-t.area)
		sum += area
		sumOfSquares += area * area
		largest = max(largest, area)
	}
	if sum == 0 {
		return 0
	}
	return max(sumOfSquares/sum, largest/outlierRatio) / grainArea
}
