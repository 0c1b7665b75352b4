// Package hazard derives barriers and layout changes from what each command reads and writes.
package hazard

import "github.com/scoria/scoria/internal/vk"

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
	return Access{a.Stages | b.Stages, a.Mask | b.Mask, b.Layout}
}

// A dependency is one barrier, less the resource.
type dependency struct{ before, after Access }

// state is the history of a buffer, or of one level of one layer of an image.
type state struct {
	// written is the last write or layout change, and has the current layout.
	written Access
	// read holds the reads since then. The write is visible to all of them.
	read Access
}

// advance notes an access, and returns the barrier that must come before it, if any.
func (s *state) advance(next Access) (d dependency, needed bool) {
	if relayout := next.Layout != s.written.Layout; relayout || next.Writes() {
		d = dependency{s.written, next}
		d.before.Stages |= s.read.Stages
		*s = state{written: Access{next.Stages, next.Mask & writeMask, next.Layout}}
		if !next.Writes() {
			s.read = next
		}
		return d, relayout || d.before.Stages != 0
	}
	// The barrier repeats the earlier reads, so that each stage in s.read sees through each access in it.
	all := s.read.union(next)
	needed = all != s.read && s.written.Stages != 0
	s.read = all
	return dependency{s.written, all}, needed
}
