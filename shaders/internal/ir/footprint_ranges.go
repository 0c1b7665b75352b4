package ir

import (
	"math"
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

// A reachAnalysis is range analysis with the real inputs and a box of real threads. Those decide many conditions,
// so it skips the branches that no thread takes, and knows which code they all run.
type reachAnalysis struct {
	*rangeAnalysis
	footprint *Footprint
	query     spirv.Query
	reach     []spirv.Reach
	mayPanic  bool
	// optional counts the branches and loops around this code that a thread may not enter.
	optional int
	// escapes holds the labels ahead, to which some threads may have jumped.
	escapes []*Label
}

// Reach returns what each of the Accesses can touch, and whether a check may fail.
func (f *Footprint) Reach(query spirv.Query) (reach []spirv.Reach, mayPanic bool) {
	a := &reachAnalysis{
		rangeAnalysis: f.module.newRangeAnalysis(func(string) interval { return unbounded }),
		footprint:     f,
		query:         query,
		reach:         slices.Repeat([]spirv.Reach{{Bounds: spirv.Bounds{Low: math.MaxInt64, High: math.MinInt64}}}, len(f.Accesses)),
	}
	a.visit = a.statement
	a.setInputs()
	a.block(&f.module.main.body)
	if a.steps > maxAnalysisSteps {
		return slices.Repeat([]spirv.Reach{{Bounds: spirv.Bounds{Low: math.MinInt32, High: math.MaxInt32}}}, len(f.Accesses)), true
	}
	return a.reach, a.mayPanic || f.hasChecksInCalls
}

func exactly(n int64) interval { return interval{low: n, high: n} }

func (a *reachAnalysis) setInputs() {
	ids := a.ids()
	for _, v := range a.footprint.module.globals {
		if i, isInteger := a.footprint.integers[v]; isInteger {
			a.inputs[v] = inputFact(v.Type, a.query.Integers[i])
		} else if id := ids[v.BuiltIn]; id != nil {
			a.inputs[v] = id
		}
	}
}

// ids returns the facts of the built-in variables that number threads and workgroups.
func (a *reachAnalysis) ids() map[BuiltIn]*fact {
	var global, group, local, count, index fact
	stride := int64(1)
	for axis, threads := range a.query.Threads {
		size := int64(a.footprint.module.GroupSize[axis])
		groups := interval{low: threads.Low / size, high: threads.High / size}
		within := interval{low: 0, high: size - 1}
		if groups.low == groups.high {
			within = interval{low: threads.Low % size, high: threads.High % size}
		}
		global.parts = append(global.parts, &fact{interval: interval{low: threads.Low, high: threads.High}})
		group.parts = append(group.parts, &fact{interval: groups})
		local.parts = append(local.parts, &fact{interval: within})
		count.parts = append(count.parts, &fact{interval: exactly(int64(a.query.Groups[axis]))})
		index.low += within.low * stride
		index.high += within.high * stride
		stride *= size
	}
	return map[BuiltIn]*fact{GlobalID: &global, GroupID: &group, LocalID: &local, GroupCount: &count, LocalIndex: &index}
}

// inputFact keeps the numbers of a short array apart, as for a width and a height.
func inputFact(t *Type, numbers []int64) *fact {
	switch {
	case len(numbers) == 0:
		return &fact{interval: unbounded}
	case !t.Elem.isInteger() || t.Len > maxTrackedParts:
		return &fact{interval: interval{low: slices.Min(numbers), high: slices.Max(numbers)}}
	}
	f := new(fact)
	for _, n := range numbers {
		f.parts = append(f.parts, &fact{interval: exactly(n)})
	}
	return f
}

func (a *reachAnalysis) statement(v *Value) {
	if i, isAccess := a.footprint.accesses[v]; isAccess && a.converged {
		a.record(&a.reach[i], v)
	}
	switch v.op {
	case opIf:
		a.branch(v)
	case opLoop:
		a.optionally(v)
		a.arrive(v.control.label)
	case opBlock:
		a.rangeAnalysis.statement(v)
		a.arrive(v.control.label)
	case opJump:
		if !a.isCertain() {
			a.escapes = append(a.escapes, v.control.label)
		}
		a.rangeAnalysis.statement(v)
	case opAssert:
		a.mayPanic = a.mayPanic || a.converged && !a.always(v.args[0], true)
	case opCall:
		if v.Type != nil && v.Type.containsInteger { // a function takes no buffers, so only its result matters
			a.rangeAnalysis.statement(v)
		}
	default:
		a.rangeAnalysis.statement(v)
		a.sharpen(v)
	}
}

func (a *reachAnalysis) isCertain() bool { return a.optional == 0 && len(a.escapes) == 0 }

func (a *reachAnalysis) optionally(v *Value) {
	a.optional++
	a.rangeAnalysis.statement(v)
	a.optional--
}

// arrive is for the end of a loop or block, where the threads that jumped there join the rest.
func (a *reachAnalysis) arrive(at *Label) {
	a.escapes = slices.DeleteFunc(a.escapes, func(l *Label) bool { return l == at })
}

func (a *reachAnalysis) branch(v *Value) {
	switch condition := v.args[0]; {
	case a.always(condition, true):
		a.block(v.control.blocks[0])
	case a.always(condition, false):
		a.block(v.control.blocks[1])
	default:
		a.optionally(v)
	}
}

// always reports that the bounds leave a condition only one outcome.
func (a *reachAnalysis) always(condition *Value, outcome bool) bool {
	args := condition.args
	switch op := condition.op; {
	case condition.equivalent != nil:
		return a.always(condition.equivalent, outcome)
	case op == opConstant:
		return condition.IsTrue() == outcome
	case op == opLoad && condition.at.Class == Uniform && condition.at.Path == nil:
		input := a.inputs[condition.at.Variable]
		return input != nil && input.low == input.high && (input.low != 0) == outcome
	case op == opNot:
		return a.always(args[0], !outcome)
	case op == opAnd && outcome, op == opOr && !outcome:
		return a.always(args[0], outcome) && a.always(args[1], outcome)
	case op == opAnd, op == opOr:
		return a.always(args[0], outcome) || a.always(args[1], outcome)
	case (op == Equal || op == SLess || op == ULess) && args[0].Type.isInteger():
		return alwaysCompares(op, a.boundsOf(args[0]), a.boundsOf(args[1]), outcome)
	}
	return false
}

func alwaysCompares(op Op, x, y interval, outcome bool) bool {
	switch {
	case op == Equal && outcome:
		return x == y && x.low == x.high
	case op == Equal:
		return x.high < y.low || y.high < x.low
	case op == ULess && min(x.low, y.low) < 0:
		return false
	case outcome:
		return x.high < y.low
	}
	return x.low >= y.high
}

// sharpen gives an integer the tighter bounds that narrowing has no use for.
func (a *reachAnalysis) sharpen(v *Value) {
	if !v.Type.isInteger() {
		return
	}
	bounds := a.boundsOf(v)
	switch v.op {
	case opArrayLength:
		bounds = exactly(int64(a.query.Lengths[a.footprint.buffers[v.at.Variable]]))
	case opSelect:
		if a.always(v.args[0], true) {
			bounds = a.boundsOf(v.args[1])
		} else if a.always(v.args[0], false) {
			bounds = a.boundsOf(v.args[2])
		}
	case opSaturate: // which leaves a negative number negative
		if x := a.boundsOf(v.args[0]); x.low < 0 && x.high <= math.MaxInt32 {
			bounds.high = max(x.high, -1)
		}
	case SRem, UMod:
		bounds = remainder(a.boundsOf(v.args[0]), a.boundsOf(v.args[1]), bounds)
	case BitAnd:
		if mask := a.boundsOf(v.args[1]); mask.low == mask.high && mask.low&(mask.low+1) == 0 {
			bounds = remainder(a.boundsOf(v.args[0]), exactly(mask.low+1), bounds)
		}
	default:
		return
	}
	a.facts[v.serial] = &fact{interval: bounds}
}

// remainder bounds x % y exactly if it does not wrap, as in most of a periodic grid.
func remainder(x, y, otherwise interval) interval {
	if x.low < 0 || y.low != y.high || y.low <= 0 || x.low/y.low != x.high/y.low {
		return otherwise
	}
	return interval{low: x.low % y.low, high: x.high % y.low}
}

func (a *reachAnalysis) record(r *spirv.Reach, access *Value) {
	index := access.at.Path[0]
	bounds := a.boundsOf(index)
	r.Low = min(r.Low, bounds.low)
	r.High = max(r.High, bounds.high)
	r.Certain = a.isCertain() && !a.footprint.isSelected[access.serial]
	r.Dense = r.Certain && a.isDense(index)
}
