package gocompiler

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// A jumpTarget is where a break, continue or return goes.
type jumpTarget struct {
	label *ir.Label
	// yields is how many bodies of range-over-function loops the label lies inside.
	yields int
}

// A breakable is a loop or a switch. A switch has no continueTo.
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

// branch compiles a break or continue. A fallthrough is left to switchStatement.
func (c *compiler) branch(s *ast.BranchStmt) {
	for _, b := range slices.Backward(c.frame.breakables) {
		switch {
		case s.Label != nil && s.Label.Name != b.label: // it is for an outer statement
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
	// This leaves the body of a range-over-function loop. The iterator must first see yield return false,
	// so the jump is recorded, and rangeOverFunction makes it after the iterator has returned.
	y := yields[len(yields)-1]
	y.loop.deferred = append(y.loop.deferred, to)
	c.b.Store(y.loop.exitCode, ir.IntConst(len(y.loop.deferred)))
	c.b.Jump(y.end)
}

func (c *compiler) breakUnless(condition *ir.Value, end *ir.Label) {
	c.b.If(c.b.Not(condition), func() { c.b.Jump(end) }, nil)
}
