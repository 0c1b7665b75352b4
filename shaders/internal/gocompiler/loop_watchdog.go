package gocompiler

import (
	"math"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// The loop watchdog. An endless loop hangs the whole device. So loops end after a panic, and a shader that has been
// reloaded counts its iterations against a budget that the host sets. The first thread to exceed the budget
// reports the loop and zeroes the budget, so that all other threads leave their loops too.

// A loopBound is what is known of how long a loop runs.
type loopBound struct {
	maxIterations uint64
	// isConstant is set for a loop that counts to a constant.
	isConstant bool
	// hasInvariantLimit is set for a loop that counts to a run-time number which is fixed when it starts.
	hasInvariantLimit bool
}

// loopState holds the watchdog's per-thread variables, which are declared on first use.
//
// A loop's score has its iterations in the high bits and its site in the low bits. The greatest
// score thus names the loop that has run longest, which is the one to report.
type loopState struct {
	// iterations counts those of all the thread's loops, and lastCheck is that count when it last read the budget.
	iterations, lastCheck *ir.Variable
	// runaway is the greatest score since the budget was exceeded, and zero until then.
	runaway *ir.Variable
	// longest is the greatest score of all. It is kept only on lavapipe.
	longest *ir.Variable

	withinBudget           *ir.Function
	hasLoops, hasLongLoops bool
}

const (
	// iterationsBetweenChecks keeps threads from reading the host's memory all the time.
	iterationsBetweenChecks = 1024
	// A nest of loops with at most shortLoop iterations in all is counted in advance, and so can still be unrolled.
	shortLoop = 1024
)

// checkedLoop builds a loop under the watchdog.
func (c *compiler) checkedLoop(bound loopBound, iteration func(end *ir.Label)) {
	b := c.b
	c.report.hasLoops = c.report.hasLoops || c.tableInit == nil
	if c.tableInit != nil || c.isShort(bound) {
		c.addIterations(bound.maxIterations)
		c.uncheckedLoop(bound, iteration)
		return
	}
	c.report.hasLongLoops = true
	count := c.iterationCounter(bound)
	if bound.isConstant || bound.hasInvariantLimit {
		// Testing for a panic once, and not in each iteration, leaves the driver a simple counted loop.
		buildLoop := func() {
			c.uncheckedLoop(bound, func(end *ir.Label) {
				count(end)
				iteration(end)
			})
		}
		mayEnter := func(cooperation ir.Cooperation) *ir.Value {
			if cooperation != ir.Alone || bound.isConstant {
				return ir.True
			}
			return c.notPanicked()
		}
		b.Guarded(buildLoop, mayEnter)
		return
	}
	iterations := ir.NewLocal("iterations", ir.Uint).All()
	b.Store(iterations, ir.UintConst(0))
	c.uncheckedLoop(bound, func(end *ir.Label) {
		count(end)
		iteration(end)
		c.breakAfterPanic(end, iterations)
	})
}

// uncheckedLoop hides one that uses an image from lavapipe, in a branch that is always taken. Mesa 26 would
// otherwise reuse the loop's descriptor after it, where it can be null in the lane that the driver takes it from.
func (c *compiler) uncheckedLoop(bound loopBound, iteration func(end *ir.Label)) {
	if !c.target.Lavapipe || c.target.Silent {
		c.plainLoop(bound, iteration)
		return
	}
	usesBefore := c.images.uses
	c.b.Guarded(func() { c.plainLoop(bound, iteration) }, func(ir.Cooperation) *ir.Value {
		if c.images.uses == usesBefore {
			return ir.True
		}
		// A helper invocation loads zero, and must take the branch too.
		return c.b.Compare(ir.ULess, c.probeLimit(), ir.UintConst(spirv.ProbeIterations+1))
	})
}

// probeLimit returns spirv.ProbeIterations, in a form that the driver cannot fold.
func (c *compiler) probeLimit() *ir.Value {
	return c.b.Load(c.reportField(unsafe.Offsetof(reportLayout.Probe)))
}

func (c *compiler) plainLoop(bound loopBound, iteration func(end *ir.Label)) {
	pos := c.pos
	c.b.Loop(bound.maxIterations, func(end *ir.Label) bool {
		l := &loop{maxIterations: bound.maxIterations}
		c.loops = append(c.loops, l)
		defer func() { c.loops = c.loops[:len(c.loops)-1] }()
		c.pos = pos
		iteration(end)
		return l.stale
	})
}

func (c *compiler) isShort(bound loopBound) bool {
	total := bound.maxIterations
	for _, outer := range c.loops {
		if outer.maxIterations <= shortLoop && total <= shortLoop {
			total *= outer.maxIterations
		}
	}
	return total <= shortLoop
}

func (c *compiler) iterationCount() ir.Pointer {
	return c.threadVariable(&c.report.iterations, "iterations", ir.Uint)
}

func (c *compiler) addIterations(iterations uint64) {
	if c.target.Loops != spirv.UnlimitedLoops && c.tableInit == nil {
		count := c.iterationCount()
		c.b.Store(count, c.b.Integer(ir.Add, c.b.Load(count), ir.Const(ir.Uint, iterations)))
	}
}

// iterationCounter returns a function that emits the watchdog's code at the start of each iteration of a long loop.
func (c *compiler) iterationCounter(bound loopBound) func(end *ir.Label) {
	b := c.b
	report := &c.report
	isLimited := c.target.Loops == spirv.LimitedLoops && !bound.hasInvariantLimit
	if !isLimited && !c.target.Lavapipe {
		return func(*ir.Label) { c.addIterations(1) }
	}
	if isLimited && report.withinBudget == nil {
		report.withinBudget = b.Function("withinBudget", []*ir.Type{ir.Uint}, c.buildWithinBudget)
	}
	const step, maxScore = 1 << spirv.LoopSiteBits, 1 << 31
	site := min(c.loopSite(), step-1)
	score := ir.NewLocal("loopScore", ir.Uint).All()
	b.Store(score, ir.UintConst(site))
	return func(end *ir.Label) {
		c.addIterations(1)
		incremented := b.Integer(ir.Add, b.Load(score), ir.UintConst(step))
		newScore := b.Integer(ir.UMin, incremented, ir.Const(ir.Uint, maxScore+uint64(site)))
		b.Store(score, newScore)
		if c.target.Lavapipe {
			longest := c.threadVariable(&report.longest, "longestLoop", ir.Uint)
			b.Store(longest, b.Integer(ir.UMax, b.Load(longest), newScore))
		}
		if c.target.Lavapipe && !bound.isConstant && !bound.hasInvariantLimit {
			// Mesa 22 goes on computing a loop's values in lanes that have left it. A first exit, which is never
			// taken, makes every value that is used afterwards pass through a phi, which keeps each lane's own.
			c.breakUnless(b.Not(c.isZero(newScore)), end)
		}
		if isLimited {
			c.breakUnless(b.Call(report.withinBudget, newScore), end)
		}
	}
}

// loopSite returns the number by which reports name the current line's loop. It counts from one.
func (c *compiler) loopSite() int {
	sites := &c.report.sites
	line := c.program.Line(c.userPos())
	if !slices.Contains(sites.Loops, line) {
		sites.Loops = append(sites.Loops, line)
	}
	return 1 + slices.Index(sites.Loops, line)
}

// buildWithinBudget builds the function that takes a loop's score, and returns whether the loop may continue.
func (c *compiler) buildWithinBudget(args []*ir.Value) *ir.Value {
	b := c.b
	report := &c.report
	iterations := b.Load(c.iterationCount())
	if c.target.Silent {
		return b.Compare(ir.ULess, iterations, ir.UintConst(c.target.DefaultBudget()))
	}
	lastCheck := c.threadVariable(&report.lastCheck, "lastCheck", ir.Uint)
	runaway := c.threadVariable(&report.runaway, "runawayLoop", ir.Uint)
	sinceCheck := b.Integer(ir.Sub, iterations, b.Load(lastCheck))
	isDue := b.Not(b.Compare(ir.ULess, sinceCheck, ir.UintConst(iterationsBetweenChecks)))
	b.If(isDue, func() {
		budget := b.Atomic(ir.AtomicLoad, c.reportField(unsafe.Offsetof(reportLayout.Budget)))
		allowed := b.Compare(ir.ULess, iterations, budget)
		b.Store(lastCheck, b.Select(allowed, iterations, b.Load(lastCheck)))
		unchanged := b.Load(runaway)
		raised := b.Integer(ir.UMax, b.Load(runaway), args[0])
		b.Store(runaway, b.Select(allowed, unchanged, raised))
	}, nil)
	return c.isZero(b.Load(runaway))
}

// reportLoops writes what the watchdog has found to the host's report.
func (c *compiler) reportLoops() {
	b := c.b
	report := &c.report
	if report.runaway != nil {
		runaway := b.Load(report.runaway.All())
		b.If(b.Not(c.isZero(runaway)), func() {
			b.Atomic(ir.AtomicUMax, c.reportField(unsafe.Offsetof(reportLayout.OverBudget)), runaway)
			b.Atomic(ir.AtomicSwap, c.reportField(unsafe.Offsetof(reportLayout.Budget)), ir.UintConst(0))
		}, nil)
	}
	if c.target.Loops == spirv.MeasuredLoops && report.iterations != nil && report.hasLongLoops {
		iterations := b.Load(report.iterations.All())
		threshold := ir.UintConst(c.target.DefaultBudget() / spirv.BudgetMargin)
		b.If(b.Compare(ir.ULess, threshold, iterations), func() {
			b.Atomic(ir.AtomicUMax, c.reportField(unsafe.Offsetof(reportLayout.Iterations)), iterations)
		}, nil)
	}
	if c.target.Lavapipe && report.hasLoops {
		c.reportCutByDriver()
	}
}

// reportCutByDriver detects that lavapipe has ended loops early, by running a short probe loop. A driver that has reached its
// own iteration limit ends the probe at once, with a count of 1 or 2, depending on where its optimiser has put the increment.
func (c *compiler) reportCutByDriver() {
	b := c.b
	count := ir.NewLocal("probe", ir.Uint).All()
	limit := c.probeLimit()
	b.Store(count, ir.UintConst(0))
	b.Loop(math.MaxUint64, func(end *ir.Label) bool {
		next := b.Integer(ir.Add, b.Load(count), ir.UintConst(1))
		b.Store(count, next)
		c.breakUnless(b.Compare(ir.ULess, next, limit), end)
		return false
	})
	b.If(b.Compare(ir.ULess, b.Load(count), ir.UintConst(spirv.ProbeIterations-1)), func() {
		longest := b.Load(c.threadVariable(&c.report.longest, "longestLoop", ir.Uint))
		cutByDriver := c.reportField(unsafe.Offsetof(reportLayout.CutByDriver))
		score := b.Integer(ir.UMax, longest, ir.UintConst(1<<spirv.LoopSiteBits)) // never zero
		b.Atomic(ir.AtomicUMax, cutByDriver, score)
	}, nil)
}
