package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func percentile(times []time.Duration, p int) float64 {
	slices.Sort(times)
	return times[len(times)*p/100].Seconds() * 1e3
}

// total is for comparing runs. A median will not do: lavapipe finishes timed frames in pairs, one slow and one quick.
func total(times []time.Duration) (seconds float64) {
	for _, t := range times {
		seconds += t.Seconds()
	}
	return seconds
}

// timeDemo lets the game play itself, headless. It returns the times of whole frames,
// and those from polling input to the device finishing that frame.
func timeDemo(b *testing.B, config engine.Config) (frames, latencies []time.Duration) {
	const warmUp = 120
	config.Headless, config.Frames, config.Width, config.Height = true, 300, 1920, 1080
	if Must(gpu.Devices())(b)[0].Software {
		config.Width, config.Height = 640, 360
	}
	app := Must(engine.New(config))(b)
	defer app.Close()
	a, queue := newArena(app, app.Device.Info().Software), (*device.Device)(app.Device).Queue()
	a.demo = true

	// Nothing else submits between a frame's function and the next's.
	type submission struct {
		serial uint64
		polled time.Time
	}
	submissions, finished := make(chan submission, config.Frames), make(chan []time.Duration)
	go func() {
		var all []time.Duration
		for s := range submissions {
			for queue.Submitted() < s.serial {
				time.Sleep(20 * time.Microsecond)
			}
			_ = queue.Wait(s.serial) // a failure shows in Run
			all = append(all, time.Since(s.polled))
		}
		finished <- all
	}()
	var previous time.Time
	Check(b, app.Run(func(f *engine.Frame) error {
		now := time.Now()
		err := a.frame(f)
		if f.Index > warmUp {
			frames = append(frames, now.Sub(previous))
			submissions <- submission{queue.Submitted() + 1, now}
		}
		previous = now
		return err
	}))
	close(submissions)
	return frames, <-finished
}

func BenchmarkFrames(b *testing.B) {
	b.Setenv("SCORIA_TOP", "0")
	b.ReportMetric(0, "ns/op")
	var untimed float64
	for inFlight := 1; inFlight <= 2; inFlight++ {
		frames, latencies := timeDemo(b, engine.Config{FramesInFlight: inFlight})
		untimed = total(frames)
		b.ReportMetric(percentile(frames, 50), fmt.Sprint("frame-ms-with-", inFlight))
		b.ReportMetric(percentile(frames, 99), fmt.Sprint("p99-frame-ms-with-", inFlight))
		b.ReportMetric(percentile(latencies, 50), fmt.Sprint("latency-ms-with-", inFlight))
	}
	b.Setenv("SCORIA_TOP", "1")
	timed, _ := timeDemo(b, engine.Config{})
	b.ReportMetric(100*(total(timed)/untimed-1), "%-for-timings")
}
