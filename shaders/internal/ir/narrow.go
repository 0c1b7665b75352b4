package ir

import (
	"math"
	"slices"
	"strconv"

	"github.com/scoria/scoria/internal/spirv"
)

// Integer narrowing. Go's int has 64 bits and a GPU's registers 32, so a 64-bit instruction runs in 32 bits if range
// analysis proves that the result is the same. Indices mostly depend on the inputs, which are unknown at compile
// time, so a module has two plans: a general one, and one for small inputs. Before a dispatch the host picks one with
// AreSmall, which repeats the analysis with bounds on the real inputs.

// A form is how a 64-bit instruction runs, or a set of the ways in which it could.
type form uint8

const (
	wide form = 0
	// The narrow forms compute the low 32 bits. The full number is their sign extension or zero extension.
	narrowSigned   form = 1
	narrowUnsigned form = 2
	eitherNarrow        = narrowSigned | narrowUnsigned
)

type narrowing struct {
	// Parameters names the inputs, lengths and sizes of a dispatch that AreSmall looks at. Without any, the two plans are the same.
	Parameters     []string
	general, small []form // by serial
	truncated      []*Value
}

func (v *Value) touchesWide() bool {
	return v.Type.IsWide() || len(v.args) > 0 && v.args[0].Type.IsWide()
}

// planNarrowing takes small inputs to be at most spirv.NominalSize. What fits 32 bits then is an index or the
// like, and seldom overflows with the real inputs. What does not is a hash or the like, and stays wide.
func (m *Module) planNarrowing() {
	m.truncated = m.findTruncated()
	m.general = preferred(m.analyze(func(string) interval { return unbounded }))
	var parameters []string
	m.small = preferred(m.analyze(func(name string) interval {
		if !slices.Contains(parameters, name) {
			parameters = append(parameters, name)
		}
		return interval{low: 0, high: spirv.NominalSize}
	}))
	if !slices.Equal(m.general, m.small) {
		m.Parameters = parameters
	}
}

// preferred picks the signed form where either would do, since that also holds for a negative input.
func preferred(allowed []form) []form {
	for i, f := range allowed {
		if f == eitherNarrow {
			allowed[i] = narrowSigned
		}
	}
	return allowed
}

// AreSmall reports whether the plan for small inputs is right while each of the Parameters stays within its bounds.
func (m *Module) AreSmall(bounds []spirv.Bounds) bool {
	allowed := m.analyze(func(name string) interval {
		if i := slices.Index(m.Parameters, name); i >= 0 {
			return interval{low: bounds[i].Low, high: bounds[i].High}
		}
		return unbounded
	})
	for i, planned := range m.small {
		if planned&^allowed[i] != 0 {
			return false
		}
	}
	return true
}

// allowedForms returns the narrow forms that give an instruction's right answer, from the bounds on it and on its operands.
func allowedForms(v *Value, result interval, operands []interval) form {
	switch v.op {
	case opWiden: // whose form says how it extends
		if v.args[0].Type == Int {
			return narrowSigned
		}
		return narrowUnsigned
	case Add, Sub, Mul, BitAnd, BitOr, BitXor, opSelect, opCopy: // whose low bits depend only on the operands' low bits
		return result.forms()
	case Bitcast:
		if v.Type.IsWide() && v.args[0].Type.IsWide() {
			return result.forms()
		}
	case ShiftLeft:
		if operands[1].within(interval{low: 0, high: 31}) {
			return result.forms()
		}
	case ShiftRight, ShiftRightSigned:
		return allowedRightShifts(v.op, operands[0], operands[1])
	case Equal, ULess, SLess, UMin, UMax, SMin, SMax: // sign extension keeps the unsigned order too
		return operands[0].forms() & operands[1].forms()
	case SDiv, SRem:
		if operands[0].low > math.MinInt32 || operands[1].low >= 0 {
			return operands[0].forms() & operands[1].forms()
		}
	case UDiv, UMod:
		return operands[0].forms() & operands[1].forms() & narrowUnsigned
	case SignedToFloat, opSaturate:
		return operands[0].forms()
	case UnsignedToFloat:
		return operands[0].forms() & narrowUnsigned
	}
	return wide
}

func allowedRightShifts(op Op, x, count interval) (allowed form) {
	if op == ShiftRightSigned || x.low >= 0 { // then any count past 31 acts as 31
		allowed = narrowSigned
	}
	if count.within(interval{low: 0, high: 31}) {
		allowed |= narrowUnsigned
	}
	return allowed & x.forms()
}

// parameterOf names what bounds a load of an integer input or of the dispatch's ids, along one axis.
func parameterOf(v *Variable, axis int) (name string, isParameter bool) {
	switch v.BuiltIn {
	case GlobalID:
		return spirv.ThreadsParameter + strconv.Itoa(axis), true
	case GroupID, GroupCount:
		return spirv.GroupsParameter + strconv.Itoa(axis), true
	}
	// A uint32 is mostly a seed or a counter, which would keep outgrowing its bounds.
	return v.Name, v.Class == Uniform && v.Type.Size <= maxParameterSize && v.Type.containsInteger && v.Type != Uint
}

// maxParameterSize keeps the host from reading through a large table before each dispatch. It is in bytes.
const maxParameterSize = 64
