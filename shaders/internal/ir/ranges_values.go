package ir

import (
	"math"

	"github.com/scoria/scoria/internal/spirv"
)

func (a *rangeAnalysis) factOf(v *Value) *fact {
	switch {
	case v.Type == nil || !v.Type.containsInteger:
		return nil
	case !v.IsConstant():
		return a.facts[v.serial]
	case v.op == opConstantNull:
		return &fact{}
	case v.Type.IsScalar():
		return &fact{interval: interval{low: v.signed(), high: v.signed()}}
	}
	if a.constants[v] == nil {
		a.constants[v] = a.aggregate(v)
	}
	return a.constants[v]
}

func (a *rangeAnalysis) aggregate(v *Value) *fact {
	f := &fact{parts: make([]*fact, len(v.args))}
	for i, part := range v.args {
		f.parts[i] = a.factOf(part)
	}
	if v.Type.Kind != Struct && len(f.parts) > maxTrackedParts {
		return a.anyPart(f)
	}
	return f
}

// boundsOf returns an integer's interval in the current state.
func (a *rangeAnalysis) boundsOf(v *Value) interval {
	return v.clamp(a.bounds(a.factOf(v)))
}

// clamp adds the builder's upper bound. A 32-bit result that may have wrapped can be any 32-bit number.
func (v *Value) clamp(x interval) interval {
	if !v.Type.IsWide() && !x.within(signed32) {
		x = signed32
	}
	if v.NonNegative() {
		return interval{low: 0, high: int64(v.upperBound)}.intersect(x)
	}
	return x
}

func (a *rangeAnalysis) evaluate(v *Value) *fact {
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
		operands[i] = unbounded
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
		return interval{low: -1, high: 31}
	case v.op == BitCount:
		return interval{low: 0, high: 32}
	case len(operands) == 2 && v.at.Variable == nil:
		return arithmetic(v.op, operands[0], operands[1])
	}
	return unbounded
}

func (a *rangeAnalysis) lengthOf(buffer *Variable) *fact {
	elements := interval{low: 0, high: math.MaxInt32}.intersect(a.parameter(buffer.Name + spirv.LengthSuffix))
	// A packed buffer's length is in words.
	return &fact{interval: interval{low: 0, high: elements.high * int64(max(buffer.Layout.Stride/buffer.Type.Elem.Size, 1))}}
}

func (a *rangeAnalysis) load(p Pointer) (f *fact) {
	switch {
	case p.fixedValue != nil:
		f = a.factOf(p.fixedValue)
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
		f = &fact{interval: unbounded}
	}
	return f
}

func (a *rangeAnalysis) input(v *Variable) *fact {
	if a.inputs[v] != nil {
		return a.inputs[v]
	}
	bounded := func(axis int) *fact {
		if name, isParameter := parameterOf(v, axis); isParameter {
			return &fact{interval: a.parameter(name)}
		}
		return &fact{interval: unbounded}
	}
	a.inputs[v] = bounded(0)
	if v.Class == Input && v.Type.Len == 3 {
		a.inputs[v] = &fact{parts: []*fact{bounded(0), bounded(1), bounded(2)}}
	}
	return a.inputs[v]
}

func (a *rangeAnalysis) slotOf(v *Variable) int {
	slot, known := a.slots[v]
	if !known {
		slot = len(a.slots)
		a.slots[v] = slot
	}
	return slot
}

func (a *rangeAnalysis) store(v *Value) {
	x := v.args[0]
	if v.at.Class != Local || !x.Type.containsInteger {
		return
	}
	stored := a.factOf(x)
	if x.Type.IsScalar() && (stored == nil || a.boundsOf(x) != a.bounds(stored)) {
		stored = &fact{interval: a.boundsOf(x)}
	}
	slot := a.slotOf(v.at.Variable)
	a.setVariable(slot, a.withPart(a.variable(slot), v.at.Type, v.at.Path, stored))
	if v.at.isWideLocal() {
		a.allow(v, a.boundsOf(x).forms())
	}
}

// withPart returns the fact for an aggregate after a store to the part at a path. A store at an unknown index is a
// weak update: each element may keep its old bounds.
func (a *rangeAnalysis) withPart(whole *fact, t *Type, path []*Value, part *fact) *fact {
	switch {
	case len(path) == 0:
		return part
	case t.Kind != Struct && t.Len > maxTrackedParts:
		element := whole.part(0)
		return a.anyPart(&fact{parts: []*fact{element, a.withPart(element, t.Elem, path[1:], part)}})
	}
	changed := &fact{parts: make([]*fact, t.Parts())}
	for i := range changed.parts {
		old := whole.part(i)
		switch {
		case !path[0].IsConstant():
			changed.parts[i] = a.either(old, a.state, a.withPart(old, t.Elem, path[1:], part))
		case int(path[0].bits) == i:
			changed.parts[i] = a.withPart(old, t.Part(i), path[1:], part)
		default:
			changed.parts[i] = old
		}
	}
	return changed
}
