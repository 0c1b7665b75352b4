package hazard

import (
	"iter"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
)

// A Resource is the synchronization state of a buffer or an image. Only a Tracker touches it.
type Resource struct {
	buffer       vk.Buffer
	image        vk.Image
	aspect       vk.ImageAspectFlags
	layers       int32
	subresources []subresource // by level, then layer
	// exclusive reports an image that belongs to one queue at a time, and leftMain that this has not always been the main one.
	exclusive, leftMain bool

	// Of the uses being gathered:
	last         Use
	isWritten    bool
	mixedLayouts bool // both sampled and a storage image, which only the general layout allows
}

// A subresource is a buffer, or one mip level of one layer of an image.
type subresource struct {
	state
	pending Access // the union of the gathered uses
	// These only rise, so a rollback can leave them: at worst a submission waits for more than it must.
	lastUse, lastWrite Serials
}

// ForBuffer returns the state of a new buffer, which all queues share.
func ForBuffer(buffer vk.Buffer) *Resource {
	return &Resource{buffer: buffer, layers: 1, subresources: make([]subresource, 1)}
}

// ForImage returns the state of a new image.
func ForImage(image vk.Image, aspect vk.ImageAspectFlags, mips, layers int32, exclusive bool) *Resource {
	return &Resource{image: image, aspect: aspect, layers: layers, subresources: make([]subresource, mips*layers), exclusive: exclusive}
}

// Acquired notes that a swapchain image's contents are undefined, and that a semaphore is awaited at a stage.
func (r *Resource) Acquired(stage vk.PipelineStageFlags2) {
	r.subresources[0].state = state{read: Access{Stages: stage}}
}

// Layout returns the layout that the last Flush left part of an image in.
func (r *Resource) Layout(part Range) vk.ImageLayout {
	return r.subresources[part.FirstMip*r.layers+part.FirstLayer].written.Layout
}

// A Range is some levels and layers of an image.
type Range struct{ FirstMip, Mips, FirstLayer, Layers int32 }

// Single is the range of a buffer, or of an image with one level and layer.
var Single = Range{Mips: 1, Layers: 1}

// Overlaps reports whether the ranges share a level of a layer.
func (r Range) Overlaps(o Range) bool {
	return r.FirstMip < o.FirstMip+o.Mips && o.FirstMip < r.FirstMip+r.Mips &&
		r.FirstLayer < o.FirstLayer+o.Layers && o.FirstLayer < r.FirstLayer+r.Layers
}

// Vulkan returns the range of an aspect in Vulkan's form.
func (r Range) Vulkan(aspect vk.ImageAspectFlags) vk.ImageSubresourceRange {
	return vk.ImageSubresourceRange{
		AspectMask: aspect, BaseMipLevel: uint32(r.FirstMip), LevelCount: uint32(r.Mips),
		BaseArrayLayer: uint32(r.FirstLayer), LayerCount: uint32(r.Layers),
	}
}

// A Use is one access by one command.
type Use struct {
	Resource *Resource
	Range
	Access
}

func (u *Use) subresources() iter.Seq[*subresource] {
	return func(yield func(*subresource) bool) {
		for mip := u.FirstMip; mip < u.FirstMip+u.Mips; mip++ {
			row := u.Resource.subresources[mip*u.Resource.layers+u.FirstLayer:][:u.Layers]
			for i := range row {
				if !yield(&row[i]) {
					return
				}
			}
		}
	}
}

// A Tracker gathers the uses of a run of independent commands or draws, and turns them into barriers.
// It must see commands in the order that they are submitted.
type Tracker struct {
	Families [driver.QueueKinds]uint32

	// Of the submission:
	queue  driver.QueueKind
	serial uint64
	waits  Serials

	gathered []Use
	buffers  []vk.BufferMemoryBarrier2
	images   []vk.ImageMemoryBarrier2
	undo     []undoRecord
}

type undoRecord struct {
	subresource *subresource
	old         state
}

// Conflicts reports whether uses would need a barrier between them and those gathered.
func (t *Tracker) Conflicts(uses []Use) bool {
	for i := range uses {
		u := &uses[i]
		if *u == u.Resource.last && !u.Resource.isWritten {
			continue
		}
		for c := range u.subresources() {
			isUsed := c.pending != Access{}
			if isUsed && (c.pending.Writes() || u.Writes() || c.pending.Layout != u.Layout) {
				return true
			}
		}
	}
	return false
}

