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

// A GPU cannot stop one thread: others may wait for it at a barrier. So a thread that panics sets a flag and runs
// on, and all that it would store for others to see depends on that flag. A check then needs no branch.

type panicState struct {
	panicked *ir.Variable
	// site and operands are those of the last check before the flag was set, which is the one that failed.
	site     *ir.Variable
	operands [2]*ir.Variable
	// assertions holds the messages of the checks in tables.
	assertions []string
	// broadcast is the function behind spreadPanic, if any loop needs it.
	broadcast *ir.Function
}

// mayHavePanicked is false in code that no check can come before.
func (c *compiler) mayHavePanicked() bool {
	return c.tableInit == nil && (len(c.report.sites.Panics) > 0 || len(c.loops) > 0 || c.frame.isOutlined)
}

func (c *compiler) panicFlag() ir.Pointer {
	return c.threadVariable(&c.report.panicked, "panicked", ir.Bool)
}

func (c *compiler) panicSite() ir.Pointer {
	return c.threadVariable(&c.report.site, "panicSite", ir.Uint)
}

func (c *compiler) notPanicked() *ir.Value {
	if !c.mayHavePanicked() {
		return ir.True
	}
	return c.b.Not(c.b.Load(c.panicFlag()))
}

// operandPhrase is a part of a message that needs the check's operands.
var operandPhrase = regexp.MustCompile(`\{.*?\}`)

// require makes the thread panic unless a condition holds. The message has a phrase in braces, with a %d, for each operand.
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
	f := &c.report
	site := spirv.PanicSite{Line: c.program.Line(c.userPos()), Message: message, Operands: len(operands)}
	switch {
	case c.frame.pkg.Pkg.Path() == gosource.Runtime: // whose callers have checked
		return
	case c.tableInit != nil:
		b.Assert(holds, len(f.assertions))
		f.assertions = append(f.assertions, site.Line+": "+message)
		return
	}
	notPanicked := c.notPanicked()
	if !slices.Contains(f.sites.Panics, site) {
		f.sites.Panics = append(f.sites.Panics, site)
	}
	keep := func(to ir.Pointer, x *ir.Value) { b.Store(to, b.Select(notPanicked, x, b.Load(to))) }
	keep(c.panicSite(), ir.UintConst(1+slices.Index(f.sites.Panics, site)))
	for i, operand := range operands {
		keep(c.threadVariable(&f.operands[i], "panicOperand", ir.Int64), b.Convert(operand.Unsaturated(), ir.Int64))
	}
	b.Store(c.panicFlag(), b.Not(b.And(notPanicked, holds)))
}

// panicStatement does not run its argument, whose value the message has only if it is a constant.
func (c *compiler) panicStatement(argument ast.Expr) {
	text := types.ExprString(argument)
	if known := c.frame.pkg.Types[argument].Value; known != nil && known.Kind() == constant.String {
		text = constant.StringVal(known)
	}
	c.emitCheck(ir.False, "panic: "+text, nil)
}

// reportPanic does nothing if another thread has been first. It looks before it swaps, since atomics on the host's memory are slow.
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
				c.reportWords(unsafe.Offsetof(reportLayout.Operands)+uintptr(i)*unsafe.Sizeof(reportLayout.Operands[0]), b.Words(b.Load(operand.All())))
			}
		}
	}
	b.If(b.Not(c.notPanicked()), func() {
		site := b.Load(c.panicSite())
		b.If(b.And(b.Not(c.isZero(site)), c.isZero(b.Load(first))), func() {
			b.If(c.isZero(b.Atomic(ir.AtomicCompareSwap, first, site, ir.UintConst(0))), describe, nil)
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
		return append(b.Words(c.builtIn(ir.VertexIndex, ir.Int)), b.Words(c.builtIn(ir.InstanceIndex, ir.Int))...)
	}
	pixel := b.Explode(c.builtIn(ir.FragCoord, b.ArrayOf(ir.Float, 4)))
	return []*ir.Value{b.Op(ir.FloatToUnsigned, ir.Uint, pixel[0]), b.Op(ir.FloatToUnsigned, ir.Uint, pixel[1])}
}

// panicCheckInterval is how long a thread that has panicked keeps the others company in a loop, at most.
const panicCheckInterval = 1024

// breakAfterPanic ends an iteration. A thread that has panicked works with wrong values, and its loop might never end.
// Iterations counts those of this loop so far.
func (c *compiler) breakAfterPanic(end *ir.Label, iterations ir.Pointer) {
	b := c.b
	cooperation := c.b.Cooperation()
	if cooperation == ir.Alone {
		c.breakUnless(c.notPanicked(), end)
		return
	}
	count := b.Integer(ir.Add, b.Load(iterations), ir.UintConst(1))
	b.Store(iterations, count)
	b.If(c.isZero(b.Integer(ir.BitAnd, count, ir.UintConst(panicCheckInterval-1))), func() {
		if cooperation == ir.WithWorkgroup {
			c.broadcastPanic()
		}
		c.breakUnless(c.notPanicked(), end)
	}, nil)
}

// broadcastPanic has all of a workgroup panic if one of its threads has, so that they can leave a loop with barriers together.
func (c *compiler) broadcastPanic() {
	if c.report.broadcast == nil {
		c.report.broadcast = c.b.Declare("spreadPanic", ir.WithWorkgroup)
	}
	c.b.Call(c.report.broadcast)
}

// defineBroadcastPanic comes last, when the workgroup's variables are known. The threads vote through
// a number that they borrow from one, since a kernel may need every byte that the device has.
func (c *compiler) defineBroadcastPanic() {
	b := c.b
	if c.firstShared == nil {
		c.firstShared = b.Global(ir.Variable{Name: "scoria.panicked", Type: ir.Uint, Class: ir.Shared, Zeroed: true})
	}
	vote := c.firstShared.FirstScalar()
	b.Define(c.report.broadcast, func() {
		t := vote.Pointee()
		saved := ir.NewLocal("saved", t).All()
		isFirstThread := c.isZero(c.builtIn(ir.LocalIndex, ir.Uint))
		notPanicked := b.Not(b.Load(c.panicFlag()))
		step := func(condition *ir.Value, build func()) {
			b.Do(ir.Barrier, nil)
			b.If(condition, build, nil)
		}
		step(isFirstThread, func() {
			b.Store(saved, b.Load(vote))
			b.Store(vote, ir.Zero(t))
		})
		step(b.Not(notPanicked), func() { b.Store(vote, ir.One(t)) })
		step(notPanicked, func() {
			words := b.Words(b.Load(vote))
			b.If(b.Not(c.isZero(b.Integer(ir.BitOr, words[0], words[len(words)-1]))), func() {
				b.Store(c.panicFlag(), ir.True)
				b.Store(c.panicSite(), ir.UintConst(0)) // the fault is another thread's to report
			}, nil)
		})
		step(isFirstThread, func() { b.Store(vote, b.Load(saved)) })
		b.Do(ir.Barrier, nil)
	})
}
