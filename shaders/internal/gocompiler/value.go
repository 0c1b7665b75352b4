package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A value is what an expression stands for. Its shape says which field holds it, unless it is stored.
type value struct {
	*shape
	// ssa holds a plain value, unless its parts do.
	ssa   *ir.Value
	parts []value
	fn    *closure
	// targets are where a reference may lead, of which at most one holds. Nil leads nowhere.
	targets []target
	// stored reports that the value has yet to be loaded from its targets. If none holds, the thread has panicked.
	stored   bool
	mayBeNil bool
	// refusal says why a shader cannot use this input.
	refusal string
}

// A target is a place, if a condition holds. Its indices are in range even if that does not.
type target struct {
	when *ir.Value
	home *home
	path []*ir.Value
}

func (t target) step(index *ir.Value) target {
	t.path = append(slices.Clip(t.path), index)
	return t
}

func (t target) pointer() ir.Pointer { return ir.Pointer{Variable: t.home.variable, Path: t.path} }

func storedAt(s *shape, h *home) value {
	return value{shape: s, stored: true, targets: []target{{when: ir.True, home: h}}}
}

func plainValue(s *shape, v *ir.Value) value { return value{shape: s, ssa: v} }

func indexValue(v *ir.Value) value { return plainValue(indexShape, v) }

// intValue returns an integer as Go's int.
func (c *compiler) intValue(v *ir.Value) value { return plainValue(intShape, c.b.Convert(v, ir.Int64)) }

// results is the value of a call.
func results(all ...value) value {
	if len(all) == 1 {
		return all[0]
	}
	return value{shape: tupleShape, parts: all}
}

func (c *compiler) zero(s *shape) value {
	if s.plain != nil {
		return plainValue(s, ir.Zero(s.plain))
	}
	v := value{shape: s, mayBeNil: true}
	for i := range s.partCount() {
		v.parts = append(v.parts, c.zero(s.part(i)))
	}
	return v
}

// as is the conversion that Go makes when it assigns.
func (c *compiler) as(s *shape, v value) value {
	if v.kind == untypedNil || s.kind == unusable {
		return c.zero(s)
	}
	v.shape = s
	return v
}

// largestValue bounds what a thread can hold at once, in bytes.
const largestValue = 1 << 17

func (c *compiler) checkSize(s *shape) {
	if s.plain.Size > largestValue || s.plain.Parts() > largestValue/4 {
		c.fail("%v is too large for a thread to hold; keep it in a buffer, and use it through a pointer", s)
	}
}

// plainOf returns a value whose shape is plain.
func (c *compiler) plainOf(v value) *ir.Value {
	switch {
	case v.plain == nil:
		c.giveUp()
	case v.stored:
		return c.load(v).ssa
	case v.ssa != nil:
		return v.ssa
	}
	var members []*ir.Value
	for i, part := range v.parts {
		if v.kind == array || v.fields[i].member >= 0 {
			members = append(members, c.plainOf(part))
		}
	}
	return c.b.Construct(v.plain, members...)
}

// compose makes an array or struct of settled parts.
func (c *compiler) compose(s *shape, parts []value) value {
	v := value{shape: s, parts: parts}
	if s.plain != nil {
		return plainValue(s, c.plainOf(v))
	}
	return v
}

// settle makes a value safe from later stores. An array or struct in read-only memory is that already.
func (c *compiler) settle(v value) value {
	if !v.stored || v.plain != nil && v.plain.IsAggregate() && !slices.ContainsFunc(v.targets, func(t target) bool { return t.home.readOnly == "" }) {
		return v
	}
	return c.load(v)
}

// part returns a field, or an element that is known to be in range.
func (c *compiler) part(v value, i int) value {
	s, member := v.part(i), i
	if v.kind == structure {
		member = v.fields[i].member
	}
	switch {
	case v.parts != nil:
		return v.parts[i]
	case v.plain != nil && member < 0:
		return c.zero(s)
	case !v.stored:
		return plainValue(s, c.b.Extract(v.ssa, member))
	}
	part := value{shape: s, stored: true}
	for _, t := range v.targets {
		switch {
		case v.plain == nil:
			t.home = t.home.parts[i]
		case v.kind == array:
			t = t.step(ir.IntConst(i))
		default:
			t = t.step(ir.Member(member))
		}
		part.targets = append(part.targets, t)
	}
	return part
}

// A choice is a value, if a condition holds.
type choice struct {
	when *ir.Value
	value
}

// merge returns the settled choice that holds, or zero if none does.
func (c *compiler) merge(s *shape, choices []choice) value {
	choices = slices.DeleteFunc(choices, func(each choice) bool { return each.when.IsFalse() })
	if len(choices) == 1 && choices[0].when.IsTrue() {
		return choices[0].value
	}
	merged := c.zero(s)
	for _, each := range choices {
		switch {
		case each.refusal != "":
			merged.refusal = each.refusal
		case s.plain != nil:
			merged.ssa = c.b.Select(each.when, c.plainOf(each.value), merged.ssa)
		case s.kind == function && each.fn != choices[0].fn:
			merged.refusal = noRuntimeFunctions
		case s.kind == function:
			merged.fn = each.fn
		case s.isReference():
			merged.targets = append(merged.targets, c.narrowed(each.targets, each.when)...)
		}
	}
	for i := range merged.parts {
		parts := make([]choice, len(choices))
		for j, each := range choices {
			parts[j] = choice{each.when, c.settle(each.parts[i])}
		}
		merged.parts[i] = c.merge(s.part(i), parts)
	}
	return merged
}

// narrowed returns the targets, each only if a further condition holds.
func (c *compiler) narrowed(targets []target, condition *ir.Value) (kept []target) {
	for _, t := range targets {
		if t.when = c.b.And(t.when, condition); !t.when.IsFalse() {
			kept = append(kept, t)
		}
	}
	return kept
}

func (c *compiler) leadsAnywhere(reference value) *ir.Value {
	some := ir.False
	for _, t := range reference.targets {
		some = c.b.Or(some, t.when)
	}
	return some
}

func (c *compiler) dereference(p value) value {
	p = c.settle(p)
	if p.mayBeNil {
		c.require(c.leadsAnywhere(p), "the pointer is nil")
	}
	return value{shape: p.elem(), stored: true, targets: p.targets}
}

// addressOf gives a value that is not in memory, such as a composite literal, a place of its own.
func (c *compiler) addressOf(v value) value {
	if !v.stored {
		v = c.newVariable("", v)
	}
	return value{shape: &shape{kind: pointer, elem: func() *shape { return v.shape }}, targets: v.targets}
}