// Gather adds uses to those that the next Flush prepares for.
func (t *Tracker) Gather(uses []Use) {
	for i := range uses {
		u := &uses[i]
		r := u.Resource
		if *u == r.last {
			continue
		}
		r.last = *u
		r.isWritten = r.isWritten || u.Writes()
		t.gathered = append(t.gathered, *u)
		for c := range u.subresources() {
			r.mixedLayouts = r.mixedLayouts || c.pending != Access{} && c.pending.Layout != u.Layout
			c.pending = c.pending.union(u.Access)
		}
	}
}

// Flush returns the barriers that the gathered uses need. They are valid until the next call.
func (t *Tracker) Flush() ([]vk.BufferMemoryBarrier2, []vk.ImageMemoryBarrier2) {
	t.buffers, t.images = t.buffers[:0], t.images[:0]
	for i := range t.gathered {
		u := &t.gathered[i]
		for mip := u.FirstMip; mip < u.FirstMip+u.Mips; mip++ {
			for layer := u.FirstLayer; layer < u.FirstLayer+u.Layers; layer++ {
				t.flushSubresource(u.Resource, mip, layer)
			}
			t.mergeLevels()
		}
	}
	for _, u := range t.gathered {
		u.Resource.last = Use{}
		u.Resource.isWritten = false
		u.Resource.mixedLayouts = false
	}
	clear(t.gathered)
	t.gathered = t.gathered[:0]
	return t.buffers, t.images
}

func (t *Tracker) flushSubresource(r *Resource, mip, layer int32) {
	c := &r.subresources[mip*r.layers+layer]
	next := c.pending
	old := c.state
	if next == (Access{}) {
		return
	}
	c.pending = Access{}
	if r.mixedLayouts && next.Layout == vk.ImageLayoutShaderReadOnlyOptimal {
		next.Layout = vk.ImageLayoutGeneral
	}
	if c.queue != t.queue {
		c.moveTo(t.queue)
		r.leftMain = true
	}
	t.order(c, next.Writes() || next.Layout != c.written.Layout)
	d, needed := c.advance(next)
	if c.state != old {
		t.undo = append(t.undo, undoRecord{subresource: c, old: old})
	}
	switch {
	case !needed:
	case r.image == 0:
		t.buffers = append(t.buffers, vk.BufferMemoryBarrier2{
			SrcStageMask: d.before.Stages, SrcAccessMask: d.before.Mask, DstStageMask: d.after.Stages, DstAccessMask: d.after.Mask,
			SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
			Buffer: r.buffer, Size: vk.WholeSize,
		})
	default:
		t.images = append(t.images, vk.ImageMemoryBarrier2{
			SrcStageMask: d.before.Stages, SrcAccessMask: d.before.Mask, DstStageMask: d.after.Stages, DstAccessMask: d.after.Mask,
			SrcQueueFamilyIndex: vk.QueueFamilyIgnored, DstQueueFamilyIndex: vk.QueueFamilyIgnored,
			OldLayout: d.before.Layout, NewLayout: d.after.Layout,
			Image: r.image, SubresourceRange: Range{FirstMip: mip, Mips: 1, FirstLayer: layer, Layers: 1}.Vulkan(r.aspect),
		})
		t.mergeLast(func(r *vk.ImageSubresourceRange) (*uint32, *uint32) { return &r.BaseArrayLayer, &r.LayerCount })
	}
}

func (t *Tracker) mergeLevels() {
	t.mergeLast(func(r *vk.ImageSubresourceRange) (*uint32, *uint32) { return &r.BaseMipLevel, &r.LevelCount })
}

// mergeLast joins the last two image barriers if they differ only in following one another along an axis.
func (t *Tracker) mergeLast(axis func(*vk.ImageSubresourceRange) (first, count *uint32)) {
	n := len(t.images)
	if n < 2 {
		return
	}
	a, b := &t.images[n-2], &t.images[n-1]
	firstA, countA := axis(&a.SubresourceRange)
	firstB, countB := axis(&b.SubresourceRange)
	if *firstA+*countA != *firstB {
		return
	}
	// With the axis made equal, one comparison covers all the other fields.
	original := *b
	total := *countA + *countB
	*firstB, *countB = *firstA, *countA
	if *a != *b {
		*b = original
		return
	}
	*countA = total
	t.images = t.images[:n-1]
}

// Commit keeps what has been flushed since the last Commit or Rollback.
func (t *Tracker) Commit() {
	clear(t.undo)
	t.undo = t.undo[:0]
}

// Rollback forgets it instead, for commands that never reached the device.
func (t *Tracker) Rollback() {
	for i := len(t.undo) - 1; i >= 0; i-- {
		t.undo[i].subresource.state = t.undo[i].old
	}
	t.Commit()
}
