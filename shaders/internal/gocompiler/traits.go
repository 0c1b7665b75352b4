package gocompiler

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// Traits returns what one stage of a custom material contributes to its program's traits. The shader was compiled from the program.
func (s *Shader) Traits(program *gosource.Program, api spirv.MaterialAPI) spirv.Traits {
	signature := s.function.Signature()
	isPure := !s.WritesInputs() && len(s.Sites.Prints) == 0
	switch s.Stage {
	case ir.Vertex:
		body := vertexBody{pkg: program.Package(s.function), signature: signature, place: program.Function(api.Package, api.Place)}
		return spirv.Traits{
			Wrappable:   isPure && isNamed(signature.Params().At(0).Type(), api.Package, api.Attributes),
			PlainVertex: body.forwardsPosition(body.pkg.Decls[s.function].(*ast.FuncDecl).Body),
		}
	case ir.Fragment:
		return spirv.Traits{
			Wrappable: isPure && !s.needsRasterizer && isNamed(signature.Results().At(0).Type(), gosource.MGL32, "Vec4"),
			Discards:  s.Discards,
		}
	}
	return spirv.Traits{}
}

// A vertexBody matches the syntax of a vertex function that leaves its position to a material API's Place.
type vertexBody struct {
	pkg       *gosource.Package
	signature *types.Signature
	place     *types.Func
}

// forwardsPosition matches a body that starts with "return Place(...)", or with "position, out := Place(...)" and
// then returns that position untouched.
func (v vertexBody) forwardsPosition(body *ast.BlockStmt) bool {
	switch first := body.List[0].(type) {
	case *ast.ReturnStmt:
		return v.isPlainPlace(first.Results)
	case *ast.AssignStmt:
		if first.Tok != token.DEFINE || !v.isPlainPlace(first.Rhs) {
			return false
		}
		position, _ := v.pkg.Defs[first.Lhs[0].(*ast.Ident)].(*types.Var)
		return position != nil && v.pkg.Changes[position] == nil && v.alwaysReturns(body, position)
	}
	return false
}

// isPlainPlace matches Place(v, in, nil) and Place(v, in.Inputs, nil), where v and in are the function's parameters.
func (v vertexBody) isPlainPlace(expressions []ast.Expr) bool {
	if len(expressions) != 1 {
		return false
	}
	call, _ := ast.Unparen(expressions[0]).(*ast.CallExpr)
	if call == nil || len(call.Args) != 3 || v.place == nil {
		return false
	}
	callee := ast.Unparen(call.Fun)
	if qualified, _ := callee.(*ast.SelectorExpr); qualified != nil {
		callee = qualified.Sel
	}
	return v.denotes(callee, v.place) &&
		v.denotes(call.Args[0], v.signature.Params().At(0)) &&
		v.isOwnInputs(call.Args[1]) &&
		v.denotes(call.Args[2], types.Universe.Lookup("nil"))
}

// isOwnInputs matches the function's inputs, or a field that is embedded in them.
func (v vertexBody) isOwnInputs(e ast.Expr) bool {
	if field, _ := ast.Unparen(e).(*ast.SelectorExpr); field != nil {
		selected, _ := v.pkg.Uses[field.Sel].(*types.Var)
		if selected == nil || !selected.Embedded() {
			return false
		}
		e = field.X
	}
	return v.denotes(e, v.signature.Params().At(1))
}

// alwaysReturns reports that a variable is the first result of each of a function's return statements.
func (v vertexBody) alwaysReturns(body *ast.BlockStmt, first *types.Var) bool {
	always := true
	ast.Inspect(body, func(n ast.Node) bool {
		if s, _ := n.(*ast.ReturnStmt); s != nil {
			always = always && len(s.Results) > 0 && v.denotes(s.Results[0], first)
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
	return always
}

func (v vertexBody) denotes(e ast.Expr, object types.Object) bool {
	name, _ := ast.Unparen(e).(*ast.Ident)
	return v.pkg.Uses[name] == object
}
