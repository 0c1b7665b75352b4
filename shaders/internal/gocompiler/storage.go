package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A storage is where a variable lives. Its shape says which field is set.
type storage struct {
	variable *ir.Variable // for a plain value
	parts    []*storage
	ref      *taggedRef // for a reference
	// A function can be set only in the block where its variable was declared, so it is always known.
	fn         *closure
	declaredIn ir.Mark
	// view is for an image or sampler of the inputs, which is only ever a target.
	view *imageView
	// length is how many elements of a buffer are on the device.
	length *ir.Value

	// loopDepth is how many loops make the variable anew.
	loopDepth int
	// perIteration is for a variable of a for clause, which the loop that it starts also makes anew.
	perIteration bool
	// writeError says why it cannot be written, and refusal why it cannot be read.
	writeError, useError string
}

// A taggedRef holds a reference at run time: as the number of one of the places that have been stored in it, and that place's indices.
type taggedRef struct {
	tag      *ir.Variable // zero for nil
	pointees []pointee
	// readIn is the outermost loop in which the cell has been read, of those that it outlives.
	readIn *loop
}

type pointee struct {
	storage *storage
	path    []*ir.Value
	indices []*ir.Variable // for each step of the path but members
}

func (c *compiler) newLocal(name string, t *ir.Type) *ir.Variable {
	if c.tableInit != nil && !c.tableInit.isOutlined { // which any function may read
		return c.b.Global(ir.Variable{Name: name, Type: t, Class: ir.Private})
	}
	return ir.NewLocal(name, t)
}

func (c *compiler) newStorage(name string, s *shaderType, loopDepth int) *storage {
	h := &storage{loopDepth: loopDepth}
	switch {
	case s.irType != nil:
		c.checkSize(s)
		h.variable = c.newLocal(name, s.irType)
	case s.isReference():
		h.ref = &taggedRef{tag: c.newLocal(name, ir.Int)}
	default:
		for i := range s.partCount() {
			h.parts = append(h.parts, c.newStorage(name, s.part(i), loopDepth))
		}
	}
	if c.tableInit != nil {
		c.tableInit.storages = append(c.tableInit.storages, h)
	}
	return h
}

// newVariable returns a variable that starts with a settled value.
func (c *compiler) newVariable(name string, initial value) value {
	v := lvalueAt(initial.shaderType, c.newStorage(name, initial.shaderType, len(c.loops)))
	c.write(v.targets[0], initial, true)
	return v
}

func (c *compiler) load(v value) value {
	choices := make([]guardedValue, len(v.targets))
	for i, t := range v.targets {
		choices[i] = guardedValue{guard: t.guard, value: c.read(t, v.shaderType)}
	}
	if len(choices) == 1 && v.irType != nil { // where that one does not hold, any value will do
		return choices[0].value
	}
	return c.merge(v.shaderType, choices)
}

func (c *compiler) read(t target, s *shaderType) value {
	v := value{shaderType: s, fn: t.storage.fn, useError: t.storage.useError}
	switch {
	case t.storage.view != nil:
		v.ssa = c.texelAtomic(ir.AtomicLoad, t)
	case s.irType != nil:
		c.checkSize(s)
		v.ssa = c.b.Load(t.pointer())
	case t.storage.ref != nil:
		v.targets = c.loadRef(t.storage)
		v.mayBeNil = true
	}
	for i, part := range t.storage.parts {
		v.parts = append(v.parts, c.read(target{storage: part}, s.part(i)))
	}
	return v
}

// store writes a settled value to a stored one.
func (c *compiler) store(to, v value) {
	if !to.isLvalue {
		c.bailOut()
	}
	v = c.assignedAs(to.shaderType, v)
	if v.irType != nil {
		v = ssaValue(v.shaderType, c.ssaOf(v))
	}
	for _, t := range to.targets {
		c.b.If(c.writeGuard(t, len(to.targets)), func() { c.write(t, v, false) }, nil)
	}
}

// isExternallyVisible reports memory that other threads or the host can see.
func (h *storage) isExternallyVisible() bool {
	return h.view != nil || h.variable != nil && (h.variable.Class == ir.Buffer || h.variable.Class == ir.Shared)
}

