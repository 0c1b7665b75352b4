package layout

import "sync"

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

// Choose returns the layout in which one run of each program moves the least memory.
func (s *Survey) Choose(e *Element) Kind {
	s.mu.Lock()
	defer s.mu.Unlock()
	saving := 0
	for uses := range s.uses {
		for _, u := range *uses {
			if u.Element == e {
				saving += u.traffic(Blocks) - u.traffic(Structs)
			}
		}
	}
	if saving > 0 {
		return Structs
	}
	return Blocks
}
