package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// A storage is the memory of a Go variable. The variable's type says which field is set.
//
// An aggregate that is not plain data cannot be a SPIR-V variable, so each of its fields or elements
// gets a storage of its own: scalar replacement of aggregates.
type storage struct {
	variable *ir.Variable // for plain data
	parts    []*storage   // for any other aggregate
	ref      *taggedRef   // for a pointer, image or sampler
	// A function variable can be set only in the block in which it was declared, so its value is always known.
	fn         *closure
	declaredIn ir.Mark
	// view is for an image or sampler of the inputs, which is only ever a target.
	view *imageView
	// length is how many elements of a buffer are on the device.
	length *ir.Value

	// loopDepth is how many loops enclose the declaration. Each of their iterations has a new variable.
	loopDepth int
	// perIteration is set for a variable of a for clause, which is also new in each iteration of that loop.
	perIteration bool
	// writeError is the error for writing it, if it is read-only, and useError that for using its value.
	writeError, useError string
}

func (c *compiler) newLocal(name string, t *ir.Type) *ir.Variable {
	if c.tableInit != nil && !c.tableInit.isOutlined { // any function may read a table
		return c.b.Global(ir.Variable{Name: name, Type: t, Class: ir.Private})
	}
	return ir.NewLocal(name, t)
}

func (c *compiler) newStorage(name string, s *shaderType, loopDepth int) *storage {
	mem := &storage{loopDepth: loopDepth}
	switch {
	case s.irType != nil:
		c.checkSize(s)
		mem.variable = c.newLocal(name, s.irType)
	case s.isReference():
		mem.ref = &taggedRef{tag: c.newLocal(name, ir.Int)}
	default:
		for i := range s.partCount() {
			mem.parts = append(mem.parts, c.newStorage(name, s.part(i), loopDepth))
		}
	}
	if c.tableInit != nil {
		c.tableInit.storages = append(c.tableInit.storages, mem)
	}
	return mem
}

// newVariable returns the lvalue of a new variable that is initialised with an rvalue.
func (c *compiler) newVariable(name string, initial value) value {
	v := lvalueAt(initial.shaderType, c.newStorage(name, initial.shaderType, len(c.loops)))
	c.write(v.targets[0], initial, true)
	return v
}

// privateVariable is intrinsic.Private. An invocation has one variable of each type.
func (c *compiler) privateVariable(call call) value {
	s := c.supported(call.result.elem())
	switch {
	case c.tableInit != nil:
		c.fail("a package's variable is computed once, so it cannot use an invocation's own memory")
	case s.irType == nil:
		c.fail("private memory holds numbers, and arrays and structs of them; %v holds more", s)
	}
	c.checkSize(s)
	key := s.identity()
	if c.private[key] == nil {
		variable := ir.Variable{Name: s.String(), Type: s.irType, Class: ir.Private, Zeroed: true, LazyStores: true}
		c.private[key] = &storage{variable: c.b.Global(variable)}
	}
	return value{targets: lvalueAt(s, c.private[key]).targets}
}

// load reads every target of an lvalue, and merges the results.
func (c *compiler) load(v value) value {
	choices := make([]guardedValue, len(v.targets))
	for i, t := range v.targets {
		choices[i] = guardedValue{guard: t.guard, value: c.read(t, v.shaderType)}
	}
	if len(choices) == 1 && v.irType != nil { // if its guard is false the thread has panicked, and any value will do
		return choices[0].value
	}
	return c.merge(v.shaderType, choices)
}

// read loads from one target, whatever its guard.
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

// store writes an rvalue to an lvalue.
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

// isExternallyVisible reports whether other threads or the host can see the memory.
func (mem *storage) isExternallyVisible() bool {
	return mem.view != nil || mem.variable != nil && (mem.variable.Class == ir.Buffer || mem.variable.Class == ir.Shared)
}

// writeGuard returns the condition for a store or an atomic to go to t, which is one of so many targets.
func (c *compiler) writeGuard(t target, targets int) *ir.Value {
	switch {
	case !t.storage.isExternallyVisible():
		return t.guard
	case targets == 1: // its guard holds unless the thread has panicked
		return c.notPanicked()
	}
	return c.b.And(t.guard, c.notPanicked())
}

// write stores to one target, whatever its guard.
func (c *compiler) write(t target, v value, declaring bool) {
	mem := t.storage
	if declaring {
		mem.declaredIn = c.b.Here()
	}
	switch {
	case mem.writeError != "":
		c.fail("%s", mem.writeError)
	case v.useError != "":
		mem.useError = v.useError
	case mem.view != nil:
		c.texelAtomic(ir.AtomicSwap, t, c.ssaOf(v))
	case v.irType != nil:
		c.b.Store(t.pointer(), c.ssaOf(v))
	case mem.ref != nil:
		c.storeRef(mem, v.targets)
	case v.kind == function && mem.declaredIn != c.b.Here() && (v.fn == nil || mem.fn != v.fn):
		c.fail(noRuntimeFunctions)
	case v.kind == function:
		mem.fn = v.fn
	default:
		for i, part := range mem.parts {
			c.write(target{storage: part}, c.rvalue(v.parts[i]), declaring)
		}
	}
}

func (mem *storage) markPerIteration() {
	mem.perIteration = true
	for _, part := range mem.parts {
		part.markPerIteration()
	}
}
