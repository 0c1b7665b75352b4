package hazard_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
)

// The model applies Vulkan's rules of synchronization to the calls that reach the driver. It
// keeps every access since the last write, and shares nothing with the engine's tracker.

// A subresource is a buffer, or one level of one layer of an image.
type subresource struct {
	handle     uint64
	mip, layer uint32
}

type scope struct {
	stages vk.PipelineStageFlags2
	access vk.AccessFlags2
}

type memoryAccess struct {
	subresource
	scope
	writes bool
}

type event struct {
	scope
	by        *submission
	before    vk.PipelineStageFlags2 // the stages that barriers have put after it
	available bool
	visible   []scope
}

type history struct {
	write  *event
	reads  []*event
	layout vk.ImageLayout
	// These are for what is exclusive.
	owner    *uint32
	transfer *ownershipTransfer
}

type model struct {
	queueModel
	subresources map[subresource]*history
	views        map[vk.ImageView][]subresource
	// shaders holds, for each dispatch and draw to come, what the test knows that its shaders do.
	shaders                [][]memoryAccess
	vertices, indices      subresource
	inPass, ignoreBarriers bool
	faults                 []string
	barriers               int
}

func (m *model) at(p subresource) *history {
	if m.subresources[p] == nil {
		m.subresources[p] = &history{}
	}
	return m.subresources[p]
}

func (m *model) fault(p subresource, what string) {
	m.faults = append(m.faults, fmt.Sprintf("%s at %+v", what, p))
}

func (e *event) within(stages vk.PipelineStageFlags2) bool {
	return e.stages&^stages == 0 || e.before&stages != 0
}

// expand turns the flags that stand for all stages, or all writes, into those.
func (s scope) expand() scope {
	if s.stages&vk.PipelineStage2AllCommandsBit != 0 {
		s.stages = math.MaxUint64
	}
	if s.access&vk.Access2MemoryWriteBit != 0 {
		s.access |= stores
	}
	return s
}

const stores = vk.Access2ShaderStorageWriteBit | vk.Access2TransferWriteBit | vk.Access2ColorAttachmentWriteBit | vk.Access2DepthStencilAttachmentWriteBit

func (m *model) barrier(p subresource, src, dst scope, from, to vk.ImageLayout, transfer ownershipTransfer) {
	h := m.at(p)
	if m.ignoreBarriers {
		return
	}
	if m.inPass {
		m.fault(p, "a barrier inside a render pass")
	}
	m.checkStages(src.stages | dst.stages)
	src, dst = src.expand(), dst.expand()
	if transfer.from != transfer.to {
		m.transferOwnership(p, transfer)
	} else {
		m.checkOwner(p)
	}
	if w := h.write; w != nil && w.by.family == m.current.family && w.within(src.stages) {
		w.before |= dst.stages
		w.available = w.available || w.access&^src.access == 0
		if w.available {
			w.visible = append(w.visible, dst)
		}
	}
	m.wantLayout(p, from)
	if from != to || transfer.from != transfer.to {
		m.checkTransition(p, src)
		h.write = &event{scope: scope{stages: vk.PipelineStage2AllCommandsBit}, by: m.current, before: dst.stages, available: true, visible: []scope{dst}}
		h.reads = nil
		h.layout = to
	}
	for _, r := range h.reads {
		if r.by.family == m.current.family && r.within(src.stages) {
			r.before |= dst.stages
		}
	}
}

// checkTransition checks that a change of layout or owner follows every earlier access.
func (m *model) checkTransition(p subresource, src scope) {
	const hazard = "a layout change races with an earlier access"
	races := func(e *event) bool {
		if m.isElsewhere(p, e, hazard) {
			return src.stages == 0 // which would not follow the semaphore's wait
		}
		return !e.within(src.stages) || e == m.at(p).write && !e.available
	}
	if h := m.at(p); h.write != nil && races(h.write) || slices.ContainsFunc(h.reads, races) {
		m.fault(p, hazard)
	}
}

