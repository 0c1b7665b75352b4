package scene

import (
	"iter"
	"math"
)

// Children returns those just below the node, in no certain order. The loop may remove the current one.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := len(n.data().children) - 1; i >= 0; i = min(i, len(n.data().children)) - 1 {
			if !yield(n.scene.node(n.data().children[i])) {
				return
			}
		}
	}
}

// All returns the node, and then its descendants.
func (n Node) All() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		n.traverse(func(each Node) traversalStep {
			if yield(each) {
				return descend
			}
			return stop
		})
	}
}

// A traversalStep is how a traversal goes on from a node.
type traversalStep uint8

const (
	descend traversalStep = iota
	skipChildren
	stop
)

// traverse is depth first, in pre-order. It does not recurse, since a file's tree can be deeper than Go's stack.
func (n Node) traverse(visit func(Node) traversalStep) {
	if !n.Exists() || visit(n) != descend {
		return
	}
	s := n.scene
	var stack []traversalLevel
	if last := len(s.spareStacks) - 1; last >= 0 {
		stack = s.spareStacks[last]
		s.spareStacks = s.spareStacks[:last]
	}
	stack = append(stack, traversalLevel{parent: n, remaining: math.MaxInt})
	for len(stack) > 0 {
		level := &stack[len(stack)-1]
		var children []int32
		if level.parent.Exists() {
			children = level.parent.data().children
		}
		level.remaining = min(level.remaining, len(children)) - 1
		if level.remaining < 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		child := s.node(children[level.remaining])
		switch visit(child) {
		case descend:
			stack = append(stack, traversalLevel{parent: child, remaining: math.MaxInt})
		case stop:
			stack = stack[:0]
		}
	}
	s.spareStacks = append(s.spareStacks, stack)
}

// A traversalLevel is a node, and how many of its children a traversal has still to visit.
type traversalLevel struct {
	parent    Node
	remaining int
}
