package meshlet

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
// It reports false if it gave up.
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
