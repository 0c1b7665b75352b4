package gocompiler

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

// A closure is a function value, which is always known at compile time. One of its three groups of fields is set.
type closure struct {
	// A declared function or method.
	object   *types.Func
	typeArgs []*shaderType
	receiver *value

	// A function literal, and the frame that it captures.
	literal *ast.FuncLit
	outer   *frame

	// A function that the compiler made: a method expression, or the yield of a range loop.
	synthetic func(call) value
}

// captures reports whether a function holds values from where it was made: a receiver, or a frame's variables.
// The frame called empty is known to have no variables.
func (fn *closure) captures(empty *frame) bool {
	switch {
	case fn == nil:
		return false
	case fn.object != nil:
		return fn.receiver != nil
	}
	return fn.outer != empty || fn.synthetic != nil
}

// A call holds the arguments as rvalues, with a method's receiver first, and the type of the result.
type call struct {
	args   []value
	result *shaderType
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
	signature, _ := f.goType.Underlying().(*types.Signature)
	if signature != nil && signature.Variadic() && !e.Ellipsis.IsValid() {
		args = c.packVariadic(signature, args)
	}
	return c.invoke(f.fn, call{args: args, result: result})
}

// packVariadic replaces the trailing arguments of a call with one slice of them.
func (c *compiler) packVariadic(signature *types.Signature, args []value) []value {
	last := signature.Params().Len() - 1
	rest := c.typeOf(signature.Params().At(last).Type())
	for i := last; i < len(args); i++ {
		args[i] = c.assignedAs(rest.elem(), args[i])
	}
	return append(args[:last:last], c.sliceOf(rest, args[last:]))
}

// operands returns the rvalues of expressions whose calls have been hoisted, or the results of one multi-valued call.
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

const (
	// shortFunctionBytes is the length of source below which a function is inlined even if it need not be.
	shortFunctionBytes = 140
	// maxOptionalInlineDepth keeps a chain of short functions from growing exponentially.
	maxOptionalInlineDepth = 10
	// maxCallDepth catches recursion through function values, which the reachability pass cannot see.
	maxCallDepth = 100
)

// invoke compiles a call: as an intrinsic, by inlining, or as a call to a SPIR-V function.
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
	d := c.reach(fn.object, c.userPos()) // only a method called through a type parameter has not been reached yet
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

// shouldInline is the inlining heuristic, for calls that could also be outlined.
//
// Constants, integer bounds and fusable products propagate through a short function only if it is inlined, and so
// does the float32 form of a double. A library function is inlined only if it takes an integer, which it may
// panic over: the panic is then reported at the user's call.
func (c *compiler) shouldInline(f *frame, body *ast.BlockStmt, args []value) bool {
	isShort := body.End()-body.Pos() < shortFunctionBytes
	if f.pkg.Library {
		hasInteger := slices.ContainsFunc(args, func(v value) bool { return v.kind == integer })
		return hasInteger && (isShort || f.pkg.Pkg.Path() == "math/bits")
	}
	hasFloat32Form := slices.ContainsFunc(args, func(v value) bool { return c.float32Forms[v.ssa].value != nil })
	return (isShort || hasFloat32Form) && c.frame.depth < maxOptionalInlineDepth
}

// instance returns the instantiation of a generic function. Calls with the same type arguments share one.
func (c *compiler) instance(fn *closure) *typeArgs {
	known := c.instances[fn.object]
	signature := fn.object.Signature()
	hasSameArgs := func(earlier *typeArgs) bool { return slices.Equal(earlier.args, fn.typeArgs) }
	if i := slices.IndexFunc(known, hasSameArgs); i >= 0 {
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

// canOutline reports whether a call can go to a SPIR-V function: its results are plain data, and its arguments are
// SSA values. An aggregate that is still in read-only memory is cheaper left there than copied.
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
