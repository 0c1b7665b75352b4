package ir

import "go/token"

// A barrier that only some threads of a workgroup reach is undefined on a GPU. This uniformity analysis finds
// those that hang on a comparison of the thread's id. It errs towards silence: it follows no value through memory.

// A spread says how a value differs among the threads of one workgroup.
type spread struct {
	differs bool
	// side is the workgroup's along an axis, if the value is the global id along it.
	side uint64
}

type divergence struct {
	*Module
	spreads []spread // by serial
	// branches counts the open ifs that only some threads enter, and awaited holds the labels that only some have jumped to.
	branches int
	awaited  map[*Label]bool
	missed   []token.Pos
}

// MissedBarriers returns the barriers that some threads of a workgroup will not reach.
func (m *Module) MissedBarriers() []token.Pos {
	if !m.HasBarrier {
		return nil
	}
	d := &divergence{Module: m, spreads: make([]spread, m.values), awaited: map[*Label]bool{}}
	d.walk(&m.main.body)
	return d.missed
}

func (d *divergence) walk(b *block) {
	for _, v := range b.statements {
		switch v.op {
		case Barrier:
			if v.origin.IsValid() && (d.branches > 0 || len(d.awaited) > 0) {
				d.missed = append(d.missed, v.origin)
			}
		case opIf:
			outer := d.branches
			if d.of(v.args[0]).differs {
				d.branches++
			}
			d.walk(v.control.blocks[0])
			d.walk(v.control.blocks[1])
			d.branches = outer
		case opJump:
			if d.branches > 0 {
				d.awaited[v.control.label] = true
			}
		case opBlock, opLoop:
			before := len(d.awaited)
			d.walk(v.control.blocks[0])
			if v.op == opLoop && d.branches == 0 && len(d.awaited) > before { // then the next iteration lacks those threads
				d.walk(v.control.blocks[0])
			}
			delete(d.awaited, v.control.label)
		default:
			d.spreads[v.serial] = d.spreadOf(v)
		}
	}
}

func (d *divergence) of(v *Value) spread {
	if v.IsConstant() {
		return spread{}
	}
	return d.spreads[v.serial]
}

func (d *divergence) spreadOf(v *Value) spread {
	switch v.op {
	case opLoad:
		if v.same != nil {
			return d.spreadOf(v.same)
		}
		return spread{differs: v.at.BuiltIn == SubgroupLane || v.at.BuiltIn == LocalIndex && d.GroupSize != [3]int{1, 1, 1}}
	case opExtract:
		return d.spreadOfAxis(v.args[0], v.args[1].bits)
	case Bitcast, opCopy, opWiden, opTruncate, opSaturate, opNot, SignedToFloat, UnsignedToFloat:
		return d.of(v.args[0])
	case Add, Mul, opAnd, opOr:
		return spread{differs: d.of(v.args[0]).differs || d.of(v.args[1]).differs}
	case UMod, SRem, BitAnd: // these keep the low bits, unless the constant drops them
		y := v.args[1]
		return spread{differs: d.of(v.args[0]).differs && y.IsConstant() && (v.op == BitAnd && y.bits&1 == 1 || v.op != BitAnd && y.bits > 1)}
	case Sub, Equal, ULess, SLess, FLess, FLessOrEqual:
		return spread{differs: d.of(v.args[0]).differs != d.of(v.args[1]).differs && !d.splitsBetweenGroups(v)}
	}
	return spread{}
}

func (d *divergence) spreadOfAxis(vector *Value, axis uint64) (s spread) {
	if vector.op != opLoad || vector.at.BuiltIn != GlobalID && vector.at.BuiltIn != LocalID {
		return s
	}
	s.differs = d.GroupSize[axis] > 1
	if vector.at.BuiltIn == GlobalID {
		s.side = uint64(d.GroupSize[axis])
	}
	return s
}

// splitsBetweenGroups reports a test such as t.X < 1024, which no workgroup of 64 straddles.
func (d *divergence) splitsBetweenGroups(v *Value) bool {
	x, y := v.args[0], v.args[1]
	switch {
	case v.op != ULess && v.op != SLess:
		return false
	case y.IsConstant() && d.of(x).side > 0:
		return y.bits%d.of(x).side == 0
	}
	return x.IsConstant() && d.of(y).side > 0 && (x.bits+1)%d.of(y).side == 0
}
