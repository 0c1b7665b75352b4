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
	// An idle buffer goes after idleLife returns, or sooner if more than idleBytes are idle.
	// Scratch memory lasts scratchLife even then, since a large sort may well come in every frame.
	idleLife    = 256
	scratchLife = 8
	idleBytes   = 256 << 20
)

// A loan is a buffer that serves one submission and is then lent again.
type loan struct {
	*resource.Buffer
	class    memory.Class
	serial   uint64 // of the submission that it last served
	returned uint64
}

type lender struct {
	mu    sync.Mutex
	idle  []loan // oldest first
	clock uint64
}

// loanSize rounds up by at most an eighth, so that similar requests share buffers.
func loanSize(size int) int { return memory.AlignUp(size, 1<<max(bits.Len(uint(size))-4, 8)) }

// lend passes over the latest submission's buffers, which are idle only if the device happens to be
// quick. So the first frames make all the buffers that a slow one will need.
func (ld *lender) lend(q *Queue, size int, class memory.Class) (loan, error) {
	size, latest := loanSize(size), q.Submitted()
	ld.mu.Lock()
	for i, l := range slices.Backward(ld.idle) {
		if l.class == class && l.Size == size && l.serial != latest {
			ld.idle = slices.Delete(ld.idle, i, i+1)
			ld.mu.Unlock()
			return l, nil
		}
	}
	ld.mu.Unlock()
	b, err := q.store.NewBuffer("scratch", size, class)
	return loan{Buffer: b, class: class}, err
}

func (ld *lender) takeBack(loans []loan) {
	ld.mu.Lock()
	defer ld.mu.Unlock()
	ld.clock++
	for _, l := range loans {
		l.returned = ld.clock
		ld.idle = append(ld.idle, l)
	}
	size := totalSize(ld.idle)
	ld.idle = slices.DeleteFunc(ld.idle, func(l loan) bool {
		age := ld.clock - l.returned
		goes := age > idleLife || size > idleBytes && (l.class != memory.Device || age > scratchLife)
		if goes {
			size -= l.Size
			_ = l.Close()
		}
		return goes
	})
}

func (ld *lender) dropIdle() {
	ld.mu.Lock()
	defer ld.mu.Unlock()
	for _, l := range ld.idle {
		_ = l.Close()
	}
	empty(&ld.idle)
}

func totalSize(loans []loan) (size int) {
	for _, l := range loans {
		size += l.Size
	}
	return size
}

func (l *List) borrow(size int, class memory.Class) (resource.Span, error) {
	lent, err := l.queue.lender.lend(l.queue, size, class)
	if err != nil {
		return resource.Span{}, err
	}
	l.loans = append(l.loans, lent)
	return lent.All(), nil
}

// Scratch returns device memory, with undefined contents, that is the list's until it has run.
func (l *List) Scratch(size int) (resource.Span, error) { return l.borrow(size, memory.Device) }

// Stage copies data to memory that the device can read until the list has run.
func (l *List) Stage(data []byte) (span resource.Span, err error) {
	store := l.queue.store
	if err := store.Enter(); err != nil { // closing the device unmaps the memory
		return span, err
	}
	defer store.Leave()
	span, err = l.carve(&l.staging, len(data), stagingSize, memory.Upload)
	if err == nil {
		copy(span.Bytes[span.Start:], data)
	}
	return span, err
}

// carve takes some bytes from what is left of a buffer, and first borrows another of at least some size if that is too little.
func (l *List) carve(rest *resource.Span, length, leastSize int, class memory.Class) (span resource.Span, err error) {
	size := memory.AlignUp(length, stagingAlignment)
	if size > rest.Length {
		if *rest, err = l.borrow(max(size, leastSize), class); err != nil {
			return span, err
		}
	}
	span = resource.Span{Buffer: rest.Buffer, Start: rest.Start, Length: length}
	rest.Start += size
	rest.Length -= size
	return span, nil
}
