package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A home is where a variable lives. Its shape says which field is set.
type home struct {
	variable *ir.Variable // for a plain value
	parts    []*home
	cell     *cell // for a reference
	// A function can be set only in the block where its variable was declared, so it is always known.
	fn         *closure
	declaredIn ir.Mark
	// view is for an image or sampler of the inputs, which is only ever a target.
	view *view
	// length is how many elements of a buffer are on the device.
	length *ir.Value

	// loops is how many loops make the variable anew.
	loops int
	// perTurn is for a variable of a for clause, which the loop that it starts also makes anew.
	perTurn bool
	// readOnly says why it cannot be written, and refusal why it cannot be read.
	readOnly, refusal string
}

// A cell holds a reference at run time: as the number of one of the places that have been stored in it, and that place's indices.
type cell struct {
	which   *ir.Variable // zero for nil
	options []option
	// readIn is the outermost loop in which the cell has been read, of those that it outlives.
	readIn *loop
}

type option struct {
	home    *home
	path    []*ir.Value
	indices []*ir.Variable // for each step of the path but members
}

func (c *compiler) newLocal(name string, t *ir.Type) *ir.Variable {
	if c.table != nil && !c.table.isOutlined { // which any function may read
		return c.b.Global(ir.Variable{Name: name, Type: t, Class: ir.Private})
	}
	return ir.NewLocal(name, t)
}

func (c *compiler) newHome(name string, s *shape, loops int) *home {
	h := &home{loops: loops}
	switch {
	case s.plain != nil:
		c.checkSize(s)
		h.variable = c.newLocal(name, s.plain)
	case s.isReference():
		h.cell = &cell{which: c.newLocal(name, ir.Int)}
	default:
		for i := range s.partCount() {
			h.parts = append(h.parts, c.newHome(name, s.part(i), loops))
		}
	}
	if c.table != nil {
		c.table.homes = append(c.table.homes, h)
	}
	return h
}

// newVariable returns a variable that starts with a settled value.
func (c *compiler) newVariable(name string, initial value) value {
	v := storedAt(initial.shape, c.newHome(name, initial.shape, len(c.loops)))
	c.write(v.targets[0], initial, true)
	return v
}

func (c *compiler) load(v value) value {
	choices := make([]choice, len(v.targets))
	for i, t := range v.targets {
		choices[i] = choice{t.when, c.read(t, v.shape)}
	}
	if len(choices) == 1 && v.plain != nil { // where that one does not hold, any value will do
		return choices[0].value
	}
	return c.merge(v.shape, choices)
}

func (c *compiler) read(t target, s *shape) value {
	v := value{shape: s, fn: t.home.fn, refusal: t.home.refusal}
	switch {
	case t.home.view != nil:
		v.ssa = c.texelAtomic(ir.AtomicLoad, t)
	case s.plain != nil:
		c.checkSize(s)
		v.ssa = c.b.Load(t.pointer())
	case t.home.cell != nil:
		v.targets, v.mayBeNil = c.readCell(t.home), true
	}
	for i, part := range t.home.parts {
		v.parts = append(v.parts, c.read(target{home: part}, s.part(i)))
	}
	return v
}

// store writes a settled value to a stored one.
func (c *compiler) store(to, v value) {
	if !to.stored {
		c.giveUp()
	}
	if v = c.as(to.shape, v); v.plain != nil {
		v = plainValue(v.shape, c.plainOf(v))
	}
	for _, t := range to.targets {
		c.b.If(c.mayAccess(t, len(to.targets)), func() { c.write(t, v, false) }, nil)
	}
}

// isVisible reports memory that other threads or the host can see.
func (h *home) isVisible() bool {
	return h.view != nil || h.variable != nil && (h.variable.Class == ir.Buffer || h.variable.Class == ir.Shared)
}

// mayAccess returns when a store or an atomic goes to one of so many targets.
func (c *compiler) mayAccess(t target, targets int) *ir.Value {
	switch {
	case !t.home.isVisible():
		return t.when
	case targets == 1: // which holds unless the thread has panicked
		return c.isHealthy()
	}
	return c.b.And(t.when, c.isHealthy())
}

