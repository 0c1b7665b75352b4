package scene_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/render/lit"
)

// goLive makes it seem that a game's loop is running, until the test ends.
func (s *studio) goLive() *device.Pacing {
	pacing := device.PacingOf((*device.Device)(s.device))
	pacing.SetLive(true)
	s.Cleanup(func() { pacing.SetLive(false) })
	return pacing
}

func TestQualityChangesBetweenFrames(t *testing.T) {
	Slow(t)
	byEachMethod(t, func(s *studio) {
		s.sunFromTheEast()
		s.Root().AddMesh(s.floor, nil)
		s.Root().AddMesh(s.box, red).SetPosition(mgl32.Vec3{2, 2, 0})
		var drawn image.Point
		s.Hooks.AfterBlended = func(at lit.Stage) { drawn.X, drawn.Y = at.Light.Size() }
		for _, step := range []struct {
			config lit.Config
			side   int
		}{
			{lit.Config{Quality: lit.Low}, 48},
			{lit.Config{Quality: lit.High}, 64},
			{lit.Config{Quality: lit.Medium, Resolution: 0.5}, 32},
			{lit.Config{Quality: lit.Low, Resolution: 1, Samples: 4, ShadowSize: 256}, 64},
		} {
			Check(s, s.SetConfig(step.config))
			s.render().want("the box", 2, 0, red.Color.Vec3())
			s.want("its shadow", 0, 0, grey(0))
			s.want("the floor", -2, 2, grey(matte))
			if drawn != image.Pt(step.side, step.side) {
				s.Errorf("with %+v it is drawn at %v, want %d", step.config, drawn, step.side)
			}
		}
	})
}

func TestABadConfigChangesNothing(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.box, red)
	before := s.Config()
	for field, configs := range map[string][]lit.Config{
		"Resolution": {{Resolution: -1}, {Resolution: 1.5}, {Resolution: float32(math.NaN())}},
		"ShadowSize": {{ShadowSize: -1}, {ShadowSize: 1 << 20}},
		"Samples":    {{Samples: -1}, {Samples: 3}, {Samples: 128}},
		"Quality":    {{Quality: 9}},
	} {
		for _, config := range configs {
			WantError(t, s.SetConfig(config), field)
		}
	}
	if s.Config() != before {
		t.Errorf("the config went from %+v to %+v", before, s.Config())
	}
	s.render().want("the box", 0, 0, red.Color.Vec3())
}

func TestAutomaticQualityStepsDownWhileFramesAreSlow(t *testing.T) {
	Slow(t)
	for _, kind := range []struct {
		name   string
		device vk.PhysicalDeviceType
		steps  []lit.Quality
	}{
		{"discrete", vk.PhysicalDeviceTypeDiscreteGpu, []lit.Quality{lit.High, lit.Medium, lit.Low, lit.Low}},
		{"integrated", vk.PhysicalDeviceTypeIntegratedGpu, []lit.Quality{lit.Medium, lit.Low, lit.Low}},
		{"software", vk.PhysicalDeviceTypeCpu, []lit.Quality{lit.Low, lit.Low}},
	} {
		t.Run(kind.name, func(t *testing.T) {
			d := openAs(t, kind.device)
			s := setUpStudio(t, d, Must(scene.New(d, lit.Config{}))(t))
			wantQuality := func(when string, want lit.Quality) {
				if got := s.Config().Quality; got != want {
					t.Errorf("%s the quality is %v, want %v", when, got, want)
				}
			}
			wantQuality("outside a game", lit.High)
			pacing := s.goLive()
			for i, step := range kind.steps {
				wantQuality(fmt.Sprint("after ", i, " slow periods"), step)
				pacing.ReportSlow()
			}
			Check(t, s.SetConfig(lit.Config{Quality: lit.High}))
			pacing.ReportSlow()
			wantQuality("once the program has chosen,", lit.High)
		})
	}
}

func openAs(t *testing.T, kind vk.PhysicalDeviceType) *gpu.Device {
	return OpenEdited(t, func(table *vk.Table) {
		properties := table.GetPhysicalDeviceProperties
		table.GetPhysicalDeviceProperties = func(physical vk.PhysicalDevice, p *vk.PhysicalDeviceProperties) {
			properties(physical, p)
			p.DeviceType = kind
		}
	})
}

// The number is that of docs/limits.md.
func TestASceneDrawsWithFewStorageBuffers(t *testing.T) {
	Slow(t)
	d := Open(t)
	(*device.Device)(d).Store().Limits.MaxPerStageDescriptorStorageBuffers = 10
	s := setUpStudio(t, d, Must(scene.New(d, lit.Config{Quality: lit.Low}))(t))
	s.Look.NoBounce = false
	s.sunFromTheEast()
	s.Root().AddMesh(s.floor, green)
	s.Root().AddModel(Must(scene.NewModel(d, newArm()))(t)).SetPosition(mgl32.Vec3{3, 0, 3})
	s.Root().AddLight(&lit.Light{}).SetPosition(mgl32.Vec3{0, 1, 0})
	s.render().want("the floor", 0, 0, green.Color.Vec3())
}
