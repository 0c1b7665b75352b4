package resource

import (
	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/vk"
)

// sharing returns the fields that let all the device's queues use a buffer or an image at once.
func (s *Store) sharing(a *vk.Arena) (mode vk.SharingMode, count uint32, families *uint32) {
	all := s.WorkFamilies()
	if len(all) == 1 {
		return vk.SharingModeExclusive, 0, nil
	}
	return vk.SharingModeConcurrent, uint32(len(all)), vk.Slice(a, all...)
}

// isExclusive reports that the image has to be handed from queue to queue, because sharing it could cost
// its framebuffer compression. A block-compressed image has none to lose.
func (m *Image) isExclusive() bool {
	return !m.Store.SharesImages && !format.Of(m.Format).IsCompressed()
}
