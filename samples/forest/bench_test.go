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

// BenchmarkFlight times the flight at two counts, ten times apart, with 100,000 triangles in each tree.
// A software driver gets fewer and simpler trees, a small picture and a few frames.
func BenchmarkFlight(b *testing.B) {
	count, triangles, frames, height := 10_000, 100_000, 600, 1080
	if Must(gpu.Devices())(b)[0].Software {
		count, triangles, frames, height = 1_000, 10_000, 3, 90
	}
	for _, count := range []int{count, 10 * count} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			d := OpenForBench(b)
			gpuTimes, cpuTimes := timeFlight(b, d, count, triangles, frames, height)
			b.ReportMetric(0, "ns/op")
			reportMedianAndWorst(b, "gpu", gpuTimes)
			reportMedianAndWorst(b, "cpu", cpuTimes)
			b.ReportMetric(float64(d.Stats().ReservedBytes)/(1<<20), "gpu-MiB")
		})
	}
}

// timeFlight spreads the frames evenly over the flight. The CPU's time is the whole process's, so on a software
// driver it is the cost of drawing, without the time that other programs took.
func timeFlight(b *testing.B, d *gpu.Device, count, triangles, frames, height int) (gpuTimes, cpuTimes []time.Duration) {
	s, land, err := newValley(d, count, triangles)
	Check(b, err)
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: height * 16 / 9, Height: height}))(b)
	c := gpu.NewCommands(d, gpu.CommandsConfig{Timed: true})
	for frame := range frames + 1 {
		s.Camera = flightCamera(land, flightSeconds*float64(frame)/float64(frames))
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
	// The first frame also builds pipelines and levels of detail. The last has the same view.
	return gpuTimes[1:], cpuTimes[1:]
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
