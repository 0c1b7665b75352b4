package lit

import "slices"

// A hierarchy is what the host has worked out from the nodes' parents, so that its work does not grow with their depth.
type hierarchy struct {
	// cached has placements in deep trees, and is empty without one. Those of an earlier version are out of date.
	cached  []cachedPlacement
	version uint64
	// edited is set when a node may have changed since the version began.
	edited bool
	path   []int32

	// parents is each node's as of the last frame, and deep lists the nodes that had more than longestWalk ancestors.
	parents, deep []int32
	// levels is scratch space for findDeepNodes, with zero for a level that is not yet known.
	levels []uint8
}

type cachedPlacement struct {
	placement
	version uint64
}

// place returns where a node is in the world: by the same short walk as the kernel, or from the cache if it is deep.
func (w *World) place(i int) placement {
	if w.isDeep(i) {
		return w.placeCached(int32(i))
	}
	n := &w.nodes.items[i]
	p := placement{matrix: n.affine(), hidden: n.Hidden}
	for n.Parent >= 0 {
		n = &w.nodes.items[n.Parent]
		p = p.within(n.affine(), n.Hidden)
	}
	return p
}

func (w *World) isDeep(i int) bool {
	above := w.nodes.items[i].Parent
	for steps := 0; above >= 0 && steps < longestWalk; steps++ {
		above = w.nodes.items[above].Parent
	}
	return above >= 0
}

// placeCached goes up only as far as a node that has been placed since the last edit.
func (w *World) placeCached(i int32) placement {
	h, nodes := &w.hierarchy, w.nodes.items
	if h.edited {
		h.edited = false
		h.version++
		h.cached = append(h.cached, make([]cachedPlacement, len(nodes)-len(h.cached))...)
	}
	h.path = h.path[:0]
	for at := i; at >= 0 && h.cached[at].version != h.version; at = nodes[at].Parent {
		h.path = append(h.path, at)
	}
	for _, at := range slices.Backward(h.path) {
		n := &nodes[at]
		p := placement{matrix: n.affine(), hidden: n.Hidden}
		if n.Parent >= 0 {
			parent := &h.cached[n.Parent]
			p = p.within(parent.matrix, parent.hidden)
		}
		h.cached[at] = cachedPlacement{placement: p, version: h.version}
	}
	return h.cached[i].placement
}

// scanPage copies the parents of a page of nodes. It reports whether any of them has changed, and whether any node is mirrored.
func (w *World) scanPage(page int) (reparented, mirrored bool) {
	nodes := w.nodes.items[page*pageSize : min((page+1)*pageSize, len(w.nodes.items))]
	parents := w.hierarchy.parents[page*pageSize:][:len(nodes)]
	for i := range nodes {
		n := &nodes[i]
		if n.Scale[0]*n.Scale[1]*n.Scale[2] < 0 {
			mirrored = true
		}
		if n.Parent != parents[i] {
			parents[i] = n.Parent
			reparented = true
		}
	}
	return reparented, mirrored
}

// deepLevel is that of any node with more than longestWalk ancestors. A root's level is 1.
const deepLevel = longestWalk + 2

// findDeepNodes takes a step or two for each node.
func (h *hierarchy) findDeepNodes() {
	h.deep = h.deep[:0]
	h.levels = append(h.levels[:0], make([]uint8, len(h.parents))...)
	levels := h.levels
	for i, parent := range h.parents {
		level := uint8(1)
		if parent >= 0 {
			if levels[parent] == 0 { // it comes later
				h.findLevels(parent)
			}
			level = min(levels[parent]+1, deepLevel)
		}
		levels[i] = level
		if level == deepLevel {
			h.deep = append(h.deep, int32(i))
		}
	}
}

// findLevels fills in those of a node and its ancestors.
func (h *hierarchy) findLevels(node int32) {
	h.path = h.path[:0]
	for ; node >= 0 && h.levels[node] == 0; node = h.parents[node] {
		h.path = append(h.path, node)
	}
	var level uint8
	if node >= 0 {
		level = h.levels[node]
	}
	for _, at := range slices.Backward(h.path) {
		level = min(level+1, deepLevel)
		h.levels[at] = level
	}
}
