package gocompiler

import (
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

func (c *compiler) less(left, right value, orEqual bool) *ir.Value {
	x := c.ssaOf(left)
	y := c.ssaOf(right)
	op := ir.ULess
	switch {
	case left.kind == float && orEqual:
		return c.compareFloats(ir.FLessOrEqual, x, y)
	case left.kind == float:
		return c.compareFloats(ir.FLess, x, y)
	case left.signed():
		op = ir.SLess
	}
	if orEqual {
		return c.b.Not(c.b.Compare(op, y, x))
	}
	return c.b.Compare(op, x, y)
}

func (c *compiler) equal(x, y value) *ir.Value {
	b := c.b
	switch {
	case x.kind == untypedNil:
		return c.isNil(y)
	case y.kind == untypedNil:
		return c.isNil(x)
	case x.isReference():
		return c.sameAddress(x, y)
	case x.kind == boolean:
		p := c.ssaOf(x)
		q := c.ssaOf(y)
		if q.IsConstant() {
			return b.Select(q, p, b.Not(p))
		}
		return b.Op(ir.LogicalEqual, ir.Bool, p, q)
	case x.kind == integer:
		return b.Compare(ir.Equal, c.ssaOf(x), c.ssaOf(y))
	case x.kind == float:
		return c.compareFloats(ir.FEqual, c.ssaOf(x), c.ssaOf(y))
	case x.kind == complexNumber:
		p := b.Explode(c.ssaOf(x))
		q := b.Explode(c.ssaOf(y))
		return b.And(c.compareFloats(ir.FEqual, p[0], q[0]), c.compareFloats(ir.FEqual, p[1], q[1]))
	case x.irType != nil:
		c.checkSize(x.shaderType)
	}
	all := ir.True
	for i := range c.supported(x.shaderType).partCount() {
		if x.kind != structure || x.fields[i].name != "_" {
			left := c.rvalue(c.part(x, i))
			right := c.rvalue(c.part(y, i))
			all = b.And(all, c.equal(left, right))
		}
	}
	return all
}

func (c *compiler) isNil(v value) *ir.Value {
	switch v.kind {
	case function:
		return ir.BoolConst(v.fn == nil)
	case slice:
		return c.b.Not(c.ssaOf(v.parts[sliceExists]))
	}
	return c.b.Not(c.isNonNil(v))
}

// mayAlias reports whether the host could bind the same memory to both: they are two buffers, or two images.
func (mem *storage) mayAlias(other *storage) bool {
	return mem.length != nil && other.length != nil || mem.view != nil && other.view != nil
}

// sameAddress compares references: both are nil, or their active targets have the same storage and path.
func (c *compiler) sameAddress(x, y value) *ir.Value {
	b := c.b
	same := b.And(c.isNil(x), c.isNil(y))
	for _, p := range x.targets {
		for _, q := range y.targets {
			if p.storage != q.storage && p.storage.mayAlias(q.storage) {
				c.fail("two inputs may hold the same memory, and a GPU cannot compare addresses in them; compare indices")
			}
			if p.storage != q.storage || !slices.EqualFunc(p.path, q.path, sameMember) {
				continue
			}
			both := b.And(p.guard, q.guard)
			for i, step := range p.path {
				both = b.And(both, b.Compare(ir.Equal, step, q.path[i]))
			}
			same = b.Or(same, both)
		}
	}
	return same
}

func (c *compiler) isZero(x *ir.Value) *ir.Value { return c.b.Compare(ir.Equal, x, ir.Zero(x.Type)) }
