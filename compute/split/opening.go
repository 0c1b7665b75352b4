package split

import "time"

// A device's first job also pays for its memory, which can take longer than the CPU needs for all of the work, and
// the two slow each other down meanwhile. So the first runs of a size go to whichever is likely to be the faster.

const (
	// These estimate a device's first job, from the bytes of its slices.
	coldLatency        = time.Millisecond
	coldBytesPerSecond = 2e9
	// A device that has yet to start is waited for, for up to this many times that estimate.
	startPatience = 2

	// The CPU's probe is one of so many parts of the job, but has enough threads to outlast waking the cores.
	probePieces         = 128
	probeThreadsPerCore = 4096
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
	threads := max(s.job.threadCount/probePieces, probeThreadsPerCore*s.cores)
	if 2*threads < s.job.threadCount {
		s.deal(cpu, int(float64(threads)/s.job.threadsPerSlab())+1)
		piece, _ := s.next(cpu)
		s.runOnCPU(cpu, piece)
		if s.isOver || cpu.pace.secondsFor(s.free.count()) > budget {
			return
		}
	}
	s.workers = []*worker{cpu}
	s.dealEqually()
}

// awaitsStartOf reports whether the CPU should stand by until a card has shown its speed.
func (s *schedule) awaitsStartOf(card, cpu *worker) bool {
	isCardAndCPU := cpu.device == nil && !card.usesCores
	return isCardAndCPU && s.isOpening && s.isPatient && cpu.pace.secondsFor(s.free.count()) > s.job.coldTime().Seconds()
}

// losePatience ends the waiting for devices that have not started.
func (s *schedule) losePatience() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.isPatient = false
	s.changed.Broadcast()
}
