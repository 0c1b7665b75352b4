package split

import (
	"math"
	"time"
)

// Members can slow each other down: a software device shares the CPU's cores, and a card's transfers its memory.
// So a history times whole runs, of the team and of its faster members alone, and the next run goes to the best.

const (
	// trialRuns is how many runs a lineup gets before it is judged, by the best of its last so many.
	trialRuns = 2
	// A member is tried alone if its speed in the team is at least this part of the fastest one's,
	// and again if it then took less than hopeless times the best time.
	promising = 1.0 / 3
	hopeless  = 1.5
	// The team must take less than this part of a member's time, or it is not worth the others' power.
	teamMargin = 0.97
	// Speeds change, so a lineup that lost is tried again, at a cost of at most retryBudget of the time.
	// A retry is taken to cost at least minRetryCost of a run. A device that never promised gets a first try at
	// untriedCost, since in a short job its pieces show only its latency.
	retryBudget  = 0.005
	minRetryCost = 0.25
	untriedCost  = 1
)

// A history is what has been measured for jobs of about one size.
type history struct {
	// These are indexed by member. The paces are those in the team.
	paces    []pace
	alone    []record
	together record
	// isLopsided reports that one member did nearly all of the team's last run, and so is no slower alone.
	isLopsided bool
	// hasCalledDevices ends the opening, in which the CPU may run jobs alone.
	hasCalledDevices bool
	// clock is the seconds that all runs have taken.
	clock float64
}

// A record is how long a lineup takes.
type record struct {
	runs int
	// recent is in seconds for each thread.
	recent [trialRuns]float64
	// lastRun is by the history's clock.
	lastRun float64
}

func newHistory(members int) *history {
	return &history{paces: make([]pace, members), alone: make([]record, members)}
}

func (r *record) secondsPerThread() float64 {
	best := math.Inf(1)
	for _, seconds := range r.recent[:min(r.runs, trialRuns)] {
		best = min(best, seconds)
	}
	return best
}

// choose returns the lineup for the next run: all the able members, or one.
func (h *history) choose(able []*member, threads int) []*member {
	if len(able) == 1 || h.together.runs < trialRuns {
		return able
	}
	best, bestTime := able, h.together.secondsPerThread()/teamMargin
	if h.isLopsided {
		bestTime *= hopeless
	}
	topSpeed := 0.0
	for i, m := range able {
		topSpeed = max(topSpeed, h.paces[m.index].speed)
		if t := h.alone[m.index].secondsPerThread(); t <= bestTime {
			best, bestTime = able[i:i+1], t
		}
	}
	isDue := func(r *record) bool {
		cost := max(r.secondsPerThread()-bestTime, minRetryCost*bestTime)
		if r.runs == 0 {
			cost = untriedCost * bestTime
		}
		return (h.clock-r.lastRun)*retryBudget > cost*float64(threads)
	}
	for i, m := range able {
		r := &h.alone[m.index]
		speed := h.paces[m.index].speed
		// Alone a member is no faster than promising lets it hope, so one that the team beats by far needs no trial.
		isPromising := speed >= promising*topSpeed && promising/speed < bestTime
		if r.runs == 0 && isPromising || r.runs < trialRuns && r.secondsPerThread() < hopeless*bestTime {
			return able[i : i+1]
		}
		if isDue(r) && (r.runs > 0 || m.device != nil) {
			r.runs = 0 // a new trial, since its first run may find the member cold
			return able[i : i+1]
		}
	}
	if isDue(&h.together) {
		return able
	}
	return best
}

// record notes a run that has succeeded.
func (h *history) record(s *schedule, elapsed time.Duration) {
	h.clock += elapsed.Seconds()
	r := &h.alone[s.workers[0].index]
	if len(s.workers) > 1 {
		h.hasCalledDevices = true
		r = &h.together
		r.lastRun = h.clock
		if !h.recordPaces(s) {
			return
		}
	}
	r.recent[r.runs%trialRuns] = elapsed.Seconds() / float64(s.job.threadCount)
	r.runs++
	r.lastRun = h.clock
}

// recordPaces reports whether all the members came in time to take part.
func (h *history) recordPaces(s *schedule) (isComplete bool) {
	isComplete = true
	h.isLopsided = false
	for _, w := range s.workers {
		h.isLopsided = h.isLopsided || w.share(s.job).Fraction > teamMargin
		p := &h.paces[w.index]
		switch {
		case w.state == absent:
			isComplete = false
			*p = pace{} // so that the next run does not wait for it
		case len(w.done) > 0:
			*p = pace{speed: float64(w.done.count()) / w.pacedTime.Seconds(), latency: w.pace.latency}.scaled(s.job.threadsPerSlab())
		case w.state == out:
			*p = pace{}
		default: // It was too slow for any piece. One bad measurement must not keep it out for ever.
			p.latency /= 2
			p.speed *= 2
		}
	}
	return isComplete
}
