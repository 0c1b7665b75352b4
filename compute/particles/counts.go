package particles

import (
	"errors"
	"fmt"
	"slices"

	"github.com/scoria/scoria/gpu"
)

// Counts is a system's numbers after some step.
type Counts struct {
	Live int
	// Dropped is all the births so far that found the system full.
	Dropped int
}

// maxPendingCounts keeps a list of very many steps from making a readback for each.
const maxPendingCounts = 8

// A countReader brings the counters back from the device without waiting for it.
type countReader struct {
	readback gpu.Readback[counters]
	// requests is a ring of the pending ones. A discarded request never has a result, and must not stay pending.
	requests        [maxPendingCounts]countRequest
	oldest, pending int
	latest          Counts
	// birthSteps counts the steps that had births, and finishedBirthSteps those that are known to have run or been discarded.
	birthSteps, finishedBirthSteps uint64
	// isEmpty reports that no slot was in use at some time after the last of them.
	isEmpty bool
}

type countRequest struct {
	ticket gpu.Ticket
	// These are the reader's, when it was recorded. Lists can run in another order, so it follows only the finished ones for certain.
	birthSteps, finishedBirthSteps uint64
}

func (r *countReader) noteBirths() {
	r.birthSteps++
	r.isEmpty = false
}

func (r *countReader) request(c *gpu.Commands, from gpu.Buffer[counters]) {
	r.poll()
	if r.pending == maxPendingCounts {
		return
	}
	r.readback.Request(c, from)
	next := &r.requests[(r.oldest+r.pending)%maxPendingCounts]
	next.birthSteps = r.birthSteps
	next.finishedBirthSteps = r.finishedBirthSteps
	c.Track(&next.ticket)
	r.pending++
}

// poll takes all the results that are ready.
func (r *countReader) poll() {
	for r.pending > 0 {
		oldest := &r.requests[r.oldest]
		if !oldest.ticket.Discarded() {
			parts, ready := r.readback.Poll()
			if !ready {
				return
			}
			r.latest = sumCounters(parts)
			r.isEmpty = oldest.finishedBirthSteps == r.birthSteps && !slices.ContainsFunc(parts, counters.isInUse)
		}
		r.finishedBirthSteps = oldest.birthSteps
		r.oldest = (r.oldest + 1) % maxPendingCounts
		r.pending--
	}
	r.readback.Poll() // releases the discarded requests
}

func (c counters) isInUse() bool { return c.used > 0 }

func sumCounters(parts []counters) Counts {
	dropped := parts[0].dropped
	counts := Counts{Dropped: int(dropped[1])<<32 | int(dropped[0])}
	for i := range parts {
		counts.Live += int(parts[i].used - parts[i].dead)
	}
	return counts
}

// Counts returns those of a step that the device has finished, usually the one a frame or two ago. It never waits.
func (s *System) Counts() Counts {
	s.counts.poll()
	counts := s.counts.latest
	counts.Dropped += s.droppedOnHost
	return counts
}

// IsEmpty reports that the system is known to have no particles after the steps recorded so far, and no [System.Burst] waiting.
// It never waits, so it learns of the last death a few frames late.
func (s *System) IsEmpty() bool {
	s.counts.poll()
	return s.counts.isEmpty && s.births == 0
}

// Read waits for the work submitted so far, and returns the live particles in no certain order.
func (s *System) Read() ([]Particle, error) {
	if s.scope == nil {
		return nil, fmt.Errorf("%s: %w", defaultName, errZeroSystem)
	}
	parts, err := gpu.Read(s.scope, s.counters)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	var live []Particle
	for i := range parts {
		live, err = s.pools[i].appendLive(s.scope, live, int(parts[i].used), parts[i].coast)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return live, nil
}

func (s storage) appendLive(d *gpu.Device, live []Particle, used int, c coast) ([]Particle, error) {
	positions, err1 := gpu.Read(d, s.positions.Slice(0, used))
	motions, err2 := gpu.Read(d, s.motions.Slice(0, min(used, s.motions.Len())))
	colors, err3 := gpu.Read(d, s.colors.Slice(0, used))
	seeds, err4 := gpu.Read(d, s.seeds.Slice(0, used))
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return nil, err
	}
	for i := range used {
		stored := packedParticle{position: positions[i], color: colors[i], seed: seeds[i]}
		if !s.compact.isSet() {
			stored.motion = motions[i]
		}
		if p := s.current(stored, c); p.alive() {
			live = append(live, p)
		}
	}
	return live, nil
}
