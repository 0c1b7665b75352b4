package gocompiler

import "github.com/scoria/scoria/shaders/internal/ir"

// asIndex returns an integer as an Int. One that does not fit becomes negative, and so out of every range.
func (c *compiler) asIndex(v value) *ir.Value { return c.b.Saturate(c.ssaOf(v)) }

// checkIndex is a bounds check. It returns whether the index is in range.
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

// element returns an element of an array, or of a slice that is an rvalue. Valid is the result of the bounds check.
func (c *compiler) element(v value, i, valid *ir.Value) value {
	elem := v.elem()
	known, isKnown := i.Known()
	switch {
	case valid.IsFalse():
		return value{shaderType: elem, isLvalue: true}
	case v.kind == slice:
		inArray := c.b.Integer(ir.Add, c.ssaOf(v.parts[sliceStart]), i)
		return c.elementAt(elem, v.parts[sliceArray].targets, inArray, valid)
	case isKnown && valid.IsTrue():
		return c.part(v, int(known))
	case v.isLvalue:
		return c.elementAt(elem, v.targets, i, valid)
	case v.irType != nil: // SPIR-V can index dynamically only through a pointer
		spilled := &storage{variable: c.b.Addressable("", c.ssaOf(v)), writeError: "this is a copy"}
		return c.elementAt(elem, lvalueAt(v.shaderType, spilled).targets, i, valid)
	}
	// An array of references has no run-time form, so select among its elements.
	choices := make([]guardedValue, len(v.parts))
	for k, part := range v.parts {
		choices[k] = guardedValue{guard: c.b.Compare(ir.Equal, i, ir.IntConst(k)), value: c.rvalue(part)}
	}
	return c.merge(elem, choices)
}

// elementAt returns the lvalue of element i in whichever of some arrays is the active target.
func (c *compiler) elementAt(elem *shaderType, arrays []target, i, valid *ir.Value) value {
	v := value{shaderType: elem, isLvalue: true}
	for _, t := range c.guardedBy(arrays, valid) {
		if elem.irType != nil {
			// Loads then need no branch: a thread that has panicked reads the first element.
			v.targets = append(v.targets, t.step(c.orZero(t.guard, i)))
			continue
		}
		for k, part := range t.storage.parts {
			isElement := c.b.Compare(ir.Equal, i, ir.IntConst(k))
			v.targets = append(v.targets, c.guardedBy([]target{{guard: t.guard, storage: part}}, isElement)...)
		}
	}
	return v
}

func (c *compiler) asIndices(args []value) []*ir.Value {
	all := make([]*ir.Value, len(args))
	for i, arg := range args {
		all[i] = c.asIndex(arg)
	}
	return all
}
