package ir

import (
	"go/token"
	"slices"
)

// any reports whether a statement of the block, at any depth, matches.
func (b *block) any(match func(*Value) bool) bool {
	return b != nil && slices.ContainsFunc(b.statements, func(v *Value) bool {
		return match(v) || v.control != nil && (v.control.blocks[0].any(match) || v.control.blocks[1].any(match))
	})
}

// eachLive visits each statement that will be emitted.
func (m *Module) eachLive(visit func(*Value)) {
	seen := map[*Function]bool{}
	var step func(v *Value) bool
	step = func(v *Value) bool {
		if !v.live {
			return false
		}
		visit(v)
		if v.op == opCall && !seen[v.control.callee] {
			seen[v.control.callee] = true
			v.control.callee.body.any(step)
		}
		return false
	}
	m.main.body.any(step)
}

// Cooperation is how far code depends on other threads running it too.
type Cooperation uint8

// The levels, in rising order.
const (
	Alone Cooperation = iota
	// WithNeighbors is for subgroup operations and derivatives.
	WithNeighbors
	WithWorkgroup
)

// Cooperation returns that of the current block so far.
func (b *Builder) Cooperation() Cooperation { return b.block.cooperation() }

func (b *block) cooperation() (level Cooperation) {
	b.any(func(v *Value) bool {
		switch {
		case v.op == Barrier:
			level = WithWorkgroup
		case v.op >= SubgroupElect && v.op <= SubgroupFMax, v.op == DPdx, v.op == DPdy, v.op == SampleImplicit, v.op == ImageQueryLod:
			level = max(level, WithNeighbors)
		case v.op == opCall && v.control.callee != nil:
			level = max(level, v.control.callee.cooperation)
		}
		return level == WithWorkgroup
	})
	return level
}

func (v *Value) usesDouble() bool {
	return v.Type != nil && v.Type.holdsDouble || slices.ContainsFunc(v.args, func(arg *Value) bool { return arg.Type != nil && arg.Type.holdsDouble })
}

// Doubles returns the places in the source that make the module need 64-bit floats.
func (m *Module) Doubles() (origins []token.Pos) {
	m.eachLive(func(v *Value) {
		if v.usesDouble() && v.origin.IsValid() {
			origins = append(origins, v.origin)
		}
	})
	return origins
}
