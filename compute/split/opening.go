package split

import (
	"math"
	"slices"
	"time"

	"github.com/scoria/scoria/internal/hrtime"
)

// A device's first job also pays for its memory, which can take longer than the CPU needs for all of the work, and
// the two slow each other down meanwhile. So the first runs of a size go to whichever is likely to be the faster.

const (
	// These estimate a device's first job, from the bytes of its slices.
	coldLatency        = time.Millisecond
	coldBytesPerSecond = 1.4e9
	// A device that has yet to start is waited for, for up to this many times that estimate.
	startPatience = 2

	// The CPU's probe is one of so many parts of the job, but has enough threads to outlast waking the cores.
	probePieces         = 128
	probeThreadsPerCore = 4096
	// A short probe finds the cores asleep and their caches cold, so longer ones follow, for up to this part of the estimate.
	probeBudget = 0.04
	// So many threads take a core about as long as coldLatency, and need no probe.
	fewThreadsPerCore = 1 << 15
	// In the second run that they share, members on the cores each get one of so many parts.
	secondPieces = 16
)

// coldTime estimates how long a device takes over a job for which it must allocate, if the threads cost nothing.
func (p *plan) coldTime() time.Duration {
	bytes := 0
	for i, a := range p.arrays {
		if p.arrayOf[i] == i {
			bytes += p.lengths[i] * a.stride
		}
	}
	return coldLatency + time.Duration(float64(bytes)/coldBytesPerSecond*float64(time.Second))
}

// openOnCPU times a probe on the CPU before any device starts, and leaves the devices out if the rest would take less than
// starting one. What earlier runs have spent so counts too, so that a kernel which is kept comes to try them.
// The probe must stand for all threads, so the kernel can have no long loop.
func (s *schedule) openOnCPU(spent float64) {
	cpu := s.workers[len(s.workers)-1]
	budget := s.job.coldTime().Seconds() - spent
	if cpu.device != nil || budget <= 0 {
		return
	}
	if s.job.threadCount <= fewThreadsPerCore*s.cores || s.endsWithin(cpu, budget) {
		s.workers = []*worker{cpu}
		s.dealEqually()
	}
}

// endsWithin runs probes on the CPU, and reports whether it would take less than some seconds over the rest.
func (s *schedule) endsWithin(cpu *worker, seconds float64) bool {
	threads := max(s.job.threadCount/probePieces, probeThreadsPerCore*s.cores)
	for slabs := int(math.Ceil(float64(threads) / s.job.threadsPerSlab())); ; slabs *= 2 {
		s.deal(cpu, slabs)
		piece, _ := s.next(cpu)
		cpu.pace.measure(piece.len(), s.runOnCPU(cpu, piece))
		if s.isOver {
			return false
		}
		if cpu.pace.secondsFor(s.free.count()) < seconds {
			return true
		}
		if hrtime.Since(s.start).Seconds()+cpu.pace.secondsFor(2*slabs) > probeBudget*s.job.coldTime().Seconds() {
			return false
		}
	}
}

// dealSecondPieces times the members that take turns on the cores again, since a first piece is short enough for one delay to spoil it.
func (s *schedule) dealSecondPieces() {
	onCores := slices.DeleteFunc(slices.Clone(s.workers), func(w *worker) bool { return !w.usesCores || !w.pace.isKnown() })
	if len(onCores) < 2 {
		return
	}
	for _, w := range onCores {
		s.deal(w, max(s.job.all().len()/secondPieces, 1))
	}
}

// standsBy reports whether the worker is the CPU, and should leave a first job to a card that may well end it while patience lasts.
func (s *schedule) standsBy(w *worker) bool {
	cold := s.job.coldTime().Seconds()
	if w.device != nil || !s.isOpening || !s.isPatient || w.pace.isKnown() && w.pace.secondsFor(s.free.count()) < cold {
		return false
	}
	patience := startPatience*cold - hrtime.Since(s.start).Seconds()
	return slices.ContainsFunc(s.workers, func(card *worker) bool {
		return !card.usesCores && card.state != out && (!card.pace.isKnown() || card.pace.secondsFor(s.free.count()) < patience)
	})
}

// losePatience ends the waiting for devices that have not started.
func (s *schedule) losePatience() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isPatient = false
	s.changed.Broadcast()
}
