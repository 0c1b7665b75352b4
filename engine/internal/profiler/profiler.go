// Package profiler averages frame times for the overlay, and publishes them for scoria top.
package profiler

import (
	"time"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/hrtime"
	"github.com/scoria/scoria/internal/swapchain"
	"github.com/scoria/scoria/internal/top"
)

// HistoryLength is the number of frames that [Profiler.History] goes back.
const HistoryLength = 120

// FrameTimes is one frame's entry in the history.
type FrameTimes struct {
	Total, GPU time.Duration
	// Present is the part of GPU that went on the copy to the window.
	Present time.Duration
}

// A Profiler averages frames over fixed periods. It allocates nothing once it has seen every pass.
type Profiler struct {
	device    *device.Device
	publisher *top.Publisher // nil unless other programs are to see this one
	latest    top.Profile
	sums      top.Sums
	timings   []gpu.Timing // reused from frame to frame

	// awaitsFirstFrame is set while the device publishes its own profile.
	awaitsFirstFrame bool

	// history is a ring buffer, whose latest entry is at newest.
	history       [HistoryLength]FrameTimes
	newest        int
	previousStart time.Time
}

// New returns a profiler for a program. With publish set, other programs can read its profile until it is closed.
func New(d *gpu.Device, program string, publish bool) *Profiler {
	inner := (*device.Device)(d)
	inner.StopPublishing() // since gpu.Open knows neither the program's name nor its config
	p := &Profiler{device: inner, latest: top.NewProfile(program, d.Info().Name), sums: top.Sums{Start: hrtime.Now(), AtStart: inner.Counters()}}
	if publish {
		inner.StartPublishing(program, d.Info().Name)
		p.awaitsFirstFrame = true
	}
	return p
}

// takeOverPublishing goes from counting the device's submissions to counting frames.
func (p *Profiler) takeOverPublishing() {
	p.awaitsFirstFrame = false
	p.device.StopPublishing()
	p.publisher = top.NewPublisher()
}

// Close withdraws the published profile.
func (p *Profiler) Close() {
	if p.publisher != nil {
		p.publisher.Close()
	}
}

// Latest returns the profile of the last complete period. Update overwrites it.
func (p *Profiler) Latest() *top.Profile { return &p.latest }

// History returns the times of an earlier frame. An age of 0 is the current one, which is not complete.
func (p *Profiler) History(age int) FrameTimes {
	return p.history[(p.newest+HistoryLength-age)%HistoryLength]
}

// BeginFrame collects the GPU times of the frame that last used the command list. It turns
// timestamp queries on for the new frame only if they are wanted, or if the profile is published.
func (p *Profiler) BeginFrame(c *gpu.Commands, wantTimings bool) {
	if p.awaitsFirstFrame {
		p.takeOverPublishing()
	}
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
		p.sums.TimedFrames++
	}
	for _, timing := range p.timings {
		p.sums.AddPass(top.Pass(timing))
		p.history[p.newest].GPU += timing.Time
		if timing.Name == swapchain.PassName {
			p.history[p.newest].Present += timing.Time
		}
	}
}

// EndFrame records a submitted frame: when it started, and the CPU time that it took.
func (p *Profiler) EndFrame(start time.Time, cpu time.Duration) {
	if !p.previousStart.IsZero() {
		p.history[p.newest].Total = start.Sub(p.previousStart)
	}
	p.previousStart = start
	p.sums.Frames++
	p.sums.CPU += cpu
}

// Update ends the current period if it is long enough, and publishes its averages.
func (p *Profiler) Update(now time.Time) {
	if now.Sub(p.sums.Start) < top.Period {
		return
	}
	p.sums.Average(now, p.device.Counters(), &p.latest)
	if p.publisher != nil {
		p.publisher.Publish(&p.latest)
	}
}
