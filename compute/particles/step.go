package particles

import (
	"fmt"
	"math"
	"math/bits"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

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
	in.clock = s.tick(dt)
	in.forces.drifted = s.drift(&in.forces.curl, dt)
	s.usual.plan.Dispatch(c, 1, planning{s.ledgers, s.dispatches, uint32(births)})
	for i, p := range s.pools {
		s.usual.listHoles.DispatchIndirect(c, s.dispatchOf(i, listingHoles), p)
		in.pool = p
		s.birth.dispatch(c, s.dispatchOf(i, bearing), StepInputs{}, BirthInputs{in.clock, p, emissions})
		s.step.dispatch(c, s.dispatchOf(i, stepping), *in, BirthInputs{})
	}
	s.requestCounts(c)
}

// TimePeriod is the seconds after which the Time that kernels see starts again from zero.
const TimePeriod = 3600

func (s *System) tick(dt float32) clock {
	_, fraction := math.Modf(s.time)
	s.time = math.Mod(s.time+float64(dt), TimePeriod)
	return clock{time: float32(s.time), dt: dt, startFraction: float32(fraction)}
}

// drift moves the eddies on. They start again after some thousands of their size, beyond which a float32 would blur them.
func (s *System) drift(curl *Curl, dt float32) (drifted mgl32.Vec3) {
	for axis, speed := range curl.Drift {
		s.drifted[axis] = math.Mod(s.drifted[axis]+float64(speed)*float64(dt), 4096*float64(curl.Size))
		drifted[axis] = float32(s.drifted[axis])
	}
	return drifted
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
