// Package top averages what a program's device does, and publishes that for scoria top.
package top

import (
	"os"
	"time"
)

// A Profile describes a program's average frame over the last half second or so.
// For a program with no loop of frames, each submission counts as one.
type Profile struct {
	Program, Device string
	// Process is the process ID.
	Process int
	// Rate is in frames per second.
	Rate float64
	// CPU is the time from polling input to submitting. GPU is the sum of the Passes.
	CPU, GPU time.Duration
	Passes   []Pass
	// Share is the GPU utilisation: the fraction of time that the device spent on this program's frames.
	Share             float64
	Draws, Dispatches int
	// Memory is the number of bytes allocated from the driver, and Budget is what gpu.Device.MemoryBudget returns.
	Memory, Budget int
}

// A Pass is the time that the device spent on one.
type Pass struct {
	Name string
	Time time.Duration
}

// NewProfile returns an empty one for this process.
func NewProfile(program, device string) Profile {
	const typicalPasses = 64
	return Profile{Program: program, Device: device, Process: os.Getpid(), Passes: make([]Pass, 0, typicalPasses)}
}

// Period is the time over which a profile is averaged.
const Period = 500 * time.Millisecond

// Counters is a device's totals so far, and its memory now.
type Counters struct{ Draws, Dispatches, Memory, Budget int }

// Sums accumulates the frames of one period. It allocates nothing once it has seen every pass.
type Sums struct {
	Start   time.Time
	AtStart Counters
	// TimedFrames counts those whose passes have been added.
	Frames, TimedFrames int
	CPU                 time.Duration

	passes []Pass
}

// AddPass adds to the time of those with its name.
func (s *Sums) AddPass(pass Pass) {
	for i := range s.passes {
		if s.passes[i].Name == pass.Name {
			s.passes[i].Time += pass.Time
			return
		}
	}
	s.passes = append(s.passes, pass)
}

// Average fills in a profile, and starts the next period.
func (s *Sums) Average(now time.Time, counters Counters, p *Profile) {
	frames := max(s.Frames, 1)
	perFrame := func(count int) int { return (count + frames/2) / frames }

	p.Rate = float64(s.Frames) / now.Sub(s.Start).Seconds()
	p.CPU = s.CPU / time.Duration(frames)
	p.GPU = 0
	p.Passes = p.Passes[:0]
	for _, pass := range s.passes {
		pass.Time /= time.Duration(s.TimedFrames)
		p.Passes = append(p.Passes, pass)
		p.GPU += pass.Time
	}
	p.Share = min(p.Rate*p.GPU.Seconds(), 1)
	p.Draws = perFrame(counters.Draws - s.AtStart.Draws)
	p.Dispatches = perFrame(counters.Dispatches - s.AtStart.Dispatches)
	p.Memory = counters.Memory
	p.Budget = counters.Budget
	*s = Sums{Start: now, AtStart: counters, passes: s.passes[:0]}
}
