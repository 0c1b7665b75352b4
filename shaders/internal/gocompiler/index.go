package gocompiler

import (
	"go/ast"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// indexOf returns an integer as an Int. One that does not fit becomes negative, and so out of every range.
func (c *compiler) indexOf(v value) *ir.Value { return c.b.Saturate(c.plainOf(v)) }

// inRange checks an index against a length.
func (c *compiler) inRange(i, length *ir.Value) *ir.Value {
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
		v = c.settle(v)
	}
	return c.element(v, i, c.inRange(i, c.length(v)))
}

func (c *compiler) length(v value) *ir.Value {
	switch v.kind {
	case pointer:
		return ir.IntConst(v.elem().length)
	case array:
		return ir.IntConst(v.length)
	}
	return c.plainOf(c.part(v, sliceLength))
}

// element returns an element of an array or a settled slice, if the index is valid.
func (c *compiler) element(v value, i, valid *ir.Value) value {
	elem := v.elem()
	known, isKnown := i.Known()
	switch {
	case valid.IsFalse():
		return value{shape: elem, stored: true}
	case v.kind == slice:
		return c.elementAt(elem, v.parts[sliceArray].targets, c.b.Integer(ir.Add, c.plainOf(v.parts[sliceStart]), i), valid)
	case isKnown && valid.IsTrue():
		return c.part(v, int(known))
	case v.stored:
		return c.elementAt(elem, v.targets, i, valid)
	case v.plain != nil:
		spilled := &home{variable: c.b.Addressable("", c.plainOf(v)), readOnly: "this is a copy"}
		return c.elementAt(elem, storedAt(v.shape, spilled).targets, i, valid)
	}
	choices := make([]choice, len(v.parts))
	for k, part := range v.parts {
		choices[k] = choice{c.b.Compare(ir.Equal, i, ir.IntConst(k)), c.settle(part)}
	}
	return c.merge(elem, choices)
}

func (c *compiler) elementAt(elem *shape, arrays []target, i, valid *ir.Value) value {
	v := value{shape: elem, stored: true}
	for _, t := range c.narrowed(arrays, valid) {
		if elem.plain != nil {
			// Loads then need no branch: a thread that has panicked reads the first element.
			v.targets = append(v.targets, t.step(c.b.Select(t.when, i, ir.IntConst(0))))
			continue
		}
		for k, part := range t.home.parts {
			v.targets = append(v.targets, c.narrowed([]target{{when: t.when, home: part}}, c.b.Compare(ir.Equal, i, ir.IntConst(k)))...)
		}
	}
	return v
}

// wholeSlice returns the slice of all the elements at some targets.
func wholeSlice(s *shape, arrays []target, length *ir.Value) value {
	return value{shape: s, parts: []value{
		sliceArray: {shape: sliceFields[sliceArray].shape, targets: arrays},
		sliceStart: indexValue(ir.IntConst(0)), sliceLength: indexValue(length), sliceCapacity: indexValue(length),
		sliceExists: plainValue(boolShape, ir.True),
	}}
}

func (c *compiler) sliceExpression(e *ast.SliceExpr, s *shape) value {
	v := c.expr(e.X)
	if v.kind == pointer {
		v = c.dereference(v)
	}
	if v.kind == array {
		v = wholeSlice(s, c.addressOf(v).targets, c.length(v))
	}
	v = c.settle(v)
	bounds := [3]*ir.Value{ir.IntConst(0), c.length(v), c.plainOf(v.parts[sliceCapacity])}
	for i, given := range []ast.Expr{e.Low, e.High, e.Max} {
		if given != nil {
			bounds[i] = c.indexOf(c.expr(given))
		}
	}
	return c.reslice(v, bounds[0], bounds[1], bounds[2])
}

// reslice returns v[low:high:most], or no elements if that is out of range.
func (c *compiler) reslice(v value, low, high, most *ir.Value) value {
	b, valid := c.b, ir.True
	for _, pair := range [][2]*ir.Value{{most, c.plainOf(v.parts[sliceCapacity])}, {high, most}, {low, high}} {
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
	return value{shape: v.shape, parts: []value{
		sliceArray: v.parts[sliceArray], sliceStart: ifValid(b.Integer(ir.Add, c.plainOf(v.parts[sliceStart]), low)),
		sliceLength: ifValid(b.Integer(ir.Sub, high, low)), sliceCapacity: ifValid(b.Integer(ir.Sub, most, low)),
		sliceExists: v.parts[sliceExists],
	}}
}

// requireOnDevice checks that a slice can have so many elements. The spare capacity of one from the inputs stays on the host.
func (c *compiler) requireOnDevice(v value, length *ir.Value) (valid *ir.Value) {
	b := c.b
	valid = ir.True
	for _, t := range v.parts[sliceArray].targets {
		if t.home.length != nil && t.home.length != c.plainOf(v.parts[sliceCapacity]) {
			end := b.Integer(ir.Add, c.plainOf(v.parts[sliceStart]), length)
			valid = b.And(valid, b.Not(b.And(t.when, b.Compare(ir.ULess, t.home.length, end))))
		}
	}
	c.require(valid, "this slice would go past the length of an input, whose spare capacity is not on the device; pass it at its full length")
	return valid
}
