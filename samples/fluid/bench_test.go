package main

import (
	"slices"
	"testing"
	"time"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// BenchmarkFrames times each frame of the dam break and the stirring after it, by the host's clock.
// A frame advances the water by 1/60 s. A software driver gets its default count, a small picture and a few frames.
func BenchmarkFrames(b *testing.B) {
	config, frames := engine.Config{Width: 1920, Height: 1080, Count: 2_000_000}, 600
	if Must(gpu.Devices())(b)[0].Software {
		config, frames = engine.Config{Width: 320, Height: 180}, 20
	}
	times := make([]time.Duration, frames)
	enginetest.Play(b, config, run, func(p *enginetest.Player) {
		p.Wait(3) // builds the kernels
		for start := time.Now(); time.Since(start) < WarmUp; {
			p.Wait(1)
		}
		p.Tap(engine.KeySpace)
		for i := range times {
			start := time.Now()
			p.Wait(1)
			times[i] = time.Since(start)
		}
	})
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e3*times[frames/2].Seconds(), "median-ms")
	b.ReportMetric(1e3*times[frames*99/100].Seconds(), "p99-ms")
	b.ReportMetric(1e3*times[frames-1].Seconds(), "worst-ms")
}
