package gocompiler

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

// A closure is a function value: a declared function or method, a literal, or one that the compiler made.
type closure struct {
	object   *types.Func
	typeArgs []*shaderType
	receiver *value

	literal *ast.FuncLit
	outer   *frame

	synthetic func(call) value
}

// captures reports a function that depends on values of the place where it was made, unless that is a frame known to have none.
func (fn *closure) captures(empty *frame) bool {
	return fn != nil && fn.object != nil && fn.receiver != nil || fn != nil && fn.object == nil && (fn.outer != empty || fn.synthetic != nil)
}

// A call is settled arguments, a method's receiver first, and the shape of the result.
type call struct {
	args   []value
	result *shaderType
}

// A frame is one inlined call.
type frame struct {
	pkg     *gosource.Package
	generic *typeArgs
	// outer is the frame that a function literal was made in.
	outer, caller *frame
	callPos       token.Pos
	depth         int
	// allowsFloat64 reports that the function, or one that has called it, is marked as needing float64.
	allowsFloat64 bool
	// isOutlined reports a frame inside a SPIR-V function, whose code serves all of its callers.
	isOutlined bool

	variables  []binding
	hoisted    []hoistedCall
	breakables []*breakable
	yields     []*yieldCall
	returnState
}

type binding struct {
	object *types.Var
	value
}

// A hoistedCall is that of a call which makeCalls has made, until its expression is reached.
type hoistedCall struct {
	expr ast.Expr
	value
}

func (f *frame) takeHoisted(e ast.Expr) (v value, made bool) {
	for i := range f.hoisted {
		if f.hoisted[i].expr == e {
			v = f.hoisted[i].value
			f.hoisted = slices.Delete(f.hoisted, i, i+1)
			return v, true
		}
	}
	return value{}, false
}

func (f *frame) lookUp(object *types.Var) (v value, declared bool) {
	for ; f != nil; f = f.outer {
		for i := len(f.variables) - 1; i >= 0; i-- {
			if f.variables[i].object == object {
				return f.variables[i].value, true
			}
		}
	}
	return value{}, false
}

// declare gives a variable its settled first value. One that never changes needs no memory.
func (c *compiler) declare(object *types.Var, v value) {
	v = c.assignedAs(c.typeOf(object.Type()), v)
	if c.frame.pkg.Changes[object] != nil {
		v = c.newVariable(object.Name(), v)
	}
	c.frame.variables = append(c.frame.variables, binding{object: object, value: v})
}

// enter makes a frame current until leave is called.
func (c *compiler) enter(f *frame) (leave func()) {
	outer := c.frame
	at := c.pos
	c.frame = f
	return func() {
		c.frame = outer
		c.pos = at
	}
}

func (c *compiler) callExpression(e *ast.CallExpr, result *shaderType) value {
	callee := c.frame.pkg.Types[e.Fun]
	switch {
	case callee.IsType() && c.frame.pkg.Types[e.Args[0]].Value != nil && result.isNumber():
		return c.constant(result, c.frame.pkg.Types[e.Args[0]].Value) // as T(1<<31), where T is a type parameter
	case callee.IsType():
		return c.convert(c.rvalue(c.expr(e.Args[0])), result)
	case callee.IsBuiltin():
		return c.builtin(e, result)
	}
	c.hoistCalls(e.Fun)
	c.hoistCalls(e.Args...)
	f := c.rvalue(c.expr(e.Fun))
	args := c.operands(e.Args)
	switch {
	case f.useError != "":
		c.fail("%s", f.useError)
	case f.fn == nil:
		c.fail("this function is nil; if it is set later, %s", noRuntimeFunctions)
	}
	if signature, _ := f.goType.Underlying().(*types.Signature); signature != nil && signature.Variadic() && !e.Ellipsis.IsValid() {
		last := signature.Params().Len() - 1
		rest := c.typeOf(signature.Params().At(last).Type())
		for i := last; i < len(args); i++ {
			args[i] = c.assignedAs(rest.elem(), args[i])
		}
		args = append(args[:last:last], c.sliceOf(rest, args[last:]))
	}
	return c.invoke(f.fn, call{args: args, result: result})
}

// operands returns the settled values of expressions whose calls have been made, or the results of one call.
func (c *compiler) operands(expressions []ast.Expr) []value {
	values := make([]value, len(expressions))
	for i, e := range expressions {
		values[i] = c.rvalue(c.expr(e))
		if values[i].kind == tuple {
			return slices.Clone(values[i].parts)
		}
	}
	return values
}

