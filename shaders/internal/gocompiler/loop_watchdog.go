package gocompiler

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// An endless loop takes the whole device down. So loops end after a panic, and a shader that has been reloaded counts its iterations.

// A loopBound is what is known of how long a loop runs.
type loopBound struct {
	maxIterations uint64
	// isConstant reports a loop that counts to a constant, and endsByInputs one that counts to a number that is fixed when it starts.
	isConstant, hasInvariantLimit bool
}

type loopState struct {
	// iterations counts those of all the thread's loops, and lastCheck is that count when it last read the allowance.
	iterations, lastCheck *ir.Variable
	// runaway and longest each hold a loop's site, under its iterations. Blame is zero until the allowance is spent.
	runaway, longest       *ir.Variable
	withinAllowance        *ir.Function
	hasLoops, hasLongLoops bool
}

const (
	// iterationsBetweenChecks keeps threads from reading the host's memory all the time.
	iterationsBetweenChecks = 1024
	// Loops known to be this short together are paid for in advance, and so can still be unrolled.
	shortLoop = 1024
)

// checkedLoop builds a loop.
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
		// Testing for a panic once, and not in each iteration, leaves the driver a plain counting loop.
		b.Guarded(func() {
			c.uncheckedLoop(bound, func(end *ir.Label) {
				count(end)
				iteration(end)
			})
		}, func(cooperation ir.Cooperation) *ir.Value {
			if cooperation != ir.Alone || bound.isConstant {
				return ir.True
			}
			return c.notPanicked()
		})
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

