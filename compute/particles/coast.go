package particles

import "github.com/scoria/scoria/gpu"

// minCoastSteps is the fewest for which a coast pays for catching up.
const minCoastSteps = 4.0

// A coaster decides which steps coast. gpu_coast.go describes the method.
type coaster struct {
	coasts gpu.Buffer[words]
	// last has the forces of the last step.
	last coast
	turn uint32
	// hasCoasted reports that some pool may have to catch up.
	hasCoasted bool
}

// planCoast takes a step whose clock and forces are filled in. Forces that change in every step would make each catch up, so they do not coast.
func (s *System) planCoast(in *StepInputs) coastPlan {
	c := &s.coaster
	forces := coast{acceleration: in.forces.acceleration, drag: in.forces.drag}
	hasClosedForm := in.forces.steady && !s.customBirth && !s.customStep && !s.paths.isOn
	plan := coastPlan{turn: c.turn, pools: uint32(len(s.pools)), coasts: c.coasts}
	mayPay := forces == c.last && in.dt > 0 && in.dt <= maxCoast/minCoastSteps
	if s.variantKernels.coast != nil && hasClosedForm && mayPay {
		plan.isOn = true
		plan.step = forces
		plan.step.seconds = in.dt
		plan.step.startFraction = in.startFraction
		c.hasCoasted = true
	}
	c.last = forces
	c.turn = (c.turn + 1) % coastPeriod
	return plan
}
