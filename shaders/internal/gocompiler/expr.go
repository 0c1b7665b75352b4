package gocompiler

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// evaluate returns the rvalue of a full expression: one that is not an operand of another.
func (c *compiler) evaluate(e ast.Expr) value {
	c.hoistCalls(e)
	return c.rvalue(c.expr(e))
}

// hoistCalls compiles the calls within some expressions ahead of their other operands. Go leaves it unspecified
// whether x + f(&x) reads x before or after the call. The gc compiler reads it after, and shaders must agree.
func (c *compiler) hoistCalls(expressions ...ast.Expr) {
	f := c.frame
	visit := func(n ast.Node) bool {
		var hoisted ast.Expr
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			if f.pkg.Types[n].Value != nil { // a constant, such as len of an array
				return false
			}
			if f.pkg.Types[n.Fun].IsType() { // a conversion
				return true
			}
			hoisted = n
		case *ast.BinaryExpr:
			if n.Op != token.LAND && n.Op != token.LOR {
				return true
			}
			hoisted = n
		default:
			return true
		}
		result := c.expr(hoisted)
		f.hoisted = append(f.hoisted, hoistedCall{expr: hoisted, value: result})
		return false
	}
	for _, e := range expressions {
		if e != nil {
			ast.Inspect(e, visit)
		}
	}
}

// expr compiles an expression whose calls have been hoisted. The result may be an lvalue.
func (c *compiler) expr(e ast.Expr) value {
	if v, made := c.frame.takeHoisted(e); made {
		return v
	}
	outer := c.pos
	c.pos = e.Pos()
	tv := c.frame.pkg.Types[e]
	if tv.Type == nil {
		tv.Type = c.frame.pkg.TypeOf(e)
	}
	if tv.Type == nil && len(c.diagnostics) > 0 {
		c.bailOut()
	}
	s := c.typeOf(tv.Type)
	var v value
	if tv.Value != nil {
		v = c.constant(c.supported(s), tv.Value)
	} else {
		v = c.nonConstantExpr(e, s)
		if v.useError != "" {
			c.fail("%s", v.useError)
		}
		v.shaderType = c.supported(s)
	}
	c.pos = outer
	return v
}

func (c *compiler) nonConstantExpr(e ast.Expr, s *shaderType) value {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.expr(e.X)
	case *ast.Ident:
		return c.identifier(e)
	case *ast.FuncLit:
		return value{fn: &closure{literal: e, outer: c.frame}}
	case *ast.CompositeLit:
		return c.compositeLiteral(e, c.supported(s))
	case *ast.SelectorExpr:
		return c.selector(e)
	case *ast.IndexExpr:
		if s.kind == function && c.frame.pkg.Types[e.Index].IsType() {
			return c.expr(e.X) // go/types records the type arguments with the function's name
		}
		v := c.expr(e.X)
		return c.index(v, c.asIndex(c.expr(e.Index)))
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
	c.bailOut()
	return value{}
}

func (c *compiler) constant(s *shaderType, x constant.Value) value {
	switch s.kind {
	case boolean:
		return ssaValue(s, ir.BoolConst(constant.BoolVal(x)))
	case float:
		return ssaValue(s, realConstant(s.irType, x))
	case complexNumber:
		realPart := realConstant(s.irType.Elem, constant.Real(x))
		imagPart := realConstant(s.irType.Elem, constant.Imag(x))
		return ssaValue(s, c.b.Construct(s.irType, realPart, imagPart))
	case integer:
		return ssaValue(s, integerConstant(s.irType, x))
	}
	c.bailOut()
	return value{}
}

func integerConstant(t *ir.Type, x constant.Value) *ir.Value {
	bits, isUnsigned := constant.Uint64Val(constant.ToInt(x))
	if !isUnsigned {
		signed, _ := constant.Int64Val(constant.ToInt(x))
		bits = uint64(signed)
	}
	return ir.Const(t, bits)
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
			fn.typeArgs = append(fn.typeArgs, c.typeOf(arg))
		}
		return value{fn: fn}
	case *types.Var:
		if object.Kind() == types.PackageVar {
			return c.tableOf(object)
		}
		if v, declared := c.frame.lookUp(object); declared && v.kind != unsupported {
			return v
		}
	}
	c.bailOut()
	return value{}
}

func (c *compiler) selector(e *ast.SelectorExpr) value {
	selection := c.frame.pkg.Selections[e]
	switch {
	case selection == nil: // a qualified identifier
		return c.identifier(e.Sel)
	case selection.Kind() == types.FieldVal:
		return c.selectPath(c.expr(e.X), selection.Index())
	case selection.Kind() == types.MethodVal:
		return value{fn: c.method(c.expr(e.X), selection)}
	}
	// A method expression, T.Method, takes its receiver as the first argument.
	callMethod := func(call call) value {
		fn := c.method(call.args[0], selection)
		call.args = call.args[1:]
		return c.invoke(fn, call)
	}
	return value{fn: &closure{synthetic: callMethod}}
}

// selectPath returns a field, by way of any embedded structs and pointers.
func (c *compiler) selectPath(v value, path []int) value {
	for _, i := range path {
		if v.kind == pointer {
			v = c.dereference(v)
		}
		if c.supported(v.shaderType).kind == sampler {
			c.fail(samplersAreInputs)
		}
		fieldType := v.part(i)
		v = c.part(v, i)
		v.shaderType = fieldType
		if v.useError != "" {
			c.fail("%s", v.useError)
		}
	}
	return v
}

// method binds a method to its receiver.
func (c *compiler) method(receiver value, selection *types.Selection) *closure {
	object := selection.Obj()
	path := selection.Index()
	if types.IsInterface(object.(*types.Func).Signature().Recv().Type()) {
		// The receiver's type is a type parameter, so look the method up in its argument.
		owner := receiver.shaderType
		if owner.kind == pointer {
			owner = owner.elem()
		}
		object, path, _ = types.LookupFieldOrMethod(owner.goType, true, object.Pkg(), object.Name())
		if object == nil {
			c.bailOut()
		}
	}
	fn := &closure{object: object.(*types.Func).Origin()}
	receiver = c.selectPath(receiver, path[:len(path)-1])
	owner := c.supported(receiver.shaderType)
	_, wantsPointer := types.Unalias(fn.object.Signature().Recv().Type()).(*types.Pointer)
	switch isPointer := receiver.kind == pointer; {
	case isPointer && wantsPointer:
		owner = owner.elem()
	case isPointer:
		owner = owner.elem()
		receiver = c.dereference(receiver)
	case wantsPointer:
		receiver = c.addressOf(receiver)
	}
	receiver = c.rvalue(receiver)
	fn.receiver = &receiver
	fn.typeArgs = owner.typeArgs
	return fn
}
