package engine

import (
	"os"
	"slices"
	"time"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/hrtime"
)

// A Profile is a program's mean frame over half a second or so.
type Profile struct {
	Program, Device string
	Process         int
	// Rate is frames a second.
	Rate float64
	// CPU is from polling input to submitting. GPU is the sum of the Passes.
	CPU, GPU time.Duration
	Passes   []gpu.Timing
	// Share is the part of the time that the device spent on this program's frames, from 0 to 1.
	Share             float64
	Draws, Dispatches int
	// Memory is the bytes taken from the driver, and Budget is as from [gpu.Device.MemoryBudget].
	Memory, Budget int
}

const (
	profilePeriod = 500 * time.Millisecond
	usualPasses   = 64
	graphFrames   = 120
)

// A profiler adds up frames, and allocates nothing once it has met every pass.
type profiler struct {
	device *gpu.Device
	// latest is the last whole period's.
	latest Profile
	// These are the sums since the period's start.
	start         time.Time
	before        gpu.Stats
	frames, timed int
	cpu           time.Duration
	passes        []gpu.Timing
	timings       []gpu.Timing

	// graph has the latest frames, up to newest.
	graph    [graphFrames]struct{ whole, gpu time.Duration }
	newest   int
	previous time.Time

	notice *notice // nil unless other programs are to see this one
}

func (p *profiler) init(d *gpu.Device, program string) {
	p.device, p.start, p.before = d, hrtime.Now(), d.Stats()
	p.latest = Profile{Program: program, Device: d.Info().Name, Process: os.Getpid(), Passes: make([]gpu.Timing, 0, usualPasses)}
}

// begin collects the times of the list's last frame, and has the next timed if anyone is looking.
func (p *profiler) begin(c *gpu.Commands, wanted bool) {
	wanted = wanted || p.notice != nil
	(*command.List)(c).SetTimed(wanted)
	p.newest = (p.newest + 1) % graphFrames
	if p.graph[p.newest].gpu = 0; !wanted {
		return
	}
	if p.timings = c.Timings(p.timings[:0]); len(p.timings) > 0 {
		p.timed++
	}
	for _, t := range p.timings {
		i := slices.IndexFunc(p.passes, func(each gpu.Timing) bool { return each.Name == t.Name })
		if i < 0 {
			i, p.passes = len(p.passes), append(p.passes, gpu.Timing{Name: t.Name})
		}
		p.passes[i].Time += t.Time
		p.graph[p.newest].gpu += t.Time
	}
}

func (p *profiler) submitted(start time.Time, cpu time.Duration) {
	if !p.previous.IsZero() {
		p.graph[p.newest].whole = start.Sub(p.previous)
	}
	p.frames, p.cpu, p.previous = p.frames+1, p.cpu+cpu, start
}

// update ends a period that is long enough.
func (p *profiler) update(now time.Time) {
	period := now.Sub(p.start)
	if period < profilePeriod {
		return
	}
	r, stats, frames := &p.latest, p.device.Stats(), max(p.frames, 1)
	r.Rate, r.CPU, r.GPU, r.Passes = float64(p.frames)/period.Seconds(), p.cpu/time.Duration(frames), 0, append(r.Passes[:0], p.passes...)
	for i := range r.Passes {
		r.Passes[i].Time /= time.Duration(p.timed)
		r.GPU += r.Passes[i].Time
	}
	r.Share, r.Memory, r.Budget = min(r.Rate*r.GPU.Seconds(), 1), stats.ReservedBytes, p.device.MemoryBudget()
	r.Draws, r.Dispatches = (stats.Draws-p.before.Draws+frames/2)/frames, (stats.Dispatches-p.before.Dispatches+frames/2)/frames
	p.start, p.before, p.frames, p.timed, p.cpu, p.passes = now, stats, 0, 0, 0, p.passes[:0]
	if p.notice != nil {
		p.notice.post(r)
	}
}
