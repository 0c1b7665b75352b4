package gocompiler

import (
	"go/token"

	"github.com/scoria/scoria/shaders/internal/ir"
)

// Helper invocations in a kernel. A helper's failed check sets the panic flag like any other, since its stores and
// loops depend on that. The flag goes back to its earlier value when the thread stops being a helper, or ends.

type helperState struct {
	// helperCall is a call of intrinsic.Helper, if there is any.
	helperCall token.Pos
	helper     *ir.Variable
	// panickedBefore is the panic flag as it was when the thread became a helper.
	panickedBefore *ir.Variable
}

func (c *compiler) helperFlag() ir.Pointer {
	return c.threadVariable(&c.report.helper, "isHelper", ir.Bool)
}

// markHelper is intrinsic.Helper.
func (c *compiler) markHelper(call call) value {
	c.report.helperCall = c.userPos()
	c.setHelper(c.ssaOf(call.args[0]))
	return results()
}

// isHelper is intrinsic.IsHelper.
func (c *compiler) isHelper(call call) value {
	if c.emulatesFragment() {
		return ssaValue(call.result, c.b.Load(c.helperFlag()))
	}
	return ssaValue(call.result, c.b.Do(ir.IsHelper, ir.Bool))
}

func (c *compiler) setHelper(is *ir.Value) {
	b := c.b
	before := c.threadVariable(&c.report.panickedBefore, "panickedBefore", ir.Bool)
	panicked := b.Load(c.panicFlag())
	reportable := b.Select(b.Load(c.helperFlag()), b.Load(before), panicked)
	b.Store(before, reportable)
	b.Store(c.panicFlag(), b.Select(is, panicked, reportable))
	b.Store(c.helperFlag(), is)
}

// endHelper runs before the report is written.
func (c *compiler) endHelper() {
	if !c.report.helperCall.IsValid() {
		return
	}
	if c.report.broadcast != nil { // a helper's panic would stop the whole workgroup, and no thread would report it
		c.errorAt(c.report.helperCall, "a kernel with helper invocations can have barriers only in loops that count up to a fixed number")
	}
	c.setHelper(ir.False)
}

// mayPrint returns whether the thread has passed its checks, and is no helper. The GPU sees to a fragment shader's helpers.
func (c *compiler) mayPrint() *ir.Value {
	if c.stage != ir.Compute {
		return c.notPanicked()
	}
	return c.b.And(c.notPanicked(), c.b.Not(c.b.Load(c.helperFlag())))
}
