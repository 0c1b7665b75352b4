// Package hazard derives pipeline barriers, layout transitions and waits between queues from what each command reads and writes.
//
// Each subresource keeps its last write and the reads since then. A write or a layout transition waits for
// both (write-after-write and write-after-read). A read waits for the write (read-after-write), unless
// an earlier barrier has made that visible to its stage and access.
//
// The same rules order submissions on different queues, by semaphores. An exclusive image also has to be
// released by the queue that owns it, and acquired by the next.
package hazard

import (
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
)

// An Access is a way of using a resource. Buffers have no layout.
type Access struct {
	Stages vk.PipelineStageFlags2
	Mask   vk.AccessFlags2
	Layout vk.ImageLayout
}

const writeMask = vk.Access2ShaderStorageWriteBit | vk.Access2TransferWriteBit |
	vk.Access2ColorAttachmentWriteBit | vk.Access2DepthStencilAttachmentWriteBit

// Writes reports that the access changes the resource.
func (a Access) Writes() bool { return a.Mask&writeMask != 0 }

func (a Access) union(b Access) Access {
	return Access{Stages: a.Stages | b.Stages, Mask: a.Mask | b.Mask, Layout: b.Layout}
}

// A dependency is one barrier, without its resource.
type dependency struct{ before, after Access }

// state is what the next barrier of a subresource depends on.
type state struct {
	// written is the last write or layout transition, and has the current layout.
	written Access
	// read holds the reads since then. The write is visible to all of them.
	read Access
	// queue is the one that those happened on, and the owner of an exclusive image.
	queue driver.QueueKind
	// releasedBy is the same, unless another queue has released the image and this one has yet to acquire it.
	releasedBy driver.QueueKind
}

// advance notes an access, and returns the barrier that must come before it, if any.
func (s *state) advance(next Access) (d dependency, needed bool) {
	transition := next.Layout != s.written.Layout
	if transition || next.Writes() {
		d = dependency{before: s.written, after: next}
		d.before.Stages |= s.read.Stages
		s.written = Access{Stages: next.Stages, Mask: next.Mask & writeMask, Layout: next.Layout}
		s.read = Access{}
		if !next.Writes() {
			s.read = next
		}
		return d, transition || d.before.Stages != 0
	}
	// The barrier repeats the earlier reads, so that the write is visible to every pairing of a stage and an access in s.read.
	all := s.read.union(next)
	needed = all != s.read && s.written.Stages != 0
	s.read = all
	return dependency{before: s.written, after: all}, needed
}
