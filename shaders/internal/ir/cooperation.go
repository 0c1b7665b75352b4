package ir

// Cooperation is how far code depends on other threads running it too.
type Cooperation uint8

// The levels, in rising order.
const (
	Alone Cooperation = iota
	// WithNeighbors is for subgroup operations and derivatives.
	WithNeighbors
	WithWorkgroup
)

// Cooperation returns the level of the current block so far.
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
