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

func (c *compiler) builtin(e *ast.CallExpr, result *shaderType) value {
	c.hoistCalls(e.Args...)
	switch name := c.builtinName(e); name {
	case "len", "cap":
		v := c.expr(e.Args[0])
		if name == "cap" && v.kind == slice {
			return c.intValue(c.ssaOf(c.part(v, sliceCapacity)))
		}
		return c.intValue(c.length(v))
	case "min", "max":
		return c.minMax(name == "max", result, c.operands(e.Args))
	case "clear":
		v := c.rvalue(c.expr(e.Args[0]))
		c.countedLoop(c.length(v), func(i *ir.Value, _ *ir.Label) { c.store(c.element(v, i, ir.True), c.zero(v.elem())) })
		return results()
	case "copy":
		args := c.operands(e.Args)
		return c.intValue(c.copyElements(args[0], args[1]))
	case "new":
		if c.frame.pkg.Types[e.Args[0]].IsType() {
			return c.addressOf(c.zero(c.supported(result.elem())))
		}
		return c.addressOf(c.newVariable("", c.rvalue(c.expr(e.Args[0]))))
	case "make":
		return c.makeSlice(c.supported(result), c.asIndices(c.operands(e.Args[1:])))
	case "append":
		args := c.operands(e.Args)
		if e.Ellipsis.IsValid() {
			return c.appendSlice(c.assignedAs(result, args[0]), c.assignedAs(result, args[1]))
		}
		return c.appendElements(c.assignedAs(result, args[0]), args[1:])
	case "complex":
		return ssaValue(result, c.b.Construct(result.irType, c.ssaArgs(c.operands(e.Args))...))
	case "real":
		return ssaValue(result, c.b.Extract(c.ssaOf(c.expr(e.Args[0])), 0))
	case "imag":
		return ssaValue(result, c.b.Extract(c.ssaOf(c.expr(e.Args[0])), 1))
	}
	c.bailOut()
	return value{}
}

func (c *compiler) minMax(isMax bool, s *shaderType, args []value) value {
	ops := map[ir.Kind][2]ir.Op{ir.Signed: {ir.SMin, ir.SMax}, ir.Unsigned: {ir.UMin, ir.UMax}}[c.supported(s).irType.Kind]
	op := ops[0]
	x := c.ssaOf(args[0])
	if isMax {
		op = ops[1]
	}
	for _, arg := range args[1:] {
		if s.kind == float {
			x = c.floatMinMax(isMax, x, c.ssaOf(arg))
		} else {
			x = c.b.Integer(op, x, c.ssaOf(arg))
		}
	}
	return ssaValue(s, x)
}

// floatMinMax follows Go, and not the instruction: a NaN wins, and -0 is below +0.
func (c *compiler) floatMinMax(isMax bool, x, y *ir.Value) (result *ir.Value) {
	b := c.b
	if x.IsConstant() {
		x, y = y, x
	}
	switch {
	case y.IsConstant() && isMax:
		result = b.Select(b.Op(ir.FLessOrEqual, ir.Bool, x, y), y, x)
	case y.IsConstant():
		result = b.Select(b.Op(ir.FLess, ir.Bool, y, x), y, x)
	case isMax:
		result = b.Op(ir.FNegate, x.Type, c.floatMinMax(false, b.Op(ir.FNegate, x.Type, x), b.Op(ir.FNegate, x.Type, y)))
	default:
		// If neither is less, the union of their bits is right: it is a NaN if either is, and -0 if either is.
		bits := map[*ir.Type]*ir.Type{ir.Float: ir.Uint, ir.Double: ir.Uint64}[x.Type]
		union := b.Op(ir.Bitcast, x.Type, b.Integer(ir.BitOr, b.Op(ir.Bitcast, bits, x), b.Op(ir.Bitcast, bits, y)))
		result = b.Select(b.Op(ir.FLess, ir.Bool, x, y), x, b.Select(b.Op(ir.FLess, ir.Bool, y, x), y, union))
	}
	if p, q := c.float32FormOf(x), c.float32FormOf(y); p.value != nil && q.value != nil {
		c.setFloat32Form(result, c.floatMinMax(isMax, p.value, q.value), max(p.accuracy, q.accuracy))
	}
	return result
}

// copyElements goes backwards when it copies towards the end, since the two may overlap.
func (c *compiler) copyElements(to, from value) *ir.Value {
	b := c.b
	n := b.Integer(ir.SMin, c.length(to), c.length(from))
	backwards := b.Compare(ir.SLess, c.ssaOf(from.parts[sliceStart]), c.ssaOf(to.parts[sliceStart]))
	c.countedLoop(n, func(i *ir.Value, _ *ir.Label) {
		i = b.Select(backwards, b.Integer(ir.Sub, b.Integer(ir.Sub, n, ir.IntConst(1)), i), i)
		c.store(c.element(to, i, ir.True), c.rvalue(c.element(from, i, ir.True)))
	})
	return n
}

// makeSlice takes a length, and perhaps a capacity. The array is one of the thread's own variables.
func (c *compiler) makeSlice(s *shaderType, sizes []*ir.Value) value {
	length := sizes[0]
	capacity := sizes[len(sizes)-1]
	n, isConstant := capacity.Known()
	if !isConstant {
		c.fail("make needs a constant size, since a GPU has no heap; give it a constant capacity, as in make(%v, n, 64)", s)
	}
	backing := c.supported(c.arrayType(s.elem(), int64(max(n, 1))))
	backing.goType = s.goType
	whole := wholeSlice(s, c.addressOf(c.aggregateOf(backing, nil)).targets, capacity)
	return c.reslice(whole, ir.IntConst(0), length, capacity)
}

// growSlice returns a slice with more elements, which must fit its capacity.
func (c *compiler) growSlice(v value, more *ir.Value) value {
	b := c.b
	capacity := c.ssaOf(v.parts[sliceCapacity])
	length := b.Integer(ir.Add, c.length(v), more)
	fits := b.Not(b.Compare(ir.ULess, capacity, length))
	if fits.IsFalse() || len(v.parts[sliceArray].targets) == 0 && !more.Is(0) {
		c.fail(noGrowing)
	}
	c.require(fits, noGrowing)
	return c.reslice(v, ir.IntConst(0), length, capacity)
}

func (c *compiler) appendElements(v value, elements []value) value {
	grown := c.growSlice(v, ir.IntConst(len(elements)))
	for i, element := range elements {
		at := c.b.Integer(ir.Add, c.length(v), ir.IntConst(i))
		c.store(c.element(grown, at, c.b.Compare(ir.ULess, at, c.length(grown))), element)
	}
	return grown
}

func (c *compiler) appendSlice(v, more value) value {
	grown := c.growSlice(v, c.length(more))
	c.copyElements(c.reslice(grown, c.length(v), c.length(grown), c.length(grown)), more)
	return grown
}
