// Package profiler averages frame times for the overlay, and publishes them for scoria top.
package profiler

import (
	"os"
	"time"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/swapchain"
)

// A Profile describes a program's average frame over the last half second or so.
type Profile struct {
	Program, Device string
	// Process is the process ID.
	Process int
	// Rate is in frames per second.
	Rate float64
	// CPU is the time from polling input to submitting. GPU is the sum of the Passes.
	CPU, GPU time.Duration
	Passes   []gpu.Timing
	// Share is the GPU utilisation: the fraction of time that the device spent on this program's frames.
	Share             float64
	Draws, Dispatches int
	// Memory is the number of bytes allocated from the driver, and Budget is [gpu.Device.MemoryBudget].
	Memory, Budget int
}

// HistoryLength is the number of frames that [Profiler.History] goes back.
const HistoryLength = 120

const (
	averagingPeriod = 500 * time.Millisecond
	typicalPasses   = 64
)

// FrameTimes is one frame's entry in the history.
type FrameTimes struct {
	Total, GPU time.Duration
	// Present is the part of GPU that went on the copy to the window.
	Present time.Duration
}

// A Profiler averages frames over fixed periods. It allocates nothing once it has seen every pass.
type Profiler struct {
	device    *gpu.Device
	publisher *publisher // nil unless other programs are to see this one
	latest    Profile
	sums      sums
	timings   []gpu.Timing // reused from frame to frame

	// history is a ring buffer, whose latest entry is at newest.
	history       [HistoryLength]FrameTimes
	newest        int
	previousStart time.Time
}

// sums accumulates the frames of the current period.
type sums struct {
	start       time.Time
	startStats  gpu.Stats
	frames      int
	timedFrames int
	cpu         time.Duration
	passes      []gpu.Timing
}

// New returns a profiler for a program. With publish set, other programs can read its profile until it is closed.
func New(d *gpu.Device, program string, publish bool) *Profiler {
	p := &Profiler{
		device: d,
		latest: Profile{
			Program: program,
			Device:  d.Info().Name,
			Process: os.Getpid(),
			Passes:  make([]gpu.Timing, 0, typicalPasses),
		},
		sums: sums{start: hrtime.Now(), startStats: d.Stats()},
	}
	if publish {
		p.publisher = newPublisher()
	}
	return p
}

// Close withdraws the published profile.
func (p *Profiler) Close() {
	if p.publisher != nil {
		p.publisher.remove()
	}
}

// Latest returns the profile of the last complete period. Update overwrites it.
func (p *Profiler) Latest() *Profile { return &p.latest }

// History returns the times of an earlier frame. An age of 0 is the current one, which is not complete.
func (p *Profiler) History(age int) FrameTimes {
	return p.history[(p.newest+HistoryLength-age)%HistoryLength]
}

// BeginFrame collects the GPU times of the frame that last used the command list. It turns
// timestamp queries on for the new frame only if they are wanted, or if the profile is published.
func (p *Profiler) BeginFrame(c *gpu.Commands, wantTimings bool) {
	wantTimings = wantTimings || p.publisher != nil
	c.SetTimed(wantTimings)
	p.newest = (p.newest + 1) % HistoryLength
	p.history[p.newest].GPU = 0
	p.history[p.newest].Present = 0
	if !wantTimings {
		return
	}
	p.timings = c.Timings(p.timings[:0])
	if len(p.timings) > 0 {
		p.sums.timedFrames++
	}
	for _, timing := range p.timings {
		p.sums.addPass(timing)
		p.history[p.newest].GPU += timing.Time
		if timing.Name == swapchain.PassName {
			p.history[p.newest].Present += timing.Time
		}
	}
}

func (s *sums) addPass(timing gpu.Timing) {
	for i := range s.passes {
		if s.passes[i].Name == timing.Name {
			s.passes[i].Time += timing.Time
			return
		}
	}
	s.passes = append(s.passes, timing)
}

// EndFrame records a submitted frame: when it started, and the CPU time that it took.
func (p *Profiler) EndFrame(start time.Time, cpu time.Duration) {
	if !p.previousStart.IsZero() {
		p.history[p.newest].Total = start.Sub(p.previousStart)
	}
	p.previousStart = start
	p.sums.frames++
	p.sums.cpu += cpu
}

// Update ends the current period if it is long enough, and publishes its averages.
func (p *Profiler) Update(now time.Time) {
	period := now.Sub(p.sums.start)
	if period < averagingPeriod {
		return
	}
	stats := p.device.Stats()
	frames := max(p.sums.frames, 1)
	perFrame := func(count int) int { return (count + frames/2) / frames }

	latest := &p.latest
	latest.Rate = float64(p.sums.frames) / period.Seconds()
	latest.CPU = p.sums.cpu / time.Duration(frames)
	latest.GPU = 0
	latest.Passes = latest.Passes[:0]
	for _, pass := range p.sums.passes {
		pass.Time /= time.Duration(p.sums.timedFrames)
		latest.Passes = append(latest.Passes, pass)
		latest.GPU += pass.Time
	}
	latest.Share = min(latest.Rate*latest.GPU.Seconds(), 1)
	latest.Draws = perFrame(stats.Draws - p.sums.startStats.Draws)
	latest.Dispatches = perFrame(stats.Dispatches - p.sums.startStats.Dispatches)
	latest.Memory = stats.ReservedBytes
	latest.Budget = p.device.MemoryBudget()

	p.sums = sums{start: now, startStats: stats, passes: p.sums.passes[:0]}
	if p.publisher != nil {
		p.publisher.publish(latest)
	}
}
