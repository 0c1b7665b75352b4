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
	typeArgs []*shape
	receiver *value

	literal *ast.FuncLit
	outer   *frame

	native func(call) value
}

// captures reports a function that depends on values of the place where it was made, unless that is a frame known to have none.
func (fn *closure) captures(empty *frame) bool {
	return fn != nil && fn.object != nil && fn.receiver != nil || fn != nil && fn.object == nil && (fn.outer != empty || fn.native != nil)
}

// A call is settled arguments, a method's receiver first, and the shape of the result.
type call struct {
	args   []value
	result *shape
}

// A frame is one inlined call.
type frame struct {
	pkg     *gosource.Package
	generic *typeArgs
	// outer is the frame that a function literal was made in.
	outer, caller *frame
	calledAt      token.Pos
	depth         int
	// meansDoubles reports that the function, or one that has called it, is marked as needing float64.
	meansDoubles bool
	// isOutlined reports a frame inside a SPIR-V function, whose code serves all of its callers.
	isOutlined bool

	variables []binding
	early     []earlyResult
	exits     []*breakable
	yields    []*yieldCall
	returns
}

type binding struct {
	object *types.Var
	value
}

// An earlyResult is that of a call which makeCalls has made, until its expression is reached.
type earlyResult struct {
	of ast.Expr
	value
}

func (f *frame) takeEarly(e ast.Expr) (v value, made bool) {
	for i := range f.early {
		if f.early[i].of == e {
			v = f.early[i].value
			f.early = slices.Delete(f.early, i, i+1)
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
	if v = c.as(c.shapeOf(object.Type()), v); c.frame.pkg.Changes[object] != nil {
		v = c.newVariable(object.Name(), v)
	}
	c.frame.variables = append(c.frame.variables, binding{object, v})
}

// enter makes a frame current until leave is called.
func (c *compiler) enter(f *frame) (leave func()) {
	outer, at := c.frame, c.at
	c.frame = f
	return func() { c.frame, c.at = outer, at }
}

func (c *compiler) callExpression(e *ast.CallExpr, result *shape) value {
	callee := c.frame.pkg.Types[e.Fun]
	switch {
	case callee.IsType() && c.frame.pkg.Types[e.Args[0]].Value != nil && result.isNumber():
		return c.constant(result, c.frame.pkg.Types[e.Args[0]].Value) // as T(1<<31), where T is a type parameter
	case callee.IsType():
		return c.convert(c.settle(c.expr(e.Args[0])), result)
	case callee.IsBuiltin():
		return c.builtin(e, result)
	}
	c.makeCalls(e.Fun)
	c.makeCalls(e.Args...)
	f := c.settle(c.expr(e.Fun))
	args := c.operands(e.Args)
	switch {
	case f.refusal != "":
		c.fail("%s", f.refusal)
	case f.fn == nil:
		c.fail("this function is nil; if it is set later, %s", noRuntimeFunctions)
	}
	if signature, _ := f.goType.Underlying().(*types.Signature); signature != nil && signature.Variadic() && !e.Ellipsis.IsValid() {
		last := signature.Params().Len() - 1
		rest := c.shapeOf(signature.Params().At(last).Type())
		for i := last; i < len(args); i++ {
			args[i] = c.as(rest.elem(), args[i])
		}
		args = append(args[:last:last], c.sliceOf(rest, args[last:]))
	}
	return c.invoke(f.fn, call{args, result})
}

// operands returns the settled values of expressions whose calls have been made, or the results of one call.
func (c *compiler) operands(expressions []ast.Expr) []value {
	values := make([]value, len(expressions))
	for i, e := range expressions {
		if values[i] = c.settle(c.expr(e)); values[i].kind == tuple {
			return slices.Clone(values[i].parts)
		}
	}
	return values
}

// A function is inlined by choice if its body has this few bytes, unless calls are this deep already.
// That lets constants, bounds and products to fuse flow through small helpers, without a chain of them blowing up.
const (
	shortFunction   = 140
	deepestOptional = 10
	deepestCall     = 100
)

func (c *compiler) invoke(fn *closure, call call) value {
	if fn.native != nil {
		return fn.native(call)
	}
	if fn.literal != nil {
		f := &frame{pkg: fn.outer.pkg, generic: fn.outer.generic, outer: fn.outer, meansDoubles: fn.outer.meansDoubles}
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
	if d == nil || d.refused || c.illTyped || d.node.(*ast.FuncDecl).Body == nil {
		c.giveUp()
	}
	decl := d.node.(*ast.FuncDecl)
	f, signature, body := &frame{pkg: d.pkg, meansDoubles: meansDoubles(decl)}, fn.object.Signature(), decl.Body
	if fn.typeArgs != nil {
		f.generic = c.instance(fn)
	}
	if c.gainsByInlining(f, body, call.args) || !c.isPlain(f, signature, call.args) {
		return c.inline(f, signature, body, call.args)
	}
	return c.callFunction(fn.object, f.generic, call.args)
}

// gainsByInlining is for a library function only if it has an integer, which it may panic over: that is then reported at its call.
// A float32 that has been widened is known for one only until it is passed.
func (c *compiler) gainsByInlining(f *frame, body *ast.BlockStmt, args []value) bool {
	short := body.End()-body.Pos() < shortFunction
	if f.pkg.Library {
		return (short || f.pkg.Pkg.Path() == "math/bits") && slices.ContainsFunc(args, func(v value) bool { return v.kind == integer })
	}
	hasSingle := slices.ContainsFunc(args, func(v value) bool { return c.singles[v.ssa].value != nil })
	return (short || hasSingle) && c.frame.depth < deepestOptional
}

// instance returns a generic function's type arguments, with the shapes that its earlier calls have worked out.
func (c *compiler) instance(fn *closure) *typeArgs {
	known, signature := c.instances[fn.object], fn.object.Signature()
	if i := slices.IndexFunc(known, func(each *typeArgs) bool { return slices.Equal(each.args, fn.typeArgs) }); i >= 0 {
		return known[i]
	}
	made := &typeArgs{cmp.Or(signature.RecvTypeParams(), signature.TypeParams()), fn.typeArgs, map[types.Type]*shape{}}
	c.instances[fn.object] = append(known, made)
	return made
}

// isPlain reports a call that a SPIR-V function can stand for, and that passes nothing which is cheaper left in memory.
func (c *compiler) isPlain(f *frame, signature *types.Signature, args []value) bool {
	for result := range signature.Results().Variables() {
		if c.shapeIn(f.generic, result.Type()).plain == nil {
			return false
		}
	}
	return !slices.ContainsFunc(args, func(v value) bool { return v.ssa == nil })
}

func (c *compiler) inline(f *frame, signature *types.Signature, body *ast.BlockStmt, args []value) value {
	f.caller, f.calledAt, f.depth = c.frame, c.at, c.frame.depth+1
	f.meansDoubles = f.meansDoubles || c.frame.meansDoubles
	f.isOutlined = f.isOutlined || c.frame.isOutlined
	if f.depth > deepestCall {
		c.fail(noRecursion, "this function")
	}
	if c.b.Size() > mostInstructions || c.calls > mostInstructions {
		panic(errTooLarge)
	}
	c.calls++
	f.variables = make([]binding, 0, len(args)+2)
	defer c.enter(f)()
	return c.functionBody(signature, body, args)
}