// writeGuard returns when a store or an atomic goes to one of so many targets.
func (c *compiler) writeGuard(t target, targets int) *ir.Value {
	switch {
	case !t.storage.isExternallyVisible():
		return t.guard
	case targets == 1: // which holds unless the thread has panicked
		return c.notPanicked()
	}
	return c.b.And(t.guard, c.notPanicked())
}

func (c *compiler) write(t target, v value, declaring bool) {
	h := t.storage
	if declaring {
		h.declaredIn = c.b.Here()
	}
	switch {
	case h.writeError != "":
		c.fail("%s", h.writeError)
	case v.useError != "":
		h.useError = v.useError
	case h.view != nil:
		c.texelAtomic(ir.AtomicSwap, t, c.ssaOf(v))
	case v.irType != nil:
		c.b.Store(t.pointer(), c.ssaOf(v))
	case h.ref != nil:
		c.storeRef(h, v.targets)
	case v.kind == function && h.declaredIn != c.b.Here() && (v.fn == nil || h.fn != v.fn):
		c.fail(noRuntimeFunctions)
	case v.kind == function:
		h.fn = v.fn
	default:
		for i, part := range h.parts {
			c.write(target{storage: part}, c.rvalue(v.parts[i]), declaring)
		}
	}
}

func (c *compiler) loadRef(h *storage) (targets []target) {
	if len(c.loops) > h.loopDepth {
		h.ref.readIn = c.loops[h.loopDepth]
	}
	tag := c.b.Load(h.ref.tag.All())
	for number, p := range h.ref.pointees {
		t := target{guard: c.b.Compare(ir.Equal, tag, ir.IntConst(number+1)), storage: p.storage, path: slices.Clone(p.path)}
		for i, index := range p.indices {
			if index != nil {
				t.path[i] = c.b.Load(index.All())
			}
		}
		targets = append(targets, t)
	}
	return targets
}

func (c *compiler) storeRef(h *storage, targets []target) {
	c.b.Store(h.ref.tag.All(), ir.IntConst(0))
	for _, t := range targets {
		number := c.pointeeIndex(h, t)
		c.b.If(t.guard, func() {
			c.b.Store(h.ref.tag.All(), ir.IntConst(number+1))
			for i, index := range h.ref.pointees[number].indices {
				if index != nil {
					c.b.Store(index.All(), t.path[i])
				}
			}
		}, nil)
	}
}

func (h *storage) pointsToClosure(seen map[*storage]bool) bool {
	next := slices.Clone(h.parts)
	for i := 0; h.ref != nil && i < len(h.ref.pointees); i++ {
		next = append(next, h.ref.pointees[i].storage)
	}
	seen[h] = true
	return h.fn.captures(nil) || slices.ContainsFunc(next, func(n *storage) bool { return !seen[n] && n.pointsToClosure(seen) })
}

func (h *storage) markPerIteration() {
	h.perIteration = true
	for _, part := range h.parts {
		part.markPerIteration()
	}
}

func sameMember(a, b *ir.Value) bool {
	x, _ := a.Known()
	y, _ := b.Known()
	return a.IsMember() == b.IsMember() && (!a.IsMember() || x == y)
}

func (c *compiler) pointeeIndex(h *storage, t target) int {
	ref := h.ref
	if i := slices.IndexFunc(ref.pointees, func(p pointee) bool { return p.storage == t.storage && slices.EqualFunc(p.path, t.path, sameMember) }); i >= 0 {
		return i
	}
	if h.declaredIn != c.b.Here() && t.storage.pointsToClosure(map[*storage]bool{}) {
		c.fail("this pointer may lead to a function literal, so that " + noRuntimeFunctions)
	}
	if t.storage.loopDepth > h.loopDepth || t.storage.perIteration && t.storage.loopDepth == h.loopDepth && len(c.loops) > h.loopDepth {
		c.fail("this keeps the address of a variable that each iteration of the loop makes anew, and a GPU has no heap; " +
			"declare the variable before the loop, or keep a copy or an index")
	}
	// An earlier read in this loop did not know of the place, though on the next turn it may be there.
	if len(c.loops) > h.loopDepth && c.loops[h.loopDepth] == ref.readIn {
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
