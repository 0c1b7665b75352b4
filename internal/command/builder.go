package command

import (
	"cmp"
	"sync"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/resource"
)

const (
	// maxSegments is the most command buffers in a submission.
	maxSegments = 16
	// workers is enough to keep up with recording.
	workers = 3
)

// A builder turns one list at a time into a batch's command buffers, a segment at a time. The queue's lock guards it.
type builder struct {
	planner
	store    *resource.Store
	encoders [maxSegments]encoder

	// work is nil until the workers are first needed. They then stay, since starting a goroutine may allocate.
	work chan *encoder
	busy sync.WaitGroup
}

// nextEncoder returns one for the batch's next command buffer. Plan its segment afterwards, so that a failure loses no steps.
func (b *builder) nextEncoder() (*encoder, error) {
	buffer, err := b.batch.nextBuffer(b.store)
	if err != nil {
		return nil, err
	}
	e := &b.encoders[b.batch.segments-1]
	e.store = b.store
	e.encoding = encoding{batch: b.batch, commandBuffer: buffer}
	return e, nil
}

// encodeOnWorker adds a segment without waiting for it.
func (b *builder) encodeOnWorker() error {
	e, err := b.nextEncoder()
	if err != nil {
		return err
	}
	e.segment = b.planSegment()
	if b.work == nil {
		b.work = make(chan *encoder, maxSegments)
		for range workers {
			go b.serve(b.work)
		}
	}
	b.busy.Add(1)
	b.work <- e
	return nil
}

func (b *builder) serve(work <-chan *encoder) {
	for e := range work {
		e.run()
		b.busy.Done()
	}
}

// finish adds the last segment, and returns the first error of any.
func (b *builder) finish() error {
	last, err := b.nextEncoder()
	if err != nil {
		return err
	}
	last.segment = b.planSegment()
	last.segment.closing = b.planClosing()
	last.run()
	b.busy.Wait()
	for i := range b.batch.segments {
		err = cmp.Or(err, b.encoders[i].err)
	}
	return err
}

// encodeRelease is in place of the list's steps. It has the batch only release the exclusive images that those need on another queue.
func (b *builder) encodeRelease(to driver.QueueKind) error {
	e, err := b.nextEncoder()
	if err != nil {
		return err
	}
	e.segment = b.planRelease(to)
	e.run()
	return e.err
}

// commit keeps the batch's changes to the resources' histories, once it has been submitted.
func (b *builder) commit() {
	b.tracker.Commit()
	b.list = nil
}

// cancel drops the batch that is being built, if any, and leaves the histories as they were before it.
func (b *builder) cancel() {
	b.busy.Wait()
	b.tracker.Rollback()
	b.list = nil
}

func (b *builder) close() {
	b.cancel()
	if b.work != nil {
		close(b.work)
	}
}
