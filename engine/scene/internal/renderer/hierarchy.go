package renderer

import (
	"slices"

	"github.com/scoria/scoria/internal/shading"
)

// A hierarchy is what the host has worked out from the nodes' parents, so that its work does not grow with their depth.
type hierarchy struct {
	// cached has world transforms in deep trees, and is empty without one. Those of an earlier version are out of date.
	cached  []cachedTransform
	version uint64
	// edited is set when a node may have changed since the version began.
	edited bool

	// parents is each node's as of the last frame, and deep lists the nodes that had more than maxWalk ancestors.
	parents, deep []int32
	// pageHasMirror says, for each page of nodes, whether any had a negative scale.
	pageHasMirror []bool

	// Scratch space. A level of zero is not yet known.
	path   []int32
	levels []uint8
}

type cachedTransform struct {
	shading.WorldTransform
	version uint64
}

// transform returns a node's world transform: by the same short walk as the kernel, or from the cache if it is deep.
func (w *World) transform(i int) shading.WorldTransform {
	if w.isDeep(i) {
		return w.cachedTransform(int32(i))
	}
	n := &w.nodes.items[i]
	t := n.localTransform()
	for n.Parent >= 0 {
		n = &w.nodes.items[n.Parent]
		t = underParent(t, n.matrix(), n.Hidden)
	}
	return t
}

func (w *World) isDeep(i int) bool {
	ancestor := w.nodes.items[i].Parent
	for steps := 0; ancestor >= 0 && steps < maxWalk; steps++ {
		ancestor = w.nodes.items[ancestor].Parent
	}
	return ancestor >= 0
}

// cachedTransform goes up only as far as a node that has been cached since the last edit.
func (w *World) cachedTransform(i int32) shading.WorldTransform {
	h, nodes := &w.hierarchy, w.nodes.items
	if h.edited {
		h.edited = false
		h.version++
		h.cached = append(h.cached, make([]cachedTransform, len(nodes)-len(h.cached))...)
	}
	h.path = h.path[:0]
	for node := i; node >= 0 && h.cached[node].version != h.version; node = nodes[node].Parent {
		h.path = append(h.path, node)
	}
	for _, node := range slices.Backward(h.path) {
		n := &nodes[node]
		t := n.localTransform()
		if n.Parent >= 0 {
			parent := &h.cached[n.Parent]
			t = underParent(t, parent.Matrix, parent.Hidden)
		}
		h.cached[node] = cachedTransform{WorldTransform: t, version: h.version}
	}
	return h.cached[i].WorldTransform
}

// scanDirtyNodes looks for new parents, and for negative scales.
func (w *World) scanDirtyNodes() {
	h := &w.hierarchy
	h.pageHasMirror = append(h.pageHasMirror, make([]bool, len(w.nodes.dirty)-len(h.pageHasMirror))...)
	anyReparented := false
	for page, dirty := range w.nodes.dirty {
		if dirty {
			reparented, mirrored := w.scanPage(page)
			anyReparented = anyReparented || reparented
			h.pageHasMirror[page] = mirrored
		}
	}
	if anyReparented {
		h.findDeepNodes()
	}
}

// mayBeMirrored reports whether batches need a second draw, for the other winding order.
func (w *World) mayBeMirrored() bool {
	return w.hasMirroredSkin || slices.Contains(w.hierarchy.pageHasMirror, true)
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

// deepLevel is that of any node with more than maxWalk ancestors. A root's level is 1.
const deepLevel = maxWalk + 2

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
