package command

import (
	"cmp"
	"errors"
)

// overlapState is where a list is between BeginOverlap and EndOverlap.
type overlapState uint8

const (
	noOverlap overlapState = iota
	overlapEmpty
	overlapHasDispatch
)

// BeginOverlap lets the dispatches up to EndOverlap run at the same time, like Direct3D's UAV overlap: one barrier
// comes before them all, and none between them. The caller promises that none depends on another, though they may
// write different parts of one buffer or image, or share it by atomics. Nothing else can be recorded in between.
//
// The validation layers see whole bindings, and take an atomic for a read. They accept a range that every dispatch stores to,
// or that every dispatch only loads and updates atomically. Where some store and others do not, bind separate slices.
func (l *List) BeginOverlap() {
	if l.overlap != noOverlap {
		l.Fail("BeginOverlap", errors.New("the last BeginOverlap has no EndOverlap"))
	}
	if l.Ready("BeginOverlap") {
		l.overlap = overlapEmpty
	}
}

// EndOverlap ends an overlap. A later command that depends on any of its dispatches waits for them.
func (l *List) EndOverlap() {
	if l.overlap == noOverlap {
		l.Fail("EndOverlap", errors.New("no overlap has begun"))
	}
	l.overlap = noOverlap
}

func (l *List) joinOverlap(s *step) {
	if s.kind != kindDispatch {
		l.Fail(cmp.Or(s.name, "EndGroup"), errors.New("only dispatches can go between BeginOverlap and EndOverlap"))
	}
	s.overlapsPrevious = l.overlap == overlapHasDispatch
	l.overlap = overlapHasDispatch
}

// overlapLength counts the first of some steps, and those that overlap it.
func overlapLength(steps []step) int {
	n := 1
	for n < len(steps) && steps[n].overlapsPrevious {
		n++
	}
	return n
}
