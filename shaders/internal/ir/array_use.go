package ir

import (
	"slices"

	"github.com/scoria/scoria/internal/layout"
)

// An arrayAccess is a read or a write of one word of an element.
type arrayAccess struct {
	index, word *Value
	// load is nil for a write.
	load *Value
}

func (at place) noteAccess(word, load *Value) {
	at.accesses = append(at.accesses, arrayAccess{index: at.index, word: word, load: load})
}

// CheckedIndex returns an index if its bounds check has passed, and otherwise zero.
func (b *Builder) CheckedIndex(valid, index *Value) *Value {
	checked := b.Select(valid, index, IntConst(0))
	if checked != index && !checked.IsConstant() {
		checked.isCheckedIndex = true
	}
	return checked
}

// A pattern is how an integer varies among neighbouring threads. Only threadX is a promise; the rest are estimates.
type pattern uint8

const (
	unassigned pattern = iota
	// threadX is exactly that id, in every thread that can still store.
	threadX
	same
	consecutive
	// coordinate is a place on a grid: a quotient of consecutive numbers, or a part of an array that holds one.
	// The coordinates that a kernel multiplies by a grid's sides are those that its neighbours share.
	coordinate
	scattered
)

// join returns the pattern of a value that may have either.
func (p pattern) join(other pattern) pattern {
	if p == other || min(p, other) == unassigned {
		return max(p, other)
	}
	return max(p, other, consecutive)
}

// asCoordinate is for the uses of an integer that make it one.
func (p pattern) asCoordinate() pattern {
	if p == threadX || p == consecutive {
		return coordinate
	}
	return p.join(same)
}

// A patternAnalysis ignores control flow: a variable has the join of all that is stored to it.
type patternAnalysis struct {
	values    []pattern // by serial
	variables map[*Variable]pattern
}

func (m *Module) findPatterns() *patternAnalysis {
	a := &patternAnalysis{values: make([]pattern, m.valueCount), variables: map[*Variable]pattern{}}
	for changed := true; changed; {
		changed = false
		m.eachLive(func(v *Value) {
			if v.op != opStore {
				a.values[v.serial] = a.compute(v)
				return
			}
			before := a.variables[v.at.Variable]
			a.variables[v.at.Variable] = before.join(a.of(v.args[0]))
			changed = changed || a.variables[v.at.Variable] != before
		})
	}
	return a
}

func (a *patternAnalysis) of(v *Value) pattern {
	if v.IsConstant() {
		return same
	}
	return a.values[v.serial]
}

func (a *patternAnalysis) varies(v *Value) bool { return a.of(v) != same && a.of(v) != unassigned }

func (a *patternAnalysis) compute(v *Value) pattern {
	switch {
	case v.isCheckedIndex:
		return a.of(v.args[1])
	case v.at.Variable != nil:
		return a.computeAccess(v)
	case v.op == opExtract && v.args[0].op == opLoad && v.args[0].at.Class == Input && v.args[1].bits > 0:
		return same // an id along Y or Z
	case v.op == opExtract && v.args[0].op == opLoad && v.args[0].at.BuiltIn == GlobalID:
		return threadX
	}
	operands := v.args
	switch v.op {
	case Bitcast, opCopy, opWiden, opTruncate, opSaturate:
		return a.of(v.args[0])
	case opSelect:
		operands = v.args[1:]
	}
	joined := same
	for _, operand := range operands {
		joined = joined.join(a.of(operand))
	}
	switch v.op {
	case opSelect, Add, Sub, UMod, SRem, BitAnd, BitOr, UMin, UMax, SMin, SMax, opExtract:
		return joined
	case UDiv, SDiv, ShiftRight, ShiftRightSigned, opConstruct:
		return joined.asCoordinate()
	case Mul, ShiftLeft:
		if joined == coordinate {
			return coordinate
		}
	}
	if joined != same {
		return scattered
	}
	return same
}

// computeAccess is compute for a load or an atomic.
func (a *patternAnalysis) computeAccess(v *Value) pattern {
	switch at := v.at; {
	case at.Class == Local && at.Type.IsScalar() && at.fixedValue == nil:
		return a.variables[at.Variable]
	case at.Class == Local || at.Class == Private:
		return a.variables[at.Variable].asCoordinate()
	case slices.ContainsFunc(at.Path, a.varies):
		return scattered
	case v.op != opLoad: // a counter that hands out places
		return consecutive
	case at.Class == Input && at.BuiltIn != GroupID && at.BuiltIn != GroupCount && at.BuiltIn != SubgroupSize && at.BuiltIn != SubgroupID:
		return consecutive
	}
	return same
}

// ArrayUses returns what the module does with each array, by name.
func (m *Module) ArrayUses() map[string]layout.Use {
	if m.arrays == nil {
		return nil
	}
	patterns := m.findPatterns()
	uses := map[string]layout.Use{}
	for _, a := range m.arrays {
		uses[a.words.Name] = a.use(patterns)
	}
	return uses
}

func (a *array) use(patterns *patternAnalysis) layout.Use {
	// A word that is picked at run time counts as one more, which is all that the estimate needs.
	read, written, gathered := map[*Value]bool{}, map[*Value]bool{}, map[*Value]bool{}
	constants := map[uint64]*Value{}
	ownsElements := a.splitsWords
	for _, access := range a.accesses {
		word := access.word
		if word.IsConstant() {
			if constants[word.bits] == nil {
				constants[word.bits] = word
			}
			word = constants[word.bits]
		}
		p := patterns.of(access.index)
		isWrite := access.load == nil
		ownsElements = ownsElements && (!isWrite || p == threadX)
		switch {
		case !isWrite && !access.load.live, p == same:
		case p == scattered:
			gathered[word] = true
		case isWrite:
			written[word] = true
		default:
			read[word] = true
		}
	}
	count := func(words map[*Value]bool) int { return min(len(words), a.Words) }
	return layout.Use{Element: a.Element, Read: count(read), Written: count(written), Scattered: count(gathered), OwnsElements: ownsElements}
}
