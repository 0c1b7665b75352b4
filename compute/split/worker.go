package split

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/spirv"
)

// A workerState says what a worker is doing.
type workerState uint8

const (
	// absent is a device that is allocating, or still busy with an earlier job. The job can end without it.
	absent workerState = iota
	idle
	// working cannot be interrupted, and the job cannot end before it does.
	working
	// revocable is at work on a piece that another member may take over.
	revocable
	// out has failed, or had its piece taken over.
	out
)

// A worker is a member during one job. The schedule's lock guards it, but for the fields that only its goroutine changes.
type worker struct {
	*member
	state workerState
	pace  pace
	// piece is the slabs that it has in hand, since started. If isDealt, no other member may take them.
	piece   span
	started time.Time
	// startedOnCores is by the coreTime of the schedule.
	startedOnCores time.Duration
	isDealt        bool
	// isReleased is set when the worker goes out, and stops the CPU's piece.
	isReleased atomic.Bool

	done spans
	// pacedTime is busyTime without what others have taken of the cores.
	busyTime, pacedTime time.Duration
	failure             error
	// These hold elements, by array. Those that are stale have been written again since they were downloaded.
	written, stale []spans

	// Only its goroutine changes these, and never while its piece is revocable.
	mirrors              []mirror
	present              []spans
	uploaded, downloaded int
}

// newWorker takes a pace from the history, which is in threads a second.
func newWorker(m *member, j *job, p pace) *worker {
	w := &worker{member: m, state: idle, pace: p.scaled(1 / j.threadsPerSlab()), written: make([]spans, len(j.arrays))}
	if m.device != nil {
		w.state = absent
		w.stale = make([]spans, len(j.arrays))
		w.present = make([]spans, len(j.arrays))
	}
	return w
}

func (w *worker) isAtWork() bool { return w.state == working || w.state == revocable }

func (w *worker) hasStale() bool {
	return slices.ContainsFunc(w.stale, func(s spans) bool { return len(s) > 0 })
}

func (w *worker) share(j *job) Share {
	return Share{
		Name:       w.name,
		Fraction:   float64(w.done.count()) / float64(j.all().len()),
		Time:       w.busyTime,
		Uploaded:   w.uploaded,
		Downloaded: w.downloaded,
	}
}

func (s *schedule) workOnCPU(w *worker) {
	for piece, more := s.next(w); more; piece, more = s.next(w) {
		s.runOnCPU(w, piece)
	}
}

// runOnCPU runs a piece in place, and undoes it if a device takes it over. It returns the time of the threads alone.
func (s *schedule) runOnCPU(w *worker, piece span) time.Duration {
	j := s.job
	footprints := j.footprints(piece)
	canUndo := len(s.workers) > 1
	for i, f := range footprints {
		if len(s.workers) > 1 || j.mayPanic {
			j.originals.save(i, f.written)
		}
		canUndo = canUndo && len(f.written.within(w.written[i])) == 0
	}
	if canUndo {
		s.allowTakeOver(w)
	}
	part := spirv.CPUPart{Threads: j.threads, Cores: s.cores, Lanes: j.lanes, Cancel: &w.isReleased}
	part.From, part.To = j.groupsOf(piece)
	start := hrtime.Now()
	err := j.kernel.RunOnCPU(j.in, part)
	elapsed := hrtime.Since(start)
	s.finish(w, footprints, err)
	if canUndo && w.isReleased.Load() {
		for i, f := range footprints {
			j.originals.undo(i, f.written)
		}
	}
	return elapsed
}

// workOnDevice may outlive the job, but then touches none of its memory.
func (s *schedule) workOnDevice(w *worker) {
	d := w.device
	select {
	case d.busy <- struct{}{}:
		defer func() { <-d.busy }()
	case <-s.over:
		return
	}
	mirrors, err := d.prepare(s.job)
	s.arrive(w, mirrors, err)
	for piece, more := s.next(w); more; piece, more = s.next(w) {
		l := d.newList()
		if piece.len() == 0 {
			w.recordStale(l, s.job)
			s.finish(w, nil, d.submit(l, func() {}))
			continue
		}
		footprints := s.job.footprints(piece)
		w.recordPiece(l, s.job, piece, footprints)
		s.finish(w, footprints, d.submit(l, func() { s.allowTakeOver(w) }))
	}
}

// notePiece adds the piece in hand to what the worker has done. An empty one has downloaded the stale elements.
func (s *schedule) notePiece(w *worker, footprints []footprint) {
	coreTime := s.advanceCoreTime()
	elapsed := hrtime.Since(w.started)
	w.busyTime += elapsed
	if w.usesCores {
		elapsed = coreTime - w.startedOnCores
	}
	w.pacedTime += elapsed
	if w.piece.len() == 0 {
		clear(w.stale)
		return
	}
	w.done = w.done.with(w.piece)
	earlier := w.pace.speed
	w.pace.measure(w.piece.len(), elapsed)
	// Where threads cost alike, a slower piece has only waited for a core.
	if w.usesCores && !s.job.kernel.HasLongLoop {
		w.pace.speed = max(w.pace.speed, earlier)
	}
	for i, f := range footprints {
		if w.device != nil {
			w.stale[i] = w.stale[i].with(f.written.within(w.written[i])...)
		}
		w.written[i] = w.written[i].with(f.written...)
	}
}

// isMemberFault tells an error that the other members can make up for from one of the kernel or its inputs.
func isMemberFault(err error) bool {
	return errors.Is(err, gpu.ErrDeviceLost) || errors.Is(err, gpu.ErrOutOfMemory) || errors.Is(err, gpu.ErrClosed)
}
