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
		if values.Length != keys.Length {
			j.refuse("%s has %d keys, but %s has %d values", keys.Name, length(keys), values.Name, length(values))
		}
		j.apart(values, keys, j.Count)
		j.sort(pairs{keys, values}, descending)
	}, keys, values)
}

func orderOf(k Kind, descending bool) (o order) {
	if k != Unsigned {
		o.Flip = signBit
	}
	if descending {
		o.Flip ^= math.MaxUint32
	}
	return o
}

// A sorter holds what the passes of one sort share.
type sorter struct {
	Job
	Shape
	order
	table, counts resource.Span
	// tile and size are the keys that a workgroup and a dispatch take.
	tile, size int
}

// softwareTiles bounds how far a tile looks back, because Mesa 22's lavapipe ends a thread's loops after 65,535 turns in all.
const softwareTiles = 128

func (j *Job) sort(from pairs, descending bool) {
	n := length(from.keys)
	if j.apart(from.keys, j.Count); n < 2 {
		return
	}
	s := sorter{Job: *j, Shape: j.shape(Sorting), order: orderOf(j.Kind, descending)}
	s.tile = s.Threads * s.Items
	mostTiles := (int(j.store().Limits.MaxStorageBufferRange)/4 - postsAt) / digits
	if j.postsFirst() {
		mostTiles = min(mostTiles, softwareTiles)
	}
	s.size = min(j.windowSize(s.tile, 1), bindable(mostTiles*s.tile, s.tile))
	s.table, s.counts = j.scratch(postsAt+digits*tiles(min(n, s.size), s.tile)), j.scratch(passes*digits)
	to := pairs{keys: j.scratch(n)}
	if from.values.Buffer != nil {
		to.values = j.scratch(n)
	}
	s.findStarts(from.keys)
	for s.Pass = range passes {
		for first := 0; first < n; first += s.size {
			s.resetPosts(from.keys, first)
			s.scatter(to, from, first)
		}
		from, to = to, from
	}
}

func (s *sorter) variant(entry entryPoint) variant {
	return variant{entry: entry, Shape: s.Shape, floatKeys: s.Kind == Float, adversarial: s.adversarial}
}

// count runs a counting kernel over a window.
func (s *sorter) count(entry entryPoint, tilesEach int, keys resource.Span, first int) {
	in := counting{s.window(first, keys), s.order, part[vector](keys, first, s.size), resource.SpanHandle[uint32](s.table), resource.SpanHandle[uint32](s.counts)}
	s.dispatch(s.variant(entry), s.Threads*tiles(min(length(keys)-first, s.size), tilesEach*s.tile), unsafe.Pointer(&in))
}

func (s *sorter) findStarts(keys resource.Span) {
	s.List.Clear(s.counts)
	for first := 0; first < length(keys); first += s.size {
		s.count(countKernel, tilesCounted, keys, first)
	}
	scanner := s.Job
	scanner.Kind, scanner.Count = Unsigned, resource.Span{}
	scanner.scan(within(s.table, startsAt, passes*digits), s.counts, Sum, false)
}

func (s *sorter) resetPosts(keys resource.Span, first int) {
	if first > 0 {
		s.List.Copy(within(s.table, carryAt, digits), within(s.table, length(s.table)-digits, digits))
	}
	if s.postsFirst() {
		s.count(postCountsKernel, 1, keys, first)
	} else {
		s.List.Clear(within(s.table, postsAt, length(s.table)))
	}
}

// scatter moves one window, whose keys may go to any other.
func (s *sorter) scatter(to, from pairs, first int) {
	v, toSize, hasValues := s.variant(scatterKernel), s.windowSize(s.tile, 1), from.values.Buffer != nil
	together := s.store().Limits.MaxPerStageDescriptorStorageBuffers > 4
	for toFirst := 0; toFirst < length(to.keys); toFirst += toSize {
		in := scattering{
			s.order, part[uint32](from.keys, first, s.size), part[uint32](from.values, first, s.size),
			part[uint32](to.keys, toFirst, toSize), part[uint32](to.values, toFirst, toSize), resource.SpanHandle[uint32](s.table),
			first, toFirst, length(from.keys), s.Count.Buffer != nil,
		}
		threads := s.Threads * tiles(in.Keys.Len(), s.tile)
		v.keys, v.values = true, hasValues && together
		s.dispatch(v, threads, unsafe.Pointer(&in))
		if v.keys, v.values = false, true; hasValues && !together {
			s.dispatch(v, threads, unsafe.Pointer(&in))
		}
	}
}
