package gocompiler

import (
	"slices"
	"unsafe"

	"github.com/scoria/scoria/internal/vk/spirv"
	"github.com/scoria/scoria/shaders/internal/ir"
)

// checks adds the code that tells the host, through a spirv.Report, where Go would panic or never finish.
type checks struct {
	spirv.Checks
	sites spirv.Sites

	report                  *ir.Variable
	fault                   [3]*ir.Variable
	mayGoOn                 *ir.Function
	turns, lastCheck, blame *ir.Variable
}

const (
	// turnsBetweenChecks keeps threads from reading the host's memory all the time.
	turnsBetweenChecks = 1024
	// Loops known to be this short together are paid for in advance, and so can still be unrolled.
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

// counter returns one of the thread's own numbers. Keeping its findings in them until the end leaves each check a few instructions long.
func (c *compiler) counter(v **ir.Variable) ir.Pointer {
	if *v == nil {
		*v = c.b.Global(ir.Variable{Name: "check", Type: ir.Uint, Class: ir.Private, Zeroed: true})
	}
	return (*v).All()
}

// firstFault is the site of the thread's first fault, and then its two numbers.
func (c *compiler) firstFault(i int) ir.Pointer { return c.counter(&c.checks.fault[i]) }

// reportFindings hands the thread's findings to the host.
func (c *compiler) reportFindings() {
	if b := c.b; c.checks.blame != nil && !c.checks.Silent {
		blame := b.Load(c.checks.blame.All())
		b.If(b.Not(b.Compare(ir.Equal, blame, ir.UintConst(0))), func() {
			b.Atomic(ir.AtomicUMax, c.reportField(unsafe.Offsetof(layout.Loop)), blame)
			b.Atomic(ir.AtomicSwap, c.reportField(unsafe.Offsetof(layout.Allowance)), ir.UintConst(0))
		}, nil)
	}
	if c.checks.sites.Faults != nil {
		c.reportFault()
	}
}

// reportFault does nothing if another thread has been first.
func (c *compiler) reportFault() {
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
	b, k, unchecked := c.b, &c.checks, func(*ir.Label) {}
	if !k.Loops {
		build(unchecked)
		return
	}
	spend := func(turns uint64) {
		b.Store(c.counter(&k.turns), b.Integer(ir.Add, b.Load(c.counter(&k.turns)), ir.UintConst(int(turns))))
	}
	together := mostTurns
	for _, outer := range c.loops {
		if outer.mostTurns <= shortLoop && together <= shortLoop {
			together *= outer.mostTurns
		}
	}
	if together <= shortLoop {
		spend(mostTurns)
		build(unchecked)
		return
	}
	if k.mayGoOn == nil {
		k.mayGoOn = b.Function("mayGoOn", []*ir.Type{ir.Uint}, c.buildMayGoOn)
	}
	// Each loop that is cut offers its own turns, above its site. The one with the most is to blame.
	const step, most = 1 << spirv.LoopSiteBits, 1 << 31
	site, offer := min(siteNumber(&k.sites.Loops, c.program.Line(c.userPos())), step-1), ir.NewLocal("turns", ir.Uint).All()
	b.Store(offer, ir.UintConst(site))
	build(func(end *ir.Label) {
		spend(1)
		b.Store(offer, b.Integer(ir.UMin, b.Integer(ir.Add, b.Load(offer), ir.UintConst(step)), ir.Const(ir.Uint, most+uint64(site))))
		c.leaveUnless(b.Call(k.mayGoOn, b.Load(offer)), end)
	})
}

func (c *compiler) buildMayGoOn(args []*ir.Value) *ir.Value {
	b, k := c.b, &c.checks
	turns, lastCheck, blame := b.Load(c.counter(&k.turns)), c.counter(&k.lastCheck), c.counter(&k.blame)
	if k.Silent {
		return b.Compare(ir.ULess, turns, ir.UintConst(spirv.MostTurns))
	}
	b.If(b.Not(b.Compare(ir.ULess, b.Integer(ir.Sub, turns, b.Load(lastCheck)), ir.UintConst(turnsBetweenChecks))), func() {
		allowed := b.Compare(ir.ULess, turns, b.Atomic(ir.AtomicLoad, c.reportField(unsafe.Offsetof(layout.Allowance))))
		b.Store(lastCheck, b.Select(allowed, turns, b.Load(lastCheck)))
		b.Store(blame, b.Select(allowed, b.Load(blame), b.Integer(ir.UMax, b.Load(blame), args[0])))
	}, nil)
	return b.Compare(ir.Equal, b.Load(blame), ir.UintConst(0))
}
