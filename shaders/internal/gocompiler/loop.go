package gocompiler

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

var one = constant.MakeInt64(1)

// A loop is stale if it has learnt something that its earlier code should have known, and must be compiled again.
type loop struct {
	stale         bool
	maxIterations uint64
}

// A jumpTarget is where a jump goes.
type jumpTarget struct {
	label *ir.Label
	// yields is how many bodies of loops over functions it lies inside.
	yields int
}

// A breakable is a loop or a switch.
type breakable struct {
	label               string
	breakTo, continueTo *jumpTarget
}

func (c *compiler) jumpTargetAt(label *ir.Label) *jumpTarget {
	return &jumpTarget{label: label, yields: len(c.frame.yields)}
}

func (c *compiler) withBreakable(b *breakable, build func()) {
	f := c.frame
	f.breakables = append(f.breakables, b)
	defer func() { f.breakables = f.breakables[:len(f.breakables)-1] }()
	build()
}

func (c *compiler) branch(s *ast.BranchStmt) {
	for _, b := range slices.Backward(c.frame.breakables) {
		switch {
		case s.Label != nil && s.Label.Name != b.label:
		case s.Tok == token.BREAK:
			c.jump(b.breakTo)
			return
		case s.Tok == token.CONTINUE && b.continueTo != nil:
			c.jump(b.continueTo)
			return
		}
	}
}

func (c *compiler) jump(to *jumpTarget) {
	yields := c.frame.yields
	if len(yields) == to.yields {
		c.b.Jump(to.label)
		return
	}
	// The iterator must see yield return false first.
	y := yields[len(yields)-1]
	y.loop.deferred = append(y.loop.deferred, to)
	c.b.Store(y.loop.exitCode, ir.IntConst(len(y.loop.deferred)))
	c.b.Jump(y.end)
}

func (c *compiler) breakUnless(condition *ir.Value, end *ir.Label) {
	c.b.If(c.b.Not(condition), func() { c.b.Jump(end) }, nil)
}

func (c *compiler) loopBody(body *ast.BlockStmt, label string, end *ir.Label) {
	c.b.Block(func(next *ir.Label) {
		c.withBreakable(&breakable{label: label, breakTo: c.jumpTargetAt(end), continueTo: c.jumpTargetAt(next)}, func() { c.statements(body.List) })
	})
}

func (c *compiler) forStatement(s *ast.ForStmt, label string) {
	before := len(c.frame.variables)
	c.statement(s.Init, "")
	for _, v := range c.frame.variables[before:] {
		if c.frame.pkg.Changes[v.object] != nil {
			v.targets[0].storage.markPerIteration()
		}
	}
	c.pos = s.Pos()
	if c.constantForLoop(s, label, c.frame.variables[before:]) {
		return
	}
	c.checkedLoop(loopBound{maxIterations: ^uint64(0), hasInvariantLimit: c.countsToInvariant(s)}, func(end *ir.Label) {
		if s.Cond != nil {
			c.breakUnless(c.condition(s.Cond), end)
		}
		c.loopBody(s.Body, label, end)
		c.statement(s.Post, "")
	})
}

