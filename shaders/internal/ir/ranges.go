package ir

import (
	"math"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

// Range analysis is abstract interpretation over intervals: it runs the module with bounds in place of numbers.
// A loop is run until its variables' bounds are stable, with widening to get there and one narrowing step after.

const (
	// mostSteps ends the analysis of a module that is very large once its calls are followed. All of it then stays wide.
	mostSteps = 1 << 21
	// mostTrackedParts is the length past which an array's elements share their bounds.
	mostTrackedParts = 16
	// mostUnrolled bounds the product of the iterations of nested loops that are followed one by one.
	mostUnrolled = 64
)

type analysis struct {
	parameter func(name string) interval
	facts     []*fact // by serial
	allowed   []form  // likewise
	seen      []bool  // likewise
	slots     map[*Variable]int
	inputs    map[*Variable]*fact
	constants map[*Value]*fact
	// jumps holds the state at each label that the code so far jumps to.
	jumps map[*Label]*state
	// state is nil in code that nothing reaches.
	*state
	// settled is false while a loop's bounds may still grow.
	settled bool
	// unrolled is how many times the unrolled loops around this code repeat it.
	unrolled uint64
	steps    int
}

// analyze returns the narrow forms that each instruction allows, by serial, given bounds on the parameters.
func (m *Module) analyze(parameter func(name string) interval) []form {
	a := &analysis{
		parameter: parameter, facts: make([]*fact, m.values), allowed: make([]form, m.values), seen: make([]bool, m.values),
		slots: map[*Variable]int{}, inputs: map[*Variable]*fact{}, constants: map[*Value]*fact{}, jumps: map[*Label]*state{},
		state: new(state), settled: true, unrolled: 1,
	}
	a.block(&m.main.body)
	if a.steps > mostSteps {
		clear(a.allowed)
	}
	for _, v := range m.truncated {
		a.allowed[v.serial] = eitherNarrow
	}
	// A variable is narrow if all that is stored in it is, in one form.
	variables := map[*Variable]form{}
	m.eachLive(func(v *Value) {
		if v.op == opWiden {
			a.allowed[v.serial] = allowedForms(v, anyWide, nil)
		}
		if v.op == opStore && v.at.isWideLocal() {
			if _, stored := variables[v.at.Variable]; !stored {
				variables[v.at.Variable] = eitherNarrow
			}
			variables[v.at.Variable] &= a.allowed[v.serial]
		}
	})
	m.eachLive(func(v *Value) {
		if v.at.Variable != nil && v.at.isWideLocal() {
			a.allowed[v.serial] = variables[v.at.Variable]
		}
	})
	return a.allowed
}

func (v *Variable) isWideLocal() bool { return v.Class == Local && v.Type.IsWide() && v.holds == nil }

func (a *analysis) block(b *block) {
	for _, v := range b.statements {
		a.steps++
		if a.state == nil || a.steps > mostSteps {
			return
		}
		if v.live {
			a.statement(v)
		}
	}
}

func (a *analysis) statement(v *Value) {
	switch v.op {
	case opIf:
		before := a.state
		a.state = before.clone()
		a.assume(v.args[0], true)
		a.block(v.control.blocks[0])
		then := a.state
		a.state = before
		a.assume(v.args[0], false)
		a.block(v.control.blocks[1])
		a.state = join(then, a.state)
	case opBlock:
		delete(a.jumps, v.control.label)
		a.block(v.control.blocks[0])
		a.state = join(a.state, a.jumps[v.control.label])
	case opLoop:
		a.loop(v.control)
	case opJump:
		a.jumps[v.control.label] = join(a.jumps[v.control.label], a.state)
		a.state = nil
	case opCall:
		a.facts[v.serial] = a.call(v)
	case opStore:
		a.store(v)
	default:
		if v.touchesWide() || v.Type != nil && v.Type.holdsInteger {
			a.facts[v.serial] = a.evaluate(v)
		}
	}
}

// unroll follows a short loop through each of its iterations, which keeps a sum's bounds where widening would lose them.
func (a *analysis) unroll(c *control) {
	defer func(outer uint64) { a.unrolled = outer }(a.unrolled)
	a.unrolled *= c.iterations + 1
	delete(a.jumps, c.label)
	for range c.iterations + 1 { // the last only leaves
		a.block(c.blocks[0])
	}
	a.state = a.jumps[c.label]
}

func (a *analysis) loop(c *control) {
	if c.iterations < mostUnrolled/a.unrolled {
		a.unroll(c)
		return
	}
	entry, settled := a.state, a.settled
	iterate := func(head *state) (backEdge *state) {
		delete(a.jumps, c.label)
		a.state = head.clone()
		a.block(c.blocks[0])
		return a.state
	}
	a.settled = false
	head := entry.clone()
	backEdge := iterate(head)
	for a.steps <= mostSteps && head.widen(backEdge, entry) {
		backEdge = iterate(head)
	}
	a.settled = settled
	iterate(join(entry, backEdge))
	a.state = a.jumps[c.label]
}

func (a *analysis) call(v *Value) *fact {
	f := v.control.callee
	hasBoundedResult := v.Type != nil && v.Type.holdsInteger
	if !hasBoundedResult && (!f.hasWide || !a.settled) {
		return nil
	}
	for i, parameter := range f.parameters {
		a.facts[parameter.serial] = a.factOf(v.args[i])
	}
	// The callee has its own variables, and what its branches show ends with it.
	caller := a.state
	a.state = &state{refinements: caller.refinements}
	a.block(&f.body)
	var result *fact
	if hasBoundedResult && a.state != nil {
		result = a.snapshot(a.factOf(f.result))
	}
	a.state = caller
	return result
}

func (a *analysis) allow(v *Value, forms form) {
	if !a.settled {
		return
	}
	if a.seen[v.serial] { // from another call of its function
		forms &= a.allowed[v.serial]
	}
	a.seen[v.serial] = true
	a.allowed[v.serial] = forms
}

func (a *analysis) factOf(v *Value) *fact {
	switch {
	case v.Type == nil || !v.Type.holdsInteger:
		return nil
	case !v.IsConstant():
		return a.facts[v.serial]
	case v.op == opConstantNull:
		return &fact{}
	case v.Type.IsScalar():
		return &fact{interval: interval{v.signed(), v.signed()}}
	}
	if a.constants[v] == nil {
		a.constants[v] = a.aggregate(v)
	}
	return a.constants[v]
}

func (a *analysis) aggregate(v *Value) *fact {
	f := &fact{parts: make([]*fact, len(v.args))}
	for i, part := range v.args {
		f.parts[i] = a.factOf(part)
	}
	if v.Type.Kind != Struct && len(f.parts) > mostTrackedParts {
		return a.anyPart(f)
	}
	return f
}

// boundsOf returns those of an integer, here.
func (a *analysis) boundsOf(v *Value) interval {
	return v.clamp(a.bounds(a.factOf(v)))
}

// clamp adds what the builder knows. A 32-bit result that may have wrapped can be anything.
func (v *Value) clamp(x interval) interval {
	if !v.Type.IsWide() && !x.within(signed32) {
		x = signed32
	}
	if v.NonNegative() {
		return interval{0, int64(v.most)}.intersect(x)
	}
	return x
}

func (a *analysis) evaluate(v *Value) *fact {
	switch v.op {
	case opConstruct:
		return a.aggregate(v)
	case opExtract:
		return a.factOf(v.args[0]).part(int(v.args[1].bits))
	case opLoad:
		return a.load(v.at)
	case opArrayLength:
		return a.lengthOf(v.at.Variable)
	}
	operands := make([]interval, len(v.args))
	for i, arg := range v.args {
		operands[i] = anyWide
		if arg.Type.isInteger() {
			operands[i] = a.boundsOf(arg)
		}
	}
	var f *fact
	switch {
	case v.op == opSelect && !v.Type.IsScalar():
		f = a.either(a.factOf(v.args[1]), a.state, a.factOf(v.args[2]))
	case v.op == opSelect && v.Type.isInteger() && a.isFalse(v.args[0]):
		f = &fact{interval: operands[2]}
	case v.Type.isInteger():
		f = &fact{interval: v.clamp(resultOf(v, operands))}
	}
	if v.touchesWide() {
		a.allow(v, allowedForms(v, a.bounds(f), operands))
	}
	return f
}

// isFalse reports a test for equality that the bounds rule out, such as that of a divisor with zero.
func (a *analysis) isFalse(condition *Value) bool {
	switch condition.op {
	case opOr:
		return a.isFalse(condition.args[0]) && a.isFalse(condition.args[1])
	case Equal:
		x, y := a.boundsOf(condition.args[0]), a.boundsOf(condition.args[1])
		return x.high < y.low || y.high < x.low
	}
	return false
}

func resultOf(v *Value, operands []interval) interval {
	switch {
	case v.op == opWiden && v.args[0].Type == Uint && operands[0].low < 0:
		return unsigned32
	case v.op == opSaturate && operands[0].low < 0:
		return signed32
	case v.op == opWiden, v.op == opCopy, v.op == opTruncate, v.op == opSaturate, v.op == Bitcast:
		return operands[0]
	case v.op == opSelect:
		return operands[1].hull(operands[2])
	case v.op == FindILsb || v.op == FindUMsb:
		return interval{-1, 31}
	case v.op == BitCount:
		return interval{0, 32}
	case len(operands) == 2 && v.at.Variable == nil:
		return arithmetic(v.op, operands[0], operands[1])
	}
	return anyWide
}

func (a *analysis) lengthOf(buffer *Variable) *fact {
	elements := interval{0, math.MaxInt32}.intersect(a.parameter(buffer.Name + spirv.LengthSuffix))
	// A packed buffer's length is in words.
	return &fact{interval: interval{0, elements.high * int64(max(buffer.Layout.Stride/buffer.Type.Elem.Size, 1))}}
}

func (a *analysis) load(p Pointer) (f *fact) {
	switch {
	case p.holds != nil:
		f = a.factOf(p.holds)
	case p.Class == Uniform || p.Class == Input:
		f = a.input(p.Variable)
	case p.Class == Local:
		f = a.variable(a.slotOf(p.Variable))
	}
	for _, step := range p.Path {
		if step.IsConstant() {
			f = f.part(int(step.bits))
		} else {
			f = a.anyPart(f)
		}
	}
	if f == nil { // which still gets a fact of its own, for a branch to refine
		f = &fact{interval: anyWide}
	}
	return f
}

func (a *analysis) input(v *Variable) *fact {
	if a.inputs[v] != nil {
		return a.inputs[v]
	}
	bounded := func(axis int) *fact {
		if name, isParameter := parameterOf(v, axis); isParameter {
			return &fact{interval: a.parameter(name)}
		}
		return &fact{interval: anyWide}
	}
	a.inputs[v] = bounded(0)
	if v.Class == Input && v.Type.Len == 3 {
		a.inputs[v] = &fact{parts: []*fact{bounded(0), bounded(1), bounded(2)}}
	}
	return a.inputs[v]
}

func (a *analysis) slotOf(v *Variable) int {
	slot, known := a.slots[v]
	if !known {
		slot = len(a.slots)
		a.slots[v] = slot
	}
	return slot
}

func (a *analysis) store(v *Value) {
	x := v.args[0]
	if v.at.Class != Local || !x.Type.holdsInteger {
		return
	}
	stored := a.factOf(x)
	if x.Type.IsScalar() && (stored == nil || a.boundsOf(x) != a.bounds(stored)) {
		stored = &fact{interval: a.boundsOf(x)}
	}
	slot := a.slotOf(v.at.Variable)
	a.setVariable(slot, a.replaced(a.variable(slot), v.at.Type, v.at.Path, stored))
	if v.at.isWideLocal() {
		a.allow(v, a.boundsOf(x).forms())
	}
}

// replaced returns the fact for a value of some type once the part at a path is another.
func (a *analysis) replaced(whole *fact, t *Type, path []*Value, part *fact) *fact {
	switch {
	case len(path) == 0:
		return part
	case t.Kind != Struct && t.Len > mostTrackedParts:
		element := whole.part(0)
		return a.anyPart(&fact{parts: []*fact{element, a.replaced(element, t.Elem, path[1:], part)}})
	}
	changed := &fact{parts: make([]*fact, t.Parts())}
	for i := range changed.parts {
		old := whole.part(i)
		switch {
		case !path[0].IsConstant():
			changed.parts[i] = a.either(old, a.state, a.replaced(old, t.Elem, path[1:], part))
		case int(path[0].bits) == i:
			changed.parts[i] = a.replaced(old, t.Part(i), path[1:], part)
		default:
			changed.parts[i] = old
		}
	}
	return changed
}

// assume refines the bounds of what a condition compares.
func (a *analysis) assume(condition *Value, holds bool) {
	switch op := condition.op; {
	case condition.same != nil:
		a.assume(condition.same, holds)
	case op == opNot:
		a.assume(condition.args[0], !holds)
	case op == opAnd && holds, op == opOr && !holds:
		a.assume(condition.args[0], holds)
		a.assume(condition.args[1], holds)
	case op == Equal && holds:
		a.assumeOrder(SLess, condition.args[0], condition.args[1], 0)
		a.assumeOrder(SLess, condition.args[1], condition.args[0], 0)
	case (op == SLess || op == ULess) && holds:
		a.assumeOrder(op, condition.args[0], condition.args[1], 1)
	case op == SLess || op == ULess:
		a.assumeOrder(op, condition.args[1], condition.args[0], 0)
	}
}

// assumeOrder takes it that x + gap <= y.
func (a *analysis) assumeOrder(op Op, x, y *Value, gap int64) {
	lesser, greater := a.boundsOf(x), a.boundsOf(y)
	least := int64(math.MinInt64)
	if op == ULess {
		if greater.low < 0 {
			return
		}
		least = 0
	}
	if greater.high > math.MinInt64 {
		a.refineValue(x, lesser.intersect(interval{least, greater.high - gap}))
	}
	if lesser.low < math.MaxInt64 {
		a.refineValue(y, greater.intersect(interval{lesser.low + gap, math.MaxInt64}))
	}
}

func (a *analysis) refineValue(v *Value, to interval) {
	if v.IsConstant() {
		return
	}
	if f := a.factOf(v); f != nil {
		a.refine(f, to)
	}
	if slices.Contains([]Op{Bitcast, opCopy}, v.op) && v.args[0].Type.isInteger() { // as in uint(i) < n
		a.refineValue(v.args[0], a.boundsOf(v.args[0]).intersect(to))
	}
}
