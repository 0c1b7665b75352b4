package command

import (
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// An encoder writes a segment into a command buffer. It shares nothing that it changes with another.
type encoder struct {
	store *resource.Store
	arena vk.Arena
	encoding
}

// encoding is an encoder's state for one segment.
type encoding struct {
	batch   *batch
	segment segment
	*commandBuffer

	bound [2]bound // by bind point
	err   error
}

// run leaves any error in the encoder.
func (e *encoder) run() {
	e.err = e.begin()
	if e.err != nil {
		return
	}
	e.pipelineBarrier(e.segment.opening)
	if e.segment.queries > 0 {
		e.startTimestamps()
	}
	e.encodeSteps()
	e.pipelineBarrier(e.segment.closing.hostReads)
	e.pipelineBarrier(e.segment.closing.reports)
	e.pipelineBarrier(e.segment.closing.release)
	if err := e.store.VK.EndCommandBuffer(e.commands).Err("finishing a command buffer"); err != nil {
		e.err = err
	}
}

func (e *encoder) begin() error {
	e.arena.Reset()
	if err := e.store.VK.ResetCommandPool(e.store.Handle, e.pool, 0).Err("resetting a command pool"); err != nil {
		return err
	}
	if err := e.prepareSets(e.store, &e.arena, e.segment.pooledSets); err != nil {
		return err
	}
	info := vk.New(&e.arena, vk.CommandBufferBeginInfo{Flags: vk.CommandBufferUsageOneTimeSubmitBit})
	return e.store.VK.BeginCommandBuffer(e.commands, info).Err("starting a command buffer")
}

func (e *encoder) encodeSteps() {
	steps := e.segment.steps
	depth := 0 // of nested groups
	for i := range steps {
		s := &steps[i]
		e.arena.Reset()
		switch s.kind {
		case kindBeginGroup:
			e.beginLabel(s.name)
			depth++
		case kindEndGroup:
			depth--
			e.endLabel()
		default:
			e.labelledCommand(i, depth > 0)
		}
		if s.timestamp > 0 {
			e.writeTimestamp(s.timestamp)
		}
	}
}

func (e *encoder) pipelineBarrier(b barrier) {
	if b != nil {
		e.store.VK.CmdPipelineBarrier2(e.commands, b)
	}
}

// labelledCommand gives neighbours of one name one label, since each costs two calls. In a group a transfer needs none,
// and the rest need one only while a debugger is attached.
func (e *encoder) labelledCommand(i int, inGroup bool) {
	steps := e.segment.steps
	s := &steps[i]
	isLabelled := !inGroup || s.kind != kindTransfer && e.store.HasTool
	sharesLabel := func(j int) bool {
		return j >= 0 && j < len(steps) && steps[j].kind == s.kind && steps[j].name == s.name
	}
	if isLabelled && !sharesLabel(i-1) {
		e.beginLabel(s.name)
	}
	e.command(s)
	if isLabelled && !sharesLabel(i+1) {
		e.endLabel()
	}
}

// command writes a transfer, a dispatch or a render pass.
func (e *encoder) command(s *step) {
	e.pipelineBarrier(s.barrier)
	switch s.kind {
	case kindPass:
		e.pass(&e.segment.passes[s.index])
	case kindDispatch:
		e.dispatch(&e.segment.dispatches[s.index])
	default:
		e.transfer(&e.segment.transfers[s.index])
	}
}

// hasLabels is false on a transfer queue, where only later versions of the specification allow them.
func (e *encoder) hasLabels() bool {
	return e.store.DebugLabels && e.batch.queue != driver.TransferQueue
}

func (e *encoder) beginLabel(name string) {
	if e.hasLabels() {
		e.store.VK.CmdBeginDebugUtilsLabel(e.commands, vk.New(&e.arena, vk.DebugUtilsLabel{PLabelName: e.arena.String(name)}))
	}
}

func (e *encoder) endLabel() {
	if e.hasLabels() {
		e.store.VK.CmdEndDebugUtilsLabel(e.commands)
	}
}
