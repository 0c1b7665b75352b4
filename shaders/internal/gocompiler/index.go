package gocompiler

import (
	"go/ast"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// asIndex returns an integer as an Int. One that does not fit becomes negative, and so out of every range.
func (c *compiler) asIndex(v value) *ir.Value { return c.b.Saturate(c.ssaOf(v)) }

// checkIndex checks an index against a length.
func (c *compiler) checkIndex(i, length *ir.Value) *ir.Value {
	valid := c.b.Compare(ir.ULess, i, length)
	c.require(valid, "index{ %d} is out of range{ for length %d}", i, length)
	return valid
}

// index returns an element of an array, a pointer to one, or a slice.
func (c *compiler) index(v value, i *ir.Value) value {
	if v.kind == pointer {
		v = c.dereference(v)
	}
	if v.kind == slice {
		v = c.rvalue(v)
	}
	return c.element(v, i, c.checkIndex(i, c.length(v)))
}

func (c *compiler) length(v value) *ir.Value {
	switch v.kind {
	case pointer:
		return ir.IntConst(v.elem().length)
	case array:
		return ir.IntConst(v.length)
	}
	return c.ssaOf(c.part(v, sliceLength))
}

// element returns an element of an array or a settled slice, if the index is valid.
func (c *compiler) element(v value, i, valid *ir.Value) value {
	elem := v.elem()
	known, isKnown := i.Known()
	switch {
	case valid.IsFalse():
		return value{shaderType: elem, isLvalue: true}
	case v.kind == slice:
		return c.elementAt(elem, v.parts[sliceArray].targets, c.b.Integer(ir.Add, c.ssaOf(v.parts[sliceStart]), i), valid)
	case isKnown && valid.IsTrue():
		return c.part(v, int(known))
	case v.isLvalue:
		return c.elementAt(elem, v.targets, i, valid)
	case v.irType != nil:
		spilled := &storage{variable: c.b.Addressable("", c.ssaOf(v)), writeError: "this is a copy"}
		return c.elementAt(elem, lvalueAt(v.shaderType, spilled).targets, i, valid)
	}
	choices := make([]guardedValue, len(v.parts))
	for k, part := range v.parts {
		choices[k] = guardedValue{guard: c.b.Compare(ir.Equal, i, ir.IntConst(k)), value: c.rvalue(part)}
	}
	return c.merge(elem, choices)
}

func (c *compiler) elementAt(elem *shaderType, arrays []target, i, valid *ir.Value) value {
	v := value{shaderType: elem, isLvalue: true}
	for _, t := range c.guardedBy(arrays, valid) {
		if elem.irType != nil {
			// Loads then need no branch: a thread that has panicked reads the first element.
			v.targets = append(v.targets, t.step(c.b.Select(t.guard, i, ir.IntConst(0))))
			continue
		}
		for k, part := range t.storage.parts {
			v.targets = append(v.targets, c.guardedBy([]target{{guard: t.guard, storage: part}}, c.b.Compare(ir.Equal, i, ir.IntConst(k)))...)
		}
	}
	return v
}

// wholeSlice returns the slice of all the elements at some targets.
func wholeSlice(s *shaderType, arrays []target, length *ir.Value) value {
	return value{
		shaderType: s,
		parts: []value{
			sliceArray:    {shaderType: sliceFields[sliceArray].shaderType, targets: arrays},
			sliceStart:    indexValue(ir.IntConst(0)),
			sliceLength:   indexValue(length),
			sliceCapacity: indexValue(length),
			sliceExists:   ssaValue(boolType, ir.True),
		},
	}
}

func (c *compiler) sliceExpression(e *ast.SliceExpr, s *shaderType) value {
	v := c.expr(e.X)
	if v.kind == pointer {
		v = c.dereference(v)
	}
	if v.kind == array {
		v = wholeSlice(s, c.addressOf(v).targets, c.length(v))
	}
	v = c.rvalue(v)
	bounds := [3]*ir.Value{ir.IntConst(0), c.length(v), c.ssaOf(v.parts[sliceCapacity])}
	for i, given := range []ast.Expr{e.Low, e.High, e.Max} {
		if given != nil {
			bounds[i] = c.asIndex(c.expr(given))
		}
	}
	return c.reslice(v, bounds[0], bounds[1], bounds[2])
}

// reslice returns v[low:high:most], or no elements if that is out of range.
func (c *compiler) reslice(v value, low, high, capacity *ir.Value) value {
	b := c.b
	valid := ir.True
	for _, pair := range [][2]*ir.Value{{capacity, c.ssaOf(v.parts[sliceCapacity])}, {high, capacity}, {low, high}} {
		if pair[0] != pair[1] {
			ordered := b.Not(b.Compare(ir.ULess, pair[1], pair[0]))
			c.require(ordered, "slice bound{ %d} is out of range{; it can be at most %d}", pair[0], pair[1])
			valid = b.And(valid, ordered)
		}
	}
	if high != c.length(v) {
		valid = b.And(valid, c.requireOnDevice(v, high))
	}
	ifValid := func(n *ir.Value) value {
		return indexValue(b.Select(valid, n, ir.IntConst(0)).WithUpperBound(1<<31 - 1))
	}
	return value{
		shaderType: v.shaderType,
		parts: []value{
			sliceArray:    v.parts[sliceArray],
			sliceStart:    ifValid(b.Integer(ir.Add, c.ssaOf(v.parts[sliceStart]), low)),
			sliceLength:   ifValid(b.Integer(ir.Sub, high, low)),
			sliceCapacity: ifValid(b.Integer(ir.Sub, capacity, low)),
			sliceExists:   v.parts[sliceExists],
		},
	}
}

// requireOnDevice checks that a slice can have so many elements. The spare capacity of one from the inputs stays on the host.
func (c *compiler) requireOnDevice(v value, length *ir.Value) (valid *ir.Value) {
	b := c.b
	valid = ir.True
	for _, t := range v.parts[sliceArray].targets {
		if t.storage.length != nil && t.storage.length != c.ssaOf(v.parts[sliceCapacity]) {
			end := b.Integer(ir.Add, c.ssaOf(v.parts[sliceStart]), length)
			valid = b.And(valid, b.Not(b.And(t.guard, b.Compare(ir.ULess, t.storage.length, end))))
		}
	}
	c.require(valid, "this slice would go past the length of an input, whose spare capacity is not on the device; pass it at its full length")
	return valid
}