func (m *model) wantLayout(p subresource, layout vk.ImageLayout) {
	if m.at(p).layout != layout {
		m.fault(p, "a wrong layout")
	}
}

// command checks all of one command's accesses against the past, and then adds them to it.
func (m *model) command(accesses []memoryAccess) {
	for _, t := range accesses {
		h := m.at(t.subresource)
		sees := func(v scope) bool { return t.stages&^v.stages == 0 && t.access&^v.access == 0 }
		m.checkOwner(t.subresource)
		m.checkStages(t.stages)
		hazard := map[bool]string{false: "read after write", true: "write after write"}[t.writes]
		if h.write != nil && !m.isElsewhere(t.subresource, h.write, hazard) && !slices.ContainsFunc(h.write.visible, sees) {
			m.fault(t.subresource, hazard)
		}
		races := func(r *event) bool {
			return !m.isElsewhere(t.subresource, r, "write after read") && t.stages&^r.before != 0
		}
		if t.writes && slices.ContainsFunc(h.reads, races) {
			m.fault(t.subresource, "write after read")
		}
	}
	for _, t := range accesses {
		if h := m.at(t.subresource); t.writes {
			h.write, h.reads = &event{scope: scope{t.stages, t.access & stores}, by: m.current}, nil
		}
	}
	for _, t := range accesses {
		if h := m.at(t.subresource); !t.writes {
			h.reads = append(h.reads, &event{scope: t.scope, by: m.current})
		}
	}
}

func (m *model) runShaders(more ...memoryAccess) {
	m.command(append(more, m.shaders[0]...))
	m.shaders = m.shaders[1:]
}

func subresourcesOf(image vk.Image, r vk.ImageSubresourceRange) (subresources []subresource) {
	for i := range r.LevelCount * r.LayerCount {
		subresources = append(subresources, subresource{uint64(image), r.BaseMipLevel + i/r.LayerCount, r.BaseArrayLayer + i%r.LayerCount})
	}
	return subresources
}

func bufferAt(b vk.Buffer) subresource { return subresource{handle: uint64(b)} }

var (
	copyRead     = scope{vk.PipelineStage2AllTransferBit, vk.Access2TransferReadBit}
	copyWrite    = scope{vk.PipelineStage2AllTransferBit, vk.Access2TransferWriteBit}
	indirectRead = scope{vk.PipelineStage2DrawIndirectBit, vk.Access2IndirectCommandReadBit}
)

func (m *model) imageAccesses(subresources []subresource, layout vk.ImageLayout, s scope, writes bool) (accesses []memoryAccess) {
	for _, p := range subresources {
		m.wantLayout(p, layout)
		accesses = append(accesses, memoryAccess{p, s, writes})
	}
	return accesses
}

func layersOf(image vk.Image, l vk.ImageSubresourceLayers) []subresource {
	return subresourcesOf(image, vk.ImageSubresourceRange{BaseMipLevel: l.MipLevel, LevelCount: 1, BaseArrayLayer: l.BaseArrayLayer, LayerCount: l.LayerCount})
}

// watch puts the model between the engine and the driver, for the rest of the test.
func watch(t testing.TB, d *gpu.Device) *model {
	table := VulkanOf(d)
	m := &model{subresources: map[subresource]*history{}, views: map[vk.ImageView][]subresource{}}
	m.watchQueues(t, d)
	m.watchSharing(t, table)
	m.watchObjects(t, table)
	m.watchBarriers(t, table)
	m.watchTransfers(t, table)
	m.watchShaders(t, table)
	m.watchPasses(t, table)
	return m
}

func (m *model) watchObjects(t testing.TB, table *vk.Table) {
	createView, destroyBuffer := table.CreateImageView, table.DestroyBuffer
	Replace(t, &table.CreateImageView, func(d vk.Device, info *vk.ImageViewCreateInfo, view *vk.ImageView) vk.Result {
		defer func() { m.views[*view] = subresourcesOf(info.Image, info.SubresourceRange) }()
		return createView(d, info, view)
	})
	Replace(t, &table.DestroyBuffer, func(d vk.Device, b vk.Buffer) {
		delete(m.subresources, bufferAt(b)) // the handle may come back
		destroyBuffer(d, b)
	})
}

