package gocompiler

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

// A declChecker walks one declaration. It reaches what that uses, and rejects the syntax and types that no GPU supports.
type declChecker struct {
	*reachability
	*declaration
	// typesOnly is for a type or constant. A struct may have fields of any type, so long as the shader leaves them alone.
	typesOnly bool
	// ignoreErrorsIn holds the code whose type errors are not reported.
	ignoreErrorsIn []ast.Node
}

func (v *declChecker) reject(pos token.Pos, format string, args ...any) {
	if !v.pkg.Library {
		v.errorAt(pos, format, args...)
		return
	}
	callee := v.libraryCall.callee
	v.reached[callee].rejected = true
	v.errorAt(v.libraryCall.pos, "%s.%s is for the host, and does not run on a GPU; call it before the dispatch",
		callee.Pkg().Name(), callee.Name())
}

// reportTypeErrors reports the errors that go/types found inside the declaration. Those elsewhere in the package do not matter.
func (v *declChecker) reportTypeErrors() {
	for _, e := range v.pkg.Errors {
		inside := func(n ast.Node) bool { return n.Pos() <= e.Pos && e.Pos < n.End() }
		if !inside(v.node) || slices.ContainsFunc(v.ignoreErrorsIn, inside) || strings.HasPrefix(e.Msg, "\t") {
			continue
		}
		message, _, _ := strings.Cut(e.Msg, "\n")
		if strings.HasPrefix(message, "undefined: ") && !strings.Contains(message, ".") {
			message += " (if it is in another file, embed that too)"
		}
		for _, partial := range []string{"mgl32", "color"} {
			if strings.Contains(message, "(type "+partial+".") && strings.Contains(message, "has no field or method") {
				message += "; shaders can use only part of " + partial
			}
		}
		v.reject(e.Pos, "%s", message)
		v.illTyped = v.illTyped || !v.pkg.Library
	}
}

func (v *declChecker) visit(n ast.Node) bool {
	if name, _ := n.(*ast.Ident); name != nil {
		if used := v.pkg.Uses[name]; used != nil && used.Pkg() != nil {
			v.reach(used, name.Pos())
		}
	}
	if v.typesOnly {
		return true
	}
	switch n := n.(type) {
	case *ast.FuncDecl:
		if n.Body == nil {
			v.reject(n.Pos(), "%s has no body in Go", n.Name)
		} else if !v.pkg.Library {
			v.checkSharedVariables(n.Body)
		}
	case *ast.IfStmt:
		return v.ifStatement(n)
	case *ast.ExprStmt:
		return v.expressionStatement(n)
	case ast.Stmt:
		if reason := unsupportedStatement(n); reason != "" {
			v.reject(n.Pos(), "%s", reason)
		}
	case ast.Expr:
		return v.expression(n)
	}
	return true
}

// ifStatement skips a branch that a constant rules out, so that "if debug" can hold anything.
func (v *declChecker) ifStatement(n *ast.IfStmt) (descend bool) {
	decider := n.Cond // in x && y && z, a constant false x decides
	for {
		and, _ := decider.(*ast.BinaryExpr)
		if and == nil || and.Op != token.LAND || v.pkg.Types[and].Value != nil {
			break
		}
		decider = and.X
	}
	condition := v.pkg.Types[decider].Value
	if condition == nil || condition.Kind() != constant.Bool || decider != n.Cond && constant.BoolVal(condition) {
		return true
	}
	live := ast.Node(n.Body)
	dead := ast.Node(n.Else)
	if !constant.BoolVal(condition) {
		live, dead = dead, live
	}
	if dead != nil {
		v.ignoreErrorsIn = append(v.ignoreErrorsIn, dead)
	}
	for _, part := range []ast.Node{n.Init, decider, live} {
		if part != nil {
			ast.Inspect(part, v.visit)
		}
	}
	return false
}

// expressionStatement lets a call that prints take constant strings, and convert its arguments to interfaces.
func (v *declChecker) expressionStatement(n *ast.ExprStmt) (descend bool) {
	call, _ := ast.Unparen(n.X).(*ast.CallExpr)
	if call == nil || printFunctionName(v.pkg, call) == "" {
		return true
	}
	for _, arg := range call.Args {
		v.typesOnly = v.pkg.Types[arg].Value != nil
		ast.Inspect(arg, v.visit)
		v.typesOnly = false
	}
	return false
}

