package command

import (
	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
)

// A batch is the Vulkan objects of one submission. It is used again once that has finished.
type batch struct {
	queue driver.QueueKind
	// buffers are made as they are needed. The submission has the first few.
	buffers    [maxSegments]commandBuffer
	segments   int
	timestamps timestamps

	serial uint64
	waits  hazard.Serials // the submissions on other queues that it follows
	list   *List          // nil if it only releases images to another queue
	references
}

// nextBuffer adds a command buffer to the submission.
func (b *batch) nextBuffer(store *resource.Store) (*commandBuffer, error) {
	next := &b.buffers[b.segments]
	if next.pool == 0 {
		made, err := newCommandBuffer(store, b.queue)
		if err != nil {
			return nil, err
		}
		*next = made
	}
	b.segments++
	return next, nil
}

func (b *batch) destroy(store *resource.Store) {
	for i := range b.buffers {
		b.buffers[i].destroy(store)
	}
	store.VK.DestroyQueryPool(store.Handle, b.timestamps.pool)
}
