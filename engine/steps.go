package engine

import (
	"math"

	"github.com/scoria/scoria/shaders/sl"
)

// A Step is one fixed timestep, so a game that changes only in steps plays the same at any frame rate.
// Each press of a key is in exactly one step, unless it comes while the game is paused.
type Step struct {
	// Index counts steps from 0.
	Index int
	// Dt is 1/Config.StepRate.
	Dt float32
	Input
}

// maxFrameTime keeps a stall, such as a slow load, from making the game jump, and
// keeps slow steps from causing ever more steps: the "spiral of death".
const maxFrameTime = 0.1

// A clock turns real time into game time, and accumulates that into fixed steps.
type clock struct {
	rate, scale float64
	paused      bool
	// accumulator is the time that no step has used yet, in steps.
	accumulator float64
	steps       []*Step
}

func (c *clock) tick(f *Frame, seconds float64, e *events) {
	seconds = min(seconds, maxFrameTime)
	dt := seconds * c.scale
	if c.paused || c.scale == 0 {
		dt = 0
		e.forStep.discard(allChanges)
	}
	f.Dt = float32(dt)
	f.RealDt = float32(seconds)
	if f.Index > 0 {
		f.Time += dt
	}
	c.accumulator += dt * c.rate
	due := int(c.accumulator + 1e-9) // so that rounding cannot delay a step that is just due
	for len(c.steps) < due {
		c.steps = append(c.steps, new(Step))
	}
	f.Steps = c.steps[:due]
	c.accumulator -= float64(due)
	for _, step := range f.Steps {
		step.Index = f.stepCount
		step.Dt = float32(1 / c.rate)
		e.forStep.moveTo(&step.Input, 1)
		f.stepCount++
	}
	f.Blend = float32(max(c.accumulator, 0))
	e.deliver(f)
}

// SetPaused stops game time from the next frame on, or resumes it. Frames still come, with their input.
func (a *App) SetPaused(paused bool) { a.clock.paused = paused }

// Paused reports what SetPaused was last given.
func (a *App) Paused() bool { return a.clock.paused }

// SetTimeScale sets the speed of game time relative to real time, from 0 to 100. Steps keep their length, and come more or less often.
// It ignores NaN.
func (a *App) SetTimeScale(scale float32) {
	if !math.IsNaN(float64(scale)) {
		a.clock.scale = min(max(float64(scale), 0), 100)
	}
}

// Smooth is a number or a vector that changes in steps, and is interpolated between them for drawing.
// So it is shown one step late.
type Smooth[T sl.Floats] struct {
	// Now is the latest value.
	Now      T
	previous T
	// steps is one more than the index of the step that last set it, or zero.
	steps int
}

// Set gives it its value at the end of a step. To teleport, assign a new Smooth. A value with NaN or infinity is ignored.
func (s *Smooth[T]) Set(step *Step, value T) {
	if !isFinite(value) {
		return
	}
	if s.steps != step.Index+1 {
		s.previous = s.Now
		s.steps = step.Index + 1
	}
	s.Now = value
}

// At returns the interpolated value for a frame.
func (s *Smooth[T]) At(f *Frame) T {
	if s.steps == 0 || s.steps != f.stepCount {
		return s.Now
	}
	return sl.Mix(s.previous, s.Now, f.Blend)
}

// isFinite relies on NaN or infinity times zero being NaN.
func isFinite[T sl.Floats](v T) bool {
	var zero T
	return sl.Scale(v, 0) == zero
}
