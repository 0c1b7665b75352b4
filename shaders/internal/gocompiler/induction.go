package gocompiler

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A constantLoop is "for i := start; i < limit && ...; i += step", where start, limit and step are small
// constants that are not negative, and nothing else changes the induction variable i.
type constantLoop struct {
	counter            binding
	start, limit, step constant.Value
	// conditions are those joined to the test by &&.
	conditions []ast.Expr
}

// matchConstantLoop returns nil if a for statement, which has declared some variables, is not a constantLoop.
func (c *compiler) matchConstantLoop(s *ast.ForStmt, declared []binding) *constantLoop {
	pkg := c.frame.pkg
	init, _ := s.Init.(*ast.AssignStmt)
	test, conditions := splitCondition(s.Cond)
	if len(declared) != 1 || init == nil || len(init.Lhs) != 1 || test == nil || test.Op != token.LSS || declared[0].bits < 32 {
		return nil
	}
	stepped, step := c.stepOf(s.Post)
	l := &constantLoop{
		counter:    declared[0],
		start:      pkg.Types[init.Rhs[0]].Value,
		limit:      pkg.Types[test.Y].Value,
		step:       step,
		conditions: conditions,
	}
	isCounter := func(e ast.Expr) bool {
		name, _ := e.(*ast.Ident)
		return pkg.Uses[name] == l.counter.object
	}
	if !isCounter(test.X) || !isCounter(stepped) || len(pkg.Changes[l.counter.object]) != 1 {
		return nil
	}
	if !isSmallConstant(l.start, 0) || !isSmallConstant(l.step, 1) || !isSmallConstant(l.limit, 1) {
		return nil
	}
	return l
}

// splitCondition takes "test && x && y" apart. The test is nil if it is not a binary expression.
func splitCondition(condition ast.Expr) (test *ast.BinaryExpr, rest []ast.Expr) {
	test, _ = condition.(*ast.BinaryExpr)
	for test != nil && test.Op == token.LAND {
		rest = slices.Insert(rest, 0, test.Y)
		test, _ = test.X.(*ast.BinaryExpr)
	}
	return test, rest
}

// isSmallConstant reports whether x is a constant from least up to 2^30, so that the sum of two fits an int32.
func isSmallConstant(x constant.Value, least int64) bool {
	return x != nil &&
		constant.Compare(x, token.GEQ, constant.MakeInt64(least)) &&
		constant.Compare(x, token.LSS, constant.MakeInt64(1<<30))
}

// constantForLoop compiles a constantLoop with a 32-bit counter that is known to be below the limit,
// which eliminates bounds checks in the body.
func (c *compiler) constantForLoop(l *constantLoop, body *ast.BlockStmt, label string) {
	b := c.b
	limit := c.constant(l.counter.shaderType, l.limit).ssa
	counter := ir.NewLocal(l.counter.object.Name(), ir.Int).All()
	b.Store(counter, c.constant(indexType, l.start).ssa)
	c.checkedLoop(loopBound{maxIterations: limit.UpperBound(), isConstant: true}, func(end *ir.Label) {
		i := b.Load(counter)
		c.breakUnless(b.Compare(ir.ULess, i, b.Convert(limit, ir.Int)), end)
		bounded := b.Convert(b.Below(i, limit.UpperBound()), l.counter.irType)
		c.frame.variables = append(c.frame.variables, binding{
			object: l.counter.object,
			value:  ssaValue(l.counter.shaderType, bounded),
		})
		for _, condition := range l.conditions {
			c.breakUnless(c.condition(condition), end)
		}
		c.loopBody(body, label, end)
		b.Store(counter, b.Integer(ir.Add, i, c.constant(indexType, l.step).ssa))
	})
}

// stepOf takes x++ or x += constant apart.
func (c *compiler) stepOf(s ast.Stmt) (x ast.Expr, step constant.Value) {
	if s, _ := s.(*ast.IncDecStmt); s != nil && s.Tok == token.INC {
		return s.X, one
	}
	if s, _ := s.(*ast.AssignStmt); s != nil && s.Tok == token.ADD_ASSIGN {
		return s.Lhs[0], c.frame.pkg.Types[s.Rhs[0]].Value
	}
	return nil, nil
}

// countsToInvariant reports whether a loop is like "for ...; i < limit; i++", where only the
// post statement changes i and the limit is loop-invariant. Such a loop always ends.
func (c *compiler) countsToInvariant(s *ast.ForStmt) bool {
	pkg := c.frame.pkg
	test, _ := splitCondition(s.Cond)
	stepped, step := c.stepOf(s.Post)
	name, _ := stepped.(*ast.Ident)
	counter, _ := pkg.Uses[name].(*types.Var)
	if test == nil || counter == nil || step == nil || len(pkg.Changes[counter]) != 1 {
		return false
	}
	counterType := c.typeOf(counter.Type())
	if counterType.kind != integer {
		return false
	}
	tested, _ := test.X.(*ast.Ident)
	testsCounter := pkg.Uses[tested] == types.Object(counter) && (test.Op == token.LSS || test.Op == token.LEQ)
	// A narrow counter can wrap before it passes the limit, unless it meets every number on the way.
	cannotWrap := counterType.bits == 64 || test.Op == token.LSS && constant.Compare(step, token.EQL, one)
	return testsCounter && cannotWrap && constant.Sign(step) > 0 && pkg.Types[test.Y].Value == nil && c.isInvariant(test.Y)
}

// isInvariant reports whether an expression is made only of variables that never change, their fields and their lengths.
func (c *compiler) isInvariant(e ast.Expr) bool {
	pkg := c.frame.pkg
	if pkg.Types[e].Value != nil {
		return true
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v, _ := pkg.Uses[e].(*types.Var)
		return v != nil && pkg.Changes[v] == nil
	case *ast.SelectorExpr:
		return pkg.Selections[e] != nil && !pkg.Selections[e].Indirect() && c.isInvariant(e.X)
	case *ast.BinaryExpr:
		return c.isInvariant(e.X) && c.isInvariant(e.Y)
	case *ast.CallExpr:
		isPure := pkg.Types[e.Fun].IsType() || slices.Contains([]string{"len", "min", "max"}, c.builtinName(e))
		return isPure && !slices.ContainsFunc(e.Args, func(arg ast.Expr) bool { return !c.isInvariant(arg) })
	}
	return false
}
