package gocompiler

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

// FullName returns a name for a top-level declaration that is stable across reloads of a program.
func FullName(object types.Object) string {
	if function, _ := object.(*types.Func); function != nil {
		return function.FullName() + "()"
	}
	return object.Pkg().Path() + "." + object.Name()
}

// Definitions returns, by full name, a text for each constant, type and variable that changes when its meaning does.
func Definitions(program *gosource.Program) map[string]string {
	all := map[string]string{}
	for _, pkg := range program.Packages {
		if pkg.Library {
			continue
		}
		for object, decl := range pkg.Decls {
			switch object := object.(type) {
			case *types.Const:
				all[FullName(object)] = object.Type().String() + " " + object.Val().ExactString()
			case *types.TypeName:
				all[FullName(object)] = object.Type().Underlying().String()
			case *types.Var:
				all[FullName(object)] = string(pkg.Text(decl))
			}
		}
	}
	return all
}

// UsedByHost returns the position of each declaration that host code uses, by full name. Host code is the functions
// of the root package that no shader reaches and, unless that package is main, whatever is exported.
func UsedByHost(program *gosource.Program) map[string]token.Pos {
	inHost := hostUses(program, program.Root)
	for _, pkg := range program.Packages {
		for object := range pkg.Decls {
			if object.Exported() && program.Root.Pkg.Name() != "main" {
				markUses(program, object, inHost, isShader)
			}
		}
	}
	used := map[string]token.Pos{}
	for object := range inHost {
		used[FullName(object)] = object.Pos()
	}
	return used
}

// hostUses returns what is used by those functions and variables of a package that no shader reaches.
func hostUses(program *gosource.Program, pkg *gosource.Package) map[types.Object]bool {
	inShaders := map[types.Object]bool{}
	inHost := map[types.Object]bool{}
	for _, other := range program.Packages {
		for object := range other.Decls {
			if !other.Library && isShader(object) {
				markUses(program, object, inShaders, func(types.Object) bool { return false })
			}
		}
	}
	for object := range pkg.Decls {
		_, isFunction := object.(*types.Func)
		if (isFunction || isVariable(object)) && !inShaders[object] {
			markUses(program, object, inHost, isShader)
		}
	}
	return inHost
}

// markUses marks a declaration and all that it uses, transitively. Of a shader for which stopAt is true, it
// follows only the inputs' type: the host depends on that, and not on the body.
func markUses(program *gosource.Program, object types.Object, marked map[types.Object]bool, stopAt func(types.Object) bool) {
	if function, _ := object.(*types.Func); function != nil {
		object = function.Origin()
	}
	pkg := program.Package(object)
	if pkg == nil || pkg.Library || pkg.Decls[object] == nil || marked[object] {
		return
	}
	marked[object] = true
	code := pkg.Decls[object]
	if stopAt(object) {
		parameters := code.(*ast.FuncDecl).Type.Params.List
		code = parameters[len(parameters)-1]
	}
	ast.Inspect(code, func(n ast.Node) bool {
		if name, _ := n.(*ast.Ident); pkg.Uses[name] != nil {
			markUses(program, pkg.Uses[name], marked, stopAt)
		}
		return true
	})
}
