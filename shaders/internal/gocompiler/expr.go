package gocompiler

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/ir"
)

func (c *compiler) shapeOf(t types.Type) *shape {
	if t == nil {
		c.fail("shaders cannot use this: %s", unknownType)
	}
	return c.shapeIn(c.frame.generic, t)
}

func (c *compiler) usable(s *shape) *shape {
	if s.kind == unusable && s.why == unknownType {
		c.fail("shaders cannot use this: %s", unknownType)
	} else if s.kind == unusable {
		c.fail("%s", s.why)
	}
	return s
}

// evaluate returns the settled value of an expression that stands on its own.
func (c *compiler) evaluate(e ast.Expr) value {
	c.makeCalls(e)
	return c.settle(c.expr(e))
}

// makeCalls runs the calls within some expressions ahead of their other operands. Go leaves it
// open whether x + f(&x) reads x before or after the call; its compiler does so after, and so does this.
func (c *compiler) makeCalls(expressions ...ast.Expr) {
	f := c.frame
	visit := func(n ast.Node) bool {
		var early ast.Expr
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			if callee := f.pkg.Types[n.Fun]; f.pkg.Types[n].Value != nil {
				return false
			} else if callee.IsType() {
				return true
			}
			early = n
		case *ast.BinaryExpr:
			if n.Op != token.LAND && n.Op != token.LOR {
				return true
			}
			early = n
		default:
			return true
		}
		result := c.expr(early)
		f.early = append(f.early, earlyResult{early, result})
		return false
	}
	for _, e := range expressions {
		if e != nil {
			ast.Inspect(e, visit)
		}
	}
}

// expr returns an expression's value, which may still be stored.
func (c *compiler) expr(e ast.Expr) value {
	if v, made := c.frame.takeEarly(e); made {
		return v
	}
	outer := c.at
	c.at = e.Pos()
	tv := c.frame.pkg.Types[e]
	if tv.Type == nil {
		tv.Type = c.frame.pkg.TypeOf(e)
	}
	var v value
	if tv.Type == nil && len(c.problems) > 0 {
		c.giveUp()
	}
	if s := c.shapeOf(tv.Type); tv.Value != nil {
		v = c.constant(c.usable(s), tv.Value)
	} else if v = c.variableExpr(e, s); v.refusal != "" {
		c.fail("%s", v.refusal)
	} else {
		v.shape = c.usable(s)
	}
	c.at = outer
	return v
}

func (c *compiler) variableExpr(e ast.Expr, s *shape) value {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.expr(e.X)
	case *ast.Ident:
		return c.identifier(e)
	case *ast.FuncLit:
		return value{fn: &closure{literal: e, outer: c.frame}}
	case *ast.CompositeLit:
		return c.compositeLiteral(e, c.usable(s))
	case *ast.SelectorExpr:
		return c.selector(e)
	case *ast.IndexExpr:
		if s.kind == function && c.frame.pkg.Types[e.Index].IsType() {
			return c.expr(e.X) // whose type arguments are recorded with its name
		}
		v := c.expr(e.X)
		return c.index(v, c.indexOf(c.expr(e.Index)))
	case *ast.IndexListExpr:
		return c.expr(e.X)
	case *ast.SliceExpr:
		return c.sliceExpression(e, s)
	case *ast.StarExpr:
		return c.dereference(c.expr(e.X))
	case *ast.UnaryExpr:
		return c.unary(e)
	case *ast.BinaryExpr:
		return c.binaryExpression(e)
	case *ast.CallExpr:
		return c.callExpression(e, s)
	}
	c.giveUp()
	return value{}
}

