package split

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/scoria/scoria/internal/hrtime"
)

// errUnfinished reports that no member of a lineup is left to finish a job.
var errUnfinished = errors.New("the members have all failed")

// A schedule hands out a job's slabs, a piece at a time, to whichever worker is free. pieces.go says how large they are.
type schedule struct {
	job     *job
	workers []*worker
	// cores is how many the CPU's share may use.
	cores int
	start time.Time
	// isOpening reports that no device has been called to a job of this size before.
	isOpening bool
	// over is closed when the job has ended. From then on no worker changes.
	over chan struct{}

	mu      sync.Mutex
	changed sync.Cond
	free    spans
	isOver  bool
	err     error
	// isPatient reports that a device which has not started is still worth waiting for.
	isPatient bool
	// coreTime is what a member would have had of the cores' time, had it been at work from the start until coreTimeAt.
	coreTime, coreTimeAt time.Duration
}

// newSchedule picks the lineup from the able members, and deals what must be dealt. It may run a first piece on the CPU.
func newSchedule(j *job, able []*member, h *history, equalShares bool) *schedule {
	s := &schedule{
		job:       j,
		cores:     runtime.GOMAXPROCS(0),
		start:     hrtime.Now(),
		isOpening: !h.hasCalledDevices,
		over:      make(chan struct{}),
		free:      spans{j.all()},
		isPatient: true,
	}
	s.changed.L = &s.mu
	lineup := able
	switch {
	case j.undivided != "":
		lineup = able[:1]
	case !equalShares:
		lineup = h.choose(able, j.threadCount)
	}
	for _, m := range lineup {
		s.workers = append(s.workers, newWorker(m, j, h.paces[m.index]))
	}
	switch {
	case equalShares || len(lineup) == 1:
		s.dealEqually()
	case j.mayOverlap && h.together.runs == 0:
		s.dealFirstPieces()
	case s.isOpening && !j.kernel.HasLongLoop:
		s.openOnCPU(h.clock)
	case h.together.runs == 1:
		s.dealSecondPieces()
	}
	return s
}

// dealEqually gives out the whole job before it starts.
func (s *schedule) dealEqually() {
	for i, w := range s.workers {
		waiting := len(s.workers) - i
		s.deal(w, (s.free.count()+waiting-1)/waiting)
	}
}

// dealFirstPieces makes sure that every member takes part, since only then can their writes be seen to overlap.
func (s *schedule) dealFirstPieces() {
	for _, w := range s.workers {
		s.deal(w, s.firstPieceSize(w))
	}
}

func (s *schedule) deal(w *worker, slabs int) {
	if len(s.free) > 0 {
		w.piece = s.take(slabs)
		w.isDealt = true
	}
}

func (s *schedule) take(slabs int) span {
	piece := s.free[0]
	piece.to = min(piece.to, piece.from+slabs)
	s.free = s.free.without(spans{piece})
	return piece
}

// run returns when the job is over. The caller's goroutine is the last worker, unless that is a device which may be left behind.
func (s *schedule) run(workOnDevice func(*worker)) error {
	if s.isOver {
		return s.err
	}
	if len(s.workers) > 1 {
		defer time.AfterFunc(startPatience*s.job.coldTime(), s.losePatience).Stop()
	}
	for _, w := range s.workers {
		if !w.usesCores {
			s.cores = max(s.cores-1, 1) // a card that waits for a core is idle
		}
	}
	for _, w := range s.workers {
		switch {
		case w.device == nil: // which is last
			s.workOnCPU(w)
		case len(s.workers) == 1:
			workOnDevice(w)
		default:
			go workOnDevice(w)
		}
	}
	<-s.over
	return s.err
}

// arrive is for a device that has tried to get its mirrors.
func (s *schedule) arrive(w *worker, mirrors []mirror, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.isOver {
		return
	}
	w.mirrors = mirrors
	w.state = idle
	if err != nil {
		s.dropOut(w, err)
	}
	s.update()
}

// next waits for a piece for the worker. An empty one tells a device to download its stale elements.
func (s *schedule) next(w *worker) (piece span, more bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for !s.isOver && w.state == idle {
		if s.err != nil {
			s.changed.Wait()
			continue
		}
		if !w.isDealt && len(s.free) > 0 && s.isWorthwhile(w) {
			w.piece = s.take(s.pieceSize(w))
		}
		if w.piece.len() > 0 || w.hasStale() {
			w.startedOnCores = s.advanceCoreTime()
			w.state = working
			w.started = hrtime.Now()
			return w.piece, true
		}
		s.waitOrTakeOver(w)
	}
	return span{}, false
}

// waitOrTakeOver frees a piece that another member is slow to finish, or waits for that time or for news.
func (s *schedule) waitOrTakeOver(w *worker) {
	for _, owner := range s.workers {
		if owner.state != revocable {
			continue
		}
		patience, wants := w.patienceWith(owner, s.free.count())
		if wants && patience <= 0 {
			s.release(owner)
			s.changed.Broadcast()
			return
		}
		if wants {
			defer time.AfterFunc(patience, s.wake).Stop()
		}
	}
	s.changed.Wait()
}

func (s *schedule) wake() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changed.Broadcast()
}

// allowTakeOver makes the piece in hand revocable, unless a device still holds earlier results that it would spoil.
func (s *schedule) allowTakeOver(w *worker) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !w.isDealt && !w.hasStale() {
		w.state = revocable
		s.update()
	}
}

// finish takes the outcome of the piece in hand.
func (s *schedule) finish(w *worker, footprints []footprint, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.isOver || w.state == out:
		return
	case err != nil:
		s.dropOut(w, err)
	default:
		s.notePiece(w, footprints)
		w.state = idle
		w.piece = span{}
		w.isDealt = false
	}
	s.update()
}

// release takes a worker out of the job, and frees the piece in its hand.
func (s *schedule) release(w *worker) {
	s.advanceCoreTime()
	s.free = s.free.with(w.piece)
	w.state = out
	w.isReleased.Store(true)
	w.piece = span{}
}

// dropOut is for a worker with an error. Nothing that a device has done is in the slices yet, so others can do it all again.
func (s *schedule) dropOut(w *worker, err error) {
	s.release(w)
	if w.device == nil || !isMemberFault(err) {
		s.err = cmp.Or(s.err, fmt.Errorf("on %s: %w", w.name, err))
		return
	}
	w.failure = err
	s.free = s.free.with(w.done...)
	w.done = nil
}

// update ends the job if it can, and wakes the workers.
func (s *schedule) update() {
	defer s.changed.Broadcast()
	some := func(matches func(*worker) bool) bool { return slices.ContainsFunc(s.workers, matches) }
	hasWork := func(w *worker) bool { return w.state != out && (w.piece.len() > 0 || w.hasStale()) }
	switch {
	case some(func(w *worker) bool { return w.state == working }):
		return
	case s.err != nil:
	case len(s.free) > 0 && !some(func(w *worker) bool { return w.state != out }):
		s.err = errUnfinished
	case len(s.free) > 0 || some(hasWork):
		return
	}
	s.isOver = true
	close(s.over)
}
