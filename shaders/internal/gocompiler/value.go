package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A value is the result of compiling an expression: an lvalue or an rvalue.
//
// An lvalue is a location that has not been loaded yet, given by targets. For an rvalue, the type says which
// field is set: ssa or parts for plain data, fn for a function, targets for a pointer, image or sampler,
// and parts for a slice or any other aggregate.
type value struct {
	*shaderType
	ssa   *ir.Value
	parts []value
	fn    *closure
	// targets is a points-to set. At most one guard holds at run time. If none does, a reference is nil,
	// and for an lvalue the thread has panicked.
	targets  []target
	isLvalue bool
	mayBeNil bool
	// useError is the error to report if the shader uses this value, as for an input that is a pointer.
	useError string
}

func lvalueAt(s *shaderType, mem *storage) value {
	return value{shaderType: s, isLvalue: true, targets: []target{{guard: ir.True, storage: mem}}}
}

func ssaValue(s *shaderType, v *ir.Value) value { return value{shaderType: s, ssa: v} }

func indexValue(v *ir.Value) value { return ssaValue(indexType, v) }

// intValue returns an integer as Go's int.
func (c *compiler) intValue(v *ir.Value) value { return ssaValue(intType, c.b.Convert(v, ir.Int64)) }

// results returns the value of a call: its one result, or else a tuple.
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

// assignedAs is the implicit conversion that Go makes in an assignment.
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

// ssaOf returns plain data as one SSA value. It loads an lvalue.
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

// compose makes an array or struct from the rvalues of its parts.
func (c *compiler) compose(s *shaderType, parts []value) value {
	v := value{shaderType: s, parts: parts}
	if s.irType != nil {
		return ssaValue(s, c.ssaOf(v))
	}
	return v
}

// rvalue is the lvalue-to-rvalue conversion: it loads v, so that later stores do not change it. An aggregate in
// read-only memory cannot change and stays an lvalue, which saves copying a whole table to read one element.
func (c *compiler) rvalue(v value) value {
	if !v.isLvalue {
		return v
	}
	isWritable := func(t target) bool { return t.storage.writeError == "" }
	if v.irType != nil && v.irType.IsAggregate() && !slices.ContainsFunc(v.targets, isWritable) {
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

// A guardedValue is one input of a merge: an rvalue, and the condition under which it is chosen.
type guardedValue struct {
	guard *ir.Value
	value
}

// merge returns the choice whose guard holds, or zero if none does. It stands in for a phi: plain data becomes a
// chain of selects, and references get the union of their points-to sets.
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

func (c *compiler) ssaArgs(args []value) []*ir.Value {
	all := make([]*ir.Value, len(args))
	for i, arg := range args {
		all[i] = c.ssaOf(arg)
	}
	return all
}
