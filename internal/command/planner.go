package command

import (
	"slices"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/vk"
)

// A barrier is nil where none is needed.
type barrier = *vk.DependencyInfo

// A segment is the part of a planned list that goes in one command buffer.
type segment struct {
	// recording has only the segment's own steps. It is a copy, since the list's slices may grow while they are encoded.
	recording
	// opening comes before its steps, and closing after them.
	opening barrier
	closing closingBarriers
	// queries is how many timestamps it resets, for the whole list.
	queries    int
	pooledSets setCount
}

// closingBarriers end a submission.
type closingBarriers struct{ hostReads, reports, release barrier }

// A planner fills in all that depends on earlier commands: barriers, image layouts and the numbers of timestamps.
// After that, a list's segments can be encoded in any order. The queue's lock guards it and every resource's history.
type planner struct {
	tracker hazard.Tracker
	// arena holds the barriers until the list has been encoded.
	arena vk.Arena

	// list is nil between batches.
	list    *List
	batch   *batch
	planned struct{ steps, uses int }
	// nextBarrier is the first step that the barriers so far do not cover.
	nextBarrier int
	// pooledSets is for the segment that is being planned.
	pooledSets setCount
}

func (p *planner) begin(l *List, b *batch) {
	p.list = l
	p.batch = b
	p.planned.steps = 0
	p.planned.uses = 0
	p.nextBarrier = 0
	p.arena.Reset()
}

func (p *planner) unplannedUses() []hazard.Use { return p.list.uses[p.planned.uses:] }

// acquire takes over what other queues have released, of the images that have yet to be planned.
func (p *planner) acquire() barrier { return p.newBarrier(nil, p.tracker.Acquire(p.unplannedUses())) }

func (p *planner) release(to driver.QueueKind) barrier {
	return p.newBarrier(nil, p.tracker.Release(p.list.uses, to))
}

// planRelease returns a segment that only releases the exclusive images that the list needs on another queue.
func (p *planner) planRelease(to driver.QueueKind) (s segment) {
	s.opening = p.acquire()
	s.closing.release = p.release(to)
	return s
}

// planSegment takes the steps that have been recorded since the last one.
func (p *planner) planSegment() segment {
	l := p.list
	s := segment{recording: l.recording, opening: p.acquire()}
	s.steps = l.steps[p.planned.steps:]
	if p.planned.steps == 0 {
		s.queries = p.batch.timestamps.reserved
	}
	p.pooledSets = setCount{}
	for p.planned.steps < len(l.steps) {
		p.planNamedRun()
	}
	p.planned.uses = len(l.uses)
	s.pooledSets = p.pooledSets
	return s
}

// planNamedRun takes an outermost group, or a step outside any, together with its neighbours of the same name. They share a timestamp.
func (p *planner) planNamedRun() {
	steps := p.list.steps
	i := p.planned.steps
	name := steps[i].name
	depth := 0 // of nested groups
	for ; i < len(steps); i++ {
		if depth == 0 && steps[i].name != name {
			break
		}
		steps[i].stepPlan = stepPlan{} // a cancelled batch may have left one
		switch steps[i].kind {
		case kindBeginGroup:
			depth++
		case kindEndGroup:
			depth--
		case kindPass:
			p.planRenderPass(&steps[i])
		case kindTransfer, kindDispatch:
			p.planCommand(i)
		}
	}
	steps[i-1].timestamp = p.batch.timestamps.add(name)
	p.planned.steps = i
}

func (p *planner) planCommand(i int) {
	s := &p.list.steps[i]
	if i >= p.nextBarrier {
		p.nextBarrier = i + p.gatherIndependent(p.list.steps[i:])
		s.barrier = p.flush()
	}
	if s.kind == kindDispatch {
		p.planBinding(&p.list.dispatches[s.index].binding)
	}
}

