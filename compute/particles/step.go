package particles

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
)

// TimePeriod is the seconds after which the Time that kernels see wraps to zero.
const TimePeriod = 3600

// Step records advancing the simulation by some seconds. Under gravity and drag alone a step of any length
// is exact, so one long step prewarms a system.
func (s *System) Step(c *gpu.Commands, dt float32) {
	s.record(c, func() error {
		return s.advance(c, dt, &StepInputs{splatInputs: s.placeholderSplatInputs()})
	})
}

// advance records the kernels that gpu_pool.go describes.
func (s *System) advance(c *gpu.Commands, dt float32, in *StepInputs) error {
	if !(dt >= 0 && dt <= math.MaxFloat32) {
		return fmt.Errorf("a step of %v seconds is negative, infinite or not a number", dt)
	}
	if err := s.packForces(&in.forces); err != nil {
		return err
	}
	emissions, births, err := s.uploadEmissions(c, dt)
	if err != nil {
		return err
	}
	in.clock = s.advanceClock(dt)
	in.forces.wholeStep = weightsFor(s.Drag, dt)
	in.forces.curlOffset = s.advanceCurl(in.forces.curlSize, dt)
	if births > 0 {
		s.counts.noteBirths()
	}
	isEmpty := s.IsEmpty()
	if isEmpty && !s.coaster.hasCoasted { // a coast has to keep up with the clock
		return nil
	}
	sorts, err := s.beginSorting()
	if err != nil {
		return err
	}

	coasting := s.planCoast(in)
	birth := BirthInputs{clock: in.clock, emissions: emissions, longestWait: dt}
	if coasting.isOn {
		birth.longestWait = maxCoast
	}

	plan := planInputs{counters: s.counters, dispatches: s.dispatches, births: uint32(births), chunk: s.pools[0].chunk, coasting: coasting}
	s.kernels.plan.Dispatch(c, 1, plan)
	for i, p := range s.pools {
		in.pool = p
		birth.pool = p
		if s.coaster.hasCoasted {
			s.variantKernels.catchUp.DispatchIndirect(c, s.dispatchArgs(i, catchUpDispatch), *in)
		}
		s.kernels.listHoles.DispatchIndirect(c, s.dispatchArgs(i, holesDispatch), p)
		s.birth.dispatch(c, variant{}, s.dispatchArgs(i, birthDispatch), StepInputs{}, birth)
		if sorts {
			s.sortPool(c, i)
		}
		s.paths.keepStarts(c, i)
		if coasting.isOn {
			s.variantKernels.coast.DispatchIndirect(c, s.dispatchArgs(i, chunksDispatch), *in)
		} else {
			s.step.dispatch(c, s.variant.forCurl(in.forces.curlStrength != 0), s.dispatchArgs(i, chunksDispatch), *in, BirthInputs{})
		}
	}
	s.counts.request(c, s.counters)
	return nil
}

// uploadEmissions runs the sources, and empties the queue of births whether or not it fails.
func (s *System) uploadEmissions(c *gpu.Commands, dt float32) (uploaded gpu.Buffer[emission], births int, err error) {
	for _, src := range s.sources {
		src.emit(dt)
	}
	emissions := s.emissions
	births = s.births
	s.emissions = s.emissions[:0]
	s.births = 0
	if s.err != nil {
		return uploaded, 0, s.err
	}
	if err := grow(s, &s.emissionBuffer, len(emissions), "emissions"); err != nil {
		return uploaded, 0, err
	}
	uploaded = s.emissionBuffer.Slice(0, max(len(emissions), 1))
	gpu.Write(c, uploaded, emissions)
	return uploaded, births, nil
}

func (s *System) advanceClock(dt float32) clock {
	_, fraction := math.Modf(s.time)
	s.time = math.Mod(s.time+float64(dt), TimePeriod)
	return clock{time: float32(s.time), dt: dt, startFraction: float32(fraction), noise: s.rounding.Uint32()}
}

// advanceCurl returns how far the eddies have drifted. That wraps after some thousands of their size, beyond which a float32 would blur them.
func (s *System) advanceCurl(eddySize, dt float32) (offset mgl32.Vec3) {
	if eddySize == 0 {
		return offset
	}
	for axis, speed := range s.Curl.Drift {
		s.curlOffset[axis] = math.Mod(s.curlOffset[axis]+float64(speed)*float64(dt), 4096*float64(eddySize))
		offset[axis] = float32(s.curlOffset[axis])
	}
	return offset
}
