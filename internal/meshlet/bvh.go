package meshlet

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const leafSize = 4

// A bvh is a bounding volume hierarchy, split at the median of the longest axis. The splits above MaxTriangles
// items fall on multiples of it, so each run of that many in order is a subtree: a full, compact cluster.
type bvh struct {
	// nodes are in depth-first order, so a node's left child follows it.
	nodes []bvhNode
	// order lists the items, leaf by leaf.
	order  []int32
	leafOf []int32
	boxes  []box
}

type bvhNode struct {
	box
	parent int32
	// right is zero for a leaf, which holds order[first:end].
	right      int32
	first, end int32
}

// A bvhKey is the point by which an item is sorted.
type bvhKey struct {
	point mgl32.Vec3
	item  int32
	// pieceSize is set while point is the centre of a piece of so many items, which are thus kept together.
	pieceSize int32
}

// newBVH reorders keys.
func newBVH(boxes []box, keys []bvhKey) *bvh {
	b := &bvh{
		nodes:  make([]bvhNode, 0, 2*len(keys)/leafSize+2*MaxTriangles/leafSize),
		order:  make([]int32, len(keys)),
		leafOf: make([]int32, len(keys)),
		boxes:  boxes,
	}
	if len(keys) > 0 {
		b.split(keys, 0, 0)
	}
	return b
}

func newPointBVH(points []vec) *bvh {
	boxes := make([]box, len(points))
	keys := make([]bvhKey, len(points))
	for i, p := range points {
		boxes[i] = boxAt(p.vec3())
		keys[i] = bvhKey{point: p.vec3(), item: int32(i)}
	}
	return newBVH(boxes, keys)
}

// split adds the subtree of keys, which start at first in order, and returns its root.
func (b *bvh) split(keys []bvhKey, first, parent int32) int32 {
	index := int32(len(b.nodes))
	b.nodes = append(b.nodes, bvhNode{})
	node := bvhNode{box: b.boxes[keys[0].item], parent: parent, first: first, end: first + int32(len(keys))}
	if len(keys) <= leafSize {
		for i, key := range keys {
			node.merge(&b.boxes[key.item])
			b.order[int(first)+i] = key.item
			b.leafOf[key.item] = index
		}
		b.nodes[index] = node
		return index
	}

	unit := leafSize
	if len(keys) > MaxTriangles {
		unit = MaxTriangles
	}
	middle := (len(keys) + unit - 1) / unit / 2 * unit
	quickselect(keys, middle, b.splitAxis(keys))
	left := b.split(keys[:middle], first, index)
	node.right = b.split(keys[middle:], first+int32(middle), index)
	node.merge(&b.nodes[left].box)
	node.merge(&b.nodes[node.right].box)
	b.nodes[index] = node
	return index
}

// splitAxis also releases the items of a piece that is too large to go to one side.
func (b *bvh) splitAxis(keys []bvhKey) int {
	var bounds box
	for i := range keys {
		key := &keys[i]
		if 3*int(key.pieceSize) > len(keys) {
			key.point = b.boxes[key.item].centre().vec3()
			key.pieceSize = 0
		}
		if i == 0 {
			bounds = boxAt(key.point)
		}
		bounds.include(&key.point)
	}
	return bounds.longestAxis()
}

// quickselect puts the n least keys first. Its pivots are pseudo-random, so that no regular mesh is a worst case.
func quickselect(keys []bvhKey, n, axis int) {
	random := uint32(len(keys))
	for low, high := 0, len(keys)-1; low < high; {
		random = random*1664525 + 1013904223
		pivot := keys[low+int(uint64(random)*uint64(high-low+1)>>32)].point[axis]
		i, j := low, high
		for i <= j {
			for keys[i].point[axis] < pivot {
				i++
			}
			for keys[j].point[axis] > pivot {
				j--
			}
			if i <= j {
				keys[i], keys[j] = keys[j], keys[i]
				i++
				j--
			}
		}
		switch {
		case n <= j:
			high = j
		case n >= i:
			low = i
		default:
			return
		}
	}
}

// A bvhSearch visits the items near a point. Each visit returns the squared radius that is still of interest.
type bvhSearch struct {
	point         vec
	radiusSquared float64
	visit         func(item int32) float64
	visits        int
}

// maxVisits ends a search among slivers whose boxes all overlap, as in a large fan. A distance may then be too great.
const maxVisits = 512

// search starts at the item hint and works up the tree, so a good hint makes it nearly free. A radius of zero ends it.
func (b *bvh) search(point vec, hint int32, visit func(item int32) (radiusSquared float64)) (complete bool) {
	s := bvhSearch{point: point, radiusSquared: visit(hint), visit: visit}
	if s.radiusSquared == 0 {
		return true
	}
	index := b.leafOf[hint]
	b.visitLeaf(&s, &b.nodes[index], hint)
	for index != 0 && s.radiusSquared > 0 {
		parent := b.nodes[index].parent
		sibling := parent + 1
		if sibling == index {
			sibling = b.nodes[parent].right
		}
		if b.nodes[sibling].distanceSquared(point) < s.radiusSquared {
			b.descend(&s, sibling)
		}
		index = parent
	}
	return s.visits <= maxVisits
}

func (b *bvh) descend(s *bvhSearch, index int32) {
	node := &b.nodes[index]
	if node.right == 0 {
		b.visitLeaf(s, node, none)
		return
	}
	near, far := index+1, node.right
	toNear, toFar := b.nodes[near].distanceSquared(s.point), b.nodes[far].distanceSquared(s.point)
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear < s.radiusSquared {
		b.descend(s, near)
	}
	if toFar < s.radiusSquared {
		b.descend(s, far)
	}
}

func (b *bvh) visitLeaf(s *bvhSearch, leaf *bvhNode, skip int32) {
	for _, item := range b.order[leaf.first:leaf.end] {
		if item != skip && b.boxes[item].distanceSquared(s.point) < s.radiusSquared {
			s.radiusSquared = s.visit(item)
			s.visits++
		}
	}
	if s.visits > maxVisits {
		s.radiusSquared = 0
	}
}

const neighbourCount = 4

type neighbour struct {
	index           int32
	distanceSquared float64
}

func anyOther(point, other int32) bool { return point != other }

// nearestNeighbours returns the nearest few others for each point, nearest first, of those that are eligible.
// An index of none fills any gap.
func nearestNeighbours(points []vec, eligible func(point, other int32) bool) [][neighbourCount]neighbour {
	tree := newPointBVH(points)
	all := make([][neighbourCount]neighbour, len(points))
	for i, p := range points {
		nearest := &all[i]
		for k := range nearest {
			nearest[k] = neighbour{index: none, distanceSquared: math.Inf(1)}
		}
		tree.search(p, int32(i), func(other int32) float64 {
			if !eligible(int32(i), other) {
				return nearest[neighbourCount-1].distanceSquared
			}
			found := neighbour{index: other, distanceSquared: points[other].sub(p).lengthSquared()}
			for k := range nearest {
				if found.distanceSquared < nearest[k].distanceSquared {
					nearest[k], found = found, nearest[k]
				}
			}
			return nearest[neighbourCount-1].distanceSquared
		})
	}
	return all
}
