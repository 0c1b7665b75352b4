package particles

import (
	"errors"
	"fmt"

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
	// tickets is a ring with one for each pending request. A discarded request never has a result, and must not stay pending.
	tickets         [maxPendingCounts]gpu.Ticket
	oldest, pending int
	latest          Counts
}

func (r *countReader) request(c *gpu.Commands, from gpu.Buffer[counters]) {
	r.poll()
	if r.pending == maxPendingCounts {
		return
	}
	r.readback.Request(c, from)
	c.Track(&r.tickets[(r.oldest+r.pending)%maxPendingCounts])
	r.pending++
}

// poll takes all the results that are ready.
func (r *countReader) poll() {
	for r.pending > 0 {
		if !r.tickets[r.oldest].Discarded() {
			parts, ready := r.readback.Poll()
			if !ready {
				return
			}
			r.latest = sumCounters(parts)
		}
		r.oldest = (r.oldest + 1) % maxPendingCounts
		r.pending--
	}
	r.readback.Poll() // releases the discarded requests
}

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