func (m *model) watchBarriers(t testing.TB, table *vk.Table) {
	barrier := table.CmdPipelineBarrier2
	Replace(t, &table.CmdPipelineBarrier2, func(c vk.CommandBuffer, info *vk.DependencyInfo) {
		m.barriers++
		for _, b := range unsafe.Slice(info.PBufferMemoryBarriers, info.BufferMemoryBarrierCount) {
			m.barrier(bufferAt(b.Buffer), scope{b.SrcStageMask, b.SrcAccessMask}, scope{b.DstStageMask, b.DstAccessMask}, 0, 0, ownershipTransfer{})
		}
		for _, b := range unsafe.Slice(info.PImageMemoryBarriers, info.ImageMemoryBarrierCount) {
			transfer := ownershipTransfer{from: b.SrcQueueFamilyIndex, to: b.DstQueueFamilyIndex}
			for _, p := range subresourcesOf(b.Image, b.SubresourceRange) {
				m.barrier(p, scope{b.SrcStageMask, b.SrcAccessMask}, scope{b.DstStageMask, b.DstAccessMask}, b.OldLayout, b.NewLayout, transfer)
			}
		}
		barrier(c, info)
	})
}

func (m *model) watchTransfers(t testing.TB, table *vk.Table) {
	copyBuffer, fill, toImage, clearColor, clearDepth := table.CmdCopyBuffer, table.CmdFillBuffer, table.CmdCopyBufferToImage, table.CmdClearColorImage, table.CmdClearDepthStencilImage
	fromImage := table.CmdCopyImageToBuffer
	Replace(t, &table.CmdCopyBuffer, func(c vk.CommandBuffer, src, dst vk.Buffer, n uint32, r *vk.BufferCopy) {
		m.command([]memoryAccess{{bufferAt(src), copyRead, false}, {bufferAt(dst), copyWrite, true}})
		copyBuffer(c, src, dst, n, r)
	})
	Replace(t, &table.CmdFillBuffer, func(c vk.CommandBuffer, dst vk.Buffer, offset, size uint64, value uint32) {
		m.command([]memoryAccess{{bufferAt(dst), copyWrite, true}})
		fill(c, dst, offset, size, value)
	})
	Replace(t, &table.CmdCopyBufferToImage, func(c vk.CommandBuffer, src vk.Buffer, dst vk.Image, layout vk.ImageLayout, n uint32, r *vk.BufferImageCopy) {
		m.command(m.imageAccesses(layersOf(dst, r.ImageSubresource), layout, copyWrite, true))
		toImage(c, src, dst, layout, n, r)
	})
	Replace(t, &table.CmdCopyImageToBuffer, func(c vk.CommandBuffer, src vk.Image, layout vk.ImageLayout, dst vk.Buffer, n uint32, r *vk.BufferImageCopy) {
		m.command(append(m.imageAccesses(layersOf(src, r.ImageSubresource), layout, copyRead, false), memoryAccess{bufferAt(dst), copyWrite, true}))
		fromImage(c, src, layout, dst, n, r)
	})
	Replace(t, &table.CmdClearColorImage, func(c vk.CommandBuffer, dst vk.Image, layout vk.ImageLayout, v *vk.ClearColorValue, n uint32, r *vk.ImageSubresourceRange) {
		m.wantQueue(vk.QueueComputeBit, "clearing an image")
		m.command(m.imageAccesses(subresourcesOf(dst, *r), layout, copyWrite, true))
		clearColor(c, dst, layout, v, n, r)
	})
	Replace(t, &table.CmdClearDepthStencilImage, func(c vk.CommandBuffer, dst vk.Image, layout vk.ImageLayout, v *vk.ClearDepthStencilValue, n uint32, r *vk.ImageSubresourceRange) {
		m.command(m.imageAccesses(subresourcesOf(dst, *r), layout, copyWrite, true))
		clearDepth(c, dst, layout, v, n, r)
	})
}

