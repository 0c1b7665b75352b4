package ir

import (
	"slices"

	"github.com/scoria/scoria/internal/spirv"
)

// A Footprint finds the elements of a kernel's buffers that a box of threads can touch. This file lists the accesses,
// footprint_ranges.go bounds their indices, and footprint_dense.go finds those that leave no gaps.
type Footprint struct {
	spirv.Interface
	UsesSubgroups, HasLongLoop bool

	module *Module
	// These give the places of variables and instructions in the Interface's lists.
	buffers, integers map[*Variable]int
	accesses          map[*Value]int
	// isSelected marks, by serial, the values that a select may drop. A load through a pointer with several targets reads them all so.
	isSelected []bool
	// hasChecksInCalls reports assertions that the analysis may not come to, since it skips most functions.
	hasChecksInCalls bool
}

// maxShortLoop is the most iterations that add little to the time of a thread.
const maxShortLoop = 16

// Footprint prepares the analysis of a kernel that was compiled for a target with Unchecked set.
func (m *Module) Footprint() *Footprint {
	f := &Footprint{module: m, buffers: map[*Variable]int{}, integers: map[*Variable]int{}, accesses: map[*Value]int{}}
	f.isSelected = make([]bool, m.valueCount)
	isUsed := make([]bool, m.valueCount)
	m.eachLive(func(v *Value) {
		for _, operand := range slices.Concat(v.args, v.at.Path) {
			if !operand.IsConstant() {
				isUsed[operand.serial] = true
				f.isSelected[operand.serial] = f.isSelected[operand.serial] || v.op == opSelect
			}
		}
		f.UsesSubgroups = f.UsesSubgroups || v.dependsOnSubgroups()
		f.HasLongLoop = f.HasLongLoop || v.op == opLoop && v.control.maxIterations > maxShortLoop
		if v.op == opCall && !f.hasChecksInCalls {
			f.hasChecksInCalls = v.control.callee.body.any(func(inner *Value) bool { return inner.op == opAssert })
		}
	})
	for _, v := range m.globals {
		switch {
		case !v.used || v.Name == spirv.ReportName:
		case v.Class == Buffer:
			f.buffers[v] = len(f.Buffers)
			f.Buffers = append(f.Buffers, v.Name)
		case v.Class == Uniform && (v.Type.containsInteger || v.Type == Bool):
			f.integers[v] = len(f.Integers)
			f.Integers = append(f.Integers, v.Name)
		case v.Class == Handle:
			f.Images = append(f.Images, v.Name)
		}
	}
	m.eachLive(func(v *Value) {
		buffer, isBuffer := f.buffers[v.at.Variable]
		if !isBuffer || v.op == opArrayLength {
			return
		}
		within := v.at.Path[1:]
		f.accesses[v] = len(f.Accesses)
		f.Accesses = append(f.Accesses, spirv.Access{
			Buffer:  buffer,
			Op:      accessOp(v.op, isUsed[v.serial]),
			Scalars: appendScalars(nil, v.at.Layout.Elem, 0, within),
			Indexed: Pointer{Path: within}.isIndexed(),
		})
	})
	return f
}

func (v *Value) dependsOnSubgroups() bool {
	if v.op == opLoad {
		return slices.Contains([]BuiltIn{SubgroupSize, SubgroupID, SubgroupLane}, v.at.BuiltIn)
	}
	return v.op >= SubgroupElect && v.op <= SubgroupFMax
}

var commutativeAtomics = map[Op]spirv.AccessOp{
	AtomicAdd:  spirv.AtomicAdd,
	AtomicFAdd: spirv.AtomicAdd,
	AtomicSMin: spirv.AtomicMin,
	AtomicUMin: spirv.AtomicMin,
	AtomicFMin: spirv.AtomicMin,
	AtomicSMax: spirv.AtomicMax,
	AtomicUMax: spirv.AtomicMax,
	AtomicFMax: spirv.AtomicMax,
	AtomicAnd:  spirv.AtomicAnd,
	AtomicOr:   spirv.AtomicOr,
	AtomicXor:  spirv.AtomicXor,
}

func accessOp(op Op, isResultUsed bool) spirv.AccessOp {
	atomic, commutes := commutativeAtomics[op]
	switch {
	case op == opLoad:
		return spirv.Load
	case op == opStore:
		return spirv.Store
	case op == AtomicLoad:
		return spirv.AtomicLoad
	case commutes && !isResultUsed:
		return atomic
	}
	return spirv.AtomicOrdered
}

// appendScalars adds the scalars that a path can lead to, within a value that lies at an offset.
func appendScalars(all []spirv.Scalar, layout *spirv.Type, offset int, path []*Value) []spirv.Scalar {
	if layout.Elem == nil && layout.Kind != spirv.Struct {
		return append(all, spirv.Scalar{Kind: layout.Kind, Offset: offset, Size: layout.Size})
	}
	first, end := 0, layout.Len+len(layout.Fields)
	if len(path) > 0 {
		if path[0].IsConstant() {
			first = int(path[0].bits)
			end = first + 1
		}
		path = path[1:]
	}
	for i := first; i < end; i++ {
		part := address{layout: layout, offset: offset}.part(i)
		all = appendScalars(all, part.layout, part.offset, path)
	}
	return all
}
