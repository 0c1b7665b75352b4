package resource

import (
	"errors"

	"github.com/scoria/scoria/internal/vk"
)

// ReclaimOnOOM runs some work. If that runs out of memory, it frees all cached and closed resources and runs the work once more.
// That waits for the device, since what has been closed lives until the submissions that use it have finished.
// The caller has entered the device, and does not hold the queue's lock.
func (s *Store) ReclaimOnOOM(work func() error) error {
	if err := work(); !errors.Is(err, vk.ErrOutOfMemory) {
		return err
	}
	if err := s.Reclaim(); err != nil {
		return err
	}
	s.Allocator.FreeEmptyBlocks()
	return work()
}
