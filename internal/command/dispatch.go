package command

import (
	"errors"
	"unsafe"

	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/spirv"
	"github.com/scoria/scoria/internal/vk"
)

// RangeSize is the space that a kernel's push constants reserve at their end for a spirv.Range.
const RangeSize = int(unsafe.Sizeof(spirv.Range{}))

var indirectRead = hazard.Access{Stages: vk.PipelineStage2DrawIndirectBit, Mask: vk.Access2IndirectCommandReadBit}

// A Grid is the size of a dispatch: given, or read by the device from Indirect.
type Grid struct {
	Groups, GroupSize [3]uint32
	// SkipFirst and SkipLast are the workgroups at each end that are left to someone else.
	SkipFirst, SkipLast [3]uint32
	// End bounds the threads that run.
	End      [3]uint32
	Indirect resource.Span
}

type dispatch struct {
	binding
	Grid
}

// Dispatch records a kernel whose uses and descriptors have been declared.
func (l *List) Dispatch(name string, c Call, grid Grid) {
	if grid.Indirect.Buffer != nil {
		l.Fail(name, l.UseBuffer(grid.Indirect, indirectRead))
	}
	l.dispatches = append(l.dispatches, dispatch{binding: l.addBinding(c), Grid: grid})
	l.addStep(kindDispatch, name, len(l.dispatches)-1)
}

func (e *encoder) dispatch(d *dispatch) {
	e.invalidateInputs(vk.PipelineBindPointCompute)
	if d.Indirect.Buffer != nil {
		if e.bindRange(d, spirv.Range{End: d.End}) {
			e.store.VK.CmdDispatchIndirect(e.commands, d.Indirect.Handle, uint64(d.Indirect.Start))
		}
		return
	}
	// A grid past the device's limit is split into several dispatches, which need no barrier between them.
	limit := e.store.Limits.MaxComputeWorkGroupCount
	var n [3]uint32
	for z := d.SkipFirst[2]; z < d.Groups[2]-d.SkipLast[2]; z += n[2] {
		for y := d.SkipFirst[1]; y < d.Groups[1]-d.SkipLast[1]; y += n[1] {
			for x := d.SkipFirst[0]; x < d.Groups[0]-d.SkipLast[0]; x += n[0] {
				piece := spirv.Range{FirstGroup: [3]uint32{x, y, z}, End: d.End}
				for axis, first := range piece.FirstGroup {
					n[axis] = min(limit[axis], d.Groups[axis]-d.SkipLast[axis]-first)
					piece.FirstThread[axis] = first * d.GroupSize[axis]
					piece.OtherGroups[axis] = d.Groups[axis] - n[axis]
				}
				if !e.bindRange(d, piece) {
					return
				}
				e.store.VK.CmdDispatch(e.commands, n[0], n[1], n[2])
			}
		}
	}
}

// bindRange puts the range at the end of the push constants.
func (e *encoder) bindRange(d *dispatch, r spirv.Range) bool {
	e.arena.Reset()
	constants := vk.Make[byte](&e.arena, d.constants.to-d.constants.from)
	copy(constants, sliceOf(e.segment.constants, d.constants))
	copy(constants[len(constants)-RangeSize:], unsafe.Slice((*byte)(unsafe.Pointer(&r)), RangeSize))
	e.bound[vk.PipelineBindPointCompute].constants = nil
	return e.bind(vk.PipelineBindPointCompute, &d.binding, constants)
}

// ErrNoArguments reports an indirect command with nothing to read.
var ErrNoArguments = errors.New("the buffer of arguments is empty or a zero value")
