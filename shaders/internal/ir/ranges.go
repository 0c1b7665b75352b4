package ir

// Range analysis is abstract interpretation over intervals: it runs the module with bounds in place of numbers, to
// find the instructions that can be narrowed. A loop is iterated to a fixed point, with widening to get there and one
// narrowing step after. This file follows control flow, ranges_values.go has the transfer functions, and
// ranges_branches.go refines bounds from conditions.

const (
	// maxAnalysisSteps ends the analysis of a module that is very large once its calls are followed. All of it then stays wide.
	maxAnalysisSteps = 1 << 21
	// maxTrackedParts is the length past which an array's elements share their bounds.
	maxTrackedParts = 16
	// maxUnrolled bounds the product of the iterations of nested loops that are followed one by one.
	maxUnrolled = 64
)

type rangeAnalysis struct {
	parameter func(name string) interval
	visit     func(*Value) // is statement, unless another analysis builds on this one
	facts     []*fact      // by serial
	allowed   []form       // by serial
	seen      []bool       // by serial
	slots     map[*Variable]int
	inputs    map[*Variable]*fact
	constants map[*Value]*fact
	// jumps holds the state at each label that the code so far jumps to.
	jumps map[*Label]*state
	// state is nil in code that nothing reaches.
	*state
	// converged is false while a loop's bounds may still grow.
	converged bool
	// unrolled is how many times the unrolled loops around this code repeat it.
	unrolled uint64
	steps    int
}

func (m *Module) newRangeAnalysis(parameter func(name string) interval) *rangeAnalysis {
	a := &rangeAnalysis{
		parameter: parameter,
		facts:     make([]*fact, m.valueCount),
		allowed:   make([]form, m.valueCount),
		seen:      make([]bool, m.valueCount),
		slots:     map[*Variable]int{},
		inputs:    map[*Variable]*fact{},
		constants: map[*Value]*fact{},
		jumps:     map[*Label]*state{},
		state:     new(state),
		converged: true,
		unrolled:  1,
	}
	a.visit = a.statement
	return a
}

// analyze returns the narrow forms that each instruction allows, by serial, given bounds on the parameters.
func (m *Module) analyze(parameter func(name string) interval) []form {
	a := m.newRangeAnalysis(parameter)
	a.block(&m.main.body)
	if a.steps > maxAnalysisSteps {
		clear(a.allowed)
	}
	for _, v := range m.truncated {
		a.allowed[v.serial] = eitherNarrow
	}
	// A variable is narrow if all that is stored in it is, in one form.
	variables := map[*Variable]form{}
	m.eachLive(func(v *Value) {
		if v.op == opWiden {
			a.allowed[v.serial] = allowedForms(v, unbounded, nil)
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

func (v *Variable) isWideLocal() bool {
	return v.Class == Local && v.Type.IsWide() && v.fixedValue == nil
}

func (a *rangeAnalysis) block(b *block) {
	for _, v := range b.statements {
		a.steps++
		if a.state == nil || a.steps > maxAnalysisSteps {
			return
		}
		if v.live {
			a.visit(v)
		}
	}
}

func (a *rangeAnalysis) statement(v *Value) {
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
		if v.touchesWide() || v.Type != nil && v.Type.containsInteger {
			a.facts[v.serial] = a.evaluate(v)
		}
	}
}

// unroll follows a short loop through each of its iterations, which keeps a sum's bounds where widening would lose them.
func (a *rangeAnalysis) unroll(c *control) {
	defer func(outer uint64) { a.unrolled = outer }(a.unrolled)
	a.unrolled *= c.maxIterations + 1
	delete(a.jumps, c.label)
	for range c.maxIterations + 1 { // the last only leaves
		a.block(c.blocks[0])
	}
	a.state = a.jumps[c.label]
}

func (a *rangeAnalysis) loop(c *control) {
	if c.maxIterations < maxUnrolled/a.unrolled {
		a.unroll(c)
		return
	}
	entry := a.state
	converged := a.converged
	iterate := func(head *state) (backEdge *state) {
		delete(a.jumps, c.label)
		a.state = head.clone()
		a.block(c.blocks[0])
		return a.state
	}
	a.converged = false
	head := entry.clone()
	backEdge := iterate(head)
	for a.steps <= maxAnalysisSteps && head.widen(backEdge, entry) {
		backEdge = iterate(head)
	}
	a.converged = converged
	iterate(join(entry, backEdge))
	a.state = a.jumps[c.label]
}

func (a *rangeAnalysis) call(v *Value) *fact {
	f := v.control.callee
	hasBoundedResult := v.Type != nil && v.Type.containsInteger
	if !hasBoundedResult && (!f.hasWide || !a.converged) {
		return nil
	}
	for i, parameter := range f.parameters {
		a.facts[parameter.serial] = a.factOf(v.args[i])
	}
	// The callee has its own variables, and its refinements end when it returns.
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

// allow records the narrow forms that are right for an instruction, once the enclosing loops have converged.
func (a *rangeAnalysis) allow(v *Value, forms form) {
	if !a.converged {
		return
	}
	if a.seen[v.serial] { // from another call of its function
		forms &= a.allowed[v.serial]
	}
	a.seen[v.serial] = true
	a.allowed[v.serial] = forms
}
