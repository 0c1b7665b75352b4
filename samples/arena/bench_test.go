package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/gputest"
)

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1e3
}

// timeDemo lets the game play itself, headless. It returns the medians, in ms, of a whole frame
// and of the time from polling input to the device finishing that frame.
func timeDemo(b *testing.B, config engine.Config) (frame, latency float64) {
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
	submissions, latencies := make(chan submission, config.Frames), make(chan []time.Duration)
	go func() {
		var all []time.Duration
		for s := range submissions {
			for queue.Submitted() < s.serial {
				time.Sleep(20 * time.Microsecond)
			}
			_ = queue.Wait(s.serial) // a failure shows in Run
			all = append(all, time.Since(s.polled))
		}
		latencies <- all
	}()
	var frames []time.Duration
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
	return median(frames), median(<-latencies)
}

func BenchmarkFrames(b *testing.B) {
	b.Setenv("SCORIA_TOP", "0")
	b.ReportMetric(0, "ns/op")
	var untimed float64
	for inFlight := 1; inFlight <= 2; inFlight++ {
		frame, latency := timeDemo(b, engine.Config{FramesInFlight: inFlight})
		b.ReportMetric(frame, fmt.Sprint("frame-ms-with-", inFlight))
		b.ReportMetric(latency, fmt.Sprint("latency-ms-with-", inFlight))
		untimed = frame
	}
	b.Setenv("SCORIA_TOP", "1")
	timed, _ := timeDemo(b, engine.Config{})
	b.ReportMetric(100*(timed/untimed-1), "%-for-timings")
}
