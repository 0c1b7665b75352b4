package gocompiler

import (
	"go/ast"
	"go/constant"
	"go/token"

	"github.com/scoria/scoria/shaders/internal/ir"
)

func (c *compiler) unary(e *ast.UnaryExpr) value {
	v := c.expr(e.X)
	if e.Op == token.AND {
		return c.addressOf(v)
	}
	x := c.ssaOf(v)
	switch {
	case e.Op == token.NOT:
		x = c.b.Not(x)
	case e.Op == token.XOR:
		x = c.wrap(v.shaderType, c.b.Integer(ir.BitXor, x, ir.Const(x.Type, ^uint64(0))))
	case e.Op == token.SUB && v.kind == float:
		x = c.negate(x)
	case e.Op == token.SUB && v.kind == complexNumber:
		x = c.b.Construct(x.Type, c.negate(c.b.Extract(x, 0)), c.negate(c.b.Extract(x, 1)))
	case e.Op == token.SUB:
		x = c.wrap(v.shaderType, c.b.Integer(ir.Sub, ir.Zero(x.Type), x))
	}
	return ssaValue(v.shaderType, x)
}

func (c *compiler) binaryExpression(e *ast.BinaryExpr) value {
	if e.Op == token.LAND || e.Op == token.LOR {
		left := c.ssaOf(c.evaluate(e.X))
		right := func() *ir.Value { return c.ssaOf(c.evaluate(e.Y)) }
		return ssaValue(boolType, c.shortCircuit(left, e.Op, right))
	}
	x := c.rvalue(c.expr(e.X))
	y := c.rightOperand(e.Op, e.Y)
	c.pos = e.OpPos
	return c.binary(e.Op, x, y)
}

// rightOperand returns the rvalue of a right operand. A constant shift count, which Go lets be written as 2.0, becomes an integer.
func (c *compiler) rightOperand(op token.Token, e ast.Expr) value {
	if known := c.frame.pkg.Types[e].Value; known != nil && (op == token.SHL || op == token.SHR) {
		count, _ := constant.Uint64Val(constant.ToInt(known))
		return indexValue(ir.IntConst(int(min(count, 64))))
	}
	return c.rvalue(c.expr(e))
}

// shortCircuit returns x && y() or x || y().
func (c *compiler) shortCircuit(x *ir.Value, op token.Token, y func() *ir.Value) *ir.Value {
	undecided := x
	if op == token.LOR {
		undecided = c.b.Not(x)
	}
	switch {
	case undecided.IsTrue():
		return y()
	case undecided.IsFalse():
		return x
	}
	result := ir.NewLocal("", ir.Bool).All()
	c.b.Store(result, x)
	var second *ir.Value
	c.b.If(undecided, func() {
		second = y()
		c.b.Store(result, second)
	}, nil)
	if op == token.LOR {
		return c.b.Load(result).SameAs(c.b.Or(x, second))
	}
	return c.b.Load(result).SameAs(c.b.And(x, second))
}

var (
	floatOps   = map[token.Token]ir.Op{token.ADD: ir.FAdd, token.SUB: ir.FSub, token.MUL: ir.FMul, token.QUO: ir.FDiv}
	integerOps = map[token.Token]ir.Op{
		token.ADD: ir.Add,
		token.SUB: ir.Sub,
		token.MUL: ir.Mul,
		token.AND: ir.BitAnd,
		token.OR:  ir.BitOr,
		token.XOR: ir.BitXor,
	}
)

