//go:build unix

package main

import (
	"fmt"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A flight is how much is drawn, and how.
type flight struct {
	count, triangles, frames, height int
	noBounce                         bool
}

// BenchmarkFlight times every frame of the default forest, and then with plain light. A software driver gets fewer
// and simpler trees, a small picture, a few frames and plain light, at two counts that are ten times apart.
func BenchmarkFlight(b *testing.B) {
	whole := flight{count: 100_000, triangles: 100_000, frames: 60 * flightSeconds, height: 1080}
	plain := whole
	plain.noBounce = true
	flights := []flight{whole, plain}
	if Must(gpu.Devices())(b)[0].Software {
		few := flight{count: 1_000, triangles: 10_000, frames: 3, height: 90, noBounce: true}
		many := few
		many.count *= 10
		flights = []flight{few, many}
	}
	for _, f := range flights {
		b.Run(fmt.Sprintf("count=%d,noBounce=%v", f.count, f.noBounce), func(b *testing.B) {
			d := OpenForBench(b)
			gpuTimes, cpuTimes := f.time(b, d)
			b.ReportMetric(0, "ns/op")
			reportMedianAndWorst(b, "gpu", gpuTimes)
			reportMedianAndWorst(b, "cpu", cpuTimes)
			b.ReportMetric(float64(d.Stats().ReservedBytes)/(1<<20), "gpu-MiB")
		})
	}
}

// time spreads the frames evenly over the flight. The CPU's time is the whole process's, so on a software
// driver it is the cost of drawing, without the time that other programs took.
func (f flight) time(b *testing.B, d *gpu.Device) (gpuTimes, cpuTimes []time.Duration) {
	s, land, err := newValley(d, f.count, f.triangles)
	Check(b, err)
	s.Look.NoBounce = f.noBounce
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: f.height * 16 / 9, Height: f.height}))(b)
	c := gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
	// The first frames build pipelines and levels of detail, and bring the clocks up. The flight is a loop, so the last have their views.
	warmUp := f.frames/30 + 1
	for frame := range warmUp + f.frames {
		s.Camera = flightCamera(land, flightSeconds*float64(frame)/float64(f.frames))
		before := processTime(b)
		s.Render(c, target)
		Check(b, c.Run())
		cpuTimes = append(cpuTimes, processTime(b)-before)
		var sum time.Duration
		for _, pass := range c.Timings(nil) {
			sum += pass.Time
		}
		gpuTimes = append(gpuTimes, sum)
	}
	return gpuTimes[warmUp:], cpuTimes[warmUp:]
}

func processTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	Check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func reportMedianAndWorst(b *testing.B, name string, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1e3, "median-"+name+"-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1e3, "worst-"+name+"-ms")
}
