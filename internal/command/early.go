package command

import (
	"runtime"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/hazard"
)

// A frame is encoded while it is being recorded, on the guess that it will be the next submission. Each time that
// it has recorded enough, workers take those commands, so that Submit has only the last few to encode.
// If the guess fails, their work is dropped and Submit encodes the whole list. The results are the same either way.

const (
	// frameSegmentSize is about as many commands as can be encoded in the time that it takes to wake a thread.
	frameSegmentSize = 24
	// maxEarlySegments leaves one for Submit.
	maxEarlySegments = maxSegments - 1
	// spareQueries is the room for more timestamps than the list's last submission had.
	spareQueries = 64
)

// A listSize is that of a list's last submission, from which the next one's is guessed.
type listSize struct{ commands, outermostSteps int }

func (l *List) size() listSize {
	return listSize{commands: len(l.transfers) + len(l.dispatches) + len(l.draws), outermostSteps: l.outermostSteps}
}

// earlyState is how far a list has got with early encoding.
type earlyState struct {
	// commands counts those that workers have been given.
	commands int
	// hasStopped leaves the rest of the list to Submit.
	hasStopped bool
}

// SetSegmentSize has the list encoded early, in segments of at least so many commands, or not at all for zero.
// It must be empty, and not a background one.
func (l *List) SetSegmentSize(commands int) { l.segmentSize = commands }

// defaultSegmentSize is zero where no core is left for a worker.
func defaultSegmentSize() int {
	if runtime.GOMAXPROCS(0) == 1 {
		return 0
	}
	return frameSegmentSize
}

// encodeEarly is for the end of an outermost group, where nothing that has been recorded can still change.
func (l *List) encodeEarly() {
	if l.segmentSize == 0 || l.early.hasStopped || l.err != nil {
		return
	}
	commands := l.size().commands
	if commands-l.early.commands < max(l.segmentSize, l.lastSize.commands/maxEarlySegments) {
		return
	}
	isFirst := l.early.commands == 0
	l.early.commands = commands
	isEncoding := l.queue.tryEncodeSegment(l, isFirst)
	l.early.hasStopped = !isEncoding
}

// tryEncodeSegment reports whether a worker has taken the list's new commands. It returns no error, since Submit will meet the same one.
func (q *Queue) tryEncodeSegment(l *List, isFirst bool) bool {
	if err := q.store.Enter(); err != nil {
		return false
	}
	defer q.store.Leave()
	q.mu.Lock()
	defer q.mu.Unlock()
	if isFirst {
		if err := q.beginList(l, driver.MainQueue, l.lastSize.outermostSteps+spareQueries); err != nil {
			return false
		}
	}
	if !q.canResume(l) || q.builder.batch.segments == maxEarlySegments {
		return false
	}
	for owner := range driver.QueueKinds {
		if owner != driver.MainQueue && hazard.NeedsRelease(q.builder.unplannedUses(), owner, driver.MainQueue) {
			return false
		}
	}
	err := q.builder.encodeOnWorker()
	return err == nil
}

// canResume reports that a list's batch has been begun, and still suits it. The caller has the lock.
func (q *Queue) canResume(l *List) bool {
	if q.builder.list != l {
		return false
	}
	t := &q.builder.batch.timestamps
	return t.timingConsumers == q.timingConsumers(l) && t.hasRoom(l.outermostSteps)
}

// cancelEarly must come before a list's memory and references go, since workers may be reading them.
func (l *List) cancelEarly() {
	if l.early.commands == 0 {
		return
	}
	l.early = earlyState{}
	q := l.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.builder.list == l {
		q.builder.cancel()
	}
}
