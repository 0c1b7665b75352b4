package canvas

import (
	"image"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// BenchmarkSprites times the calls, Render and Submit for 100,000 turning sprites. It waits for the device between frames.
func BenchmarkSprites(b *testing.B) {
	const sprites, warmUp, frames = 100_000, 5, 21
	d := OpenForBench(b)
	c, list := Must(New(d))(b), Commands(d)
	sheet := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 64, Height: 8}))(b)
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1920, Height: 1080}))(b)
	frame := func(number int) time.Duration {
		start := time.Now()
		for i := range sprites {
			c.Sprite(&Sprite{
				Image: sheet, Region: image.Rect(i&7*8, 0, i&7*8+8, 8), Tint: mgl32.Vec4{1, 0.5, 0.2, 1},
				Position: mgl32.Vec2{float32(i%400) * 4.8, float32(i/400) * 4.3}, Rotation: float32(i+number) / 60,
			})
		}
		c.Render(list, target)
		Check(b, list.Submit())
		took := time.Since(start)
		Check(b, list.Wait())
		return took
	}
	for i := range warmUp {
		frame(i)
	}
	var times [frames]time.Duration
	var before, after runtime.MemStats
	for b.Loop() {
		runtime.ReadMemStats(&before)
		for i := range times {
			times[i] = frame(i)
		}
		runtime.ReadMemStats(&after)
	}
	slices.Sort(times[:])
	b.ReportMetric(times[frames/2].Seconds()*1e3, "cpu-ms/frame")
	b.ReportMetric(times[0].Seconds()*1e3, "best-cpu-ms/frame")
	b.ReportMetric(float64(after.Mallocs-before.Mallocs)/frames, "allocs/frame")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkText times Text for a short label and for a page, without drawing.
func BenchmarkText(b *testing.B) {
	d := OpenForBench(b)
	c, list := Must(New(d))(b), Commands(d)
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1, Height: 1}))(b)
	inter := installed(b, "Inter.var.ttf")
	page := strings.Repeat("The quick brown fox jumps over the lazy dog. ", 50)
	score := func(font *Font, n int) {
		var buffer [32]byte
		c.Text(string(strconv.AppendInt(append(buffer[:0], "Score "...), int64(1e8+n), 10)), mgl32.Vec2{}, TextStyle{Font: font})
	}
	calls := 0 // of all runs, so that no number comes twice
	for name, draw := range map[string]func(i int){
		"unchanged":         func(int) { score(inter, 0) },
		"new number":        func(i int) { score(nil, i) },
		"new kerned number": func(i int) { score(inter, i) },
		"page":              func(int) { c.Text(page, mgl32.Vec2{}, TextStyle{Width: 600}) },
	} {
		b.Run(name, func(b *testing.B) {
			// The counts are its own, since a single call would find its text in the cache.
			const frames, callsPerFrame = 101, 64
			call := func() {
				draw(calls)
				calls++
			}
			var times []time.Duration
			for range frames {
				start := time.Now()
				for range callsPerFrame {
					call()
				}
				times = append(times, time.Since(start)/callsPerFrame)
				c.Render(list, target)
				list.Discard()
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[frames/2]), "ns/op")
			b.ReportMetric(testing.AllocsPerRun(callsPerFrame-1, call), "allocs/call")
			c.Render(list, target)
			list.Discard()
		})
	}
}
