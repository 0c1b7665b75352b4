package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
)

// BenchmarkSaveToPicture times from writing picture.go until a 1280x720 frame shows the change.
// Each save has a number that no driver's cache has seen.
func BenchmarkSaveToPicture(b *testing.B) {
	CaptureLog(b)
	dir := b.TempDir()
	Check(b, os.CopyFS(dir, source))
	b.Setenv("SCORIA_SOURCE", dir)
	var inDriver atomic.Int64
	table := Vulkan(b)
	create := table.CreateGraphicsPipelines
	d := OpenWith(b, gpu.DeviceConfig{CacheDir: "off"})
	Replace(b, &table.CreateGraphicsPipelines, func(d vk.Device, cache vk.PipelineCache, n uint32, info *vk.GraphicsPipelineCreateInfo, out *vk.Pipeline) vk.Result {
		defer func(start time.Time) { inDriver.Store(int64(time.Since(start))) }(time.Now())
		return create(d, cache, n, info, out)
	})
	picture := Must(render.NewPipeline(d, shaders.Stages(ScreenVertex, Picture), render.PipelineConfig{}))(b)
	screen, c := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1280, Height: 720}))(b), Commands(d)
	var readback gpu.Readback[uint32]
	frame := func() (corner uint32) {
		pass := render.Begin(c, screen, render.PassConfig{})
		picture.Draw(pass, 3, Inputs{Size: mgl32.Vec2{1280, 720}})
		pass.End()
		readback.RequestPixels(c, screen)
		Check(b, c.Submit())
		return Must(readback.Wait())(b)[0]
	}
	for start := time.Now(); time.Since(start) < time.Second; {
		frame()
	}
	original := string(Must(source.ReadFile("picture.go"))(b))
	const saves = 21
	var whole, driver []time.Duration
	for i := range saves {
		before, saved := frame(), time.Now()
		text := strings.Replace(original, "exposure   = 1.1", fmt.Sprint("exposure = ", 2+2*float32(i%2)+rand.Float32()/2), 1)
		Check(b, os.WriteFile(filepath.Join(dir, "picture.go"), []byte(text), 0o644))
		for frame() == before {
			if time.Since(saved) > time.Minute {
				b.Fatal("the picture does not change")
			}
		}
		whole, driver = append(whole, time.Since(saved)), append(driver, time.Duration(inDriver.Load()))
	}
	slices.Sort(whole)
	slices.Sort(driver)
	b.Log(d.Info().Name)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1e3*whole[saves/2].Seconds(), "median-ms")
	b.ReportMetric(1e3*whole[saves-1].Seconds(), "slowest-ms")
	b.ReportMetric(1e3*driver[saves/2].Seconds(), "driver-ms")
}
