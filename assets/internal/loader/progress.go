package loader

import "sync"

// A Reporter is told how far a load has come, from 0 to 1, and what it is doing. It is called from
// any goroutine, but from one at a time, and the fraction never falls.
type Reporter interface {
	Report(fraction float32, status string)
}

// progress is the state of the stage that a load is in.
type progress struct {
	mu          sync.Mutex
	status      string
	start, end  float32
	done, total int
}

// BeginStage starts some units of work, which take the progress on to a fraction. A stage without any leaves its share to the next.
func (l *Loader) BeginStage(status string, units int, end float32) {
	if units == 0 {
		return
	}
	p := &l.progress
	p.mu.Lock()
	p.status = status
	p.start, p.end = p.end, end
	p.done, p.total = 0, units
	p.mu.Unlock()
	l.Advance(0)
}

// Advance counts units of the stage as done.
func (l *Loader) Advance(units int) {
	p := &l.progress
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += units
	if l.Limits.Progress != nil {
		share := float32(p.done) / float32(p.total)
		l.Limits.Progress.Report(min(p.start+share*(p.end-p.start), p.end), p.status)
	}
}
