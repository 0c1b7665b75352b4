package layout

import (
	"slices"
	"sync"
)

// A Use is what one shader does with one array. Its counts are of an element's words.
type Use struct {
	Element *Element
	// Read and Written are for the accesses in which neighbouring threads take neighbouring elements.
	Read, Written int
	// Scattered is for the others, such as those through a list of indices.
	Scattered int
	// OwnsElements reports that a store takes only part of a word, and that each thread writes only to the element that its
	// X numbers. Such stores need no atomics while no two threads have the same X.
	OwnsElements bool
}

// sectorWords is the least that a GPU fetches from memory.
const sectorWords = 8

// traffic estimates the words of memory that a use moves for each element.
func (u Use) traffic(k Kind) int {
	if k != Structs {
		return u.Read + u.Written + u.Scattered*sectorWords
	}
	whole := func(words int) int { return min(words*sectorWords, u.Element.Words) }
	return whole(u.Read) + whole(u.Written) + alignUp(whole(u.Scattered), sectorWords)
}

// inOrder returns the use for indices that turn out to be nearly in order.
func (u Use) inOrder() Use {
	u.Read = min(u.Read+u.Scattered, u.Element.Words)
	u.Scattered = 0
	return u
}

// permutes reports whether a program moves elements of a type between two arrays, in order in one and by index in the other.
func permutes(program []Use, e *Element) bool {
	takes := func(isMatch func(inOrder, scattered int) bool) bool {
		return slices.ContainsFunc(program, func(u Use) bool { return u.Element == e && isMatch(max(u.Read, u.Written), u.Scattered) })
	}
	return takes(func(inOrder, scattered int) bool { return 2*inOrder > e.Words && scattered == 0 }) &&
		takes(func(inOrder, scattered int) bool { return 2*scattered > e.Words && inOrder == 0 })
}

// A Survey knows how a device's programs use arrays. The zero value is empty, and it is safe for concurrent use.
type Survey struct {
	mu   sync.Mutex
	uses map[*[]Use]bool
}

// Add counts a program's uses until remove is called.
func (s *Survey) Add(uses []Use) (remove func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.uses == nil {
		s.uses = map[*[]Use]bool{}
	}
	s.uses[&uses] = true
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.uses, &uses)
	}
}

// isSorted reports whether elements of a type seem to be kept in spatial order: one program permutes them, and
// another that takes them follows indices. That is what such a sort is for, as with particles on a grid.
func (s *Survey) isSorted(e *Element) bool {
	var isPermuted, isFollowed bool
	for program := range s.uses {
		if permutes(*program, e) {
			isPermuted = true
		} else if slices.ContainsFunc(*program, func(u Use) bool { return u.Element == e }) {
			isFollowed = isFollowed || slices.ContainsFunc(*program, func(u Use) bool { return u.Scattered > 0 })
		}
	}
	return isPermuted && isFollowed
}

// Choose returns the layout in which one run of each program moves the least memory.
// An index that comes from data counts as random, unless its program works on sorted elements.
func (s *Survey) Choose(e *Element) Kind {
	s.mu.Lock()
	defer s.mu.Unlock()
	saving := 0
	for program := range s.uses {
		for _, u := range *program {
			if u.Element != e {
				continue
			}
			if u.Scattered > 0 && slices.ContainsFunc(*program, func(other Use) bool { return s.isSorted(other.Element) }) {
				u = u.inOrder()
			}
			saving += u.traffic(Blocks) - u.traffic(Structs)
		}
	}
	if saving > 0 {
		return Structs
	}
	return Blocks
}
