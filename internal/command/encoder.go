package command

import (
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/vk"
)

// An encoder writes lists into command buffers. The queue's lock guards it and every resource's history.
type encoder struct {
	store   *resource.Store
	tracker hazard.Tracker
	arena   vk.Arena

	// Of the list being written:
	list     *List
	batch    *batch
	commands vk.CommandBuffer
	bound    [2]bound // by bind point
	// nextBarrier is the first step that the barriers so far do not cover.
	nextBarrier int
	err         error
}

func (e *encoder) encode(l *List, b *batch) error {
	if err := e.begin(l, b); err != nil {
		return err
	}
	if err := b.prepareSets(e.store, &e.arena, l.pooledSets); err != nil {
		return err
	}
	b.timestamps.names = b.timestamps.names[:0]
	if b.timestamps.areWanted() {
		if err := b.timestamps.start(e, len(l.steps)); err != nil {
			return err
		}
	}
	depth := 0  // of nested groups
	group := "" // the name of the outermost group, or of a step outside any
	for i := range l.steps {
		s := &l.steps[i]
		e.arena.Reset()
		if depth == 0 {
			group = s.name
		}
		switch s.kind {
		case kindBeginGroup:
			depth++
			e.beginLabel(s.name)
		case kindEndGroup:
			depth--
			e.endLabel()
		default:
			e.labelledCommand(i, depth > 0)
		}
		// Neighbours of one name are timed as one pass.
		if b.timestamps.areWanted() && depth == 0 && (i+1 == len(l.steps) || l.steps[i+1].name != group) {
			b.timestamps.write(e, group)
		}
	}
	e.tracker.Gather(l.hostReads)
	e.barrier()
	if len(l.reports) > 0 {
		e.reportBarrier()
	}
	if b.queue == driver.TransferQueue { // releasing later would make a frame wait for all the uploads in between
		e.pipelineBarrier(nil, e.tracker.Release(l.uses, driver.MainQueue))
	}
	return e.end()
}

// encodeRelease writes only the release of the exclusive images that a list needs on another queue.
func (e *encoder) encodeRelease(l *List, b *batch, to driver.QueueKind) error {
	if err := e.begin(l, b); err != nil {
		return err
	}
	e.pipelineBarrier(nil, e.tracker.Release(l.uses, to))
	return e.end()
}

func (e *encoder) end() error {
	if err := e.store.VK.EndCommandBuffer(e.commands).Err("finishing a command buffer"); err != nil {
		return err
	}
	return e.err
}

func (e *encoder) begin(l *List, b *batch) error {
	e.list = l
	e.batch = b
	e.commands = b.commands
	e.bound = [2]bound{}
	e.nextBarrier = 0
	e.err = nil
	e.arena.Reset()
	if err := e.store.VK.ResetCommandPool(e.store.Handle, b.pool, 0).Err("resetting a command pool"); err != nil {
		return err
	}
	info := vk.New(&e.arena, vk.CommandBufferBeginInfo{Flags: vk.CommandBufferUsageOneTimeSubmitBit})
	if err := e.store.VK.BeginCommandBuffer(e.commands, info).Err("starting a command buffer"); err != nil {
		return err
	}
	e.pipelineBarrier(nil, e.tracker.Acquire(l.uses))
	return nil
}

// labelledCommand gives neighbours of one name one label, since each costs two calls. In a group a transfer needs none,
// and the rest need one only while a debugger is attached.
func (e *encoder) labelledCommand(i int, inGroup bool) {
	steps := e.list.steps
	s := &steps[i]
	isLabelled := !inGroup || s.kind != kindTransfer && e.store.HasTool
	sharesLabel := func(j int) bool {
		return j >= 0 && j < len(steps) && steps[j].kind == s.kind && steps[j].name == s.name
	}
	if isLabelled && !sharesLabel(i-1) {
		e.beginLabel(s.name)
	}
	e.command(i)
	if isLabelled && !sharesLabel(i+1) {
		e.endLabel()
	}
}

// command writes the ith step, which is a transfer, a dispatch or a render pass.
func (e *encoder) command(i int) {
	s := &e.list.steps[i]
	if s.kind == kindPass {
		e.pass(&e.list.passes[s.index], sliceOf(e.list.uses, s.uses))
		return
	}
	if i >= e.nextBarrier {
		e.nextBarrier = i + e.sharedBarrier(e.list.steps[i:])
	}
	if s.kind == kindDispatch {
		e.dispatch(&e.list.dispatches[s.index])
	} else {
		e.transfer(&e.list.transfers[s.index])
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
