package command

import (
	"slices"

	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/resource"
)

// DispatchBeforePass calls record, which records one dispatch that the open pass's next draw needs, and moves that ahead of the pass.
// The dispatch reads only the given buffers, and writes only memory that nothing else has used, so all those of one pass overlap.
// If an earlier draw of the pass writes one of the buffers, the pass is split instead.
func (l *List) DispatchBeforePass(reads []*resource.Buffer, record func()) {
	if slices.ContainsFunc(reads, l.passWrites) {
		l.splitPass()
	}
	at := len(l.steps) - 1
	passStep := l.steps[at]
	l.steps = l.steps[:at]
	l.inPass = false
	record()
	if len(l.steps) > at {
		s := &l.steps[at]
		s.name = passStep.name // so that it is timed with the pass
		s.beforePass = true
		s.overlapsPrevious = at > 0 && l.steps[at-1].beforePass
	}
	l.steps = append(l.steps, passStep)
	l.inPass = true
}

// passWrites reports that a draw of the open pass writes a buffer.
func (l *List) passWrites(b *resource.Buffer) bool {
	writes := func(u hazard.Use) bool { return u.Resource == b.History && u.Writes() }
	draws := sliceOf(l.draws, l.pass().draws)
	for i := range draws {
		if slices.ContainsFunc(sliceOf(l.uses, draws[i].uses), writes) {
			return true
		}
	}
	return false
}

// splitPass ends the open pass, and opens one that goes on where it stopped.
func (l *List) splitPass() {
	rest := *l.pass()
	rest.draws.from = rest.draws.to
	rest.resumed = true
	l.passes = append(l.passes, rest)

	restStep := l.steps[len(l.steps)-1]
	restStep.index = len(l.passes) - 1
	l.steps = append(l.steps, restStep)
}
