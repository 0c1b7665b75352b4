package gocompiler

import (
	"go/ast"
	"go/constant"
	"math"

	"github.com/scoria/scoria/shaders/internal/ir"
)

var one = constant.MakeInt64(1)

// A loop is a loop that is being compiled.
type loop struct {
	// stale is set when the body has added to a points-to set that it had read earlier. The builder
	// then compiles the body again, until the sets reach a fixed point.
	stale         bool
	maxIterations uint64
}

func (c *compiler) loopBody(body *ast.BlockStmt, label string, end *ir.Label) {
	c.b.Block(func(next *ir.Label) {
		thisLoop := &breakable{label: label, breakTo: c.jumpTargetAt(end), continueTo: c.jumpTargetAt(next)}
		c.withBreakable(thisLoop, func() { c.statements(body.List) })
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
	if l := c.matchConstantLoop(s, c.frame.variables[before:]); l != nil {
		c.constantForLoop(l, s.Body, label)
		return
	}
	bound := loopBound{maxIterations: math.MaxUint64, hasInvariantLimit: c.countsToInvariant(s)}
	c.checkedLoop(bound, func(end *ir.Label) {
		if s.Cond != nil {
			c.breakUnless(c.condition(s.Cond), end)
		}
		c.loopBody(s.Body, label, end)
		c.statement(s.Post, "")
	})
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
	bound := loopBound{maxIterations: maxIterations, isConstant: n.IsConstant(), hasInvariantLimit: !n.IsConstant()}
	c.checkedLoop(bound, func(end *ir.Label) {
		i := b.Load(counter)
		c.breakUnless(b.Compare(less, i, n), end)
		iteration(b.Below(i, maxIterations), end)
		b.Store(counter, b.Integer(ir.Add, i, ir.Const(n.Type, 1)))
	})
}
