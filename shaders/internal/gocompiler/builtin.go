package gocompiler

import (
	"go/ast"

	"github.com/scoria/scoria/shaders/internal/ir"
)

func (c *compiler) builtinName(e *ast.CallExpr) string {
	if name, _ := ast.Unparen(e.Fun).(*ast.Ident); name != nil && c.frame.pkg.Types[e.Fun].IsBuiltin() {
		return name.Name
	}
	return ""
}

func (c *compiler) builtin(e *ast.CallExpr, result *shape) value {
	c.makeCalls(e.Args...)
	switch name := c.builtinName(e); name {
	case "len", "cap":
		v := c.expr(e.Args[0])
		if name == "cap" && v.kind == slice {
			return c.intValue(c.plainOf(c.part(v, sliceCapacity)))
		}
		return c.intValue(c.length(v))
	case "min", "max":
		return c.extreme(name == "max", result, c.operands(e.Args))
	case "clear":
		v := c.settle(c.expr(e.Args[0]))
		c.count(c.length(v), func(i *ir.Value, _ *ir.Label) { c.store(c.element(v, i, ir.True), c.zero(v.elem())) })
		return results()
	case "copy":
		args := c.operands(e.Args)
		return c.intValue(c.copyElements(args[0], args[1]))
	case "new":
		if c.frame.pkg.Types[e.Args[0]].IsType() {
			return c.addressOf(c.zero(c.usable(result.elem())))
		}
		return c.addressOf(c.newVariable("", c.settle(c.expr(e.Args[0]))))
	case "make":
		return c.makeSlice(c.usable(result), c.indices(c.operands(e.Args[1:])))
	case "append":
		args := c.operands(e.Args)
		if e.Ellipsis.IsValid() {
			return c.appendSlice(c.as(result, args[0]), c.as(result, args[1]))
		}
		return c.appendElements(c.as(result, args[0]), args[1:])
	case "complex":
		return plainValue(result, c.b.Construct(result.plain, c.plainArgs(c.operands(e.Args))...))
	case "real":
		return plainValue(result, c.b.Extract(c.plainOf(c.expr(e.Args[0])), 0))
	case "imag":
		return plainValue(result, c.b.Extract(c.plainOf(c.expr(e.Args[0])), 1))
	}
	c.giveUp()
	return value{}
}

func (c *compiler) extreme(greatest bool, s *shape, args []value) value {
	ops := map[ir.Kind][2]ir.Op{ir.Signed: {ir.SMin, ir.SMax}, ir.Unsigned: {ir.UMin, ir.UMax}}[c.usable(s).plain.Kind]
	op, x := ops[0], c.plainOf(args[0])
	if greatest {
		op = ops[1]
	}
	for _, arg := range args[1:] {
		if s.kind == float {
			x = c.floatExtreme(greatest, x, c.plainOf(arg))
		} else {
			x = c.b.Integer(op, x, c.plainOf(arg))
		}
	}
	return plainValue(s, x)
}

// floatExtreme follows Go, and not the instruction: a NaN wins, and -0 is below +0.
func (c *compiler) floatExtreme(greatest bool, x, y *ir.Value) (result *ir.Value) {
	b := c.b
	if x.IsConstant() {
		x, y = y, x
	}
	switch {
	case y.IsConstant() && greatest:
		result = b.Select(b.Op(ir.FLessOrEqual, ir.Bool, x, y), y, x)
	case y.IsConstant():
		result = b.Select(b.Op(ir.FLess, ir.Bool, y, x), y, x)
	case greatest:
		result = b.Op(ir.FNegate, x.Type, c.floatExtreme(false, b.Op(ir.FNegate, x.Type, x), b.Op(ir.FNegate, x.Type, y)))
	default:
		// If neither is less, the union of their bits is right: it is a NaN if either is, and -0 if either is.
		bits := map[*ir.Type]*ir.Type{ir.Float: ir.Uint, ir.Double: ir.Uint64}[x.Type]
		union := b.Op(ir.Bitcast, x.Type, b.Integer(ir.BitOr, b.Op(ir.Bitcast, bits, x), b.Op(ir.Bitcast, bits, y)))
		result = b.Select(b.Op(ir.FLess, ir.Bool, x, y), x, b.Select(b.Op(ir.FLess, ir.Bool, y, x), y, union))
	}
	if p, q := c.singleOf(x), c.singleOf(y); p.value != nil && q.value != nil {
		c.noteSingle(result, c.floatExtreme(greatest, p.value, q.value), max(p.accuracy, q.accuracy))
	}
	return result
}

// copyElements goes backwards when it copies towards the end, since the two may overlap.
func (c *compiler) copyElements(to, from value) *ir.Value {
	b := c.b
	n := b.Integer(ir.SMin, c.length(to), c.length(from))
	backwards := b.Compare(ir.SLess, c.plainOf(from.parts[sliceStart]), c.plainOf(to.parts[sliceStart]))
	c.count(n, func(i *ir.Value, _ *ir.Label) {
		i = b.Select(backwards, b.Integer(ir.Sub, b.Integer(ir.Sub, n, ir.IntConst(1)), i), i)
		c.store(c.element(to, i, ir.True), c.settle(c.element(from, i, ir.True)))
	})
	return n
}

// makeSlice takes a length, and perhaps a capacity. The array is one of the thread's own variables.
func (c *compiler) makeSlice(s *shape, sizes []*ir.Value) value {
	length, capacity := sizes[0], sizes[len(sizes)-1]
	n, isConstant := capacity.Known()
	if !isConstant {
		c.fail("make needs a constant size, since a GPU has no heap; give it a constant capacity, as in make(%v, n, 64)", s)
	}
	backing := c.usable(c.arrayShape(s.elem(), int64(max(n, 1))))
	backing.goType = s.goType
	whole := wholeSlice(s, c.addressOf(c.arrayOf(backing, nil)).targets, capacity)
	return c.reslice(whole, ir.IntConst(0), length, capacity)
}

// grow returns a slice with more elements, which must fit its capacity.
func (c *compiler) grow(v value, more *ir.Value) value {
	b, capacity := c.b, c.plainOf(v.parts[sliceCapacity])
	length := b.Integer(ir.Add, c.length(v), more)
	fits := b.Not(b.Compare(ir.ULess, capacity, length))
	if fits.IsFalse() || len(v.parts[sliceArray].targets) == 0 && !more.Is(0) {
		c.fail(noGrowing)
	}
	c.require(fits, noGrowing)
	return c.reslice(v, ir.IntConst(0), length, capacity)
}

func (c *compiler) appendElements(v value, elements []value) value {
	grown := c.grow(v, ir.IntConst(len(elements)))
	for i, element := range elements {
		at := c.b.Integer(ir.Add, c.length(v), ir.IntConst(i))
		c.store(c.element(grown, at, c.b.Compare(ir.ULess, at, c.length(grown))), element)
	}
	return grown
}

func (c *compiler) appendSlice(v, more value) value {
	grown := c.grow(v, c.length(more))
	c.copyElements(c.reslice(grown, c.length(v), c.length(grown), c.length(grown)), more)
	return grown
}
