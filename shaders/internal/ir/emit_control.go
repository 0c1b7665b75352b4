package ir

import "slices"

// SPIR-V's structured control flow can break only out of the innermost loop. Any other jump is lowered to an exit
// flag: it sets its label's flag and breaks out of the enclosing loops one at a time, and the rest of each block is
// skipped while the flag is set.

// maxNesting is well inside SPIR-V's limit on nesting, which is 1023.
const maxNesting = 1000

// An openLoop is a loop whose body is being emitted.
type openLoop struct {
	label *Label
	merge uint32
	// outerTargets holds the labels outside the loop that its code jumps to.
	outerTargets labels
}

type labels []*Label

func (set labels) with(more ...*Label) labels {
	for _, l := range more {
		if !slices.Contains(set, l) {
			set = append(slices.Clip(set), l)
		}
	}
	return set
}

// statements returns the labels whose flags may be set when the code falls off its end.
func (e *functionEmitter) statements(list []*Value) (flagged labels) {
	for i, v := range list {
		rest := list[i+1:]
		switch {
		case !v.live:
		case v.op == opIf:
			flagged, rest = e.ifStatement(v, rest)
		case v.op == opBlock:
			e.clearFlag(v.control.label)
			flagged = slices.DeleteFunc(e.statements(v.control.blocks[0].statements), func(l *Label) bool { return l == v.control.label })
		case v.op == opLoop:
			flagged = e.loopStatement(v.control)
		case v.op == opJump:
			flagged = e.jump(v.control.label)
		default:
			e.instruction(v)
		}
		if len(rest) == 0 || e.terminated {
			return flagged
		}
		if len(flagged) > 0 {
			return flagged.with(e.selection(e.anySet(flagged), nil, func() labels { return e.statements(rest) })...)
		}
	}
	return nil
}

// ifStatement moves what follows "if x { jump }" into an else, which saves testing a flag.
func (e *functionEmitter) ifStatement(v *Value, rest []*Value) (flagged labels, left []*Value) {
	yes := v.control.blocks[0]
	no := v.control.blocks[1]
	otherwise := no.statements
	if yes.jump != nil && e.isWithinLoop(yes.jump) && len(otherwise) == 0 {
		otherwise = rest
		rest = nil
	}
	return e.selection(e.id(v.args[0]), func() labels { return e.statements(yes.statements) }, func() labels { return e.statements(otherwise) }), rest
}

// isWithinLoop reports a block that can be left without leaving the current loop.
func (e *functionEmitter) isWithinLoop(l *Label) bool {
	if e.loop == nil {
		return l.loop == nil
	}
	return l.loop == e.loop.label && l != e.loop.label
}

func (e *functionEmitter) begin(label uint32) {
	e.code.add(opLabel, label)
	e.terminated = false
}

func (e *functionEmitter) branch(to uint32) {
	if !e.terminated {
		e.code.add(opBranch, to)
	}
	e.terminated = true
}

// nested emits a block that starts at label and falls through to next.
func (e *functionEmitter) nested(label, next uint32, emit func() labels) (flagged labels) {
	e.depth++
	if e.depth > maxNesting {
		e.err = errTooDeep
	}
	e.begin(label)
	if emit != nil && e.err == nil {
		flagged = emit()
	}
	e.branch(next)
	e.depth--
	return flagged
}

// selection emits a structured if and else, and returns the labels whose flags either branch may set.
func (e *functionEmitter) selection(condition uint32, then, otherwise func() labels) labels {
	yes := e.newID()
	no := e.newID()
	merge := e.newID()
	e.code.add(opSelectionMerge, merge, 0)
	e.code.add(opBranchConditional, condition, yes, no)
	flagged := e.nested(yes, merge, then).with(e.nested(no, merge, otherwise)...)
	e.begin(merge)
	return flagged
}

// clearFlag resets a label's exit flag on entry to its loop or block.
func (e *functionEmitter) clearFlag(l *Label) {
	if l.needsFlag {
		e.flags[l] = NewLocal("done", Bool)
		e.store(e.flags[l].All(), False)
	}
}

func (e *functionEmitter) anySet(flagged labels) uint32 {
	set := e.load(e.flags[flagged[0]].All())
	for _, l := range flagged[1:] {
		set = e.emit(opOr, e.typeID(Bool), set, e.load(e.flags[l].All()))
	}
	return set
}

func (e *functionEmitter) jump(to *Label) labels {
	if e.loop == nil || to != e.loop.label {
		e.store(e.flags[to].All(), True)
	}
	if e.isWithinLoop(to) {
		return labels{to}
	}
	e.leaveLoop(to)
	return nil
}

func (e *functionEmitter) leaveLoop(towards ...*Label) {
	for _, l := range towards {
		if l != e.loop.label {
			e.loop.outerTargets = e.loop.outerTargets.with(l)
		}
	}
	e.branch(e.loop.merge)
}

// loopHint asks for a short loop to be unrolled if it indexes a thread's own array, which can stay in registers only then.
func (c *control) loopHint() uint32 {
	const unroll, maxUnrolled = 1, 32
	if c.maxIterations <= maxUnrolled && c.blocks[0].indexesLocal() {
		return unroll
	}
	return 0
}

func (b *block) indexesLocal() bool {
	return b != nil && slices.ContainsFunc(b.statements, func(v *Value) bool {
		if v.control != nil {
			return v.control.blocks[0].indexesLocal() || v.control.blocks[1].indexesLocal()
		}
		return v.live && v.at.Variable != nil && v.at.Class == Local && v.at.isIndexed()
	})
}

func (e *functionEmitter) loopStatement(c *control) (flagged labels) {
	e.clearFlag(c.label)
	header := e.newID()
	body := e.newID()
	continueTarget := e.newID()
	outer := e.loop
	inner := &openLoop{label: c.label, merge: e.newID()}
	e.branch(header)
	e.begin(header)
	e.code.add(opLoopMerge, inner.merge, continueTarget, c.loopHint())
	e.branch(body)
	e.loop = inner
	e.nested(body, continueTarget, func() labels { return e.statements(c.blocks[0].statements) })
	e.loop = outer
	e.begin(continueTarget)
	e.branch(header)
	e.begin(inner.merge)

	var further labels
	for _, l := range inner.outerTargets {
		if e.isWithinLoop(l) {
			flagged = append(flagged, l)
		} else {
			further = append(further, l)
		}
	}
	if further != nil {
		e.selection(e.anySet(further), func() labels { e.leaveLoop(further...); return nil }, nil)
	}
	return flagged
}
