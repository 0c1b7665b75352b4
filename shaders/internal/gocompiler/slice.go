package gocompiler

import (
	"go/ast"

	"github.com/scoria/scoria/shaders/internal/ir"
)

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

// reslice returns v[low:high:capacity], or an empty slice if the bounds check fails.
func (c *compiler) reslice(v value, low, high, capacity *ir.Value) value {
	b := c.b
	valid := ir.True
	checkOrder := func(bound, limit *ir.Value) {
		if bound != limit {
			ordered := b.Not(b.Compare(ir.ULess, limit, bound))
			c.require(ordered, "slice bound{ %d} is out of range{; it can be at most %d}", bound, limit)
			valid = b.And(valid, ordered)
		}
	}
	checkOrder(capacity, c.ssaOf(v.parts[sliceCapacity]))
	checkOrder(high, capacity)
	checkOrder(low, high)
	if high != c.length(v) {
		valid = b.And(valid, c.requireOnDevice(v, high))
	}
	ifValid := func(n *ir.Value) value {
		return indexValue(c.orZero(valid, n).WithUpperBound(1<<31 - 1))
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

// requireOnDevice checks that a slice can be extended to a length. The spare capacity of an input slice is not uploaded.
func (c *compiler) requireOnDevice(v value, length *ir.Value) (valid *ir.Value) {
	b := c.b
	valid = ir.True
	for _, t := range v.parts[sliceArray].targets {
		if t.storage.length != nil && t.storage.length != c.ssaOf(v.parts[sliceCapacity]) {
			end := b.Integer(ir.Add, c.ssaOf(v.parts[sliceStart]), length)
			overruns := b.And(t.guard, b.Compare(ir.ULess, t.storage.length, end))
			valid = b.And(valid, b.Not(overruns))
		}
	}
	c.require(valid, "this slice would go past the length of an input, whose spare capacity is not on the device; pass it at its full length")
	return valid
}

func (c *compiler) bufferLen(call call) value { return c.intValue(c.length(call.args[0])) }

// bufferElements is Buffer.Elements. The compiler represents a buffer as a slice already.
func (c *compiler) bufferElements(call call) value { return call.args[0] }

func (c *compiler) bufferAt(call call) value {
	element := c.index(call.args[0], c.asIndex(call.args[1]))
	return value{targets: element.targets}
}

// bufferSlice is Buffer.Slice, whose result has no spare capacity.
func (c *compiler) bufferSlice(call call) value {
	low := c.asIndex(call.args[1])
	high := c.asIndex(call.args[2])
	return c.reslice(call.args[0], low, high, high)
}