// A function is inlined by choice if its body has this few bytes, unless calls are this deep already.
// That lets constants, bounds and products to fuse flow through small helpers, without a chain of them blowing up.
const (
	shortFunctionBytes     = 140
	maxOptionalInlineDepth = 10
	maxCallDepth           = 100
)

func (c *compiler) invoke(fn *closure, call call) value {
	if fn.synthetic != nil {
		return fn.synthetic(call)
	}
	if fn.literal != nil {
		f := &frame{pkg: fn.outer.pkg, generic: fn.outer.generic, outer: fn.outer, allowsFloat64: fn.outer.allowsFloat64}
		return c.inline(f, f.pkg.TypeOf(fn.literal).(*types.Signature), fn.literal.Body, call.args)
	}
	if fn.receiver != nil {
		call.args = append([]value{*fn.receiver}, call.args...)
	}
	if takesDoubles(fn.object) {
		return c.callMath(fn.object, call)
	}
	if intrinsic := intrinsicFor(fn.object); intrinsic != nil {
		return intrinsic(c, call)
	}
	d := c.reach(fn.object, c.userPos()) // which is new only for a method called through a type parameter
	if d == nil || d.rejected || c.illTyped || d.node.(*ast.FuncDecl).Body == nil {
		c.bailOut()
	}
	decl := d.node.(*ast.FuncDecl)
	f := &frame{pkg: d.pkg, allowsFloat64: allowsFloat64(decl)}
	signature := fn.object.Signature()
	body := decl.Body
	if fn.typeArgs != nil {
		f.generic = c.instance(fn)
	}
	if c.shouldInline(f, body, call.args) || !c.canOutline(f, signature, call.args) {
		return c.inline(f, signature, body, call.args)
	}
	return c.callFunction(fn.object, f.generic, call.args)
}

// shouldInline is for a library function only if it has an integer, which it may panic over: that is then reported at its call.
// A float32 that has been widened is known for one only until it is passed.
func (c *compiler) shouldInline(f *frame, body *ast.BlockStmt, args []value) bool {
	short := body.End()-body.Pos() < shortFunctionBytes
	if f.pkg.Library {
		return (short || f.pkg.Pkg.Path() == "math/bits") && slices.ContainsFunc(args, func(v value) bool { return v.kind == integer })
	}
	hasFloat32Form := slices.ContainsFunc(args, func(v value) bool { return c.float32Forms[v.ssa].value != nil })
	return (short || hasFloat32Form) && c.frame.depth < maxOptionalInlineDepth
}

// instance returns a generic function's type arguments, with the shapes that its earlier calls have worked out.
func (c *compiler) instance(fn *closure) *typeArgs {
	known := c.instances[fn.object]
	signature := fn.object.Signature()
	if i := slices.IndexFunc(known, func(earlier *typeArgs) bool { return slices.Equal(earlier.args, fn.typeArgs) }); i >= 0 {
		return known[i]
	}
	made := &typeArgs{
		parameters: cmp.Or(signature.RecvTypeParams(), signature.TypeParams()),
		args:       fn.typeArgs,
		typeCache:  map[types.Type]*shaderType{},
	}
	c.instances[fn.object] = append(known, made)
	return made
}

// canOutline reports a call that a SPIR-V function can stand for, and that passes nothing which is cheaper left in memory.
func (c *compiler) canOutline(f *frame, signature *types.Signature, args []value) bool {
	for result := range signature.Results().Variables() {
		if c.typeIn(f.generic, result.Type()).irType == nil {
			return false
		}
	}
	return !slices.ContainsFunc(args, func(v value) bool { return v.ssa == nil })
}

func (c *compiler) inline(f *frame, signature *types.Signature, body *ast.BlockStmt, args []value) value {
	f.caller = c.frame
	f.callPos = c.pos
	f.depth = c.frame.depth + 1
	f.allowsFloat64 = f.allowsFloat64 || c.frame.allowsFloat64
	f.isOutlined = f.isOutlined || c.frame.isOutlined
	if f.depth > maxCallDepth {
		c.fail(noRecursion, "this function")
	}
	if c.b.Size() > maxInstructions || c.calls > maxInstructions {
		panic(errTooLarge)
	}
	c.calls++
	f.variables = make([]binding, 0, len(args)+2)
	defer c.enter(f)()
	return c.functionBody(signature, body, args)
}
