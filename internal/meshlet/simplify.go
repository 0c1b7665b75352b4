package meshlet

import (
	"math"
	"slices"
)

// maxKept is the most of a group's triangles that its simplified form may have. The levels are then no larger
// than a geometric series whose sum is MaxIndexGrowth.
const maxKept = 1 - 1/MaxIndexGrowth

// A simplifier is one goroutine's memory for simplifying groups.
type simplifier struct {
	mesh           *mesh
	collapser      collapser
	meter          meter
	input, working []triangle
}

func newSimplifier(m *mesh) *simplifier {
	return &simplifier{
		mesh:      m,
		collapser: collapser{patch: newPatch(m)},
		meter:     meter{mesh: m, marks: make([]uint32, len(m.Positions))},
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
		return simplifiedGroup{}
	}

	s.working = append(s.working[:0], s.input...)
	smearSquared := s.reduce(targetCount(count), locked)
	s.working = slices.DeleteFunc(s.working, func(t triangle) bool { return t.removed })
	if float64(len(s.working)) > maxKept*float64(count) {
		return simplifiedGroup{}
	}
	tree := s.mesh.partition(s.working)
	measured := s.meter.measure(s.input, s.working, tree, max(inherited, math.Sqrt(smearSquared)))
	return simplifiedGroup{triangles: inTreeOrder(s.working, tree), error: measured}
}

func (s *simplifier) addInput(triangles []triangle) {
	for _, t := range triangles {
		if !distinct(s.mesh.points(&t)) {
			continue
		}
		for k, v := range t.corners {
			t.corners[k] = s.mesh.wedgeOf[v]
		}
		s.input = append(s.input, t)
	}
}

// targetCount is about half, and fills whole clusters.
func targetCount(count int) int {
	if count <= 2*MaxTriangles {
		return count / 2
	}
	nearest := (count + MaxTriangles) / (2 * MaxTriangles)
	return MaxTriangles * min(nearest, int(maxKept*float64(count))/MaxTriangles)
}

// reduce collapses edges and merges loose triangles, whichever is cheaper, until target triangles are left.
// It returns the squared error of the loose triangles' textures.
func (s *simplifier) reduce(target int, locked []bool) float64 {
	var area float64
	for i := range s.working {
		area += s.working[i].area
	}
	c := &s.collapser
	c.load(s.working, locked)
	if c.dissolve(area) {
		c.load(s.working, locked)
	}
	c.start()

	aggregate := newAggregate(s.mesh, s.working)
	loose := len(aggregate.members)
	for _, merge := range aggregate.planMerges() {
		c.run(target-loose, merge.cost)
		if c.live+loose <= target {
			break
		}
		aggregate.apply(merge)
		loose--
	}
	c.run(target-loose, math.Inf(1))

	if c.dissolve(area) {
		aggregate = newAggregate(s.mesh, s.working)
	}
	return aggregate.regrow()
}

func inTreeOrder(triangles []triangle, tree *bvh) []triangle {
	ordered := make([]triangle, len(triangles))
	for i, item := range tree.order {
		ordered[i] = triangles[item]
	}
	return ordered
}
