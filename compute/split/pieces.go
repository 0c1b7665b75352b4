package split

import (
	"math"
	"slices"
	"time"

	"github.com/scoria/scoria/internal/hrtime"
)

// Pieces are sized by guided self-scheduling: each takes half of the time that the job has left at the measured speeds.
// So early pieces are large and cheap, and the members finish together even where some threads cost more than others.

const (
	// A member of unknown speed starts with one of so many parts of the job. A card's must outlast
	// its latency, and one on the cores keeps them from a member that may be far faster.
	firstCardPieces = 16
	firstCorePieces = 128
	// A device's piece lasts this many times its latency, unless the job ends sooner.
	latenciesPerPiece = 4
	// The CPU's piece cannot always be taken over, so it lasts at most one of so many parts of the job, but at least minCPUPiece.
	cpuPieces   = 16
	minCPUPiece = 200 * time.Microsecond
	// While some member's speed is unknown, the job is taken to last this many times as long as it has so far.
	unknownHorizon = 4
	// A member is late once its piece has taken this many times as long as expected.
	lateFactor = 2
	// A member that is slower than this part of another's speed costs that one more than it adds, in cores and bandwidth.
	minHelp = 1.0 / 8
)

// A pace is how fast a member works. Its zero value is unknown.
type pace struct {
	// speed is in slabs a second during a job, and in threads a second between jobs.
	speed float64
	// latency is the least that a piece has taken, in seconds.
	latency float64
}

func (p pace) isKnown() bool { return p.speed > 0 }

func (p pace) scaled(factor float64) pace { return pace{speed: p.speed * factor, latency: p.latency} }

func (p pace) secondsFor(slabs int) float64 { return max(p.latency, float64(slabs)/p.speed) }

func (p *pace) measure(slabs int, elapsed time.Duration) {
	seconds := max(elapsed, time.Microsecond).Seconds()
	if !p.isKnown() || seconds < p.latency {
		p.latency = seconds
	}
	p.speed = float64(slabs) / seconds
}

func (p *plan) threadsPerSlab() float64 { return float64(p.threadCount) / float64(p.all().len()) }

// advanceCoreTime must come before a member starts or stops work. Those that use the cores divide the time between them,
// and their paces are by that clock, so that one which was timed beside others compares fairly with one which was not.
func (s *schedule) advanceCoreTime() time.Duration {
	var users time.Duration
	for _, w := range s.workers {
		if w.usesCores && w.isAtWork() {
			users++
		}
	}
	now := hrtime.Since(s.start)
	s.coreTime += (now - s.coreTimeAt) / max(users, 1)
	s.coreTimeAt = now
	return s.coreTime
}

// secondsLeft estimates the rest of the piece in hand, for a worker whose pace is known.
func (w *worker) secondsLeft() float64 {
	if !w.isAtWork() {
		return 0
	}
	return max(w.pace.secondsFor(w.piece.len())-hrtime.Since(w.started).Seconds(), 0)
}

// isWorthwhile is false if the worker should leave the free slabs to another.
func (s *schedule) isWorthwhile(w *worker) bool {
	if s.standsBy(w) {
		return false
	}
	return !w.pace.isKnown() || !slices.ContainsFunc(s.workers, func(other *worker) bool { return other != w && s.leavesTo(other, w) })
}

// leavesTo takes a worker whose pace is known. Two idle ones never leave the work to each other.
func (s *schedule) leavesTo(other, w *worker) bool {
	if other.state == out || other.state == absent && !s.isPatient || !other.pace.isKnown() {
		return false
	}
	theirs, own := other.pace.secondsFor(s.free.count()), w.pace.secondsFor(s.free.count())
	if w.usesCores && other.usesCores {
		return theirs < own
	}
	endsBeforeAnyPiece := other.secondsLeft()+theirs < w.pace.secondsFor(1)
	return theirs < minHelp*own || endsBeforeAnyPiece
}

func (s *schedule) firstPieceSize(w *worker) int {
	slabs := s.job.all().len()
	switch {
	case !w.usesCores:
		return max(slabs/firstCardPieces, 1)
	case w.device != nil:
		return max(slabs/firstCorePieces, 1)
	}
	groupsPerSlab := s.job.groups[0] * s.job.groups[1] * s.job.groups[2] / slabs
	return max(min(s.cores/groupsPerSlab, slabs/firstCorePieces), 1)
}

func (s *schedule) pieceSize(w *worker) int {
	if !w.pace.isKnown() {
		return s.firstPieceSize(w)
	}
	isHelper := func(other *worker) bool { return other != w && other.state != out && s.isWorthwhile(other) }
	if !w.usesCores && !slices.ContainsFunc(s.workers, isHelper) {
		return s.free.count()
	}
	left, isSure := s.secondsLeft()
	least := latenciesPerPiece * w.pace.latency
	seconds := left / 2
	if w.device == nil {
		elapsed := hrtime.Since(s.start).Seconds()
		whole := elapsed + left
		if !isSure {
			whole = min(whole, unknownHorizon*elapsed)
		}
		least = minCPUPiece.Seconds()
		seconds = min(seconds, whole/cpuPieces)
	}
	seconds = max(seconds, min(least, left))
	return int(math.Ceil(min(seconds*w.pace.speed, float64(s.free.count()))))
}

// secondsLeft estimates the rest of the job, from the members that take part and whose pace is known, and reports whether those are all.
func (s *schedule) secondsLeft() (seconds float64, isSure bool) {
	slabs := float64(s.free.count())
	speed := 0.0
	isSure = true
	for _, w := range s.workers {
		switch {
		case w.state == out || !s.isWorthwhile(w):
		case w.pace.isKnown():
			slabs += w.secondsLeft() * w.pace.speed
			speed += w.pace.speed
		default:
			isSure = false
		}
	}
	return slabs / speed, isSure
}

// patienceWith says how long an idle worker should wait before it takes over a piece. Its owner then leaves, so the free slabs come with it.
func (w *worker) patienceWith(owner *worker, free int) (patience time.Duration, wants bool) {
	if !w.pace.isKnown() {
		return 0, false
	}
	deadline := w.pace.secondsFor(owner.piece.len() + free)
	if owner.pace.isKnown() {
		if deadline < owner.secondsLeft() {
			return 0, true
		}
		deadline += lateFactor * owner.pace.secondsFor(owner.piece.len())
	}
	return time.Duration(deadline*float64(time.Second)) - hrtime.Since(owner.started), true
}