func (c *compiler) uncheckedLoop(bound loopBound, iteration func(end *ir.Label)) {
	at := c.pos
	c.b.Loop(bound.maxIterations, func(end *ir.Label) bool {
		l := &loop{maxIterations: bound.maxIterations}
		c.loops = append(c.loops, l)
		defer func() { c.loops = c.loops[:len(c.loops)-1] }()
		c.pos = at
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

// countsToInvariant reports "for ...; i < limit; i++" and its like, where only that step changes i and nothing changes the limit.
func (c *compiler) countsToInvariant(s *ast.ForStmt) bool {
	pkg := c.frame.pkg
	test, _ := s.Cond.(*ast.BinaryExpr)
	for test != nil && test.Op == token.LAND {
		test, _ = test.X.(*ast.BinaryExpr)
	}
	stepped, step := c.stepOf(s.Post)
	name, _ := stepped.(*ast.Ident)
	counter, _ := pkg.Uses[name].(*types.Var)
	if test == nil || counter == nil || step == nil || len(pkg.Changes[counter]) != 1 || c.typeOf(counter.Type()).kind != integer {
		return false
	}
	// A narrow counter can wrap before it passes the limit, unless it meets every number on the way.
	cannotWrap := c.typeOf(counter.Type()).bits == 64 || test.Op == token.LSS && constant.Compare(step, token.EQL, one)
	tested, _ := test.X.(*ast.Ident)
	return pkg.Uses[tested] == types.Object(counter) && (test.Op == token.LSS || test.Op == token.LEQ) && cannotWrap &&
		constant.Sign(step) > 0 && pkg.Types[test.Y].Value == nil && c.isInvariant(test.Y)
}

// isInvariant reports an expression of variables that never change, their fields and their lengths.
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

func (c *compiler) iterationCount() ir.Pointer {
	return c.threadVariable(&c.report.iterations, "iterations", ir.Uint)
}

func (c *compiler) addIterations(iterations uint64) {
	if c.target.Loops != spirv.UnlimitedLoops && c.tableInit == nil {
		c.b.Store(c.iterationCount(), c.b.Integer(ir.Add, c.b.Load(c.iterationCount()), ir.Const(ir.Uint, iterations)))
	}
}

// iterationCounter returns what starts each iteration of a long loop. Once one thread has spent the allowance, all leave their loops.
func (c *compiler) iterationCounter(bound loopBound) func(end *ir.Label) {
	b := c.b
	f := &c.report
	isLimited := c.target.Loops == spirv.LimitedLoops && !bound.hasInvariantLimit
	if !isLimited && !c.target.Lavapipe {
		return func(*ir.Label) { c.addIterations(1) }
	}
	if isLimited && f.withinAllowance == nil {
		f.withinAllowance = b.Function("mayGoOn", []*ir.Type{ir.Uint}, c.buildWithinAllowance)
	}
	// Each loop offers its own iterations, above its site. The one with the most is to blame.
	const step, maxScore = 1 << spirv.LoopSiteBits, 1 << 31
	site := min(c.loopSite(), step-1)
	score := ir.NewLocal("offer", ir.Uint).All()
	b.Store(score, ir.UintConst(site))
	return func(end *ir.Label) {
		c.addIterations(1)
		newScore := b.Integer(ir.UMin, b.Integer(ir.Add, b.Load(score), ir.UintConst(step)), ir.Const(ir.Uint, maxScore+uint64(site)))
		b.Store(score, newScore)
		if c.target.Lavapipe {
			longest := c.threadVariable(&f.longest, "longestLoop", ir.Uint)
			b.Store(longest, b.Integer(ir.UMax, b.Load(longest), newScore))
		}
		if c.target.Lavapipe && !bound.isConstant && !bound.hasInvariantLimit {
			// Mesa 22 goes on computing a loop's values in lanes that have left it. A first exit, which is never
			// taken, makes every value that is used afterwards pass through a phi, which keeps each lane's own.
			c.breakUnless(b.Not(c.isZero(newScore)), end)
		}
		if isLimited {
			c.breakUnless(b.Call(f.withinAllowance, newScore), end)
		}
	}
}

// loopSite counts from one.
func (c *compiler) loopSite() int {
	sites := &c.report.sites
	line := c.program.Line(c.userPos())
	if !slices.Contains(sites.Loops, line) {
		sites.Loops = append(sites.Loops, line)
	}
	return 1 + slices.Index(sites.Loops, line)
}

func (c *compiler) buildWithinAllowance(args []*ir.Value) *ir.Value {
	b := c.b
	f := &c.report
	iterations := b.Load(c.iterationCount())
	if c.target.Silent {
		return b.Compare(ir.ULess, iterations, ir.UintConst(c.target.DefaultBudget()))
	}
	lastCheck := c.threadVariable(&f.lastCheck, "lastCheck", ir.Uint)
	runaway := c.threadVariable(&f.runaway, "blame", ir.Uint)
	b.If(b.Not(b.Compare(ir.ULess, b.Integer(ir.Sub, iterations, b.Load(lastCheck)), ir.UintConst(iterationsBetweenChecks))), func() {
		allowed := b.Compare(ir.ULess, iterations, b.Atomic(ir.AtomicLoad, c.reportField(unsafe.Offsetof(reportLayout.Budget))))
		b.Store(lastCheck, b.Select(allowed, iterations, b.Load(lastCheck)))
		b.Store(runaway, b.Select(allowed, b.Load(runaway), b.Integer(ir.UMax, b.Load(runaway), args[0])))
	}, nil)
	return c.isZero(b.Load(runaway))
}

func (c *compiler) reportLoops() {
	b := c.b
	f := &c.report
	if f.runaway != nil {
		runaway := b.Load(f.runaway.All())
		b.If(b.Not(c.isZero(runaway)), func() {
			b.Atomic(ir.AtomicUMax, c.reportField(unsafe.Offsetof(reportLayout.OverBudget)), runaway)
			b.Atomic(ir.AtomicSwap, c.reportField(unsafe.Offsetof(reportLayout.Budget)), ir.UintConst(0))
		}, nil)
	}
	if c.target.Loops == spirv.MeasuredLoops && f.iterations != nil && f.hasLongLoops {
		iterations := b.Load(f.iterations.All())
		b.If(b.Compare(ir.ULess, ir.UintConst(c.target.DefaultBudget()/spirv.BudgetMargin), iterations), func() {
			b.Atomic(ir.AtomicUMax, c.reportField(unsafe.Offsetof(reportLayout.Iterations)), iterations)
		}, nil)
	}
	if c.target.Lavapipe && f.hasLoops {
		c.reportCutByDriver()
	}
}

// reportCutByDriver runs a short loop. A driver that has spent its own allowance ends that one after one iteration,
// which leaves a count of 1 or 2, depending on where its optimiser has put the increment.
func (c *compiler) reportCutByDriver() {
	b := c.b
	count := ir.NewLocal("probe", ir.Uint).All()
	limit := b.Load(c.reportField(unsafe.Offsetof(reportLayout.Probe)))
	b.Store(count, ir.UintConst(0))
	b.Loop(^uint64(0), func(end *ir.Label) bool {
		next := b.Integer(ir.Add, b.Load(count), ir.UintConst(1))
		b.Store(count, next)
		c.breakUnless(b.Compare(ir.ULess, next, limit), end)
		return false
	})
	b.If(b.Compare(ir.ULess, b.Load(count), ir.UintConst(spirv.ProbeIterations-1)), func() {
		longest := b.Load(c.threadVariable(&c.report.longest, "longestLoop", ir.Uint))
		b.Atomic(ir.AtomicUMax, c.reportField(unsafe.Offsetof(reportLayout.CutByDriver)), b.Integer(ir.UMax, longest, ir.UintConst(1<<spirv.LoopSiteBits)))
	}, nil)
}