// unsupportedStatement returns the error for a statement that no GPU can run, or "".
func unsupportedStatement(n ast.Stmt) string {
	switch n := n.(type) {
	case *ast.GoStmt:
		return noGoroutines
	case *ast.DeferStmt:
		return noDefer
	case *ast.SelectStmt, *ast.SendStmt:
		return noChannels
	case *ast.TypeSwitchStmt:
		return noInterfaces
	case *ast.BranchStmt:
		if n.Tok == token.GOTO {
			return noGoto
		}
	}
	return ""
}

func (v *declChecker) expression(e ast.Expr) (descend bool) {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		if v.rejectsImport(e) {
			return false
		}
	case *ast.CallExpr:
		name, _ := ast.Unparen(e.Fun).(*ast.Ident)
		if name != nil && v.pkg.Types[e.Fun].IsBuiltin() && v.builtin(name.Name, e) {
			return false
		}
	case *ast.Ident:
		if local, _ := v.pkg.Uses[e].(*types.Var); local != nil && local.Kind() != types.PackageVar {
			return false // its declaration has been checked
		}
		if defined, _ := v.pkg.Defs[e].(*types.Var); defined != nil && !defined.IsField() && e.Name != "_" {
			return !v.rejectsType(e, defined.Type())
		}
	}
	switch tv := v.pkg.Types[e]; {
	case tv.IsValue() && tv.Type != nil && v.rejectsType(e, tv.Type):
		return false
	case tv.Value != nil || tv.IsType():
		v.typesOnly = true
		ast.Inspect(e, v.visit)
		v.typesOnly = false
		return false
	}
	return true
}

func (v *declChecker) rejectsType(e ast.Expr, t types.Type) bool {
	reason := unsupportedType(t)
	if reason != "" {
		v.reject(e.Pos(), "%s", reason)
	}
	return reason != ""
}

// unsupportedType returns the error for a type that no GPU has, or "". It does not look at elements or fields.
func unsupportedType(t types.Type) string {
	if isTypeParameter(t) {
		return ""
	}
	switch t := t.Underlying().(type) {
	case *types.Map:
		return noMaps
	case *types.Chan:
		return noChannels
	case *types.Interface:
		return noInterfaces
	case *types.Basic:
		switch {
		case t.Info()&types.IsString != 0:
			return noStrings
		case t.Kind() == types.Uintptr || t.Kind() == types.UnsafePointer:
			return noAddresses
		}
	}
	return ""
}

// builtin checks a call to a predeclared function, and reports whether its arguments can be skipped.
func (v *declChecker) builtin(name string, call *ast.CallExpr) (done bool) {
	switch name {
	case "recover":
		v.reject(call.Pos(), noDefer)
	case "panic": // its argument is never evaluated
	default:
		return false
	}
	v.ignoreErrorsIn = append(v.ignoreErrorsIn, call)
	return true
}

// rejectsImport reports an error for a qualified name that is not available to shaders.
func (v *declChecker) rejectsImport(e *ast.SelectorExpr) bool {
	qualifier, _ := e.X.(*ast.Ident)
	name, _ := v.pkg.Uses[qualifier].(*types.PkgName)
	if name == nil || v.pkg.Uses[e.Sel] != nil && name.Imported().Path() != "fmt" {
		return false
	}
	imported := name.Imported()
	first, _, _ := strings.Cut(imported.Path(), "/")
	switch {
	case first == "fmt" || first == "log":
		v.reject(e.Pos(), noPrinting)
	case imported.Complete() && imported.Scope().Len() > 0:
		v.reject(e.Pos(), "%s is not among what shaders can use of package %s", types.ExprString(e), imported.Name())
	case strings.Contains(first, "."):
		v.reject(e.Pos(), "package %s is not shader code; if it is yours, %s", imported.Path(), gosource.HowToRegister)
	default:
		v.reject(e.Pos(), "package %s does not run on a GPU; "+
			"shaders have math, math/bits, mgl32 and sl, with its atomics and random numbers", imported.Path())
	}
	v.ignoreErrorsIn = append(v.ignoreErrorsIn, e)
	return true
}
