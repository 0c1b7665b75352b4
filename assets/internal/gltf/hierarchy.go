package gltf

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/assets/internal/model"
)

// makeTrees refuses cycles, and gives each further parent of a shared child its own copy, as in a scene graph with instancing.
func (r *reader) makeTrees() {
	copies := r.countCopies()
	if copies == 0 || !r.reserve("nodes", copies, bytesPerObject) {
		return
	}
	hasParent := make([]bool, len(r.out.Nodes)+copies)
	// The loop goes on to the copies that it appends, whose children are all shared in turn.
	for parent := 0; parent < len(r.out.Nodes) && r.err == nil; parent++ {
		children := r.out.Nodes[parent].Children
		for i, child := range children {
			if hasParent[child] {
				if parent < len(r.file.Nodes) {
					r.warn(fmt.Sprintf("nodes[%d].children", parent), "node %d already has a parent, so this one gets a copy", child)
				}
				children[i] = r.copyNode(child)
			}
			hasParent[children[i]] = true
		}
	}
	r.animateCopies()
}

// countCopies counts the paths from the roots to each node, in topological order. They can double at each level.
func (r *reader) countCopies() int {
	nodes := r.out.Nodes
	unvisitedParents := make([]int, len(nodes))
	for i := range nodes {
		for _, child := range nodes[i].Children {
			unvisitedParents[child]++
		}
	}
	var order []int
	paths := make([]float64, len(nodes))
	for i, parents := range unvisitedParents {
		if parents == 0 {
			order = append(order, i)
			paths[i] = 1
		}
	}
	var copies float64
	for i := 0; i < len(order); i++ {
		parent := order[i]
		copies += paths[parent] - 1
		for _, child := range nodes[parent].Children {
			paths[child] += paths[parent]
			unvisitedParents[child]--
			if unvisitedParents[child] == 0 {
				order = append(order, child)
			}
		}
	}
	if len(order) < len(nodes) {
		r.fail(fmt.Sprintf("nodes[%d].children", r.nodeInCycle(unvisitedParents)), "there is a cycle: the node is its own ancestor")
	}
	return int(min(copies, math.MaxInt/2))
}

// nodeInCycle starts from a node that a topological sort has left unvisited. Each of those has an unvisited parent.
func (r *reader) nodeInCycle(unvisitedParents []int) (node int) {
	parents := make([]int, len(unvisitedParents))
	for i, count := range slices.Backward(unvisitedParents) {
		if count == 0 {
			continue
		}
		node = i
		for _, child := range r.out.Nodes[i].Children {
			parents[child] = i
		}
	}
	for isPassed := make([]bool, len(parents)); !isPassed[node]; node = parents[node] {
		isPassed[node] = true
	}
	return node
}

// copyNode returns the index of a new node. It has no skinned mesh, which its joints would put where the original's is.
func (r *reader) copyNode(original int) int {
	node := r.out.Nodes[original]
	if !r.reserve("nodes", len(node.Instances), unsafe.Sizeof(model.Transform{})) {
		return original
	}
	node.Children = slices.Clone(node.Children)
	node.Instances = slices.Clone(node.Instances)
	if node.Skin != nil {
		node.Mesh, node.Skin, node.Weights = nil, nil, nil
	}
	r.originals = append(r.originals, r.nodeInFile(original))
	r.out.Nodes = append(r.out.Nodes, node)
	return len(r.out.Nodes) - 1
}

// nodeInFile returns the index of the node that one is a copy of, or else its own.
func (r *reader) nodeInFile(node int) int {
	if node < len(r.file.Nodes) {
		return node
	}
	return r.originals[node-len(r.file.Nodes)]
}

// animateCopies gives each copy the channels of its original.
func (r *reader) animateCopies() {
	copies := map[int][]int{}
	for i, original := range r.originals {
		copies[original] = append(copies[original], len(r.file.Nodes)+i)
	}
	for _, animation := range r.out.Animations {
		for _, c := range animation.Channels {
			// The slice doubles as it grows.
			if !r.reserve("animations", len(copies[c.Node]), 2*unsafe.Sizeof(c)) {
				return
			}
			for _, node := range copies[c.Node] {
				c.Node = node
				if c.Property != model.Weights || r.out.Nodes[node].Mesh != nil {
					animation.Channels = append(animation.Channels, c)
				}
			}
		}
	}
}

// parents returns each node's parent, or -1.
func (r *reader) parents() []int {
	parents := slices.Repeat([]int{-1}, len(r.out.Nodes))
	for i := range r.out.Nodes {
		for _, child := range r.out.Nodes[i].Children {
			parents[child] = i
		}
	}
	return parents
}
