package scene

import (
	"iter"
	"math"
)

// Children returns those just below the node, in no certain order. The one in hand can be removed.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := len(n.record().children) - 1; i >= 0; i = min(i, len(n.record().children)) - 1 {
			if !yield(n.scene.node(n.record().children[i])) {
				return
			}
		}
	}
}

// All returns the node, and then all below it.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		n.traverse(func(each Node) walkStep {
			if yield(each) {
				return descend
			}
			return stop
		})
	}
}

// A walkStep is how a walk goes on from a node.
type walkStep uint8

const (
	descend walkStep = iota
	skipChildren
	stop
)

// traverse visits parents before their children. It does not recurse, since a file's tree can be deeper than a stack.
func (n Node) traverse(visit func(Node) walkStep) {
	if !n.Exists() || visit(n) != descend {
		return
	}
	s := n.scene
	var path []walkLevel
	if spare := len(s.sparePaths); spare > 0 {
		path, s.sparePaths = s.sparePaths[spare-1], s.sparePaths[:spare-1]
	}
	path = append(path, walkLevel{parent: n, left: math.MaxInt})
	for len(path) > 0 {
		level := &path[len(path)-1]
		var children []int32
		if level.parent.Exists() {
			children = level.parent.record().children
		}
		level.left = min(level.left, len(children)) - 1
		if level.left < 0 {
			path = path[:len(path)-1]
			continue
		}
		child := s.node(children[level.left])
		switch visit(child) {
		case descend:
			path = append(path, walkLevel{parent: child, left: math.MaxInt})
		case stop:
			path = path[:0]
		}
	}
	s.sparePaths = append(s.sparePaths, path)
}

// A walkLevel is a node, and how many of its children a walk has still to visit.
type walkLevel struct {
	parent Node
	left   int
}
