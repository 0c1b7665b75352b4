package ir

import "slices"

// A fact is the abstract value of range analysis: an interval for a scalar, or one for each part of an aggregate.
// Without parts, the interval covers every integer in the value. A nil fact is unbounded.
//
// Facts are immutable and follow their values through variables and aggregates, so a refinement from a branch applies
// to every copy of the value.
type fact struct {
	interval
	parts []*fact
}

func (f *fact) part(i int) *fact {
	switch {
	case f == nil:
		return &fact{interval: unbounded}
	case f.parts == nil:
		return &fact{interval: f.interval}
	}
	return f.parts[i]
}

// A state is what range analysis knows at one point of a function.
type state struct {
	variables   []*fact // by slot
	refinements *refinement
}

// A refinement is a tighter interval for a fact, implied by a branch condition. Refinements form a persistent list,
// newest first, whose tail other states share.
type refinement struct {
	of    *fact
	to    interval
	older *refinement
	depth int
}

func (r *refinement) length() int {
	if r == nil {
		return 0
	}
	return r.depth
}

func (s *state) clone() *state {
	if s == nil {
		return nil
	}
	return &state{variables: slices.Clone(s.variables), refinements: s.refinements}
}

func (s *state) refine(f *fact, to interval) {
	s.refinements = &refinement{of: f, to: to, older: s.refinements, depth: s.refinements.length() + 1}
}

func (s *state) variable(slot int) *fact {
	if slot >= len(s.variables) {
		return nil
	}
	return s.variables[slot]
}

func (s *state) setVariable(slot int, f *fact) {
	for slot >= len(s.variables) {
		s.variables = append(s.variables, nil)
	}
	s.variables[slot] = f
}

// maxRefinements bounds how far back a look-up goes. Missing an older one only loses precision.
const maxRefinements = 256

// bounds returns those of all the integers in a value.
func (s *state) bounds(f *fact) interval {
	if f == nil {
		return unbounded
	}
	if f.parts != nil {
		all := s.bounds(f.parts[0])
		for _, part := range f.parts[1:] {
			all = all.hull(s.bounds(part))
		}
		return all
	}
	for r, n := s.refinements, 0; r != nil && n < maxRefinements; r, n = r.older, n+1 {
		if r.of == f {
			return r.to
		}
	}
	return f.interval
}

// anyPart returns a fact that holds for each element of an array.
func (s *state) anyPart(f *fact) *fact { return &fact{interval: s.bounds(f)} }

// snapshot returns a fact that needs none of the state's refinements.
func (s *state) snapshot(f *fact) *fact { return combine(s, f, s, f, interval.hull) }

// either returns the fact for a value that is f in this state, or g in the other.
func (s *state) either(f *fact, other *state, g *fact) *fact {
	if f == g {
		return f
	}
	return combine(s, f, other, g, interval.hull)
}

// combine returns a new fact, from the bounds of two facts' integers, each in its own state.
func combine(s *state, f *fact, t *state, g *fact, merge func(x, y interval) interval) *fact {
	switch {
	case f == nil:
		return nil
	case g == nil:
		return combine(s, f, t, &fact{interval: unbounded}, merge)
	case f.parts == nil && g.parts == nil:
		return &fact{interval: merge(s.bounds(f), t.bounds(g))}
	}
	merged := &fact{parts: make([]*fact, max(len(f.parts), len(g.parts)))}
	for i := range merged.parts {
		merged.parts[i] = combine(s, f.part(i), t, g.part(i), merge)
	}
	return merged
}

// join returns the state where two paths meet. Either may be nil.
func join(s, t *state) *state {
	if s == nil {
		return t.clone()
	}
	if t == nil {
		return s.clone()
	}
	joined := &state{variables: make([]*fact, min(len(s.variables), len(t.variables)))}
	for i := range joined.variables {
		joined.variables[i] = s.either(s.variables[i], t, t.variables[i])
	}
	// Only the common tail of the two lists holds on both paths.
	x, y := s.refinements, t.refinements
	for x != y {
		if x.length() < y.length() {
			x, y = y, x
		}
		x = x.older
	}
	joined.refinements = x
	return joined
}

// widen extends the state at a loop's header to cover its back edge, and reports whether that changed it. This is
// widening with thresholds: a bound that moves goes to the 32-bit limit and then to the 64-bit one, so a fixed point
// comes within a few passes.
func (s *state) widen(backEdge, entry *state) (changed bool) {
	if backEdge == nil {
		return false
	}
	extend := func(x, y interval) interval {
		if y.low < x.low {
			x.low = unbounded.low
			if y.low >= signed32.low {
				x.low = signed32.low
			}
			changed = true
		}
		if y.high > x.high {
			x.high = unbounded.high
			if y.high <= signed32.high {
				x.high = signed32.high
			}
			changed = true
		}
		return x
	}
	for i, f := range s.variables {
		g := backEdge.variable(i)
		if f == nil || f == g {
			continue
		}
		// A variable that the loop assigns needs a fact of its own, apart from the value that it starts with.
		s.variables[i] = combine(s, f, backEdge, g, extend)
		changed = changed || f == entry.variable(i)
	}
	return changed
}
