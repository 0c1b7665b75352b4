package hazard

import (
	"iter"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
)

// Serials holds the number of one submission on each queue, or zero for none.
type Serials [driver.QueueKinds]uint64

// Include raises each number to the other's.
func (s *Serials) Include(other *Serials) {
	for queue := range s {
		s[queue] = max(s[queue], other[queue])
	}
}

// anyWrite stands for all that a queue did before another used a subresource. A barrier from it also follows a semaphore's wait.
var anyWrite = Access{Stages: vk.PipelineStage2AllCommandsBit, Mask: vk.Access2MemoryWriteBit}

// Begin starts a submission.
func (t *Tracker) Begin(queue driver.QueueKind, serial uint64) {
	t.queue = queue
	t.serial = serial
	t.waits = Serials{}
}

// Waits returns the submissions that this one must follow. Those on its own queue are left to barriers.
// A number may be that of a submission which was rolled back.
func (t *Tracker) Waits() Serials {
	waits := t.waits
	waits[t.queue] = 0
	return waits
}

// order notes that this submission uses a subresource, and what it has to wait for.
func (t *Tracker) order(c *subresource, writes bool) {
	if writes {
		t.waits.Include(&c.lastUse)
		c.lastWrite[t.queue] = t.serial
	} else {
		t.waits.Include(&c.lastWrite)
	}
	c.lastUse[t.queue] = t.serial
}

// moveTo has the state describe another queue, whose barriers cannot name the stages of the last.
func (s *state) moveTo(queue driver.QueueKind) {
	written := anyWrite
	written.Layout = s.written.Layout
	*s = state{written: written, queue: queue, releasedBy: queue}
}

// An ownedPart is a subresource of an exclusive image, whose contents are valid on one queue alone.
type ownedPart struct {
	*subresource
	resource   *Resource
	mip, layer int32
}

// owned yields the parts of some uses that a queue owns, for a submission on the target queue.
func owned(uses []Use, owner, target driver.QueueKind) iter.Seq[ownedPart] {
	return func(yield func(ownedPart) bool) {
		for i := range uses {
			u := &uses[i]
			r := u.Resource
			if !r.exclusive || target == driver.MainQueue && !r.leftMain {
				continue
			}
			for mip := u.FirstMip; mip < u.FirstMip+u.Mips; mip++ {
				for layer := u.FirstLayer; layer < u.FirstLayer+u.Layers; layer++ {
					c := &r.subresources[mip*r.layers+layer]
					hasContents := c.written.Layout != vk.ImageLayoutUndefined
					if hasContents && c.queue == owner && !yield(ownedPart{subresource: c, resource: r, mip: mip, layer: layer}) {
						return
					}
				}
			}
		}
	}
}

// NeedsRelease reports whether a queue owns any of what the target queue is about to use.
func NeedsRelease(uses []Use, owner, target driver.QueueKind) bool {
	for range owned(uses, owner, target) {
		return true
	}
	return false
}

// Release returns the barriers by which this submission hands what it owns of some uses to another queue.
// They are valid until the next call. Acquire must have come first.
func (t *Tracker) Release(uses []Use, to driver.QueueKind) []vk.ImageMemoryBarrier2 {
	t.images = t.images[:0]
	for p := range owned(uses, t.queue, to) {
		barrier := t.ownershipBarrier(p, t.queue, to)
		barrier.SrcStageMask, barrier.SrcAccessMask = anyWrite.Stages, anyWrite.Mask
		t.images = append(t.images, barrier)
		p.moveTo(to)
		p.releasedBy = t.queue
		p.resource.leftMain = true
	}
	return t.images
}

// Acquire returns the barriers by which this submission takes over what has been released to its queue, of some uses.
// They go before its other commands, and are valid until the next call.
func (t *Tracker) Acquire(uses []Use) []vk.ImageMemoryBarrier2 {
	t.images = t.images[:0]
	for p := range owned(uses, t.queue, t.queue) {
		if p.releasedBy == t.queue {
			continue
		}
		barrier := t.ownershipBarrier(p, p.releasedBy, t.queue)
		barrier.SrcStageMask, barrier.DstStageMask = anyWrite.Stages, anyWrite.Stages
		t.images = append(t.images, barrier)
		p.releasedBy = t.queue
	}
	return t.images
}

// ownershipBarrier notes one half of a queue family ownership transfer, which counts as a write, and returns what both halves share.
func (t *Tracker) ownershipBarrier(p ownedPart, from, to driver.QueueKind) vk.ImageMemoryBarrier2 {
	t.undo = append(t.undo, undoRecord{subresource: p.subresource, old: p.state})
	t.order(p.subresource, true)
	return vk.ImageMemoryBarrier2{
		SrcQueueFamilyIndex: t.Families[from], DstQueueFamilyIndex: t.Families[to],
		OldLayout: p.written.Layout, NewLayout: p.written.Layout,
		Image: p.resource.image, SubresourceRange: Range{FirstMip: p.mip, Mips: 1, FirstLayer: p.layer, Layers: 1}.Vulkan(p.resource.aspect),
	}
}
