package ir

// Demanded-bits analysis finds the 64-bit arithmetic of which only the low half is used, as in int32(a*b + c).
// That runs in 32 bits whatever its operands are.

// isModular reports a 64-bit instruction whose low half depends only on its operands' low halves.
func (v *Value) isModular() bool {
	switch v.op {
	case Add, Sub, Mul, BitAnd, BitOr, BitXor, opSelect, opCopy:
		return v.Type.IsWide()
	case Bitcast:
		return v.Type.IsWide() && v.args[0].Type.IsWide()
	case ShiftLeft:
		return v.Type.IsWide() && v.args[1].upperBound < 32
	}
	return false
}

// findTruncated returns the instructions whose high halves nothing uses.
func (m *Module) findTruncated() (truncated []*Value) {
	needsHigh := make([]bool, m.valueCount)
	var demand func(operands ...*Value)
	demand = func(operands ...*Value) {
		for _, v := range operands {
			if v != nil && v.isModular() && !needsHigh[v.serial] {
				needsHigh[v.serial] = true
				demand(v.args...)
			}
		}
	}
	m.eachLive(func(v *Value) {
		if v.op == opCall {
			demand(v.control.callee.result)
		}
		if !v.isModular() && v.op != opTruncate {
			demand(v.args...)
		}
	})
	m.eachLive(func(v *Value) {
		if v.isModular() && !needsHigh[v.serial] {
			truncated = append(truncated, v)
		}
	})
	return truncated
}
