package bvh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const leafSize = 4

// A Static tree holds a mesh's triangles. It keeps no hold on the mesh, and is safe for concurrent use.
type Static struct {
	nodes     []node
	triangles []int32 // in the order of the leaves
}

type item struct {
	box      Box
	triangle int32
}

// TriangleBox returns the box around the triangle with a number.
func TriangleBox(positions []mgl32.Vec3, indices []uint32, triangle int32) Box {
	box := Empty
	for _, i := range indices[3*triangle:][:3] {
		box.AddPoint(&positions[i])
	}
	return box
}

// NewStatic leaves out triangles that are not finite.
func NewStatic(positions []mgl32.Vec3, indices []uint32) *Static {
	items := make([]item, 0, len(indices)/3)
	for triangle := range int32(len(indices) / 3) {
		if box := TriangleBox(positions, indices, triangle); box.Valid() {
			items = append(items, item{box: box, triangle: triangle})
		}
	}
	if len(items) == 0 {
		return new(Static)
	}
	t := &Static{nodes: make([]node, 1, len(items)+1), triangles: make([]int32, 0, len(items))}
	t.build(0, items)
	t.nodes = slices.Clone(t.nodes)
	return t
}

func (t *Static) build(at int32, items []item) {
	n := node{box: Empty}
	if len(items) <= leafSize {
		n.children = [2]int32{int32(len(t.triangles)), -int32(len(items))}
		for i := range items {
			n.box.Add(&items[i].box)
			t.triangles = append(t.triangles, items[i].triangle)
		}
	} else {
		cut := split(items)
		first := int32(len(t.nodes))
		n.children = [2]int32{first, first + 1}
		t.nodes = append(t.nodes, node{}, node{})
		t.build(first, items[:cut])
		t.build(first+1, items[cut:])
		n.box = t.nodes[first].box
		n.box.Add(&t.nodes[first+1].box)
	}
	t.nodes[at] = n
}

// split partitions items at the midpoint of their centroids' longest axis, and returns how many are on the first side.
// That builds faster than the surface area heuristic, which matters since a tree is built during a query.
func split(items []item) (cut int) {
	spread := Empty
	for i := range items {
		b := &items[i].box
		spread.AddPoint(&mgl32.Vec3{b.Min[0] + b.Max[0], b.Min[1] + b.Max[1], b.Min[2] + b.Max[2]})
	}
	sides := spread.Max.Sub(spread.Min)
	axis := max(slices.Index(sides[:], slices.Max(sides[:])), 0)
	middle := (spread.Min[axis] + spread.Max[axis]) / 2
	for i := range items {
		if b := &items[i].box; b.Min[axis]+b.Max[axis] < middle {
			items[i], items[cut] = items[cut], items[i]
			cut++
		}
	}
	if cut == 0 || cut == len(items) {
		return len(items) / 2
	}
	return cut
}

// Search visits every triangle whose box the probe hits, and some beside them.
func (t *Static) Search(p *Probe, visit func(triangle int32)) {
	if len(t.nodes) > 0 && p.Hits(&t.nodes[0].box) {
		p.search(t.nodes, 0, func(i int32) { visit(t.triangles[i]) })
	}
}
