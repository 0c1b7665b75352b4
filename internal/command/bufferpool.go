package command

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/resource"
)

const (
	stagingSize = 256 << 10
	// stagingAlignment suits uniform blocks and every pixel format on any device.
	stagingAlignment = 256
	// An idle buffer is evicted after maxIdleAge calls of put, or sooner if more than maxIdleBytes are idle.
	// Scratch memory lasts minScratchAge even then, since a large sort may well come in every frame.
	maxIdleAge    = 256
	minScratchAge = 8
	maxIdleBytes  = 256 << 20
)

// A pooledBuffer serves one submission and is then reused.
type pooledBuffer struct {
	*resource.Buffer
	class     memory.Class
	serial    uint64 // of the submission that it last served
	idleSince uint64 // by the pool's clock
}

// A bufferPool recycles staging and scratch buffers. It evicts the least recently used.
type bufferPool struct {
	mu    sync.Mutex
	idle  []pooledBuffer // oldest first
	clock uint64         // counts calls of put
}

// pooledSize rounds up by at most an eighth, so that similar requests share buffers.
func pooledSize(size int) int {
	step := 1 << max(bits.Len(uint(size))-4, 8)
	return memory.AlignUp(size, step)
}

// get skips the latest submission's buffers, which are idle only if the device happens to be
// quick. So the first frames make all the buffers that a slow one will need.
func (pool *bufferPool) get(q *Queue, size int, class memory.Class) (pooledBuffer, error) {
	size = pooledSize(size)
	latest := q.Submitted()
	pool.mu.Lock()
	for i, b := range slices.Backward(pool.idle) {
		if b.class == class && b.Size == size && b.serial != latest {
			pool.idle = slices.Delete(pool.idle, i, i+1)
			pool.mu.Unlock()
			return b, nil
		}
	}
	pool.mu.Unlock()
	b, err := q.store.NewBuffer("scratch", size, class)
	return pooledBuffer{Buffer: b, class: class}, err
}

func (pool *bufferPool) put(buffers []pooledBuffer) {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	pool.clock++
	for _, b := range buffers {
		b.idleSince = pool.clock
		pool.idle = append(pool.idle, b)
	}
	size := totalSize(pool.idle)
	pool.idle = slices.DeleteFunc(pool.idle, func(b pooledBuffer) bool {
		age := pool.clock - b.idleSince
		evicted := age > maxIdleAge || size > maxIdleBytes && (b.class != memory.Device || age > minScratchAge)
		if evicted {
			size -= b.Size
			_ = b.Close()
		}
		return evicted
	})
}

func (pool *bufferPool) closeIdle() {
	pool.mu.Lock()
	defer pool.mu.Unlock()
	for _, b := range pool.idle {
		_ = b.Close()
	}
	reset(&pool.idle)
}

func totalSize(pooled []pooledBuffer) (size int) {
	for _, b := range pooled {
		size += b.Size
	}
	return size
}

func (l *List) takePooled(size int, class memory.Class) (resource.Span, error) {
	b, err := l.queue.bufferPool.get(l.queue, size, class)
	if err != nil {
		return resource.Span{}, err
	}
	l.pooled = append(l.pooled, b)
	return b.All(), nil
}

// Scratch returns device memory, with undefined contents, that is the list's until it has run.
func (l *List) Scratch(size int) (resource.Span, error) { return l.takePooled(size, memory.Device) }

// ArgumentScratch is Scratch for the arguments of indirect draws. A list's share one buffer while they fit.
func (l *List) ArgumentScratch(size int) (resource.Span, error) {
	return l.suballocate(&l.argumentSpace, size, stagingSize, memory.Device)
}

// Stage copies data to memory that the device can read until the list has run.
func (l *List) Stage(data []byte) (span resource.Span, err error) {
	store := l.queue.store
	if err := store.Enter(); err != nil { // closing the device unmaps the memory
		return span, err
	}
	defer store.Leave()
	span, err = l.suballocate(&l.staging, len(data), stagingSize, memory.Upload)
	if err == nil {
		copy(span.Bytes[span.Start:], data)
	}
	return span, err
}

// suballocate takes some bytes from the rest of a buffer. If too few are left, it first takes a pooled buffer of at least minSize.
func (l *List) suballocate(rest *resource.Span, length, minSize int, class memory.Class) (span resource.Span, err error) {
	size := memory.AlignUp(length, stagingAlignment)
	if size > rest.Length {
		*rest, err = l.takePooled(max(size, minSize), class)
		if err != nil {
			return span, err
		}
	}
	span = resource.Span{Buffer: rest.Buffer, Start: rest.Start, Length: length}
	rest.Start += size
	rest.Length -= size
	return span, nil
}
