// Package stats measures a run of frames, for the -stats flag.
package stats

import (
	"encoding/json"
	"runtime"
	"slices"
	"time"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/atomicfile"
)

const (
	// warmUp is the frames left out while pipelines are built and pools fill. Short runs leave out their first half.
	warmUp = 10
	// maxSamples is how many of the latest frames the percentiles cover.
	maxSamples = 1 << 16
)

// A series is a ring buffer of the latest measurements.
type series struct {
	values []time.Duration
	count  int
}

func newSeries() series { return series{values: make([]time.Duration, maxSamples)} }

func (s *series) add(d time.Duration) {
	s.values[s.count%maxSamples] = d
	s.count++
}

// percentileMillis returns a percentile, by nearest rank.
func (s *series) percentileMillis(percent int) float64 {
	sorted := slices.Sorted(slices.Values(s.values[:min(s.count, maxSamples)]))
	if len(sorted) == 0 {
		return 0
	}
	return float64(sorted[(len(sorted)*percent+99)/100-1]) / float64(time.Millisecond)
}

type pass struct {
	name      string
	times     series
	frameTime time.Duration // in the frame being added
	ran       bool
}

// A Recorder allocates nothing once it has seen every pass.
type Recorder struct {
	device         *gpu.Device
	warmUp, frames int
	cpu, gpu       series
	passes         []pass
	timings        []gpu.Timing
	pending        []submission

	memory          runtime.MemStats
	allocs, submits int // at the end of the warm-up, and then since
}

// A submission is a frame whose GPU times have not been collected.
type submission struct {
	list *gpu.Commands
	warm bool
}

// New returns a recorder for a run of so many frames, or of any length if that is zero.
func New(device *gpu.Device, frames int) *Recorder {
	r := &Recorder{device: device, warmUp: warmUp, cpu: newSeries(), gpu: newSeries()}
	if frames > 0 {
		r.warmUp = min(warmUp, frames/2)
	}
	r.readCounters()
	return r
}

func (r *Recorder) readCounters() {
	runtime.ReadMemStats(&r.memory)
	r.allocs = int(r.memory.Mallocs)
	r.submits = r.device.Stats().Submits
}

// Collect collects the GPU times of the frame that last used a command list. Call it before reusing the list.
func (r *Recorder) Collect(list *gpu.Commands) {
	if len(r.pending) == 0 || r.pending[0].list != list {
		return
	}
	warm := r.pending[0].warm
	r.pending = slices.Delete(r.pending, 0, 1)
	r.timings = list.Timings(r.timings[:0])
	var total time.Duration
	for _, t := range r.timings {
		i := slices.IndexFunc(r.passes, func(p pass) bool { return p.name == t.Name })
		if i < 0 {
			i = len(r.passes)
			r.passes = append(r.passes, pass{name: t.Name, times: newSeries()})
		}
		r.passes[i].frameTime += t.Time
		r.passes[i].ran = true
		total += t.Time
	}
	for i := range r.passes {
		if p := &r.passes[i]; p.ran {
			if warm {
				p.times.add(p.frameTime)
			}
			p.frameTime = 0
			p.ran = false
		}
	}
	if warm {
		r.gpu.add(total)
	}
}

// Submitted records a frame and the CPU time that it took.
func (r *Recorder) Submitted(list *gpu.Commands, cpu time.Duration) {
	warm := r.frames >= r.warmUp
	r.pending = append(r.pending, submission{list: list, warm: warm})
	if warm {
		r.cpu.add(cpu)
	}
	r.frames++
	if r.frames == r.warmUp {
		r.readCounters()
	}
}

// report is the JSON of the stats file.
type report struct {
	Device          string       `json:"device"`
	Frames          int          `json:"frames"`
	CPUMedian       float64      `json:"cpu_ms_p50"`
	CPUP99          float64      `json:"cpu_ms_p99"`
	GPUMedian       float64      `json:"gpu_ms_p50"`
	AllocsPerFrame  float64      `json:"allocs_per_frame"`
	SubmitsPerFrame float64      `json:"submits_per_frame"`
	GPUBytes        int          `json:"gpu_bytes"`
	Passes          []passReport `json:"passes"`
}

// passReport is one pass's part of a report.
type passReport struct {
	Name      string  `json:"name"`
	GPUMedian float64 `json:"gpu_ms_p50"`
}

// Stop ends the run.
func (r *Recorder) Stop() {
	allocs := r.allocs
	submits := r.submits
	r.readCounters()
	r.allocs -= allocs
	r.submits -= submits
}

// Write writes the report, after Stop and once the device has finished.
func (r *Recorder) Write(path string) error {
	for len(r.pending) > 0 {
		r.Collect(r.pending[0].list)
	}
	measured := float64(max(r.cpu.count, 1))
	result := report{
		Device:          r.device.Info().Name,
		Frames:          r.frames,
		GPUBytes:        r.device.Stats().ReservedBytes,
		CPUMedian:       r.cpu.percentileMillis(50),
		CPUP99:          r.cpu.percentileMillis(99),
		GPUMedian:       r.gpu.percentileMillis(50),
		AllocsPerFrame:  float64(r.allocs) / measured,
		SubmitsPerFrame: float64(r.submits) / measured,
		Passes:          []passReport{},
	}
	for _, p := range r.passes {
		if p.times.count > 0 {
			result.Passes = append(result.Passes, passReport{Name: p.name, GPUMedian: p.times.percentileMillis(50)})
		}
	}
	text, err := json.MarshalIndent(result, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(text, '\n'))
}
