package engine

import (
	"math"

	"github.com/scoria/scoria/shaders/sl"
)

// A Step is one of equal lengths of the game's time, so a game that changes only in steps plays the same at any frame rate.
// Each press of a key is in exactly one step, unless it comes while the game is paused.
type Step struct {
	// Index counts steps from 0.
	Index int
	// Dt is 1/Config.StepRate.
	Dt float32
	Input
}

// longestFrame keeps a stall, such as a slow load, from making the game jump, and slow steps from calling for ever more.
const longestFrame = 0.1

// A clock turns real time into the game's, and that into steps.
type clock struct {
	rate, scale float64
	paused      bool
	// owed is the part of a step that has passed.
	owed  float64
	steps []*Step
}

func (c *clock) tick(f *Frame, seconds float64, e *events) {
	seconds = min(seconds, longestFrame)
	dt := seconds * c.scale
	if c.paused || c.scale == 0 {
		dt = 0
		e.forStep.forget(allChanges)
	}
	if f.Dt, f.RealDt = float32(dt), float32(seconds); f.Index > 0 {
		f.Time += dt
	}
	c.owed += dt * c.rate
	due := int(c.owed + 1e-9) // so that rounding cannot put off a step that is just due
	for len(c.steps) < due {
		c.steps = append(c.steps, new(Step))
	}
	f.Steps, c.owed = c.steps[:due], c.owed-float64(due)
	for _, step := range f.Steps {
		step.Index, step.Dt = f.stepsSoFar, float32(1/c.rate)
		e.forStep.take(&step.Input, 1)
		f.stepsSoFar++
	}
	f.Blend = float32(max(c.owed, 0))
	e.forFrame.take(&f.Input, allChanges)
}

// SetPaused stops the game's time from the next frame on, or lets it go on. Frames still come, with their input.
func (a *App) SetPaused(paused bool) { a.clock.paused = paused }

// Paused reports what SetPaused was last given.
func (a *App) Paused() bool { return a.clock.paused }

// SetTimeScale has the game's time pass so many times as fast, from 0 to 100. Steps keep their length, and come more or less often.
// It ignores NaN.
func (a *App) SetTimeScale(scale float32) {
	if !math.IsNaN(float64(scale)) {
		a.clock.scale = min(max(float64(scale), 0), 100)
	}
}

// Smooth is a number or a vector that changes in steps, and is drawn as if it changed all the time. For that it is shown one step late.
type Smooth[T sl.Floats] struct {
	// Now is the latest value.
	Now    T
	before T
	// steps is how many there had been after the one that last set it, or zero.
	steps int
}

// Set gives it its value at the end of a step. To have it jump, assign a new Smooth. A value with NaN or infinity is ignored.
func (s *Smooth[T]) Set(step *Step, value T) {
	if !isFinite(value) {
		return
	}
	if s.steps != step.Index+1 {
		s.before, s.steps = s.Now, step.Index+1
	}
	s.Now = value
}

// At returns the value to draw.
func (s *Smooth[T]) At(f *Frame) T {
	if s.steps == 0 || s.steps != f.stepsSoFar {
		return s.Now
	}
	return sl.Mix(s.before, s.Now, f.Blend)
}

// isFinite relies on NaN or infinity times zero being NaN.
func isFinite[T sl.Floats](v T) bool {
	var zero T
	return sl.Scale(v, 0) == zero
}
