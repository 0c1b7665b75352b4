package gocompiler

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/gosource"
)

// FullName names a top-level constant, type or variable alike in every version of a program.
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
		for object, decl := range pkg.Decls {
			if pkg.Library {
				break
			}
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

// UsedByHost returns, by full name, where each declaration stands that host code uses. Host code is
// the functions of the root package that no shader reaches, and unless that is main, whatever is exported.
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

func isShader(object types.Object) bool {
	_, is := StageOf(object)
	return is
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
	if stopAt(object) { // the host knows its inputs, and not its body
		code = code.(*ast.FuncDecl).Type.Params.List[len(code.(*ast.FuncDecl).Type.Params.List)-1]
	}
	ast.Inspect(code, func(n ast.Node) bool {
		if name, _ := n.(*ast.Ident); pkg.Uses[name] != nil {
			markUses(program, pkg.Uses[name], marked, stopAt)
		}
		return true
	})
}
