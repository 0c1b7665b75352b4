package arrays

import (
	"math"
	"unsafe"

	"github.com/scoria/scoria/internal/resource"
)

// pairs is keys, and their values if there are any.
type pairs struct{ keys, values resource.Span }

// Sort puts keys in order.
func (j *Job) Sort(keys resource.Span, descending bool) {
	j.run("sort", func() { j.sort(pairs{keys: keys}, descending) }, keys)
}

// SortPairs is Sort, with each value following its key.
func (j *Job) SortPairs(keys, values resource.Span, descending bool) {
	j.run("sort", func() {
		if n := length(keys) / j.keyWords(); length(values) != n {
			j.failf("%s has %d keys, but %s has %d values", keys.Name, n, values.Name, length(values))
		}
		j.checkDisjoint(values, keys, j.Count)
		j.sort(pairs{keys: keys, values: values}, descending)
	}, keys, values)
}

func (j *Job) keyWords() int {
	if j.HasWideKeys {
		return maxKeyWords
	}
	return 1
}

// passCount is one for each byte that is compared. It is even, so the keys end where they started.
func (j *Job) passCount() int {
	if j.SortsLow16 {
		return 2
	}
	return j.keyWords() * passesPerWord
}

func (j *Job) keyOrder(descending bool) (o keyOrder) {
	if descending {
		o.Flip = [maxKeyWords]uint32{math.MaxUint32, math.MaxUint32}
	}
	if j.Kind != Unsigned {
		o.Flip[j.keyWords()-1] ^= signBit
	}
	return o
}

// A sorter holds what the passes of one sort share.
type sorter struct {
	Job
	Shape
	order         keyOrder
	table, counts resource.Span
	// total, tile and size are the keys in all, and those that a workgroup and a dispatch take.
	total, tile, size int
}

// maxSoftwareTiles bounds how far a tile looks back, because Mesa 22's lavapipe ends a thread's loops after 65,535 iterations in all.
const maxSoftwareTiles = 128

// sortShape leaves a thread registers for the second words of wide keys.
func (j *Job) sortShape(hasValues bool) Shape {
	s := j.shape(SortAlgorithm)
	if j.HasWideKeys && hasValues {
		s.Items /= 2
	} else if j.HasWideKeys {
		s.Items = s.Items * 7 / 10
	}
	return s
}

func (j *Job) sort(from pairs, descending bool) {
	j.checkDisjoint(from.keys, j.Count)
	if j.SortsLow16 && j.Kind != Unsigned {
		j.failf("Low16 needs unsigned keys, and those of %s are not", from.keys.Name)
	}
	words := j.keyWords()
	n := length(from.keys) / words
	if n < 2 {
		return
	}
	s := sorter{Job: *j, Shape: j.sortShape(from.values.Buffer != nil), order: j.keyOrder(descending), total: n}
	s.tile = s.Threads * s.Items
	maxTiles := (int(j.store().Limits.MaxStorageBufferRange)/4 - statusesAt) / radix
	if j.publishesFirst() {
		maxTiles = min(maxTiles, maxSoftwareTiles)
	}
	s.size = min(j.chunkSize(s.tile, words), alignChunk(maxTiles*s.tile, s.tile))
	s.table = j.scratch(statusesAt + radix*tileCount(min(n, s.size), s.tile))
	s.counts = j.scratch(words * passesPerWord * radix)
	to := pairs{keys: j.scratch(words * n)}
	if from.values.Buffer != nil {
		to.values = j.scratch(n)
	}
	s.findStarts(from.keys)
	for s.order.Pass = range j.passCount() {
		for first := 0; first < n; first += s.size {
			s.resetStatuses(from.keys, first)
			s.scatter(to, from, first)
		}
		from, to = to, from
	}
}

func (s *sorter) variant(entry entryPoint) variant {
	return variant{entry: entry, Shape: s.Shape, words: s.keyWords(), floatKeys: s.Kind == Float, adversarial: s.adversarial}
}

// count runs a counting kernel over a chunk.
func (s *sorter) count(entry entryPoint, tilesEach int, keys resource.Span, first int) {
	in := histogramInputs{
		chunk:    chunkOf(keys, s.Count, first),
		keyOrder: s.order,
		Keys:     bufferOf[vector](keys, first*s.keyWords(), s.size*s.keyWords()),
		Table:    resource.SpanHandle[uint32](s.table),
		Counts:   resource.SpanHandle[uint32](s.counts),
	}
	in.Total = s.total
	s.dispatch(s.variant(entry), s.Threads*tileCount(min(s.total-first, s.size), tilesEach*s.tile), unsafe.Pointer(&in))
}

// findStarts scans the histogram, to find where each digit starts in the output of each pass.
func (s *sorter) findStarts(keys resource.Span) {
	s.List.Clear(s.counts)
	for first := 0; first < s.total; first += s.size {
		s.count(histogramKernel, tilesPerHistogram, keys, first)
	}
	s.scan(subspan(s.table, startsAt, length(s.counts)), s.counts, uncounted, Unsigned, false)
}

func (s *sorter) resetStatuses(keys resource.Span, first int) {
	if s.total <= s.tile { // the first tile looks back at none
		return
	}
	if first > 0 {
		s.List.Copy(subspan(s.table, carryAt, radix), subspan(s.table, length(s.table)-radix, radix))
	}
	if s.publishesFirst() {
		s.count(publishCountsKernel, 1, keys, first)
	} else {
		s.List.Clear(subspan(s.table, statusesAt, length(s.table)))
	}
}

func (s *sorter) keyBuffer(keys resource.Span, first, n int) keyBuffer {
	if s.HasWideKeys {
		return keyBuffer{Wide: bufferOf[[maxKeyWords]uint32](keys, maxKeyWords*first, maxKeyWords*n)}
	}
	return keyBuffer{Narrow: bufferOf[uint32](keys, first, n)}
}

func (s *sorter) portions() int {
	if s.adversarial { // so that a software driver's small tiles test them too
		return 2
	}
	return tileCount(s.Items, max(portionCapacity(s.store())/s.Threads, 1))
}

// scatter moves one chunk, whose keys may go to any other.
func (s *sorter) scatter(to, from pairs, first int) {
	v := s.variant(scatterKernel)
	v.portions = s.portions()
	toSize := s.chunkSize(s.tile, s.keyWords())
	hasValues := from.values.Buffer != nil
	bindsBoth := s.bindsFive()
	for toFirst := 0; toFirst < s.total; toFirst += toSize {
		in := scatterInputs{
			keyOrder: s.order,
			Keys:     s.keyBuffer(from.keys, first, s.size),
			Values:   bufferOf[uint32](from.values, first, s.size),
			ToKeys:   s.keyBuffer(to.keys, toFirst, toSize),
			ToValues: bufferOf[uint32](to.values, toFirst, toSize),
			Table:    resource.SpanHandle[uint32](s.table),
			First:    first,
			ToFirst:  toFirst,
			Total:    s.total,
			Counted:  s.Count.Buffer != nil,
		}
		threads := s.Threads * tileCount(min(s.total-first, s.size), s.tile)
		v.keys, v.values = true, hasValues && bindsBoth
		s.dispatch(v, threads, unsafe.Pointer(&in))
		if hasValues && !bindsBoth {
			v.keys, v.values = false, true
			s.dispatch(v, threads, unsafe.Pointer(&in))
		}
	}
}
