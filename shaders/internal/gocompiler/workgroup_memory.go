package gocompiler

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// zeroedShared is sl.Shared, and uninitializedShared is intrinsic.UninitializedShared.
func (c *compiler) zeroedShared(call call) value        { return c.sharedVariable(call, true) }
func (c *compiler) uninitializedShared(call call) value { return c.sharedVariable(call, false) }

// sharedVariable returns the workgroup's one variable of a type that starts at zero, or its one that does not.
func (c *compiler) sharedVariable(call call, zeroed bool) value {
	s := c.supported(call.result.elem())
	if s.irType == nil {
		c.fail("workgroup memory holds numbers, and arrays and structs of them; %v holds more", s)
	}
	key := s.identity()
	if !zeroed {
		key = "uninitialized " + key
	}
	if c.shared[key] == nil {
		layout, _ := s.hostLayout()
		c.shared[key] = &storage{variable: c.global(ir.Variable{
			Name:   s.String(),
			Type:   s.irType,
			Class:  ir.Shared,
			Zeroed: zeroed,
			Layout: layout,
		})}
		if c.firstShared == nil && s.reason == "" { // it holds no empty struct, and so has a first scalar
			c.firstShared = c.shared[key].variable
		}
		c.lines["shared"] = c.program.Line(c.userPos())
	}
	return value{targets: lvalueAt(s, c.shared[key]).targets}
}

// checkSharedVariables rejects two pointers from sl.Shared of one type that are live at once. They look like two variables, but alias.
func (v *declChecker) checkSharedVariables(body *ast.BlockStmt) {
	type held struct {
		pointer types.Type
		call    *ast.CallExpr
		scope   ast.Node
	}
	var all []held
	ast.PreorderStack(body, nil, func(n ast.Node, around []ast.Node) bool {
		call, _ := n.(*ast.CallExpr)
		if call == nil || !v.isSharedCall(call) || isUsedAtOnce(call, around) {
			return true
		}
		next := held{pointer: v.pkg.TypeOf(call), call: call, scope: innermostScope(around)}
		aliases := func(earlier held) bool {
			return call.Pos() < earlier.scope.End() && types.Identical(earlier.pointer, next.pointer)
		}
		if i := slices.IndexFunc(all, aliases); i >= 0 {
			v.reject(call.Pos(), "this is the same memory as the sl.Shared at %s, since a workgroup has one variable of each type; "+
				"make the two fields of one struct, or give each a named type", v.program.Line(all[i].call.Pos()))
		}
		all = append(all, next)
		return true
	})
}

func (v *declChecker) isSharedCall(call *ast.CallExpr) bool {
	instance, _ := ast.Unparen(call.Fun).(*ast.IndexExpr)
	if instance == nil || v.pkg.TypeOf(call) == nil {
		return false
	}
	name, _ := instance.X.(*ast.Ident)
	if qualified, _ := instance.X.(*ast.SelectorExpr); qualified != nil {
		name = qualified.Sel
	}
	return v.pkg.Uses[name] != nil && v.pkg.Uses[name] == types.Object(v.program.Function(gosource.SL, "Shared"))
}

// isUsedAtOnce reports whether a pointer is dereferenced where it is made, and so is never held in a variable.
func isUsedAtOnce(pointer ast.Expr, around []ast.Node) bool {
	switch parent := around[len(around)-1].(type) {
	case *ast.StarExpr, *ast.SelectorExpr:
		return true
	case *ast.IndexExpr:
		return parent.X == pointer
	}
	return false
}

// innermostScope returns the code in which a value can be held: the block for one that is assigned, or else its statement.
func innermostScope(around []ast.Node) ast.Node {
	isAssigned := false
	for _, n := range slices.Backward(around) {
		switch n.(type) {
		case *ast.AssignStmt, *ast.DeclStmt:
			isAssigned = true
		case *ast.CallExpr:
			if !isAssigned {
				return n
			}
		case ast.Stmt:
			return n
		}
	}
	return around[0]
}
