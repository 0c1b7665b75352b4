package gocompiler

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

// A reachability finds the declarations that a shader reaches, and what is wrong with them on their face.
type reachability struct {
	program     *gosource.Program
	diagnostics []diagnostic
	// illTyped reports that some reached code is not valid Go, and so cannot be compiled any further.
	illTyped bool

	reached map[types.Object]*declaration
	order   []types.Object
	// libraryCall is the user's call through which the library is being screened.
	libraryCall struct {
		pos    token.Pos
		callee types.Object
	}
}

type declaration struct {
	pkg    *gosource.Package
	node   ast.Node
	usedAt token.Pos // first
	// visiting is set while its own code is being screened. Refused is set if calling it would only repeat a problem.
	visiting, rejected bool
}

func newReachability(program *gosource.Program) *reachability {
	return &reachability{program: program, reached: map[types.Object]*declaration{}}
}

// reach screens a top-level declaration that is used at a position, and all that it uses.
func (s *reachability) reach(object types.Object, from token.Pos) *declaration {
	function, _ := object.(*types.Func)
	if function != nil {
		object = function.Origin()
	}
	if d := s.reached[object]; d != nil {
		if d.visiting && function != nil {
			d.rejected = true
			s.errorAt(from, noRecursion, object.Name())
		}
		return d
	}
	pkg := s.program.Package(object)
	if pkg == nil || pkg.Decls[object] == nil {
		return nil
	}
	d := &declaration{pkg: pkg, node: pkg.Decls[object], usedAt: from}
	s.reached[object] = d
	if !pkg.Library {
		s.order = append(s.order, object)
	} else if function == nil || intrinsicFor(function) != nil {
		return d
	} else if s.libraryCall.callee == nil {
		s.libraryCall.pos = from
		s.libraryCall.callee = object
		defer func() { s.libraryCall.callee = nil }()
	}
	d.visiting = true
	v := declChecker{reachability: s, declaration: d, typesOnly: function == nil && !isVariable(object)}
	ast.Inspect(d.node, v.visit)
	v.reportTypeErrors()
	d.visiting = false
	return d
}

func isVariable(object types.Object) bool {
	_, is := object.(*types.Var)
	return is
}

// A declChecker screens one declaration.
type declChecker struct {
	*reachability
	*declaration
	// typesOnly is for a type or constant. A struct may have fields of any type, so long as the shader leaves them alone.
	typesOnly bool
	// ignoreErrorsIn holds the code whose type errors are not reported.
	ignoreErrorsIn []ast.Node
}

func (v *declChecker) reject(at token.Pos, format string, args ...any) {
	if !v.pkg.Library {
		v.errorAt(at, format, args...)
		return
	}
	callee := v.libraryCall.callee
	v.reached[callee].rejected = true
	v.errorAt(v.libraryCall.pos, "%s.%s is for the host, and does not run on a GPU; call it before the dispatch", callee.Pkg().Name(), callee.Name())
}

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
		if why := unsupportedStatement(n); why != "" {
			v.reject(n.Pos(), "%s", why)
		}
	case ast.Expr:
		return v.expression(n)
	}
	return true
}

// ifStatement passes over a branch that a constant rules out, so that "if debug" can hold anything.
func (v *declChecker) ifStatement(n *ast.IfStmt) (descend bool) {
	decider := n.Cond // of x && y && z, a false x
	for and, _ := decider.(*ast.BinaryExpr); and != nil && and.Op == token.LAND && v.pkg.Types[and].Value == nil; and, _ = decider.(*ast.BinaryExpr) {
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

// expressionStatement lets a call that prints have constant strings, and have its other arguments boxed.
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
		if name, _ := ast.Unparen(e.Fun).(*ast.Ident); v.pkg.Types[e.Fun].IsBuiltin() && name != nil && v.builtin(name.Name, e) {
			return false
		}
	case *ast.Ident:
		if local, _ := v.pkg.Uses[e].(*types.Var); local != nil && local.Kind() != types.PackageVar {
			return false // its declaration has been screened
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
	why := unsupportedType(t)
	if why != "" {
		v.reject(e.Pos(), "%s", why)
	}
	return why != ""
}

// unsupportedType says nothing of what a type holds, nor of a type that is not known.
func unsupportedType(t types.Type) string {
	if _, isParameter := types.Unalias(t).(*types.TypeParam); isParameter {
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

// builtin reports whether a call needs no more screening.
func (v *declChecker) builtin(name string, call *ast.CallExpr) (done bool) {
	switch name {
	case "recover":
		v.reject(call.Pos(), noDefer)
	case "panic": // whose argument never runs
	default:
		return false
	}
	v.ignoreErrorsIn = append(v.ignoreErrorsIn, call)
	return true
}

// rejectsImport explains a name that its package does not offer to shaders.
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
		v.reject(e.Pos(), "package %s does not run on a GPU; shaders have math, math/bits, mgl32 and sl, with its atomics and random numbers", imported.Path())
	}
	v.ignoreErrorsIn = append(v.ignoreErrorsIn, e)
	return true
}

func (s *reachability) fingerprint() string {
	h := sha256.New()
	for _, object := range s.order {
		d := s.reached[object]
		h.Write(d.pkg.Text(d.node))
		if function, _ := d.node.(*ast.FuncDecl); function != nil && function.Doc != nil {
			h.Write(d.pkg.Text(function.Doc))
		}
		if known, _ := object.(*types.Const); known != nil {
			h.Write([]byte(known.Val().ExactString()))
		}
		h.Write([]byte(s.program.Line(d.node.Pos()))) // which reports of panics give
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}