// gatherIndependent takes the first of some steps, and as many after it as are independent of each other, so that
// they share a barrier and the device can run them together. It returns how many those are. A render pass ends them.
func (p *planner) gatherIndependent(steps []step) (count int) {
	conflicts := func(s step) bool { return p.tracker.Conflicts(sliceOf(p.list.uses, s.uses)) }
	for count < len(steps) && steps[count].kind != kindPass {
		overlap := steps[count:][:overlapLength(steps[count:])]
		if count > 0 && slices.ContainsFunc(overlap, conflicts) {
			break
		}
		for i := range overlap {
			p.tracker.Gather(sliceOf(p.list.uses, overlap[i].uses))
		}
		count += len(overlap)
	}
	return count
}

// planRenderPass puts the barriers of its draws first, since none may come inside it. Where a draw
// needs what an earlier one wrote, the pass is split there. Splits depend on the list alone, so planning it again makes the same ones.
func (p *planner) planRenderPass(s *step) {
	targets := sliceOf(p.list.uses, s.uses)
	draws := sliceOf(p.list.draws, p.list.passes[s.index].draws)
	s.barrier, draws = p.planDraws(targets, draws)
	for len(draws) > 0 {
		split := &draws[0]
		split.splitsPass = true
		split.barrier, draws = p.planDraws(targets, draws)
	}
}

// planDraws returns the barrier for the first of some draws and as many after it as are independent, and the draws that are left.
func (p *planner) planDraws(targets []hazard.Use, draws []draw) (shared barrier, rest []draw) {
	p.tracker.Gather(targets)
	count := 0
	for ; count < len(draws); count++ {
		uses := sliceOf(p.list.uses, draws[count].uses)
		if count > 0 && p.tracker.Conflicts(uses) {
			break
		}
		p.tracker.Gather(uses)
	}
	shared = p.flush()
	for i := range count {
		p.planBinding(&draws[i].binding)
	}
	return shared, draws[count:]
}

// planBinding notes the layouts that the last barrier has left its images in.
func (p *planner) planBinding(b *binding) {
	set := sliceOf(p.list.descriptors, b.descriptors)
	for i := range set {
		if d := &set[i]; d.History != nil {
			d.layout = d.History.Layout(d.Range)
		}
	}
	if len(set) > 0 && !b.layout.Pushed {
		p.pooledSets.add(set)
	}
}

func (p *planner) planClosing() (closing closingBarriers) {
	p.tracker.Gather(p.list.hostReads)
	closing.hostReads = p.flush()
	if len(p.list.reports) > 0 {
		closing.reports = p.reportBarrier()
	}
	if p.batch.queue == driver.TransferQueue { // releasing later would make a frame wait for all the uploads in between
		closing.release = p.release(driver.MainQueue)
	}
	return closing
}

// flush returns what the gathered uses need.
func (p *planner) flush() barrier { return p.newBarrier(p.tracker.Flush()) }

func (p *planner) newBarrier(buffers []vk.BufferMemoryBarrier2, images []vk.ImageMemoryBarrier2) barrier {
	if len(buffers)+len(images) == 0 {
		return nil
	}
	return vk.New(&p.arena, vk.DependencyInfo{
		BufferMemoryBarrierCount: uint32(len(buffers)), PBufferMemoryBarriers: vk.Slice(&p.arena, buffers...),
		ImageMemoryBarrierCount: uint32(len(images)), PImageMemoryBarriers: vk.Slice(&p.arena, images...),
	})
}

// reportBarrier makes the shaders' panic reports visible to the host.
func (p *planner) reportBarrier() barrier {
	return vk.New(&p.arena, vk.DependencyInfo{MemoryBarrierCount: 1, PMemoryBarriers: vk.New(&p.arena, vk.MemoryBarrier2{
		SrcStageMask: vk.PipelineStage2AllCommandsBit, SrcAccessMask: vk.Access2ShaderStorageWriteBit,
		DstStageMask: vk.PipelineStage2HostBit, DstAccessMask: vk.Access2HostReadBit,
	})})
}
