package ir

import "slices"

// SPIR-V can jump only out of the innermost loop. Any other jump sets its label's flag. It then
// leaves the loops in its way one at a time, and the rest of each block is skipped while the flag is set.

// deepest is well inside SPIR-V's limit on nesting, which is 1023.
const deepest = 1000

type openLoop struct {
	label *Label
	merge uint32
	// beyond holds the labels outside the loop that its code jumps to.
	beyond labels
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
			e.lower(v.control.label)
			flagged = slices.DeleteFunc(e.statements(v.control.blocks[0].statements), func(l *Label) bool { return l == v.control.label })
		case v.op == opLoop:
			flagged = e.loopStatement(v.control)
		case v.op == opJump:
			flagged = e.jump(v.control.label)
		default:
			e.instruction(v)
		}
		if len(rest) == 0 || e.ended {
			return flagged
		}
		if len(flagged) > 0 {
			return flagged.with(e.choose(e.anySet(flagged), nil, func() labels { return e.statements(rest) })...)
		}
	}
	return nil
}

// ifStatement moves what follows "if x { jump }" into an else, which spares testing a flag.
func (e *functionEmitter) ifStatement(v *Value, rest []*Value) (flagged labels, left []*Value) {
	yes, no := v.control.blocks[0], v.control.blocks[1]
	otherwise := no.statements
	if yes.jump != nil && e.isWithinLoop(yes.jump) && len(otherwise) == 0 {
		otherwise, rest = rest, nil
	}
	return e.choose(e.id(v.args[0]), func() labels { return e.statements(yes.statements) }, func() labels { return e.statements(otherwise) }), rest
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
	e.ended = false
}

func (e *functionEmitter) branch(to uint32) {
	if !e.ended {
		e.code.add(opBranch, to)
	}
	e.ended = true
}

func (e *functionEmitter) nested(label, next uint32, emit func() labels) (flagged labels) {
	if e.depth++; e.depth > deepest {
		e.err = errTooDeep
	}
	if e.begin(label); emit != nil && e.err == nil {
		flagged = emit()
	}
	e.branch(next)
	e.depth--
	return flagged
}

func (e *functionEmitter) choose(condition uint32, then, otherwise func() labels) labels {
	yes, no, merge := e.newID(), e.newID(), e.newID()
	e.code.add(opSelectionMerge, merge, 0)
	e.code.add(opBranchIf, condition, yes, no)
	flagged := e.nested(yes, merge, then).with(e.nested(no, merge, otherwise)...)
	e.begin(merge)
	return flagged
}

// lower clears a label's flag, on the way into its loop or block.
func (e *functionEmitter) lower(l *Label) {
	if l.flagged {
		e.flags[l] = NewLocal("done", Bool)
		e.store(e.flags[l].All(), False)
	}
}

func (e *functionEmitter) anySet(flagged labels) uint32 {
	set := e.load(e.flags[flagged[0]].All())
	for _, l := range flagged[1:] {
		set = e.result(opOr, e.typeID(Bool), set, e.load(e.flags[l].All()))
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
			e.loop.beyond = e.loop.beyond.with(l)
		}
	}
	e.branch(e.loop.merge)
}

// loopHint asks for a short loop to be unrolled if it indexes a thread's own array, which can stay in registers only then.
func (c *control) loopHint() uint32 {
	const unroll, mostUnrolled = 1, 32
	if c.iterations <= mostUnrolled && c.blocks[0].indexesLocal() {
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
	e.lower(c.label)
	header, body, again := e.newID(), e.newID(), e.newID()
	outer, inner := e.loop, &openLoop{label: c.label, merge: e.newID()}
	e.branch(header)
	e.begin(header)
	e.code.add(opLoopMerge, inner.merge, again, c.loopHint())
	e.branch(body)
	e.loop = inner
	e.nested(body, again, func() labels { return e.statements(c.blocks[0].statements) })
	e.loop = outer
	e.begin(again)
	e.branch(header)
	e.begin(inner.merge)

	var further labels
	for _, l := range inner.beyond {
		if e.isWithinLoop(l) {
			flagged = append(flagged, l)
		} else {
			further = append(further, l)
		}
	}
	if further != nil {
		e.choose(e.anySet(further), func() labels { e.leaveLoop(further...); return nil }, nil)
	}
	return flagged
}
