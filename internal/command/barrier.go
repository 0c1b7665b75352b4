package command

import (
	"slices"

	"github.com/scoria/scoria/internal/vk"
)

// sharedBarrier writes one barrier for the first of some steps, and for as many after it as are independent of each other,
// so that the device can run those together. It returns how many steps that covers. A render pass writes its own.
func (e *encoder) sharedBarrier(steps []step) (covered int) {
	conflicts := func(s step) bool { return e.tracker.Conflicts(sliceOf(e.list.uses, s.uses)) }
	for covered < len(steps) && steps[covered].kind != kindPass {
		overlap := steps[covered:][:overlapLength(steps[covered:])]
		if covered > 0 && slices.ContainsFunc(overlap, conflicts) {
			break
		}
		for i := range overlap {
			e.tracker.Gather(sliceOf(e.list.uses, overlap[i].uses))
		}
		covered += len(overlap)
	}
	e.barrier()
	return covered
}

// barrier writes what the gathered uses need, if they need anything.
func (e *encoder) barrier() { e.pipelineBarrier(e.tracker.Flush()) }

func (e *encoder) pipelineBarrier(buffers []vk.BufferMemoryBarrier2, images []vk.ImageMemoryBarrier2) {
	if len(buffers)+len(images) == 0 {
		return
	}
	e.store.VK.CmdPipelineBarrier2(e.commands, vk.New(&e.arena, vk.DependencyInfo{
		BufferMemoryBarrierCount: uint32(len(buffers)), PBufferMemoryBarriers: vk.Slice(&e.arena, buffers...),
		ImageMemoryBarrierCount: uint32(len(images)), PImageMemoryBarriers: vk.Slice(&e.arena, images...),
	}))
}

// reportBarrier makes the shaders' panic reports visible to the host.
func (e *encoder) reportBarrier() {
	e.store.VK.CmdPipelineBarrier2(e.commands, vk.New(&e.arena, vk.DependencyInfo{MemoryBarrierCount: 1, PMemoryBarriers: vk.New(&e.arena, vk.MemoryBarrier2{
		SrcStageMask: vk.PipelineStage2AllCommandsBit, SrcAccessMask: vk.Access2ShaderStorageWriteBit,
		DstStageMask: vk.PipelineStage2HostBit, DstAccessMask: vk.Access2HostReadBit,
	})}))
}
