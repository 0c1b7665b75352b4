package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A value is what an expression stands for. Its shape says which field holds it, unless it is stored.
type value struct {
	*shaderType
	// ssa holds a plain value, unless its parts do.
	ssa   *ir.Value
	parts []value
	fn    *closure
	// targets are where a reference may lead, of which at most one holds. Nil leads nowhere.
	targets []target
	// isLvalue reports that the value has yet to be loaded from its targets. If none holds, the thread has panicked.
	isLvalue bool
	mayBeNil bool
	// useError says why a shader cannot use this input.
	useError string
}

// A target is a place, if a condition holds. Its indices are in range even if that does not.
type target struct {
	guard   *ir.Value
	storage *storage
	path    []*ir.Value
}

func (t target) step(index *ir.Value) target {
	t.path = append(slices.Clip(t.path), index)
	return t
}

func (t target) pointer() ir.Pointer { return ir.Pointer{Variable: t.storage.variable, Path: t.path} }

func lvalueAt(s *shaderType, h *storage) value {
	return value{shaderType: s, isLvalue: true, targets: []target{{guard: ir.True, storage: h}}}
}

func ssaValue(s *shaderType, v *ir.Value) value { return value{shaderType: s, ssa: v} }

func indexValue(v *ir.Value) value { return ssaValue(indexType, v) }

// intValue returns an integer as Go's int.
func (c *compiler) intValue(v *ir.Value) value { return ssaValue(intType, c.b.Convert(v, ir.Int64)) }

// results is the value of a call.
func results(all ...value) value {
	if len(all) == 1 {
		return all[0]
	}
	return value{shaderType: tupleType, parts: all}
}

func (c *compiler) zero(s *shaderType) value {
	if s.irType != nil {
		return ssaValue(s, ir.Zero(s.irType))
	}
	v := value{shaderType: s, mayBeNil: true}
	for i := range s.partCount() {
		v.parts = append(v.parts, c.zero(s.part(i)))
	}
	return v
}

// assignedAs is the conversion that Go makes when it assigns.
func (c *compiler) assignedAs(s *shaderType, v value) value {
	if v.kind == untypedNil || s.kind == unsupported {
		return c.zero(s)
	}
	v.shaderType = s
	return v
}

// maxValueSize bounds what a thread can hold at once, in bytes.
const maxValueSize = 1 << 17

func (c *compiler) checkSize(s *shaderType) {
	if s.irType.Size > maxValueSize || s.irType.Parts() > maxValueSize/4 {
		c.fail("%v is too large for a thread to hold; keep it in a buffer, and use it through a pointer", s)
	}
}

// ssaOf returns a value whose shape is plain.
func (c *compiler) ssaOf(v value) *ir.Value {
	switch {
	case v.irType == nil:
		c.bailOut()
	case v.isLvalue:
		return c.load(v).ssa
	case v.ssa != nil:
		return v.ssa
	}
	var members []*ir.Value
	for i, part := range v.parts {
		if v.kind == array || v.fields[i].member >= 0 {
			members = append(members, c.ssaOf(part))
		}
	}
	return c.b.Construct(v.irType, members...)
}

// compose makes an array or struct of settled parts.
func (c *compiler) compose(s *shaderType, parts []value) value {
	v := value{shaderType: s, parts: parts}
	if s.irType != nil {
		return ssaValue(s, c.ssaOf(v))
	}
	return v
}

// rvalue makes a value safe from later stores. An array or struct in read-only memory is that already.
func (c *compiler) rvalue(v value) value {
	if !v.isLvalue || v.irType != nil && v.irType.IsAggregate() && !slices.ContainsFunc(v.targets, func(t target) bool { return t.storage.writeError == "" }) {
		return v
	}
	return c.load(v)
}

// part returns a field, or an element that is known to be in range.
func (c *compiler) part(v value, i int) value {
	s := v.part(i)
	member := i
	if v.kind == structure {
		member = v.fields[i].member
	}
	switch {
	case v.parts != nil:
		return v.parts[i]
	case v.irType != nil && member < 0:
		return c.zero(s)
	case !v.isLvalue:
		return ssaValue(s, c.b.Extract(v.ssa, member))
	}
	part := value{shaderType: s, isLvalue: true}
	for _, t := range v.targets {
		switch {
		case v.irType == nil:
			t.storage = t.storage.parts[i]
		case v.kind == array:
			t = t.step(ir.IntConst(i))
		default:
			t = t.step(ir.Member(member))
		}
		part.targets = append(part.targets, t)
	}
	return part
}

// A guardedValue is a value, if a condition holds.
type guardedValue struct {
	guard *ir.Value
	value
}

// merge returns the settled choice that holds, or zero if none does.
func (c *compiler) merge(s *shaderType, choices []guardedValue) value {
	choices = slices.DeleteFunc(choices, func(choice guardedValue) bool { return choice.guard.IsFalse() })
	if len(choices) == 1 && choices[0].guard.IsTrue() {
		return choices[0].value
	}
	merged := c.zero(s)
	for _, choice := range choices {
		switch {
		case choice.useError != "":
			merged.useError = choice.useError
		case s.irType != nil:
			merged.ssa = c.b.Select(choice.guard, c.ssaOf(choice.value), merged.ssa)
		case s.kind == function && choice.fn != choices[0].fn:
			merged.useError = noRuntimeFunctions
		case s.kind == function:
			merged.fn = choice.fn
		case s.isReference():
			merged.targets = append(merged.targets, c.guardedBy(choice.targets, choice.guard)...)
		}
	}
	for i := range merged.parts {
		parts := make([]guardedValue, len(choices))
		for j, choice := range choices {
			parts[j] = guardedValue{guard: choice.guard, value: c.rvalue(choice.parts[i])}
		}
		merged.parts[i] = c.merge(s.part(i), parts)
	}
	return merged
}

// guardedBy returns the targets, each only if a further condition holds.
func (c *compiler) guardedBy(targets []target, condition *ir.Value) (kept []target) {
	for _, t := range targets {
		t.guard = c.b.And(t.guard, condition)
		if !t.guard.IsFalse() {
			kept = append(kept, t)
		}
	}
	return kept
}

func (c *compiler) isNonNil(reference value) *ir.Value {
	some := ir.False
	for _, t := range reference.targets {
		some = c.b.Or(some, t.guard)
	}
	return some
}

func (c *compiler) dereference(p value) value {
	p = c.rvalue(p)
	if p.mayBeNil {
		c.require(c.isNonNil(p), "the pointer is nil")
	}
	return value{shaderType: p.elem(), isLvalue: true, targets: p.targets}
}

// addressOf gives a value that is not in memory, such as a composite literal, a place of its own.
func (c *compiler) addressOf(v value) value {
	if !v.isLvalue {
		v = c.newVariable("", v)
	}
	return value{
		shaderType: &shaderType{kind: pointer, elem: func() *shaderType { return v.shaderType }},
		targets:    v.targets,
	}
}