func (m *model) watchShaders(t testing.TB, table *vk.Table) {
	push, dispatch, indirect := table.CmdPushDescriptorSet, table.CmdDispatch, table.CmdDispatchIndirect
	Replace(t, &table.CmdPushDescriptorSet, func(c vk.CommandBuffer, point vk.PipelineBindPoint, layout vk.PipelineLayout, set, n uint32, writes *vk.WriteDescriptorSet) {
		for _, w := range unsafe.Slice(writes, n) {
			for _, p := range m.views[w.PImageInfo.ImageView] {
				m.wantLayout(p, w.PImageInfo.ImageLayout)
			}
		}
		push(c, point, layout, set, n, writes)
	})
	Replace(t, &table.CmdDispatch, func(c vk.CommandBuffer, x, y, z uint32) {
		m.runShaders()
		dispatch(c, x, y, z)
	})
	Replace(t, &table.CmdDispatchIndirect, func(c vk.CommandBuffer, b vk.Buffer, offset uint64) {
		m.runShaders(memoryAccess{bufferAt(b), indirectRead, false})
		indirect(c, b, offset)
	})
}

func (m *model) watchPasses(t testing.TB, table *vk.Table) {
	begin, end, bindVertices, bindIndices := table.CmdBeginRendering, table.CmdEndRendering, table.CmdBindVertexBuffers, table.CmdBindIndexBuffer
	draw, drawIndirect := table.CmdDraw, table.CmdDrawIndexedIndirect
	Replace(t, &table.CmdBeginRendering, func(c vk.CommandBuffer, info *vk.RenderingInfo) {
		color, depth := info.PColorAttachments, info.PDepthAttachment
		accesses := m.imageAccesses(m.views[color.ImageView], color.ImageLayout,
			scope{vk.PipelineStage2ColorAttachmentOutputBit, vk.Access2ColorAttachmentReadBit | vk.Access2ColorAttachmentWriteBit}, true)
		if depth != nil {
			accesses = append(accesses, m.imageAccesses(m.views[depth.ImageView], depth.ImageLayout, scope{
				vk.PipelineStage2EarlyFragmentTestsBit | vk.PipelineStage2LateFragmentTestsBit,
				vk.Access2DepthStencilAttachmentReadBit | vk.Access2DepthStencilAttachmentWriteBit,
			}, true)...)
		}
		m.command(accesses)
		m.inPass = true
		begin(c, info)
	})
	Replace(t, &table.CmdEndRendering, func(c vk.CommandBuffer) {
		m.inPass = false
		end(c)
	})
	Replace(t, &table.CmdBindVertexBuffers, func(c vk.CommandBuffer, first, n uint32, buffers *vk.Buffer, offsets *uint64) {
		m.vertices = bufferAt(*buffers)
		bindVertices(c, first, n, buffers, offsets)
	})
	Replace(t, &table.CmdBindIndexBuffer, func(c vk.CommandBuffer, b vk.Buffer, offset uint64, kind vk.IndexType) {
		m.indices = bufferAt(b)
		bindIndices(c, b, offset, kind)
	})
	Replace(t, &table.CmdDraw, func(c vk.CommandBuffer, vertices, instances, firstVertex, firstInstance uint32) {
		m.runShaders()
		draw(c, vertices, instances, firstVertex, firstInstance)
	})
	Replace(t, &table.CmdDrawIndexedIndirect, func(c vk.CommandBuffer, b vk.Buffer, offset uint64, n, stride uint32) {
		m.runShaders(memoryAccess{bufferAt(b), indirectRead, false},
			memoryAccess{m.vertices, scope{vk.PipelineStage2VertexAttributeInputBit, vk.Access2VertexAttributeReadBit}, false},
			memoryAccess{m.indices, scope{vk.PipelineStage2IndexInputBit, vk.Access2IndexReadBit}, false})
		drawIndirect(c, b, offset, n, stride)
	})
}
