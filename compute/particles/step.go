package particles

import (
	"fmt"
	"math"
	"math/bits"
	"unsafe"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/resource"
)

// Step records moving the system on by some seconds. Under gravity and drag alone a step of any length
// is exact, so one long step gives a system that looks as if it had been running.
func (s *System) Step(c *gpu.Commands, dt float32) {
	s.record(c, func() { s.advance(c, dt, &StepInputs{plotting: s.idle()}) })
}

func (s *System) advance(c *gpu.Commands, dt float32, in *StepInputs) {
	if !(dt >= 0 && dt <= math.MaxFloat32) {
		s.fail(fmt.Errorf("a step of %v seconds is negative, or not a number", dt))
	}
	if s.fail(s.fill(&in.forces)); s.err != nil {
		return
	}
	for _, src := range s.sources {
		src.run(dt)
	}
	emissions, births := s.upload(c), s.births
	if s.emissions, s.births = s.emissions[:0], 0; s.err != nil {
		return
	}
	s.time += float64(dt)
	in.clock = clock{float32(s.time), dt}
	s.usual.plan.Dispatch(c, 1, planning{s.ledgers, s.dispatches, uint32(births)})
	for i, p := range s.pools {
		s.usual.listHoles.DispatchIndirect(c, s.dispatchOf(i, listingHoles), p)
		in.pool = p
		s.birth.dispatch(c, s.dispatchOf(i, bearing), StepInputs{}, BirthInputs{in.clock, p, emissions})
		s.step.dispatch(c, s.dispatchOf(i, stepping), *in, BirthInputs{})
	}
	s.requestCounts(c)
}

// upload puts the step's emissions in memory that comes in a few sizes, so that steady frames reuse it.
func (s *System) upload(c *gpu.Commands) (all gpu.Buffer[emission]) {
	n := max(len(s.emissions), 1)
	scratch, err := (*command.List)(c).Scratch(int(unsafe.Sizeof(emission{})) << bits.Len(uint(n)|15))
	if s.fail(err); err == nil {
		all = resource.BufferHandle[emission](scratch.Buffer, n)
		gpu.Write(c, all, s.emissions)
	}
	return all
}