// constantForLoop builds "for i := start; i < limit; i += step", if all three are constants that are not
// negative, and nothing else changes i. Then i is known to be below the limit, which spares the body its checks.
func (c *compiler) constantForLoop(s *ast.ForStmt, label string, declared []binding) (built bool) {
	pkg := c.frame.pkg
	b := c.b
	init, _ := s.Init.(*ast.AssignStmt)
	test, _ := s.Cond.(*ast.BinaryExpr)
	var more []ast.Expr // joined to the test by &&
	for test != nil && test.Op == token.LAND {
		more = slices.Insert(more, 0, test.Y)
		test, _ = test.X.(*ast.BinaryExpr)
	}
	if len(declared) != 1 || init == nil || len(init.Lhs) != 1 || test == nil || test.Op != token.LSS || declared[0].bits < 32 {
		return false
	}
	i := declared[0]
	isCounter := func(e ast.Expr) bool { name, _ := e.(*ast.Ident); return pkg.Uses[name] == i.object }
	isSmall := func(x constant.Value, least int64) bool {
		return x != nil && constant.Compare(x, token.GEQ, constant.MakeInt64(least)) && constant.Compare(x, token.LSS, constant.MakeInt64(1<<30))
	}
	limit := pkg.Types[test.Y].Value
	stepped, step := c.stepOf(s.Post)
	if !isCounter(test.X) || !isCounter(stepped) || len(pkg.Changes[i.object]) != 1 ||
		!isSmall(pkg.Types[init.Rhs[0]].Value, 0) || !isSmall(step, 1) || !isSmall(limit, 1) {
		return false
	}
	n := c.constant(i.shaderType, limit).ssa
	counter := ir.NewLocal(i.object.Name(), ir.Int).All()
	b.Store(counter, c.constant(indexType, pkg.Types[init.Rhs[0]].Value).ssa)
	c.checkedLoop(loopBound{maxIterations: n.UpperBound(), isConstant: true}, func(end *ir.Label) {
		now := b.Load(counter)
		c.breakUnless(b.Compare(ir.ULess, now, b.Convert(n, ir.Int)), end)
		c.frame.variables = append(c.frame.variables, binding{
			object: i.object,
			value:  ssaValue(i.shaderType, b.Convert(b.Below(now, n.UpperBound()), i.irType)),
		})
		for _, condition := range more {
			c.breakUnless(c.condition(condition), end)
		}
		c.loopBody(s.Body, label, end)
		b.Store(counter, b.Integer(ir.Add, now, c.constant(indexType, step).ssa))
	})
	return true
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

// countedLoop builds a loop from 0 up to n.
func (c *compiler) countedLoop(n *ir.Value, iteration func(i *ir.Value, end *ir.Label)) {
	b := c.b
	less := ir.ULess
	maxIterations := n.UpperBound()
	if n.Type.Kind == ir.Signed {
		less = ir.SLess
		maxIterations = min(maxIterations, 1<<(8*n.Type.Size-1)-1)
	}
	counter := ir.NewLocal("i", n.Type).All()
	b.Store(counter, ir.Zero(n.Type))
	c.checkedLoop(loopBound{maxIterations: maxIterations, isConstant: n.IsConstant(), hasInvariantLimit: !n.IsConstant()}, func(end *ir.Label) {
		i := b.Load(counter)
		c.breakUnless(b.Compare(less, i, n), end)
		iteration(b.Below(i, maxIterations), end)
		b.Store(counter, b.Integer(ir.Add, i, ir.Const(n.Type, 1)))
	})
}

func (c *compiler) rangeStatement(s *ast.RangeStmt, label string) {
	c.hoistCalls(s.X)
	over := c.expr(s.X)
	name, _ := s.Value.(*ast.Ident)
	wantsElements := s.Value != nil && (name == nil || name.Name != "_")
	if over.kind != array || wantsElements {
		over = c.rvalue(over)
	}
	if over.kind == function {
		c.rangeOverFunction(s, label, over)
		return
	}
	key := over.shaderType
	n := over.ssa
	if over.kind != integer {
		key = intType
		n = c.length(over)
	} else if n.Type.IsWide() && n.UpperBound() < 1<<31 {
		n = c.b.Convert(n, ir.Int)
	}
	c.countedLoop(n, func(i *ir.Value, end *ir.Label) {
		values := []value{ssaValue(key, c.b.Convert(i, key.irType))}
		if wantsElements && over.kind == pointer {
			values = append(values, c.rvalue(c.element(c.dereference(over), i, ir.True)))
		} else if wantsElements {
			values = append(values, c.rvalue(c.element(over, i, ir.True)))
		}
		c.assignRangeVariables(s, values)
		c.loopBody(s.Body, label, end)
	})
}

func (c *compiler) assignRangeVariables(s *ast.RangeStmt, values []value) {
	c.hoistCalls(s.Key, s.Value)
	for i, assign := range c.assigners([]ast.Expr{s.Key, s.Value})[:min(len(values), 2)] {
		assign(values[i])
	}
}

// A functionLoop is a loop over a function. Its body is inlined wherever the function calls yield.
type functionLoop struct {
	// exitCode is zero until the body jumps out, and then counts from one into deferred.
	exitCode ir.Pointer
	deferred []*jumpTarget
}

type yieldCall struct {
	loop *functionLoop
	end  *ir.Label
}

func (c *compiler) rangeOverFunction(s *ast.RangeStmt, label string, iterator value) {
	if iterator.fn == nil || iterator.useError != "" {
		c.fail(noRuntimeFunctions)
	}
	b := c.b
	f := c.frame
	l := &functionLoop{exitCode: ir.NewLocal("outcome", ir.Int).All()}
	exitCodeIs := func(n int) *ir.Value { return b.Compare(ir.Equal, b.Load(l.exitCode), ir.IntConst(n)) }
	b.Store(l.exitCode, ir.IntConst(0))
	b.Block(func(end *ir.Label) {
		after := c.jumpTargetAt(end)
		yield := func(call call) value {
			defer c.enter(f)()
			b.Block(func(next *ir.Label) {
				f.yields = append(f.yields, &yieldCall{loop: l, end: next})
				defer func() { f.yields = f.yields[:len(f.yields)-1] }()
				c.assignRangeVariables(s, call.args)
				c.withBreakable(&breakable{label: label, breakTo: after, continueTo: c.jumpTargetAt(next)}, func() { c.statements(s.Body.List) })
			})
			return ssaValue(boolType, exitCodeIs(0))
		}
		c.invoke(iterator.fn, call{
			args:   []value{{shaderType: &shaderType{kind: function}, fn: &closure{synthetic: yield}}},
			result: tupleType,
		})
		for i, to := range l.deferred {
			b.If(exitCodeIs(i+1), func() { c.jump(to) }, nil)
		}
	})
}
