package ir

import "go/token"

// Uniformity analysis finds barriers in divergent control flow, which are undefined on a GPU. It marks the values
// that are computed from the thread's id as divergent, and then the branches that test them. It avoids false alarms
// at the cost of missing some cases: it follows no value through memory.

// A uniformity says whether a value differs among the threads of one workgroup.
type uniformity struct {
	divergent bool
	// groupSize is the workgroup's size along an axis, if the value is the global id along it.
	groupSize uint64
}

type uniformityAnalysis struct {
	*Module
	values []uniformity // by serial
	// divergentBranches counts the enclosing ifs that only some threads enter.
	divergentBranches int
	// divergentExits holds the labels that only some threads have jumped to.
	divergentExits map[*Label]bool
	missed         []token.Pos
}

// MissedBarriers returns the barriers that some threads of a workgroup will not reach.
func (m *Module) MissedBarriers() []token.Pos {
	if !m.HasBarrier {
		return nil
	}
	d := &uniformityAnalysis{Module: m, values: make([]uniformity, m.valueCount), divergentExits: map[*Label]bool{}}
	d.walk(&m.main.body)
	return d.missed
}

func (d *uniformityAnalysis) walk(b *block) {
	for _, v := range b.statements {
		switch v.op {
		case Barrier:
			if v.origin.IsValid() && (d.divergentBranches > 0 || len(d.divergentExits) > 0) {
				d.missed = append(d.missed, v.origin)
			}
		case opIf:
			outer := d.divergentBranches
			if d.of(v.args[0]).divergent {
				d.divergentBranches++
			}
			d.walk(v.control.blocks[0])
			d.walk(v.control.blocks[1])
			d.divergentBranches = outer
		case opJump:
			if d.divergentBranches > 0 {
				d.divergentExits[v.control.label] = true
			}
		case opBlock, opLoop:
			before := len(d.divergentExits)
			d.walk(v.control.blocks[0])
			if v.op == opLoop && d.divergentBranches == 0 && len(d.divergentExits) > before { // then the next iteration lacks those threads
				d.walk(v.control.blocks[0])
			}
			delete(d.divergentExits, v.control.label)
		default:
			d.values[v.serial] = d.compute(v)
		}
	}
}

func (d *uniformityAnalysis) of(v *Value) uniformity {
	if v.IsConstant() {
		return uniformity{}
	}
	return d.values[v.serial]
}

func (d *uniformityAnalysis) compute(v *Value) uniformity {
	switch v.op {
	case opLoad:
		if v.equivalent != nil {
			return d.compute(v.equivalent)
		}
		return uniformity{divergent: v.at.BuiltIn == SubgroupLane || v.at.BuiltIn == LocalIndex && d.GroupSize != [3]int{1, 1, 1}}
	case opExtract:
		return d.computeAxis(v.args[0], v.args[1].bits)
	case Bitcast, opCopy, opWiden, opTruncate, opSaturate, opNot, SignedToFloat, UnsignedToFloat:
		return d.of(v.args[0])
	case Add, Mul, opAnd, opOr:
		return uniformity{divergent: d.of(v.args[0]).divergent || d.of(v.args[1]).divergent}
	case UMod, SRem, BitAnd: // these keep the low bits, unless the constant drops them
		y := v.args[1]
		return uniformity{divergent: d.of(v.args[0]).divergent && y.IsConstant() && (v.op == BitAnd && y.bits&1 == 1 || v.op != BitAnd && y.bits > 1)}
	case Sub, Equal, ULess, SLess, FLess, FLessOrEqual:
		return uniformity{divergent: d.of(v.args[0]).divergent != d.of(v.args[1]).divergent && !d.splitsBetweenGroups(v)}
	}
	return uniformity{}
}

func (d *uniformityAnalysis) computeAxis(vector *Value, axis uint64) (s uniformity) {
	if vector.op != opLoad || vector.at.BuiltIn != GlobalID && vector.at.BuiltIn != LocalID {
		return s
	}
	s.divergent = d.GroupSize[axis] > 1
	if vector.at.BuiltIn == GlobalID {
		s.groupSize = uint64(d.GroupSize[axis])
	}
	return s
}

// splitsBetweenGroups reports a test such as t.X < 1024, which no workgroup of 64 straddles.
func (d *uniformityAnalysis) splitsBetweenGroups(v *Value) bool {
	x, y := v.args[0], v.args[1]
	switch {
	case v.op != ULess && v.op != SLess:
		return false
	case y.IsConstant() && d.of(x).groupSize > 0:
		return y.bits%d.of(x).groupSize == 0
	}
	return x.IsConstant() && d.of(y).groupSize > 0 && (x.bits+1)%d.of(y).groupSize == 0
}
