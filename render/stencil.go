package render

import (
	"cmp"
	"math"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// Stencil is the stencil test, and what it does to the stored value. The zero value passes every fragment and changes nothing.
// Any other needs a pass whose Depth is a DepthStencil image. [Pass.SetStencilReference] sets the reference.
type Stencil struct {
	// Compare passes a fragment where "reference Compare the stored value" holds. It defaults to Always.
	Compare gpu.Compare
	// Fail is for a fragment that fails the stencil test, DepthFail for one that then fails the depth test, and Pass for one that passes both.
	Fail, DepthFail, Pass StencilOp
	// ReadMask has the bits that are compared, and WriteMask those that can change. Both default to all eight.
	ReadMask, WriteMask uint8
}

// StencilOp is a change to the stored stencil value.
type StencilOp uint8

const (
	// StencilKeep leaves it.
	StencilKeep StencilOp = iota
	// StencilZero sets it to 0.
	StencilZero
	// StencilReplace sets it to the reference.
	StencilReplace
	// StencilInvert flips its bits.
	StencilInvert
	// StencilIncrement adds 1, and stops at 255.
	StencilIncrement
	// StencilDecrement subtracts 1, and stops at 0.
	StencilDecrement
	// StencilIncrementWrap adds 1, and goes from 255 to 0.
	StencilIncrementWrap
	// StencilDecrementWrap subtracts 1, and goes from 0 to 255.
	StencilDecrementWrap
)

var stencilOps = [...]vk.StencilOp{
	StencilKeep:          vk.StencilOpKeep,
	StencilZero:          vk.StencilOpZero,
	StencilReplace:       vk.StencilOpReplace,
	StencilInvert:        vk.StencilOpInvert,
	StencilIncrement:     vk.StencilOpIncrementAndClamp,
	StencilDecrement:     vk.StencilOpDecrementAndClamp,
	StencilIncrementWrap: vk.StencilOpIncrementAndWrap,
	StencilDecrementWrap: vk.StencilOpDecrementAndWrap,
}

func (s Stencil) check(field string) error {
	if s.Compare > gpu.Always || max(s.Fail, s.DepthFail, s.Pass) > StencilDecrementWrap {
		return unnamedValue(field, s)
	}
	return nil
}

func (s Stencil) vulkan() vk.StencilOpState {
	return vk.StencilOpState{
		CompareOp:   resource.CompareOp(cmp.Or(s.Compare, gpu.Always)),
		FailOp:      stencilOps[s.Fail],
		DepthFailOp: stencilOps[s.DepthFail],
		PassOp:      stencilOps[s.Pass],
		CompareMask: uint32(cmp.Or(s.ReadMask, math.MaxUint8)),
		WriteMask:   uint32(cmp.Or(s.WriteMask, math.MaxUint8)),
	}
}
