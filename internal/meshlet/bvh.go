package meshlet

import "github.com/go-gl/mathgl/mgl32"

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
	// componentSize is set while point is the centre of a component of so many items, which are thus kept together.
	componentSize int32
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

// splitAxis also releases the items of a component that is too large to go to one side.
func (b *bvh) splitAxis(keys []bvhKey) int {
	var bounds box
	for i := range keys {
		key := &keys[i]
		if 3*int(key.componentSize) > len(keys) {
			key.point = b.boxes[key.item].centre().vec3()
			key.componentSize = 0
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
