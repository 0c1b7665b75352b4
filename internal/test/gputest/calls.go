package gputest

import (
	"testing"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/vk"
)

// WatchCalls notes each "barrier", "dispatch" and "render" pass that the device encodes from now on.
// It leaves out the barrier that shows shaders' reports to the host.
func WatchCalls(t testing.TB, d *gpu.Device) *[]string {
	var calls []string
	table := VulkanOf(d)
	original := *table
	Replace(t, &table.CmdPipelineBarrier2, func(c vk.CommandBuffer, info *vk.DependencyInfo) {
		if info.MemoryBarrierCount == 0 {
			calls = append(calls, "barrier")
		}
		original.CmdPipelineBarrier2(c, info)
	})
	Replace(t, &table.CmdDispatch, func(c vk.CommandBuffer, x, y, z uint32) {
		calls = append(calls, "dispatch")
		original.CmdDispatch(c, x, y, z)
	})
	Replace(t, &table.CmdDispatchIndirect, func(c vk.CommandBuffer, buffer vk.Buffer, offset uint64) {
		calls = append(calls, "dispatch")
		original.CmdDispatchIndirect(c, buffer, offset)
	})
	Replace(t, &table.CmdBeginRendering, func(c vk.CommandBuffer, info *vk.RenderingInfo) {
		calls = append(calls, "render")
		original.CmdBeginRendering(c, info)
	})
	return &calls
}
