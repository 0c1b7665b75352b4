package split

import (
	"slices"
	"sync"
	"sync/atomic"
)

// originals keeps the values that elements had before a job, by copy-on-write. So the CPU can work in place while
// devices are sent the old values, a merge can tell what each member has changed, and a job that fails can be undone.
type originals struct {
	arrays []array
	host   [][]byte

	mu      sync.Mutex
	changed sync.Cond
	// copies has each saved element at its own index. The team keeps it between jobs.
	copies  [][]byte
	saved   []spans
	reading []*reader
}

// A reader is a device that is copying elements from the host's slice.
type reader struct {
	array    int
	elements spans
}

// save must come before elements are changed in the host's slice. One goroutine at a time calls it.
func (o *originals) save(array int, elements spans) {
	unsaved := elements.without(o.saved[array])
	if len(unsaved) == 0 {
		return
	}
	stride := o.arrays[array].stride
	copied := o.copies[array]
	if end := unsaved[len(unsaved)-1].to * stride; len(copied) < end {
		// Clearing memory for the whole array would take longer than the first piece, which is often the CPU's only one.
		if len(copied) > 0 {
			end = len(o.host[array])
		}
		copied = make([]byte, end)
		copyElements(copied, o.copies[array], o.saved[array], stride)
	}
	copyElements(copied, o.host[array], unsaved, stride)

	o.mu.Lock()
	defer o.mu.Unlock()
	o.copies[array] = copied
	o.saved[array] = o.saved[array].with(unsaved...)
	for slices.ContainsFunc(o.reading, func(r *reader) bool { return r.array == array && len(r.elements.within(unsaved)) > 0 }) {
		o.changed.Wait()
	}
}

// read copies the original values of some elements.
func (o *originals) read(to []byte, array int, elements spans) {
	o.mu.Lock()
	r := &reader{array: array, elements: elements.without(o.saved[array])}
	o.reading = append(o.reading, r)
	copied := o.copies[array]
	o.mu.Unlock()

	stride := o.arrays[array].stride
	copyElements(to, o.host[array], r.elements, stride)
	copyElements(to, copied, elements.without(r.elements), stride)

	o.mu.Lock()
	defer o.mu.Unlock()
	o.reading = slices.DeleteFunc(o.reading, func(other *reader) bool { return other == r })
	o.changed.Broadcast()
}

// undo puts back some elements that have been saved.
func (o *originals) undo(array int, elements spans) {
	copyElements(o.host[array], o.copies[array], elements, o.arrays[array].stride)
}

// restore is for a job that is over.
func (o *originals) restore() {
	for i, saved := range o.saved {
		o.undo(i, saved)
	}
}

func copyElements(to, from []byte, elements spans, stride int) {
	for _, s := range elements {
		copyBytes(s.of(to, stride), s.of(from, stride))
	}
}

const (
	copyChunk = 256 << 10
	// copyHelpers is enough cores to fill the memory's bandwidth.
	copyHelpers = 7
)

// copyBytes is copy on several cores. Unlike parallel.For it does not wait for a helper that has found no core free,
// which is usual while the CPU runs its share.
func copyBytes(to, from []byte) {
	chunks := (len(from) + copyChunk - 1) / copyChunk
	var next atomic.Int64
	var unfinished sync.WaitGroup
	unfinished.Add(chunks)
	work := func() {
		for i := int(next.Add(1)) - 1; i < chunks; i = int(next.Add(1)) - 1 {
			copy(to[i*copyChunk:], from[i*copyChunk:min((i+1)*copyChunk, len(from))])
			unfinished.Done()
		}
	}
	for range min(chunks-1, copyHelpers) {
		go work()
	}
	work()
	unfinished.Wait()
}
