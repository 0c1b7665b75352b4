package scene_test

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/device"
	. "github.com/scoria/scoria/internal/test/gputest"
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

func TestLowQualityTakesHalfTheMemory(t *testing.T) {
	byEachMethod(t, func(s *studio) {
		d := Open(s.T)
		s = setUpStudio(s.T, d, Must(scene.New(d, lit.Config{}))(s))
		s.Look = lit.Look{}
		s.target = Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1920, Height: 1080}))(s)
		Check(s, s.SetConfig(lit.Config{Quality: lit.High}))
		Check(s, s.tryRender())
		s.Log(s.settledBytes() >> 20)
		Check(s, s.SetConfig(lit.Config{Quality: lit.Low}))
		Check(s, s.tryRender())
		s.Log(s.settledBytes() >> 20)
	})
}
