package gocompiler

import (
	"go/ast"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// builtinName returns the name of the predeclared function that a call is to, such as "len", or "".
func (c *compiler) builtinName(e *ast.CallExpr) string {
	if name, _ := ast.Unparen(e.Fun).(*ast.Ident); name != nil && c.frame.pkg.Types[e.Fun].IsBuiltin() {
		return name.Name
	}
	return ""
}

// builtin compiles a call to one of Go's predeclared functions. GPU built-ins are in intrinsics.go.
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
		c.countedLoop(c.length(v), func(i *ir.Value, _ *ir.Label) {
			c.store(c.element(v, i, ir.True), c.zero(v.elem()))
		})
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
	op := ir.SMin
	switch isSigned := c.supported(s).signed(); {
	case isSigned && isMax:
		op = ir.SMax
	case isMax:
		op = ir.UMax
	case !isSigned:
		op = ir.UMin
	}
	x := c.ssaOf(args[0])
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
	case isMax: // max(x, y) is -min(-x, -y)
		minusX := b.Op(ir.FNegate, x.Type, x)
		minusY := b.Op(ir.FNegate, x.Type, y)
		result = b.Op(ir.FNegate, x.Type, c.floatMinMax(false, minusX, minusY))
	default:
		// If neither is less, the OR of their bits is right: it is a NaN if either is, and -0 if either is.
		bits := ir.Uint
		if x.Type == ir.Double {
			bits = ir.Uint64
		}
		xBits := b.Op(ir.Bitcast, bits, x)
		yBits := b.Op(ir.Bitcast, bits, y)
		union := b.Op(ir.Bitcast, x.Type, b.Integer(ir.BitOr, xBits, yBits))
		xIsLess := b.Op(ir.FLess, ir.Bool, x, y)
		yIsLess := b.Op(ir.FLess, ir.Bool, y, x)
		result = b.Select(xIsLess, x, b.Select(yIsLess, y, union))
	}
	if p, q := c.float32FormOf(x), c.float32FormOf(y); p.value != nil && q.value != nil {
		c.setFloat32Form(result, c.floatMinMax(isMax, p.value, q.value), max(p.accuracy, q.accuracy))
	}
	return result
}

// copyElements is copy. Like memmove, it goes backwards when it copies towards the end, since the two may overlap.
func (c *compiler) copyElements(to, from value) *ir.Value {
	b := c.b
	n := b.Integer(ir.SMin, c.length(to), c.length(from))
	backwards := b.Compare(ir.SLess, c.ssaOf(from.parts[sliceStart]), c.ssaOf(to.parts[sliceStart]))
	c.countedLoop(n, func(i *ir.Value, _ *ir.Label) {
		last := b.Integer(ir.Sub, n, ir.IntConst(1))
		i = b.Select(backwards, b.Integer(ir.Sub, last, i), i)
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
	backingPointer := c.addressOf(c.aggregateOf(backing, nil))
	whole := wholeSlice(s, backingPointer.targets, capacity)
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
		index := c.b.Integer(ir.Add, c.length(v), ir.IntConst(i))
		inRange := c.b.Compare(ir.ULess, index, c.length(grown))
		c.store(c.element(grown, index, inRange), element)
	}
	return grown
}

func (c *compiler) appendSlice(v, more value) value {
	grown := c.growSlice(v, c.length(more))
	tail := c.reslice(grown, c.length(v), c.length(grown), c.length(grown))
	c.copyElements(tail, more)
	return grown
}
