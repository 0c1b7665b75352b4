package particles

import (
	"errors"
	"fmt"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
)

// Counts is a system's numbers after some step.
type Counts struct {
	Live int
	// Dropped is all the births so far that found the system full.
	Dropped int
}

// A census brings the counts back from the device without waiting for it.
type census struct {
	ledgerReads gpu.Readback[ledger]
	// Tickets is a ring that follows the requests on their way, since any of their lists may be discarded.
	tickets         [mostAwaited]command.Ticket
	oldest, awaited int
	counted         Counts
	// refused is the births that were dropped before the device heard of them.
	refused int
}

// mostAwaited keeps a list of very many steps from making a request for each.
const mostAwaited = 8

func (n *census) poll() {
	for ; n.awaited > 0; n.oldest, n.awaited = (n.oldest+1)%mostAwaited, n.awaited-1 {
		if _, err := n.tickets[n.oldest].Serial(); errors.Is(err, command.ErrDiscarded) {
			continue
		}
		ledgers, ok := n.ledgerReads.Poll()
		if !ok {
			return
		}
		n.counted = countsOf(ledgers)
	}
	n.ledgerReads.Poll() // which lets go of the discarded ones
}

func countsOf(ledgers []ledger) Counts {
	counts := Counts{Dropped: int(ledgers[0].dropped[1])<<32 | int(ledgers[0].dropped[0])}
	for i := range ledgers {
		counts.Live += int(ledgers[i].used - ledgers[i].dead)
	}
	return counts
}

func (s *System) requestCounts(c *gpu.Commands) {
	if s.poll(); s.awaited < mostAwaited {
		s.ledgerReads.Request(c, s.ledgers)
		(*command.List)(c).Attach(&s.tickets[(s.oldest+s.awaited)%mostAwaited])
		s.awaited++
	}
}

// Counts returns those of a step that the device has finished, usually the one a frame or two ago. It never waits.
func (s *System) Counts() Counts {
	s.poll()
	return Counts{s.counted.Live, s.counted.Dropped + s.refused}
}

// Read waits for the work submitted so far, and returns the live particles in no certain order.
func (s *System) Read() (all []Particle, err error) {
	if s.device == nil {
		return nil, fmt.Errorf("%s: %w", usualName, errZeroSystem)
	}
	ledgers, err := gpu.Read(s.device, s.ledgers)
	for i := 0; err == nil && i < len(ledgers); i++ {
		all, err = s.pools[i].appendLive(s.device, all, int(ledgers[i].used))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	return all, nil
}

func (s slots) appendLive(d *gpu.Device, all []Particle, used int) ([]Particle, error) {
	places, err1 := gpu.Read(d, s.places.Slice(0, used))
	motions, err2 := gpu.Read(d, s.motions.Slice(0, used))
	colors, err3 := gpu.Read(d, s.colors.Slice(0, used))
	seeds, err4 := gpu.Read(d, s.seeds.Slice(0, used))
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return nil, err
	}
	for i := range used {
		if p := (packed{places[i], motions[i], colors[i], seeds[i]}).unpack(); p.alive() {
			all = append(all, p)
		}
	}
	return all, nil
}
