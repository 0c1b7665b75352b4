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
	// maxMergeRounds keeps the cost linear if a round drops far less than the usual third of the loose triangles.
	maxMergeRounds = 6
)

// A simplifier is one goroutine's memory for simplifying groups.
type simplifier struct {
	mesh           *mesh
	collapser      collapser
	meter          errorMeter
	input, working []triangle
	// surfaceInput is the input that has not dissolved, and remaining is what is left of working.
	surfaceInput, remaining []triangle
	// holeSquared is the largest that the group's loose triangles have left.
	holeSquared float64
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
		s.input[0].loosen(s.mesh.face(&s.input[0]), 0)
	}

	s.working = append(s.working[:0], s.input...)
	s.holeSquared = 0
	s.load(locked)
	excess := s.reduce(targetCount(count))
	surfaceError, tree := s.measureSurface(inherited)
	aggregateError := s.finishAggregate(excess)

	s.working = slices.DeleteFunc(s.working, func(t triangle) bool { return t.removed })
	if float64(len(s.working)) > maxKept*float64(count) {
		return simplifiedGroup{}
	}
	if slices.ContainsFunc(s.working, isLoose) {
		tree = s.mesh.partition(s.working)
	}
	return simplifiedGroup{triangles: inTreeOrder(s.working, tree), error: max(surfaceError, aggregateError)}
}

func isLoose(t triangle) bool { return t.loose }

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

// load readies the collapser with the components that have not dissolved.
func (s *simplifier) load(locked []bool) {
	s.collapser.load(s.working, locked)
	dissolved := s.dissolveSpent()
	if dissolved {
		s.collapser.load(s.working, locked)
	}
	s.collapser.start()
}

func (s *simplifier) dissolveSpent() (found bool) {
	var area float64
	for i := range s.input {
		area += s.input[i].area
	}
	return s.collapser.dissolve(func(component *componentSummary) bool { return component.isSpent(area) })
}

// reduce collapses edges and merges loose triangles, whichever has less error, until target triangles are left.
// It returns by how many it fell short.
func (s *simplifier) reduce(target int) (excess int) {
	// A collapse's cost is a mean, and its measured error is the worst.
	const costPerErrorSquared = 0.25
	c := &s.collapser
	aggregate := newAggregate(s.mesh, s.working)
	loose := len(aggregate.members)
	for round := 1; round <= maxMergeRounds && loose > 1 && c.live+loose > target; round++ {
		if round > 1 {
			aggregate = newAggregate(s.mesh, s.working)
		}
		merges := aggregate.planMerges()
		// The last of a matching are poor pairs, which the next round betters.
		for _, merge := range merges[:len(merges)-len(merges)/4] {
			c.run(target-loose, costPerErrorSquared*merge.errorSquared)
			if c.live+loose <= target {
				break
			}
			s.holeSquared = max(s.holeSquared, aggregate.apply(merge))
			loose--
		}
	}
	c.run(target-loose, math.Inf(1))
	return c.live + loose - target
}

// measureSurface returns the error of the triangles that are not loose, and the tree that it made, if there are any.
// Loose triangles may stand in for what they lose, as needles do for the tip of a trunk.
func (s *simplifier) measureSurface(atLeast float64) (float64, *bvh) {
	s.surfaceInput = s.surfaceInput[:0]
	s.remaining = s.remaining[:0]
	for i, t := range s.working {
		if !t.loose {
			s.surfaceInput = append(s.surfaceInput, s.input[i])
		}
		if !t.removed {
			s.remaining = append(s.remaining, t)
		}
	}
	if len(s.surfaceInput) == 0 {
		return atLeast, nil
	}
	tree := s.mesh.partition(s.remaining)
	measured := s.meter.measure(s.surfaceInput, s.remaining, tree, atLeast)

	// The meter has handed out witnesses afresh, but loose triangles keep their own.
	next := 0
	for i := range s.working {
		t := &s.working[i]
		if t.removed {
			continue
		}
		if !t.loose {
			*t = s.remaining[next]
		}
		next++
	}
	return measured, tree
}

// finishAggregate adds the components that collapses have spent, drops excess triangles, and regrows the rest.
// It returns the error of the loose triangles.
func (s *simplifier) finishAggregate(excess int) float64 {
	if excess > 0 {
		// No edge can collapse. What is left is locked, or no surface but a heap, as of duplicates.
		s.collapser.dissolve(func(*componentSummary) bool { return true })
		s.thin(excess)
	} else {
		s.dissolveSpent()
	}
	aggregate := newAggregate(s.mesh, s.working)
	s.holeSquared = max(s.holeSquared, aggregate.regrow())
	return math.Sqrt(max(s.holeSquared, aggregate.measureGrain()))
}

// thin drops up to count loose triangles.
func (s *simplifier) thin(count int) {
	for round := 0; round < maxMergeRounds && count > 0; round++ {
		aggregate := newAggregate(s.mesh, s.working)
		merges := aggregate.planMerges()
		for _, merge := range merges[:min(count, len(merges))] {
			s.holeSquared = max(s.holeSquared, aggregate.apply(merge))
			count--
		}
	}
}
