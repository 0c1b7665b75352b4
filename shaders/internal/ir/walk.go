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
	var walk func(b *block)
	walk = func(b *block) {
		if b == nil {
			return
		}
		for _, v := range b.statements {
			if v.live {
				visit(v)
			}
			if v.live && v.op == opCall && !seen[v.control.callee] {
				seen[v.control.callee] = true
				walk(&v.control.callee.body)
			}
			if v.control != nil {
				walk(v.control.blocks[0])
				walk(v.control.blocks[1])
			}
		}
	}
	walk(&m.main.body)
}

func (v *Value) usesDouble() bool {
	hasDouble := func(x *Value) bool { return x.Type != nil && x.Type.containsDouble }
	return hasDouble(v) || slices.ContainsFunc(v.args, hasDouble)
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

// eachImplied visits the tests inside a condition whose outcomes follow from its being true or false.
func (v *Value) eachImplied(holds bool, visit func(test *Value, holds bool)) {
	switch {
	case v.equivalent != nil:
		v.equivalent.eachImplied(holds, visit)
	case v.op == opNot:
		v.args[0].eachImplied(!holds, visit)
	case v.op == opAnd && holds, v.op == opOr && !holds:
		v.args[0].eachImplied(holds, visit)
		v.args[1].eachImplied(holds, visit)
	default:
		visit(v, holds)
	}
}