// binary applies an operator to two rvalues.
func (c *compiler) binary(op token.Token, left, right value) value {
	switch op {
	case token.EQL:
		return ssaValue(boolType, c.equal(left, right))
	case token.NEQ:
		return ssaValue(boolType, c.b.Not(c.equal(left, right)))
	case token.LSS, token.LEQ:
		return ssaValue(boolType, c.less(left, right, op == token.LEQ))
	case token.GTR, token.GEQ:
		return ssaValue(boolType, c.less(right, left, op == token.GEQ))
	}
	x, y := c.ssaOf(left), c.ssaOf(right)
	switch {
	case left.kind == float:
		return ssaValue(left.shaderType, c.floatArithmetic(floatOps[op], x, y))
	case left.kind == complexNumber:
		return ssaValue(left.shaderType, c.complexArithmetic(floatOps[op], x, y))
	case op == token.SHL || op == token.SHR:
		x = c.shift(op, x, y)
	case op == token.QUO || op == token.REM:
		x = c.divide(op, x, y)
	case op == token.AND_NOT:
		notY := c.b.Integer(ir.BitXor, y, ir.Const(y.Type, ^uint64(0)))
		x = c.b.Integer(ir.BitAnd, x, notY)
	default:
		x = c.b.Integer(integerOps[op], x, y)
	}
	return ssaValue(left.shaderType, c.wrap(left.shaderType, x))
}

// wrap truncates a result to 8 or 16 bits, and sign- or zero-extends it to the 32 in which it is held.
func (c *compiler) wrap(s *shaderType, x *ir.Value) *ir.Value {
	switch {
	case s.bits >= 32:
		return x
	case s.signed():
		spare := ir.IntConst(32 - s.bits)
		return c.b.Integer(ir.ShiftRightSigned, c.b.Integer(ir.ShiftLeft, x, spare), spare)
	}
	return c.b.Integer(ir.BitAnd, x, ir.UintConst(1<<s.bits-1))
}

// shift gives Go's result for a count of the width or more, which SPIR-V leaves undefined.
func (c *compiler) shift(op token.Token, x, count *ir.Value) *ir.Value {
	b := c.b
	width := 8 * x.Type.Size
	if count.Type.Kind == ir.Signed {
		isNegative := b.Compare(ir.SLess, count, ir.Zero(count.Type))
		c.require(b.Not(isNegative), "the shift count{ %d} is negative", count)
	}
	count = b.Convert(b.Saturate(count), ir.Uint)
	within := b.Compare(ir.ULess, count, ir.UintConst(width))
	if !within.IsTrue() {
		count = b.Integer(ir.UMin, count, ir.UintConst(width-1))
	}
	switch {
	case op == token.SHL:
		return b.Select(within, b.Integer(ir.ShiftLeft, x, count), ir.Zero(x.Type))
	case x.Type.Kind == ir.Signed:
		return b.Integer(ir.ShiftRightSigned, x, count)
	}
	return b.Select(within, b.Integer(ir.ShiftRight, x, count), ir.Zero(x.Type))
}

// divide compiles / or %. It avoids what Vulkan leaves undefined: a divisor of zero, and the most negative number over -1.
func (c *compiler) divide(op token.Token, x, y *ir.Value) *ir.Value {
	b := c.b
	t := x.Type
	zero := ir.Zero(t)
	one := ir.Const(t, 1)
	byZero := b.Compare(ir.Equal, y, zero)
	c.require(b.Not(byZero), "integer division by zero")
	if t.Kind == ir.Unsigned || x.NonNegative() && y.NonNegative() {
		unsigned := ir.Uint
		division := ir.UDiv
		if t.IsWide() {
			unsigned = ir.Uint64
		}
		if op == token.REM {
			division = ir.UMod
		}
		dividend := b.Convert(x, unsigned)
		divisor := b.Convert(b.Select(byZero, one, y), unsigned)
		return b.Convert(b.Integer(division, dividend, divisor), t)
	}
	negates := b.Compare(ir.Equal, y, ir.Const(t, ^uint64(0)))
	if x.NonNegative() {
		negates = ir.False
	}
	divisor := b.Select(b.Or(byZero, negates), one, y)
	if op == token.REM {
		return b.Integer(ir.SRem, x, divisor)
	}
	return b.Select(negates, b.Integer(ir.Sub, zero, x), b.Integer(ir.SDiv, x, divisor))
}
