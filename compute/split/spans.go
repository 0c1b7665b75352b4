package split

import (
	"cmp"
	"slices"
)

// A span is the numbers from one up to another.
type span struct{ from, to int }

func (s span) len() int { return s.to - s.from }

// of returns the bytes of a span of elements.
func (s span) of(memory []byte, stride int) []byte { return memory[s.from*stride : s.to*stride] }

// spans is a set of numbers. Its spans are in order, and are neither empty nor adjacent. Operations return new sets.
type spans []span

func (a spans) count() (n int) {
	for _, s := range a {
		n += s.len()
	}
	return n
}

// with returns the union with some spans, which need not be a set.
func (a spans) with(more ...span) (union spans) {
	all := slices.Concat(a, more)
	slices.SortFunc(all, func(x, y span) int { return cmp.Compare(x.from, y.from) })
	for _, s := range all {
		last := len(union) - 1
		switch {
		case s.from >= s.to:
		case last >= 0 && s.from <= union[last].to:
			union[last].to = max(union[last].to, s.to)
		default:
			union = append(union, s)
		}
	}
	return union
}

func (a spans) without(b spans) (rest spans) {
	for _, s := range a {
		for _, cut := range b {
			if cut.to <= s.from || cut.from >= s.to {
				continue
			}
			if cut.from > s.from {
				rest = append(rest, span{from: s.from, to: cut.from})
			}
			s.from = cut.to
		}
		if s.from < s.to {
			rest = append(rest, s)
		}
	}
	return rest
}

func (a spans) within(b spans) spans { return a.without(a.without(b)) }