func (c *compiler) constant(s *shape, x constant.Value) value {
	switch s.kind {
	case boolean:
		return plainValue(s, ir.BoolConst(constant.BoolVal(x)))
	case float:
		return plainValue(s, realConstant(s.plain, x))
	case complexNumber:
		return plainValue(s, c.b.Construct(s.plain, realConstant(s.plain.Elem, constant.Real(x)), realConstant(s.plain.Elem, constant.Imag(x))))
	case integer:
	default:
		c.giveUp()
	}
	bits, isUnsigned := constant.Uint64Val(constant.ToInt(x))
	if !isUnsigned {
		signed, _ := constant.Int64Val(constant.ToInt(x))
		bits = uint64(signed)
	}
	return plainValue(s, ir.Const(s.plain, bits))
}

func realConstant(t *ir.Type, x constant.Value) *ir.Value {
	if t == ir.Float {
		single, _ := constant.Float32Val(constant.ToFloat(x))
		return ir.FloatConst(single)
	}
	double, _ := constant.Float64Val(constant.ToFloat(x))
	return ir.RealConst(t, double)
}

func (c *compiler) identifier(name *ast.Ident) value {
	switch object := c.frame.pkg.ObjectOf(name).(type) {
	case *types.Nil:
		return value{mayBeNil: true}
	case *types.Func:
		fn := &closure{object: object.Origin()}
		for arg := range c.frame.pkg.Instances[name].TypeArgs.Types() {
			fn.typeArgs = append(fn.typeArgs, c.shapeOf(arg))
		}
		return value{fn: fn}
	case *types.Var:
		if object.Kind() == types.PackageVar {
			return c.tableOf(object)
		}
		if v, declared := c.frame.lookUp(object); declared && v.kind != unusable {
			return v
		}
	}
	c.giveUp()
	return value{}
}

func (c *compiler) selector(e *ast.SelectorExpr) value {
	selection := c.frame.pkg.Selections[e]
	switch {
	case selection == nil:
		return c.identifier(e.Sel)
	case selection.Kind() == types.FieldVal:
		return c.follow(c.expr(e.X), selection.Index())
	case selection.Kind() == types.MethodVal:
		return value{fn: c.method(c.expr(e.X), selection)}
	}
	return value{fn: &closure{native: func(call call) value {
		fn := c.method(call.args[0], selection)
		call.args = call.args[1:]
		return c.invoke(fn, call)
	}}}
}

// follow returns a field, by way of any embedded structs and pointers.
func (c *compiler) follow(v value, path []int) value {
	for _, i := range path {
		if v.kind == pointer {
			v = c.dereference(v)
		}
		switch c.usable(v.shape).kind {
		case sampler:
			c.fail(samplersAreInputs)
		default:
			s := v.part(i)
			v = c.part(v, i)
			v.shape = s
		}
		if v.refusal != "" {
			c.fail("%s", v.refusal)
		}
	}
	return v
}

// method binds a method to its receiver.
func (c *compiler) method(receiver value, selection *types.Selection) *closure {
	object, path := selection.Obj(), selection.Index()
	if types.IsInterface(object.(*types.Func).Signature().Recv().Type()) { // of a type parameter, whose argument is known by now
		owner := receiver.shape
		if owner.kind == pointer {
			owner = owner.elem()
		}
		if object, path, _ = types.LookupFieldOrMethod(owner.goType, true, object.Pkg(), object.Name()); object == nil {
			c.giveUp()
		}
	}
	fn := &closure{object: object.(*types.Func).Origin()}
	receiver = c.follow(receiver, path[:len(path)-1])
	owner := c.usable(receiver.shape)
	_, wantsPointer := types.Unalias(fn.object.Signature().Recv().Type()).(*types.Pointer)
	switch isPointer := receiver.kind == pointer; {
	case isPointer && wantsPointer:
		owner = owner.elem()
	case isPointer:
		owner, receiver = owner.elem(), c.dereference(receiver)
	case wantsPointer:
		receiver = c.addressOf(receiver)
	}
	receiver = c.settle(receiver)
	fn.receiver, fn.typeArgs = &receiver, owner.typeArgs
	return fn
}
