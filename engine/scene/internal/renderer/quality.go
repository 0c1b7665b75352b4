package renderer

import (
	"cmp"
	"fmt"

	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/visibility"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// quality turns the program's config into the settings of each frame.
type quality struct {
	device *gpu.Device
	info   gpu.DeviceInfo
	pacing *device.Pacing
	method method

	// asked is the program's config, and current what the last frame made of it.
	asked, current lit.Config
	// slowBefore is the loop's count of slow periods when the config was set.
	slowBefore uint64
}

func newQuality(d *gpu.Device, m method) quality {
	return quality{device: d, info: d.Info(), pacing: device.PacingOf((*device.Device)(d)), method: m}
}

func (q *quality) set(config lit.Config) error {
	switch {
	case !(config.Resolution >= 0 && config.Resolution <= 1):
		return fmt.Errorf("the scene's Resolution is %v, and must be above 0 and at most 1", config.Resolution)
	case config.ShadowSize < 0 || config.ShadowSize > q.info.Limits.ImageSize:
		return fmt.Errorf("the scene's ShadowSize is %d, and must be from 1 to the device's limit of %d", config.ShadowSize, q.info.Limits.ImageSize)
	case config.Quality > lit.High:
		return fmt.Errorf("the scene's Quality is %d, which is none of the named ones", config.Quality)
	}
	if config.Samples != q.asked.Samples {
		if err := checkSamples(q.device, config.Samples); err != nil {
			return fmt.Errorf("the scene's Samples is %d: %w", config.Samples, err)
		}
	}
	if config != q.asked || q.current == (lit.Config{}) {
		q.slowBefore = q.pacing.Slow()
	}
	q.asked = config
	return nil
}

// checkSamples tries the attachments' formats, since a device's sample counts depend on the format.
func checkSamples(d *gpu.Device, samples int) error {
	b := frame.Builder{Device: d.Scope()}
	size := frame.Size{Width: 1, Height: 1, Samples: samples}
	b.Image(size.Attachment("colour attachment", shading.LightFormat))
	b.Image(size.Attachment("depth attachment", gpu.Depth32F))
	b.Check(b.Device.Close())
	return b.Err
}

var presets = [...]lit.Config{
	lit.Low:    {Samples: 1, ShadowSize: 1024, HardShadows: true, Resolution: 0.75},
	lit.Medium: {Samples: 4, ShadowSize: 1024, Resolution: 1},
	lit.High:   {Samples: 4, ShadowSize: 2048, Resolution: 1},
}

var probePresets = [...]frame.ProbeSettings{
	lit.Low:    {Spacing: 2, Across: 2, Cutoff: 0.05, Slots: 2048, Updates: 96, Triangles: 1 << 16, Period: 8},
	lit.Medium: {Spacing: 1, Across: 2.5, Cutoff: 0.03, Slots: 4096, Updates: 384, Triangles: 1 << 17, Period: 4},
	lit.High:   {Spacing: 0.5, Across: 4, Cutoff: 0.015, Slots: 8192, Updates: 512, Triangles: 1 << 18, Period: 4},
}

// probeSettings gives a software driver at most the probes of Medium, and less work in a frame.
func (q *quality) probeSettings() frame.ProbeSettings {
	settings := probePresets[q.current.Quality]
	if q.info.Software {
		settings = probePresets[min(q.current.Quality, lit.Medium)]
		settings.Updates /= 4
		settings.Triangles /= 4
		settings.Period = 8
	}
	return settings
}

// resolve fills in what the program has left at zero.
func (q *quality) resolve() lit.Config {
	level := cmp.Or(q.asked.Quality, q.automatic())
	preset := presets[level]
	if q.info.Software {
		preset.ShadowSize = presets[lit.Medium].ShadowSize
	}
	return lit.Config{
		Samples:     cmp.Or(q.asked.Samples, preset.Samples),
		ShadowSize:  min(cmp.Or(q.asked.ShadowSize, preset.ShadowSize), q.info.Limits.ImageSize/2), // an image has two maps each way
		HardShadows: q.asked.HardShadows || preset.HardShadows,
		Resolution:  cmp.Or(q.asked.Resolution, preset.Resolution),
		Quality:     level,
	}
}

// automatic starts from the kind of device, and takes a step down for each slow period.
func (q *quality) automatic() lit.Quality {
	start := lit.High
	switch {
	case !q.pacing.Live():
		return lit.High
	case q.info.Software:
		start = lit.Low
	case q.info.Integrated:
		start = lit.Medium
	}
	steps := min(q.pacing.Slow()-q.slowBefore, uint64(start-lit.Low))
	return start - lit.Quality(steps)
}

// update reports that the settings differ from the last frame's.
func (q *quality) update() (changed bool) {
	last := q.current
	q.current = q.resolve()
	return q.current != last
}

// settingsFor also returns the size at which to draw.
func (q *quality) settingsFor(output gpu.Image, look *lit.Look) (frame.Settings, frame.Size) {
	width, height := output.Size()
	scaled := func(side int) int { return max(int(float32(side)*q.current.Resolution+0.5), 1) }
	size := frame.Size{Width: scaled(width), Height: scaled(height), Samples: q.current.Samples}
	bufferBytes := q.info.Limits.ShaderBufferBytes

	settings := frame.Settings{Config: q.current}
	settings.Bounces = q.method.bounces && !look.NoBounce
	settings.ScreenSpace = settings.Bounces && q.current.Quality != lit.Low
	settings.Probes = q.probeSettings()
	settings.LampsTakeTurns = q.current.Quality == lit.Low || q.info.Software
	settings.VisibilityBuffer = q.method.visibilityBuffer && visibility.Fits(size, bufferBytes)
	settings.DepthPrepass = !settings.VisibilityBuffer && q.info.Software && settings.Bounces
	if settings.VisibilityBuffer && 4*shading.Cascades*settings.ShadowSize*settings.ShadowSize <= bufferBytes {
		settings.KernelEdge = q.kernelEdge()
	}
	return settings, size
}

func (q *quality) kernelEdge() float32 {
	if q.method.calibrates && q.pacing.Live() {
		return calibratedEdge(q.device)
	}
	return q.method.kernelEdge
}
