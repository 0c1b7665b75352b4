package world

import (
	"slices"

	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/internal/shading"
)

// A hierarchy is what the host has worked out from the nodes' parents, so that its work does not grow with their depth.
type hierarchy struct {
	// cached has world transforms in deep trees, and is empty without one. Those of an earlier version are out of date.
	cached  []cachedTransform
	version uint64
	// edited is set when a node may have changed since the version began.
	edited bool

	// parents is each node's as of the last frame, and deep lists the nodes that had more than MaxWalk ancestors.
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

// Transform returns a node's world transform: by the same short walk as the kernel, or from the cache if it is deep.
func (w *World) Transform(i int) shading.WorldTransform {
	if w.isDeep(i) {
		return w.cachedTransform(int32(i))
	}
	n := &w.Nodes.Items[i]
	t := n.LocalTransform()
	for n.Parent >= 0 {
		n = &w.Nodes.Items[n.Parent]
		t = UnderParent(t, n.Matrix(), n.Hidden)
	}
	return t
}

func (w *World) isDeep(i int) bool {
	ancestor := w.Nodes.Items[i].Parent
	for steps := 0; ancestor >= 0 && steps < MaxWalk; steps++ {
		ancestor = w.Nodes.Items[ancestor].Parent
	}
	return ancestor >= 0
}

// cachedTransform goes up only as far as a node that has been cached since the last edit.
func (w *World) cachedTransform(i int32) shading.WorldTransform {
	h, nodes := &w.hierarchy, w.Nodes.Items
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
		t := n.LocalTransform()
		if n.Parent >= 0 {
			parent := &h.cached[n.Parent]
			t = UnderParent(t, parent.Matrix, parent.Hidden)
		}
		h.cached[node] = cachedTransform{WorldTransform: t, version: h.version}
	}
	return h.cached[i].WorldTransform
}

// ScanDirtyNodes looks for new parents, and for negative scales. It must come before each upload of the nodes.
func (w *World) ScanDirtyNodes() {
	h := &w.hierarchy
	h.pageHasMirror = append(h.pageHasMirror, make([]bool, len(w.Nodes.Dirty)-len(h.pageHasMirror))...)
	anyReparented := false
	for page, dirty := range w.Nodes.Dirty {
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

// DeepNodes lists those that had more than MaxWalk ancestors at the last scan.
func (w *World) DeepNodes() []int32 { return w.hierarchy.deep }

// MayBeMirrored reports whether batches need a second draw, for the other winding order.
func (w *World) MayBeMirrored() bool {
	return w.hasMirroredSkin || slices.Contains(w.hierarchy.pageHasMirror, true)
}

// scanPage copies the parents of a page of nodes. It reports whether any of them has changed, and whether any node is mirrored.
func (w *World) scanPage(page int) (reparented, mirrored bool) {
	nodes := w.Nodes.Items[page*buffer.PageSize : min((page+1)*buffer.PageSize, len(w.Nodes.Items))]
	parents := w.hierarchy.parents[page*buffer.PageSize:][:len(nodes)]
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

// deepLevel is that of any node with more than MaxWalk ancestors. A root's level is 1.
const deepLevel = MaxWalk + 2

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
