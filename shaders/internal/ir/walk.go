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

func (v *Value) usesDouble() bool {
	return v.Type != nil && v.Type.containsDouble || slices.ContainsFunc(v.args, func(arg *Value) bool { return arg.Type != nil && arg.Type.containsDouble })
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
