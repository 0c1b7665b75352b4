// Package pacing decides, from the times of frames, when the GPU has been too slow for long enough that quality should drop.
package pacing

import "time"

const (
	// minFrameRate is the rate that the GPU has to keep up, unless the game asks for less.
	minFrameRate = 30
	// period is how long frames are watched for each verdict.
	period = 2 * time.Second
	// maxElapsed is the most that one frame counts towards the period, so that no verdict rests on a few hitches.
	maxElapsed = period / 8
)

// A Frame is the times of one frame.
type Frame struct {
	// Elapsed is the time since the frame before, with all waiting.
	Elapsed time.Duration
	// CPU and GPU are the time that each spent working. GPU is zero if it was not measured.
	CPU, GPU time.Duration
}

// A Monitor watches frames, one period after another.
type Monitor struct {
	budget time.Duration

	// Of the current period:
	elapsed            time.Duration
	frames, slowFrames int
}

// NewMonitor returns a monitor for a game with a cap on its frame rate, or with none if that is zero.
func NewMonitor(frameCap int) Monitor {
	rate := minFrameRate
	if frameCap > 0 {
		rate = min(rate, frameCap)
	}
	return Monitor{budget: time.Second / time.Duration(rate)}
}

// Add counts a frame. It reports true at the end of a period in which most frames took the GPU
// longer than the budget, and longer than they took the CPU.
func (m *Monitor) Add(f Frame) (tooSlow bool) {
	m.elapsed += min(f.Elapsed, maxElapsed)
	m.frames++
	if f.GPU > max(m.budget, f.CPU) {
		m.slowFrames++
	}
	if m.elapsed < period {
		return false
	}
	tooSlow = 2*m.slowFrames > m.frames
	m.Reset()
	return tooSlow
}

// Reset starts a new period.
func (m *Monitor) Reset() { *m = Monitor{budget: m.budget} }
