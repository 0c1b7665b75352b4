package gocompiler

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/gosource"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// Panics are predicated. A GPU cannot stop one thread, since others may wait for it at a barrier. So a thread that panics
// sets a flag and keeps running, and each store that others could see is conditional on that flag. A check then needs no branch.

type panicState struct {
	panicked *ir.Variable
	// site and operands are those of the last check before the flag was set, which is the one that failed.
	site     *ir.Variable
	operands [2]*ir.Variable
	// assertions holds the messages of the checks in tables.
	assertions []string
	// broadcast is the function that broadcastPanic calls, if any loop needs it.
	broadcast *ir.Function
}

// mayHavePanicked is false in code that no check can precede.
func (c *compiler) mayHavePanicked() bool {
	return c.tableInit == nil && !c.target.Unchecked && (len(c.report.sites.Panics) > 0 || len(c.loops) > 0 || c.frame.isOutlined)
}

func (c *compiler) panicFlag() ir.Pointer {
	return c.threadVariable(&c.report.panicked, "panicked", ir.Bool)
}

func (c *compiler) panicSite() ir.Pointer {
	return c.threadVariable(&c.report.site, "panicSite", ir.Uint)
}

// notPanicked returns whether the thread has passed all its checks so far.
func (c *compiler) notPanicked() *ir.Value {
	if !c.mayHavePanicked() {
		return ir.True
	}
	return c.b.Not(c.b.Load(c.panicFlag()))
}

// orZero returns an index or a length if it has passed its checks, and otherwise zero, which is safe to use.
func (c *compiler) orZero(valid, n *ir.Value) *ir.Value {
	if c.target.Unchecked && c.tableInit == nil && !n.IsConstant() {
		return c.b.Below(n, 1<<31)
	}
	return c.b.CheckedIndex(valid, n)
}

// operandPhrase is a part of a message that needs the check's operands.
var operandPhrase = regexp.MustCompile(`\{.*?\}`)

// require emits a run-time check: the thread panics unless a condition holds. The message has a phrase in
// braces, with a %d, for each operand. Those phrases are dropped for a target that does not record operands.
func (c *compiler) require(holds *ir.Value, message string, operands ...*ir.Value) {
	if holds.IsTrue() {
		return
	}
	if c.target.Operands && c.tableInit == nil {
		c.emitCheck(holds, strings.NewReplacer("{", "", "}", "").Replace(message), operands)
	} else {
		c.emitCheck(holds, operandPhrase.ReplaceAllString(message, ""), nil)
	}
}

func (c *compiler) emitCheck(holds *ir.Value, message string, operands []*ir.Value) {
	b := c.b
	report := &c.report
	site := spirv.PanicSite{Line: c.program.Line(c.userPos()), Message: message, Operands: len(operands)}
	switch {
	case c.frame.pkg.Pkg.Path() == gosource.Runtime: // its callers have made the checks
		return
	case c.tableInit != nil:
		b.Assert(holds, len(report.assertions))
		report.assertions = append(report.assertions, site.Line+": "+message)
		return
	case c.target.Unchecked:
		b.Assert(holds, 0)
		return
	}
	notPanicked := c.notPanicked()
	if !slices.Contains(report.sites.Panics, site) {
		report.sites.Panics = append(report.sites.Panics, site)
	}
	storeUnlessPanicked := func(to ir.Pointer, x *ir.Value) { b.Store(to, b.Select(notPanicked, x, b.Load(to))) }
	storeUnlessPanicked(c.panicSite(), ir.UintConst(1+slices.Index(report.sites.Panics, site)))
	for i, operand := range operands {
		slot := c.threadVariable(&report.operands[i], "panicOperand", ir.Int64)
		storeUnlessPanicked(slot, b.Convert(operand.Unsaturated(), ir.Int64))
	}
	b.Store(c.panicFlag(), b.Not(b.And(notPanicked, holds)))
}

// panicStatement does not evaluate its argument. The message is the argument's value if that is a constant string, and otherwise its source.
func (c *compiler) panicStatement(argument ast.Expr) {
	text := types.ExprString(argument)
	if known := c.frame.pkg.Types[argument].Value; known != nil && known.Kind() == constant.String {
		text = constant.StringVal(known)
	}
	c.emitCheck(ir.False, "panic: "+text, nil)
}

// reportPanic writes the thread's panic to the report, unless another thread has been first.
// It uses test-and-test-and-set, since atomics on the host's memory are slow.
func (c *compiler) reportPanic() {
	if len(c.report.sites.Panics) == 0 {
		return
	}
	b := c.b
	first := c.reportField(unsafe.Offsetof(reportLayout.Panic))
	describe := func() {
		c.reportWords(unsafe.Offsetof(reportLayout.Thread), c.threadIdentity())
		for i, operand := range c.report.operands {
			if operand != nil {
				offset := unsafe.Offsetof(reportLayout.Operands) + uintptr(i)*unsafe.Sizeof(reportLayout.Operands[0])
				c.reportWords(offset, b.Words(b.Load(operand.All())))
			}
		}
	}
	b.If(b.Not(c.notPanicked()), func() {
		site := b.Load(c.panicSite())
		hasOwnPanic := b.Not(c.isZero(site))
		isUnclaimed := c.isZero(b.Load(first))
		b.If(b.And(hasOwnPanic, isUnclaimed), func() {
			previous := b.Atomic(ir.AtomicCompareSwap, first, site, ir.UintConst(0))
			b.If(c.isZero(previous), describe, nil)
		}, nil)
	}, nil)
}

// threadIdentity returns the words of Report.Thread.
func (c *compiler) threadIdentity() []*ir.Value {
	b := c.b
	switch c.stage {
	case ir.Compute:
		return b.Words(c.builtIn(ir.GlobalID, b.ArrayOf(ir.Uint, 3)))
	case ir.Vertex:
		vertex := b.Words(c.builtIn(ir.VertexIndex, ir.Int))
		instance := b.Words(c.builtIn(ir.InstanceIndex, ir.Int))
		return slices.Concat(vertex, instance)
	}
	pixel := b.Explode(c.builtIn(ir.FragCoord, b.ArrayOf(ir.Float, 4)))
	return []*ir.Value{b.Op(ir.FloatToUnsigned, ir.Uint, pixel[0]), b.Op(ir.FloatToUnsigned, ir.Uint, pixel[1])}
}
