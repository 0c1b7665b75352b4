package memory

import (
	"cmp"
	"slices"
)

type span struct{ start, end uint64 }

// A freeList is the free space of a block, sorted by offset, with neighbours coalesced.
// Allocation is best-fit, which keeps large spans whole. A linear search will do, since a block has few.
type freeList []span

// allocate removes size bytes from the smallest span that holds them at the alignment.
func (s *freeList) allocate(size, alignment uint64) (offset uint64, ok bool) {
	best := -1
	for i, free := range *s {
		fits := AlignUp(free.start, alignment)+size <= free.end
		if fits && (best < 0 || free.end-free.start < (*s)[best].end-(*s)[best].start) {
			best = i
		}
	}
	if best < 0 {
		return 0, false
	}
	free := (*s)[best]
	offset = AlignUp(free.start, alignment)
	before := span{start: free.start, end: offset}
	after := span{start: offset + size, end: free.end}
	rest := slices.DeleteFunc([]span{before, after}, func(r span) bool { return r.start == r.end })
	*s = slices.Replace(*s, best, best+1, rest...)
	return offset, true
}

func (s *freeList) release(freed span) {
	from, _ := slices.BinarySearchFunc(*s, freed.start, func(free span, start uint64) int { return cmp.Compare(free.start, start) })
	to := from
	if to < len(*s) && (*s)[to].start == freed.end {
		freed.end = (*s)[to].end
		to++
	}
	if from > 0 && (*s)[from-1].end == freed.start {
		from--
		freed.start = (*s)[from].start
	}
	*s = slices.Replace(*s, from, to, freed)
}

// AlignUp rounds n up to a multiple of alignment.
func AlignUp[T int | uint64](n, alignment T) T { return (n + alignment - 1) / alignment * alignment }
