package gosource

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A Change is a place where a variable is assigned, or where its address is taken.
type Change struct {
	Pos      token.Pos
	Assigned bool
}

func (p *Package) findChanges() {
	p.Changes = map[*types.Var][]Change{}
	for _, file := range p.Files {
		ast.Inspect(file, func(n ast.Node) bool {
			for _, target := range p.assignedBy(n) {
				p.noteChange(target, true)
			}
			p.noteChange(p.addressedBy(n), false)
			return true
		})
	}
}

func (p *Package) assignedBy(n ast.Node) []ast.Expr {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.RangeStmt:
		return []ast.Expr{n.Key, n.Value}
	case *ast.CallExpr:
		name, _ := n.Fun.(*ast.Ident)
		if builtin, _ := p.Uses[name].(*types.Builtin); builtin != nil && len(n.Args) > 0 && (name.Name == "copy" || name.Name == "clear") {
			return n.Args[:1]
		}
	}
	return nil
}

func (p *Package) addressedBy(n ast.Node) ast.Expr {
	switch n := n.(type) {
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			return n.X
		}
	case *ast.SliceExpr:
		if !p.isReference(n.X) {
			return n.X
		}
	case *ast.SelectorExpr:
		if s := p.Selections[n]; s != nil && s.Kind() == types.MethodVal && !p.isReference(n.X) {
			if receiver := s.Obj().(*types.Func).Signature().Recv(); receiver != nil && isReference(receiver.Type()) {
				return n.X
			}
		}
	}
	return nil
}

func (p *Package) isReference(e ast.Expr) bool {
	t := p.TypeOf(e)
	return t != nil && isReference(t)
}

func isReference(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice:
		return true
	}
	return false
}

// noteChange finds the variable that an expression is part of. What a local variable points to is not
// part of it; what a package's variable points to is, since that is compiled into the shader too.
func (p *Package) noteChange(e ast.Expr, assigned bool) {
	for indirect := false; e != nil; {
		switch part := ast.Unparen(e).(type) {
		case *ast.Ident:
			if v, _ := p.Uses[part].(*types.Var); v != nil && (!indirect || v.Kind() == types.PackageVar) {
				p.Changes[v] = append(p.Changes[v], Change{part.Pos(), assigned})
			}
			return
		case *ast.SelectorExpr:
			if s := p.Selections[part]; s == nil {
				e = part.Sel // of another package, or a field of a type that is not known
			} else {
				e, indirect = part.X, indirect || s.Indirect()
			}
		case *ast.IndexExpr:
			e, indirect = part.X, indirect || p.isReference(part.X)
		case *ast.StarExpr:
			e, indirect = part.X, true
		default:
			return
		}
	}
}
