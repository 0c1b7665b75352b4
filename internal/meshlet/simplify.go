package meshlet

import (
	"math"
	"slices"
)

const (
	// maxKept is the most of a group's triangles that its simplified form may have. The levels are then no larger
	// than a geometric series whose sum is MaxIndexGrowth.
	maxKept = 1 - 1/MaxIndexGrowth
	// minKept is the least that is aimed for.
	minKept = 0.35
)

// A simplifier is one goroutine's memory for simplifying groups.
type simplifier struct {
	mesh           *mesh
	collapser      collapser
	meter          errorMeter
	input, working []triangle
}

func newSimplifier(m *mesh) *simplifier {
	return &simplifier{
		mesh:      m,
		collapser: collapser{patch: newPatch(m)},
		meter:     errorMeter{mesh: m, marks: make([]uint32, len(m.Positions))},
	}
}

// A simplifiedGroup has no triangles if the group could not be simplified enough.
type simplifiedGroup struct {
	// triangles are in the order of their clusters.
	triangles []triangle
	error     float64
}

// simplify halves a group without moving its locked points.
func (s *simplifier) simplify(group []pendingCluster, locked []bool) simplifiedGroup {
	var count int
	var inherited float64
	s.input = s.input[:0]
	for _, cluster := range group {
		count += len(cluster.triangles)
		inherited = max(inherited, float64(cluster.error))
		s.addInput(cluster.triangles)
	}
	if len(s.input) == 0 {
		// None has any area, so one can stand for all.
		s.input = append(s.input, group[0].triangles[0])
		s.input[0].loose = true
	}

	s.working = append(s.working[:0], s.input...)
	looseError := s.reduce(targetCount(count), locked)
	s.working = slices.DeleteFunc(s.working, func(t triangle) bool { return t.removed })
	if float64(len(s.working)) > maxKept*float64(count) {
		return simplifiedGroup{}
	}
	tree := s.mesh.partition(s.working)
	measured := s.meter.measure(s.input, s.working, tree, max(inherited, looseError))
	return simplifiedGroup{triangles: inTreeOrder(s.working, tree), error: measured}
}

// addInput drops the triangles that welding left with no area, and names each corner by its wedge.
func (s *simplifier) addInput(triangles []triangle) {
	for _, t := range triangles {
		if !t.loose && !distinct(s.mesh.points(&t)) {
			continue
		}
		for k, v := range t.corners {
			t.corners[k] = s.mesh.wedgeOf[v]
		}
		s.input = append(s.input, t)
	}
}

// targetCount is about half. It fills whole clusters, unless that would skip a level.
func targetCount(count int) int {
	nearest := (count + MaxTriangles) / (2 * MaxTriangles)
	full := MaxTriangles * min(nearest, int(maxKept*float64(count))/MaxTriangles)
	if float64(full) < minKept*float64(count) {
		return count / 2
	}
	return full
}

// reduce collapses edges and merges loose triangles, whichever is cheaper, until target triangles are left.
// It returns the error that no distance between surfaces shows: that of loose triangles' holes and textures.
func (s *simplifier) reduce(target int, locked []bool) float64 {
	var area float64
	for i := range s.working {
		area += s.working[i].area
	}
	isSpent := func(component *componentSummary) bool { return component.isSpent(area) }
	c := &s.collapser
	c.load(s.working, locked)
	dissolved := c.dissolve(isSpent)
	if dissolved {
		c.load(s.working, locked)
	}
	c.start()

	aggregate := newAggregate(s.mesh, s.working)
	loose := len(aggregate.members)
	var holeSquared float64
	for _, merge := range aggregate.planMerges() {
		c.run(target-loose, merge.cost)
		if c.live+loose <= target {
			break
		}
		aggregate.apply(merge)
		holeSquared = max(holeSquared, merge.holeSquared)
		loose--
	}
	c.run(target-loose, math.Inf(1))

	excess := c.live + loose - target
	if excess > 0 {
		// No edge can collapse. What is left is locked, or no surface but a heap, as of duplicates.
		c.dissolve(func(*componentSummary) bool { return true })
		holeSquared = max(holeSquared, s.thin(excess))
	} else {
		c.dissolve(isSpent)
	}
	regrowthSquared := newAggregate(s.mesh, s.working).regrow()
	return math.Sqrt(max(holeSquared, regrowthSquared))
}

// thin drops up to count loose triangles, and returns the largest of their merges' holeSquared.
func (s *simplifier) thin(count int) (holeSquared float64) {
	// Each round drops about half. The limit keeps the cost linear if one does not.
	const maxRounds = 4
	for round := 0; round < maxRounds && count > 0; round++ {
		aggregate := newAggregate(s.mesh, s.working)
		merges := aggregate.planMerges()
		for _, merge := range merges[:min(count, len(merges))] {
			aggregate.apply(merge)
			holeSquared = max(holeSquared, merge.holeSquared)
			count--
		}
	}
	return holeSquared
}
