package gocompiler

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/scoria/scoria/shaders/internal/ir"
)

func (c *compiler) statements(list []ast.Stmt) {
	for _, s := range list {
		if c.b.Unreachable() || c.frame.finished {
			return
		}
		c.statement(s, "")
	}
}

func (c *compiler) statement(s ast.Stmt, label string) {
	if s == nil {
		return
	}
	c.pos = s.Pos()
	c.try(func() {
		switch s := s.(type) {
		case *ast.BlockStmt:
			c.statements(s.List)
		case *ast.LabeledStmt:
			c.statement(s.Stmt, s.Label.Name)
		case *ast.ExprStmt:
			c.expressionStatement(s.X)
		case *ast.DeclStmt:
			c.declaration(s.Decl.(*ast.GenDecl))
		case *ast.AssignStmt:
			c.assignment(s)
		case *ast.IncDecStmt:
			c.increment(s)
		case *ast.ReturnStmt:
			c.returnStatement(s)
		case *ast.BranchStmt:
			c.branch(s)
		case *ast.IfStmt:
			c.statement(s.Init, "")
			c.b.If(c.condition(s.Cond), func() { c.statements(s.Body.List) }, func() { c.statement(s.Else, "") })
		case *ast.SwitchStmt:
			c.switchStatement(s, label)
		case *ast.ForStmt:
			c.forStatement(s, label)
		case *ast.RangeStmt:
			c.rangeStatement(s, label)
		case *ast.EmptyStmt:
		default:
			c.bailOut()
		}
	})
}

func (c *compiler) expressionStatement(e ast.Expr) {
	call, _ := ast.Unparen(e).(*ast.CallExpr)
	switch {
	case call != nil && c.builtinName(call) == "panic":
		c.panicStatement(call.Args[0])
	case call != nil && printFunctionName(c.frame.pkg, call) != "":
		c.printStatement(call)
	default:
		c.evaluate(e)
	}
}

// condition compiles a boolean. After an error it is an unknown value, so that both branches are still checked.
func (c *compiler) condition(e ast.Expr) (holds *ir.Value) {
	c.try(func() { holds = c.ssaOf(c.evaluate(e)) })
	if holds == nil {
		holds = c.b.Load(ir.NewLocal("", ir.Bool).All())
	}
	return holds
}

func (c *compiler) declaration(group *ast.GenDecl) {
	if group.Tok != token.VAR {
		return
	}
	for _, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		c.hoistCalls(spec.Values...)
		values := c.operands(spec.Values)
		for i, name := range spec.Names {
			object, _ := c.frame.pkg.Defs[name].(*types.Var)
			switch {
			case name.Name == "_":
			case len(values) == 0:
				c.declare(object, c.zero(c.supported(c.typeOf(object.Type()))))
			default:
				c.declare(object, c.nth(values, i))
			}
		}
	}
}

// nth returns values[i]. There are too few only after an expression that was rejected, such as v, ok := m[k].
func (c *compiler) nth(values []value, i int) value {
	if i >= len(values) {
		c.bailOut()
	}
	return values[i]
}

// assigners returns a function that assigns to each operand on the left of = or :=. As in Go,
// the indices and pointers on the left are evaluated before anything is assigned.
func (c *compiler) assigners(left []ast.Expr) []func(value) {
	all := make([]func(value), len(left))
	for i, e := range left {
		name, _ := ast.Unparen(e).(*ast.Ident)
		switch defined, _ := c.frame.pkg.Defs[name].(*types.Var); {
		case e == nil || name != nil && name.Name == "_":
			all[i] = func(value) {}
		case defined != nil:
			all[i] = func(v value) { c.declare(defined, v) }
		default:
			lvalue := c.expr(e)
			all[i] = func(v value) { c.store(lvalue, v) }
		}
	}
	return all
}

func (c *compiler) assignment(s *ast.AssignStmt) {
	c.hoistCalls(s.Lhs...)
	c.hoistCalls(s.Rhs...)
	if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
		lvalue := c.expr(s.Lhs[0])
		op := s.Tok - token.ADD_ASSIGN + token.ADD // go/token lists += and its like in the order of + and its like
		operand := c.rightOperand(op, s.Rhs[0])
		c.store(lvalue, c.binary(op, c.rvalue(lvalue), operand))
		return
	}
	assigners := c.assigners(s.Lhs)
	values := c.operands(s.Rhs)
	for i, assign := range assigners {
		assign(c.nth(values, i))
	}
}

func (c *compiler) increment(s *ast.IncDecStmt) {
	c.hoistCalls(s.X)
	lvalue := c.expr(s.X)
	op := token.ADD
	if s.Tok == token.DEC {
		op = token.SUB
	}
	c.store(lvalue, c.binary(op, c.rvalue(lvalue), c.constant(lvalue.shaderType, one)))
}

// switchStatement lowers a switch to a chain of ifs, since Go's cases need not be constants.
func (c *compiler) switchStatement(s *ast.SwitchStmt, label string) {
	c.statement(s.Init, "")
	matches := c.condition
	if s.Tag != nil {
		tag := c.evaluate(s.Tag)
		matches = func(e ast.Expr) *ir.Value { return c.equal(tag, c.evaluate(e)) }
	}
	clause := func(i int) *ast.CaseClause { return s.Body.List[i].(*ast.CaseClause) }
	// Control flow must stay structured, so a clause that falls through gets a copy of the next.
	compileBody := func(i int) {
		c.statements(clause(i).Body)
		for fallsThrough(clause(i)) {
			i++
			c.statements(clause(i).Body)
		}
	}
	var compileFrom func(i int, compileDefault func())
	compileFrom = func(i int, compileDefault func()) {
		switch {
		case i == len(s.Body.List):
			compileDefault()
		case clause(i).List == nil: // the default clause comes last, wherever it is written
			compileFrom(i+1, func() { compileBody(i) })
		default:
			holds := ir.False
			for _, e := range clause(i).List {
				holds = c.shortCircuit(holds, token.LOR, func() *ir.Value { return matches(e) })
			}
			c.b.If(holds, func() { compileBody(i) }, func() { compileFrom(i+1, compileDefault) })
		}
	}
	c.b.Block(func(end *ir.Label) {
		thisSwitch := &breakable{label: label, breakTo: c.jumpTargetAt(end)}
		c.withBreakable(thisSwitch, func() { compileFrom(0, func() {}) })
	})
}

func fallsThrough(clause *ast.CaseClause) bool {
	for i := len(clause.Body) - 1; i >= 0; i-- {
		switch s := clause.Body[i].(type) {
		case *ast.EmptyStmt:
		case *ast.BranchStmt:
			return s.Tok == token.FALLTHROUGH
		default:
			return false
		}
	}
	return false
}
