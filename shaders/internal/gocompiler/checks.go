package gocompiler

import (
	"slices"
	"unsafe"

	"github.com/scoria/scoria/shaders/internal/ir"
	"github.com/scoria/scoria/shaders/spirv"
)

// checks adds the code that tells the host, through a spirv.Report, where Go would panic or never finish.
type checks struct {
	spirv.Checks
	sites spirv.Sites

	report           *ir.Variable
	fault            [3]*ir.Variable
	mayGoOn          *ir.Function
	turns, lastCheck ir.Pointer
}

const (
	// turnsBetweenChecks keeps threads from reading the host's memory all the time.
	turnsBetweenChecks = 1024
	// A loop known to be this short is paid for in advance, and so can still be unrolled.
	shortLoop = 1024
)

var layout spirv.Report

func (c *compiler) reportField(offset uintptr) ir.Pointer {
	if c.checks.report == nil {
		c.checks.report = c.b.Global(ir.Variable{Name: spirv.ReportName, Type: c.b.ArrayOf(ir.Uint, 0), Class: ir.Buffer})
	}
	return c.checks.report.All().Step(ir.IntConst(int(offset / 4)))
}

// siteNumber counts from one.
func siteNumber(sites *[]string, site string) int {
	if !slices.Contains(*sites, site) {
		*sites = append(*sites, site)
	}
	return 1 + slices.Index(*sites, site)
}

// require reports a fault where a condition does not hold. The message has a %d for each number, of which there are at most two.
func (c *compiler) require(holds *ir.Value, message string, numbers ...*ir.Value) {
	if !c.checks.Bounds || c.checks.Silent || holds.IsTrue() {
		return
	}
	b, site := c.b, siteNumber(&c.checks.sites.Faults, c.program.Line(c.userPos())+": "+message)
	b.If(b.And(b.Not(holds), b.Compare(ir.Equal, b.Load(c.firstFault(0)), ir.UintConst(0))), func() {
		for i, n := range append([]*ir.Value{ir.UintConst(site)}, numbers...) {
			b.Store(c.firstFault(i), b.Convert(n, ir.Uint))
		}
	}, nil)
}

// firstFault is the site of the thread's first fault, and then its two numbers. Keeping them
// until the end leaves each check a few instructions long.
func (c *compiler) firstFault(i int) ir.Pointer {
	if c.checks.fault[i] == nil {
		c.checks.fault[i] = c.b.Global(ir.Variable{Name: "fault", Type: ir.Uint, Class: ir.Private, Zeroed: true})
	}
	return c.checks.fault[i].All()
}

// reportFault hands the thread's fault to the host, unless another thread has been first.
func (c *compiler) reportFault() {
	if c.checks.sites.Faults == nil {
		return
	}
	b, none := c.b, ir.UintConst(0)
	own, first := b.Load(c.firstFault(0)), c.reportField(unsafe.Offsetof(layout.Fault))
	b.If(b.Not(b.Compare(ir.Equal, own, none)), func() {
		b.If(b.Compare(ir.Equal, b.Atomic(ir.AtomicCompareSwap, first, own, none), none), func() {
			for i := range layout.Numbers {
				b.Atomic(ir.AtomicSwap, c.reportField(unsafe.Offsetof(layout.Numbers)+4*uintptr(i)), b.Load(c.firstFault(1+i)))
			}
		}, nil)
	}, nil)
}

// guardLoop has a loop count its turns against the thread's allowance. Once one thread has spent that, all leave their loops.
func (c *compiler) guardLoop(mostTurns uint64, build func(checkTurn func(end *ir.Label))) {
	b, unchecked := c.b, func(*ir.Label) {}
	if !c.checks.Loops {
		build(unchecked)
		return
	}
	site := min(siteNumber(&c.checks.sites.Loops, c.program.Line(c.userPos())), 1<<spirv.LoopSiteBits-1)
	if mostTurns <= shortLoop {
		b.If(c.spend(int(mostTurns), ir.UintConst(site)), func() { build(unchecked) }, nil)
		return
	}
	// Each loop that is cut reports its own turns above its site. The one with the most is the one to blame.
	const step, most = 1 << spirv.LoopSiteBits, 1 << 31
	blame := ir.NewLocal("turns", ir.Uint).All()
	b.Store(blame, ir.UintConst(site))
	build(func(end *ir.Label) {
		b.Store(blame, b.Integer(ir.UMin, b.Integer(ir.Add, b.Load(blame), ir.UintConst(step)), ir.Const(ir.Uint, most+uint64(site))))
		c.leaveUnless(c.spend(1, b.Load(blame)), end)
	})
}

// spend returns whether the thread may take some more turns.
func (c *compiler) spend(turns int, blame *ir.Value) *ir.Value {
	b, k := c.b, &c.checks
	if k.mayGoOn == nil {
		k.turns = b.Global(ir.Variable{Name: "turns", Type: ir.Uint, Class: ir.Private, Zeroed: true}).All()
		k.lastCheck = b.Global(ir.Variable{Name: "lastCheck", Type: ir.Uint, Class: ir.Private, Zeroed: true}).All()
		k.mayGoOn = b.Function("mayGoOn", []*ir.Type{ir.Uint}, c.buildMayGoOn)
	}
	b.Store(k.turns, b.Integer(ir.Add, b.Load(k.turns), ir.UintConst(turns)))
	return b.Call(k.mayGoOn, blame)
}

func (c *compiler) buildMayGoOn(args []*ir.Value) *ir.Value {
	b, k := c.b, &c.checks
	turns := b.Load(k.turns)
	if k.Silent {
		return b.Compare(ir.ULess, turns, ir.UintConst(spirv.MostTurns))
	}
	result := ir.NewLocal("", ir.Bool).All()
	b.Store(result, ir.True)
	b.If(b.Not(b.Compare(ir.ULess, b.Integer(ir.Sub, turns, b.Load(k.lastCheck)), ir.UintConst(turnsBetweenChecks))), func() {
		cut := c.reportField(unsafe.Offsetof(layout.Loop))
		worst, allowance := b.Atomic(ir.AtomicLoad, cut), b.Atomic(ir.AtomicLoad, c.reportField(unsafe.Offsetof(layout.MostTurns)))
		b.If(b.And(b.Compare(ir.Equal, worst, ir.UintConst(0)), b.Compare(ir.ULess, turns, allowance)), func() {
			b.Store(k.lastCheck, turns)
		}, func() {
			b.Store(result, ir.False)
			b.If(b.Compare(ir.ULess, worst, args[0]), func() { b.Atomic(ir.AtomicUMax, cut, args[0]) }, nil)
		})
	}, nil)
	return b.Load(result)
}
