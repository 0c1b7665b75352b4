package gocompiler

import (
	"go/ast"

	"github.com/scoria/scoria/shaders/internal/ir"
)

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
	assigners := c.assigners([]ast.Expr{s.Key, s.Value})
	for i, assign := range assigners[:min(len(values), len(assigners))] {
		assign(values[i])
	}
}

// A functionLoop is a range-over-function loop. Its body is inlined wherever the iterator calls yield. As in
// the gc compiler, a jump out of the body sets an exit code and returns false, and is made when the iterator returns.
type functionLoop struct {
	// exitCode is zero until the body jumps out, and then is one more than the jump's index in deferred.
	exitCode ir.Pointer
	deferred []*jumpTarget
}

// A yieldCall is one inlined copy of a functionLoop's body.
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
	l := &functionLoop{exitCode: ir.NewLocal("exitCode", ir.Int).All()}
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
				thisLoop := &breakable{label: label, breakTo: after, continueTo: c.jumpTargetAt(next)}
				c.withBreakable(thisLoop, func() { c.statements(s.Body.List) })
			})
			return ssaValue(boolType, exitCodeIs(0))
		}
		yieldValue := value{shaderType: &shaderType{kind: function}, fn: &closure{synthetic: yield}}
		c.invoke(iterator.fn, call{args: []value{yieldValue}, result: tupleType})
		for i, to := range l.deferred {
			b.If(exitCodeIs(i+1), func() { c.jump(to) }, nil)
		}
	})
}
