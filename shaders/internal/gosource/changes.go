package gosource

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Change is a place where a variable is assigned, or where its address is taken.
type Change struct {
	Pos      token.Pos
	Assigned bool
}

// findChanges finds where each variable may be mutated. It is conservative: taking an address counts, and so does
// letting a reference escape from a package variable.
func (p *Package) findChanges() {
	p.Changes = map[*types.Var][]Change{}
	for _, file := range p.Files {
		ast.PreorderStack(file, nil, func(n ast.Node, ancestors []ast.Node) bool {
			if name, _ := n.(*ast.Ident); name != nil {
				if v, _ := p.Uses[name].(*types.Var); v != nil && v.Kind() == types.PackageVar && holdsReference(v.Type()) && p.escapes(name, ancestors) {
					p.recordChange(name, false)
				}
				return true
			}
			for _, target := range p.assignedBy(n) {
				p.recordChange(target, true)
			}
			p.recordChange(p.addressedBy(n), false)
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
		if s := p.Selections[n]; s != nil && s.Kind() == types.MethodVal && !isPointer(s.Recv()) {
			if receiver := s.Obj().(*types.Func).Signature().Recv(); receiver != nil && isPointer(receiver.Type()) {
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

func isPointer(t types.Type) bool {
	_, is := t.Underlying().(*types.Pointer)
	return is
}

func holdsReference(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return holdsReference(t.Elem())
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return holdsReference(f.Type()) })
	}
	return isReference(t)
}

// escapes reports that a use of a package variable hands out a slice or pointer in it, through which it could be
// changed.
func (p *Package) escapes(use ast.Expr, ancestors []ast.Node) bool {
	for _, parent := range slices.Backward(ancestors) {
		switch n := parent.(type) {
		case *ast.ParenExpr, *ast.StarExpr, *ast.IndexExpr:
		case *ast.SelectorExpr:
			if s := p.Selections[n]; s != nil && s.Kind() != types.FieldVal {
				return holdsReference(s.Obj().(*types.Func).Signature().Recv().Type())
			}
		case *ast.RangeStmt:
			return n.Value != nil && p.mayHoldReference(n.Value)
		case *ast.CallExpr:
			return !p.Types[n.Fun].IsBuiltin() && p.mayHoldReference(use) || p.mayHoldReference(n) && p.mayHoldReference(use)
		default:
			return p.mayHoldReference(use)
		}
		use = parent.(ast.Expr)
	}
	return false
}

func (p *Package) mayHoldReference(e ast.Expr) bool {
	t := p.TypeOf(e)
	return t == nil || holdsReference(t)
}

func isReference(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice:
		return true
	}
	return false
}

// recordChange finds the variable that an expression is part of. What a local variable points to is not
// part of it; what a package's variable points to is, since that is compiled into the shader too.
func (p *Package) recordChange(e ast.Expr, assigned bool) {
	for indirect := false; e != nil; {
		switch part := ast.Unparen(e).(type) {
		case *ast.Ident:
			if v, _ := p.Uses[part].(*types.Var); v != nil && (!indirect || v.Kind() == types.PackageVar) {
				p.Changes[v] = append(p.Changes[v], Change{Pos: part.Pos(), Assigned: assigned})
			}
			return
		case *ast.SelectorExpr:
			if s := p.Selections[part]; s == nil {
				e = part.Sel // of another package, or a field of a type that is not known
			} else {
				e = part.X
				indirect = indirect || s.Indirect()
			}
		case *ast.IndexExpr:
			e = part.X
			indirect = indirect || p.isReference(part.X)
		case *ast.StarExpr:
			e = part.X
			indirect = true
		default:
			return
		}
	}
}
