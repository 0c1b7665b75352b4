package split_test

import (
	"slices"
	"testing"
	"time"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/split"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

// BenchmarkTeam times the team against each member alone, by the wall clock and with transfers. The team is a card and
// the CPU, or two software devices and the CPU. The metrics team/best and first-team/best are to stay below 1.05.
func BenchmarkTeam(b *testing.B) {
	side := 4096
	if OpenForBench(b).Info().Software {
		side = 1024
	}
	n := side * side
	b.Run("saxpy", func(b *testing.B) {
		benchTeam(b, shaders.Compute(saxpy), vectors{A: 2, X: ramp(n), Y: ramp(n)}, n)
	})
	b.Run("blur", func(b *testing.B) {
		benchTeam(b, shaders.Compute(blur), picture{Width: side, Height: side, Src: ramp(n), Dst: ramp(n)}, side, side)
	})
	b.Run("histogram", func(b *testing.B) {
		benchTeam(b, shaders.Compute(histogram), indexed{Index: randomBelow(n, 1<<16), Dst: make([]uint32, 1<<16)}, n)
	})
	b.Run("scatter", func(b *testing.B) {
		benchTeam(b, shaders.Compute(scatter), indexed{Index: permutation(n / 4), Src: counting(n / 4), Dst: make([]uint32, n/4)}, n/4)
	})
	b.Run("mandelbrot", func(b *testing.B) {
		benchTeam(b, shaders.Compute(mandelbrot), picture{Width: side / 4, Height: side / 4, Dst: ramp(n / 16)}, side/4, side/4)
	})
	b.Run("small", func(b *testing.B) {
		benchTeam(b, shaders.Compute(saxpy), vectors{A: 2, X: ramp(1 << 16), Y: ramp(1 << 16)}, 1<<16)
	})
}

const (
	// freshKernels is how many first runs are timed.
	freshKernels = 5
	// settlingRuns is enough for a team to try its lineups.
	settlingRuns = 8
	// The contenders take turns, so that a slow spell of the machine hits all alike.
	turns    = 7
	turnTime = 20 * time.Millisecond
)

// A contender is one way to run a job. Its times are in milliseconds.
type contender struct {
	name  string
	run   func() error
	times []float64
}

func (c *contender) runFor(b *testing.B, runs int, duration time.Duration) {
	for i, first := 0, time.Now(); i < runs || time.Since(first) < duration; i++ {
		start := time.Now()
		Check(b, c.run())
		c.times = append(c.times, time.Since(start).Seconds()*1000)
	}
}

func (c *contender) median() float64 { return slices.Sorted(slices.Values(c.times))[len(c.times)/2] }

func benchTeam[In any](b *testing.B, program shaders.Program[In], in In, size ...int) {
	// The team has its own, so that its first runs find memory as the others' do.
	single, devices := OpenForBench(b), []*gpu.Device{OpenForBench(b)}
	if single.Info().Software {
		devices = append(devices, OpenForBench(b))
	}
	var cpuShare float64
	runOn := func(config split.Config) func() error {
		k := Must(split.NewKernel(program, config))(b)
		b.Cleanup(func() { Check(b, k.Close()) })
		return func() error {
			report, err := k.Run(in, size...)
			if len(report.Shares) > 1 {
				cpuShare = report.Shares[len(devices)].Fraction
			}
			return err
		}
	}
	plain := Must(compute.NewKernel(single, program))(b)
	defer plain.Close()
	configs := []split.Config{{Devices: []*gpu.Device{single}, NoCPU: true}, {}, {Devices: devices}}
	contenders := []*contender{
		{name: "device"},
		{name: "cpu"},
		{name: "team"},
		{name: "Kernel.Run", run: func() error { return plain.Run(in, size...) }},
		{name: "RunOnCPU", run: func() error { return program.RunOnCPU(in, size...) }},
	}
	const team = 2
	// The old kernels stay open, so that each new one must allocate.
	for range freshKernels {
		for i, config := range configs {
			contenders[i].run = runOn(config)
			contenders[i].runFor(b, 1, 0)
		}
	}
	var firsts, medians []float64
	for _, c := range contenders[:team+1] {
		firsts = append(firsts, c.median())
		b.ReportMetric(c.median(), "first-"+c.name+"-ms")
	}
	contenders[team].runFor(b, settlingRuns, turns*turnTime)
	for _, c := range contenders {
		c.times = nil
	}
	for range turns {
		for _, c := range contenders {
			c.runFor(b, 1, turnTime)
		}
	}
	for _, c := range contenders {
		medians = append(medians, c.median())
		b.ReportMetric(c.median(), c.name+"-ms")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medians[team]/slices.Min(medians[:team]), "team/best")
	b.ReportMetric(firsts[team]/slices.Min(firsts[:team]), "first-team/best")
	b.ReportMetric(cpuShare, "cpu-share")
}
