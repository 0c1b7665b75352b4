package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A taggedRef is a variable that holds a reference. SPIR-V cannot store a pointer, so it is a tagged union over
// the locations that are ever assigned to it: the tag selects a pointee, and each pointee keeps its own indices.
type taggedRef struct {
	tag      *ir.Variable // zero for nil, or one more than an index in pointees
	pointees []pointee
	// readIn is the outermost loop in which it has been read, of those that it outlives.
	readIn *loop
}

// A pointee is one alternative of a taggedRef.
type pointee struct {
	storage *storage
	path    []*ir.Value
	indices []*ir.Variable // for each step of the path; nil for a struct member
}

// loadRef returns the points-to set of a taggedRef, with guards that test its tag.
func (c *compiler) loadRef(mem *storage) (targets []target) {
	if len(c.loops) > mem.loopDepth {
		mem.ref.readIn = c.loops[mem.loopDepth]
	}
	tag := c.b.Load(mem.ref.tag.All())
	for number, p := range mem.ref.pointees {
		t := target{
			guard:   c.b.Compare(ir.Equal, tag, ir.IntConst(number+1)),
			storage: p.storage,
			path:    slices.Clone(p.path),
		}
		for i, index := range p.indices {
			if index != nil {
				t.path[i] = c.b.Load(index.All())
			}
		}
		targets = append(targets, t)
	}
	return targets
}

func (c *compiler) storeRef(mem *storage, targets []target) {
	c.b.Store(mem.ref.tag.All(), ir.IntConst(0))
	for _, t := range targets {
		number := c.pointeeIndex(mem, t)
		c.b.If(t.guard, func() {
			c.b.Store(mem.ref.tag.All(), ir.IntConst(number+1))
			for i, index := range mem.ref.pointees[number].indices {
				if index != nil {
					c.b.Store(index.All(), t.path[i])
				}
			}
		}, nil)
	}
}

// pointsToClosure reports whether a function that captures variables can be reached from the storage.
func (mem *storage) pointsToClosure(seen map[*storage]bool) bool {
	next := slices.Clone(mem.parts)
	if mem.ref != nil {
		for _, p := range mem.ref.pointees {
			next = append(next, p.storage)
		}
	}
	seen[mem] = true
	return mem.fn.captures(nil) || slices.ContainsFunc(next, func(n *storage) bool { return !seen[n] && n.pointsToClosure(seen) })
}

// sameMember reports whether two steps of a path are the same struct member, or are both array indices.
func sameMember(a, b *ir.Value) bool {
	x, _ := a.Known()
	y, _ := b.Known()
	return a.IsMember() == b.IsMember() && (!a.IsMember() || x == y)
}

// pointeeIndex returns the alternative of a taggedRef that can hold a target, and adds it if it is new.
func (c *compiler) pointeeIndex(mem *storage, t target) int {
	ref := mem.ref
	matches := func(p pointee) bool { return p.storage == t.storage && slices.EqualFunc(p.path, t.path, sameMember) }
	if i := slices.IndexFunc(ref.pointees, matches); i >= 0 {
		return i
	}
	if mem.declaredIn != c.b.Here() && t.storage.pointsToClosure(map[*storage]bool{}) {
		c.fail("this pointer may lead to a function literal, so that " + noRuntimeFunctions)
	}
	// Escape analysis: all iterations share one storage, so a pointer to it must not outlive its iteration.
	inInnerLoop := len(c.loops) > mem.loopDepth
	escapes := t.storage.loopDepth > mem.loopDepth || t.storage.perIteration && t.storage.loopDepth == mem.loopDepth && inInnerLoop
	if escapes {
		c.fail("this keeps the address of a variable that each iteration of the loop makes anew, and a GPU has no heap; " +
			"declare the variable before the loop, or keep a copy or an index")
	}
	// An earlier load in this loop did not know of the new pointee, which it may see in the next iteration.
	if inInnerLoop && c.loops[mem.loopDepth] == ref.readIn {
		ref.readIn.stale = true
	}
	p := pointee{storage: t.storage, path: t.path, indices: make([]*ir.Variable, len(t.path))}
	for i, step := range t.path {
		if !step.IsMember() {
			p.indices[i] = c.newLocal("", ir.Int)
			p.indices[i].Zeroed = true
		}
	}
	ref.pointees = append(ref.pointees, p)
	return len(ref.pointees) - 1
}
