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
			return c.settle(c.part(v, sliceCapacity))
		}
		return intValue(c.length(v))
	case "min", "max":
		return c.extreme(name == "max", result, c.operands(e.Args))
	case "clear":
		v := c.settle(c.expr(e.Args[0]))
		c.count(c.length(v), func(i *ir.Value, _ *ir.Label) { c.store(c.element(v, i, ir.True), c.zero(v.elem())) })
		return results()
	case "copy":
		args := c.operands(e.Args)
		return intValue(c.copyElements(args[0], args[1]))
	}
	c.giveUp()
	return value{}
}

func (c *compiler) extreme(greatest bool, s *shape, args []value) value {
	ops := map[ir.Kind][2]ir.Op{ir.Real: {ir.FMin, ir.FMax}, ir.Signed: {ir.SMin, ir.SMax}, ir.Unsigned: {ir.UMin, ir.UMax}}[c.usable(s).plain.Kind]
	op, x := ops[0], c.plainOf(args[0])
	if greatest {
		op = ops[1]
	}
	for _, arg := range args[1:] {
		if s.kind == float {
			x = c.b.Op(op, x.Type, x, c.plainOf(arg))
		} else {
			x = c.b.Integer(op, x, c.plainOf(arg))
		}
	}
	return plainValue(s, x)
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