func (c *compiler) write(t target, v value, declaring bool) {
	h := t.home
	if declaring {
		h.declaredIn = c.b.Here()
	}
	switch {
	case h.readOnly != "":
		c.fail("%s", h.readOnly)
	case v.refusal != "":
		h.refusal = v.refusal
	case h.view != nil:
		c.texelAtomic(ir.AtomicSwap, t, c.plainOf(v))
	case v.plain != nil:
		c.b.Store(t.pointer(), c.plainOf(v))
	case h.cell != nil:
		c.writeCell(h, v.targets)
	case v.kind == function && h.declaredIn != c.b.Here() && (v.fn == nil || h.fn != v.fn):
		c.fail(noRuntimeFunctions)
	case v.kind == function:
		h.fn = v.fn
	default:
		for i, part := range h.parts {
			c.write(target{home: part}, c.settle(v.parts[i]), declaring)
		}
	}
}

func (c *compiler) readCell(h *home) (targets []target) {
	if len(c.loops) > h.loops {
		h.cell.readIn = c.loops[h.loops]
	}
	which := c.b.Load(h.cell.which.All())
	for number, o := range h.cell.options {
		t := target{c.b.Compare(ir.Equal, which, ir.IntConst(number+1)), o.home, slices.Clone(o.path)}
		for i, index := range o.indices {
			if index != nil {
				t.path[i] = c.b.Load(index.All())
			}
		}
		targets = append(targets, t)
	}
	return targets
}

func (c *compiler) writeCell(h *home, targets []target) {
	c.b.Store(h.cell.which.All(), ir.IntConst(0))
	for _, t := range targets {
		number := c.optionFor(h, t)
		c.b.If(t.when, func() {
			c.b.Store(h.cell.which.All(), ir.IntConst(number+1))
			for i, index := range h.cell.options[number].indices {
				if index != nil {
					c.b.Store(index.All(), t.path[i])
				}
			}
		}, nil)
	}
}

func (h *home) leadsToClosure(seen map[*home]bool) bool {
	next := slices.Clone(h.parts)
	for i := 0; h.cell != nil && i < len(h.cell.options); i++ {
		next = append(next, h.cell.options[i].home)
	}
	seen[h] = true
	return h.fn.captures(nil) || slices.ContainsFunc(next, func(n *home) bool { return !seen[n] && n.leadsToClosure(seen) })
}

func (h *home) markPerTurn() {
	h.perTurn = true
	for _, part := range h.parts {
		part.markPerTurn()
	}
}

func sameMember(a, b *ir.Value) bool {
	x, _ := a.Known()
	y, _ := b.Known()
	return a.IsMember() == b.IsMember() && (!a.IsMember() || x == y)
}

func (c *compiler) optionFor(h *home, t target) int {
	cell := h.cell
	if i := slices.IndexFunc(cell.options, func(o option) bool { return o.home == t.home && slices.EqualFunc(o.path, t.path, sameMember) }); i >= 0 {
		return i
	}
	if h.declaredIn != c.b.Here() && t.home.leadsToClosure(map[*home]bool{}) {
		c.fail("this pointer may lead to a function literal, so that " + noRuntimeFunctions)
	}
	if t.home.loops > h.loops || t.home.perTurn && t.home.loops == h.loops && len(c.loops) > h.loops {
		c.fail("this keeps the address of a variable that each iteration of the loop makes anew, and a GPU has no heap; " +
			"declare the variable before the loop, or keep a copy or an index")
	}
	// An earlier read in this loop did not know of the place, though on the next turn it may be there.
	if len(c.loops) > h.loops && c.loops[h.loops] == cell.readIn {
		cell.readIn.stale = true
	}
	o := option{t.home, t.path, make([]*ir.Variable, len(t.path))}
	for i, step := range t.path {
		if !step.IsMember() {
			o.indices[i] = c.newLocal("", ir.Int)
			o.indices[i].Zeroed = true
		}
	}
	cell.options = append(cell.options, o)
	return len(cell.options) - 1
}
