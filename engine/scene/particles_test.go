package scene_test

import (
	"image"
	"image/color"
	"math"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render/lit"
)

func (s *studio) system() *particles.System {
	return Must(particles.New(s.device, particles.Config{}))(s)
}

// texture makes one with a texel for each colour, in rows of some length.
func (s *studio) texture(columns int, colors ...color.NRGBA) gpu.Image {
	m := image.NewNRGBA(image.Rect(0, 0, columns, len(colors)/columns))
	for i, c := range colors {
		m.SetNRGBA(i%columns, i/columns, c)
	}
	return Must(gpu.NewImageFrom(s.device, m, gpu.ImageConfig{Sampler: gpu.Sampler{Filter: gpu.Nearest}}))(s)
}

func (s *studio) after(dt float32) *studio {
	s.Helper()
	s.Update(dt)
	return s.render()
}

var (
	whiteTexel, redTexel  = color.NRGBA{255, 255, 255, 255}, color.NRGBA{R: 255, A: 255}
	greenTexel, blueTexel = color.NRGBA{G: 255, A: 255}, color.NRGBA{B: 255, A: 255}
)

func puff(size float32, color mgl32.Vec4) *particles.Emitter {
	return &particles.Emitter{Size: particles.Range{size}, Life: particles.Range{4}, Color: color}
}

func TestCoveringParticlesAreSortedFromEitherSide(t *testing.T) {
	const layers = 3000
	s := newStudio(t)
	system := s.system()
	s.Root().AddParticles(&lit.Particles{System: system, Style: lit.Covering, Texture: s.texture(1, whiteTexel)})
	colorAt := func(layer int) mgl32.Vec4 {
		return mgl32.Vec4{float32(layer % 2), float32(layer % 3 / 2), float32(layer % 7 / 6), 0.4}
	}
	for i := range layers {
		layer := i * 1777 % layers
		system.Burst(puff(0.5, colorAt(layer)), mgl32.Vec3{0, 0.001 * float32(layer), 0}, 1)
	}
	var above, below mgl32.Vec3
	for layer := range layers {
		above = above.Mul(0.6).Add(colorAt(layer).Vec3().Mul(0.4))
		below = below.Mul(0.6).Add(colorAt(layers - 1 - layer).Vec3().Mul(0.4))
	}
	s.after(0.1).want("from above", 0, 0, above)
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, -10, 0}, Height: 8}.LookAt(mgl32.Vec3{})
	s.render().want("from below", 0, 0, below)
	s.after(4).want("when all have died", 0, 0, grey(0))
	s.after(1).want("when none are left", 0, 0, grey(0))
}

func TestGlowingParticlesAddUpAndFadeAtSurfaces(t *testing.T) {
	s := newStudio(t)
	s.Root().AddMesh(s.floor, green)
	system := s.system()
	drawn := &lit.Particles{System: system, Texture: s.texture(1, redTexel)}
	s.Root().AddParticles(drawn)
	for x, height := range []float32{-0.1, 0.1, 0.3, 2} {
		system.Burst(puff(1, mgl32.Vec4{1, 1, 1, 0.6}), mgl32.Vec3{float32(2*x - 3), height, 0}, 5)
	}
	check := func(what string, reds ...float32) {
		for x, red := range reds {
			s.want(what, float32(2*x-3), 0, mgl32.Vec3{red, 1, 0})
		}
		s.want(what+", just inside the edge", 3.375, 0.375, mgl32.Vec3{3, 1, 0})
		s.want(what+", just outside it", 3.5, 0, mgl32.Vec3{0, 1, 0})
	}
	s.after(0.1)
	check("hard", 0, 3, 3, 3)
	drawn.Softness = 0.5
	s.render()
	check("soft", 0, 0.6, 1.8, 3)
	s.Camera.Height = 0
	s.Camera.FieldOfView = 2 * float32(math.Atan(0.4))
	s.render().want("soft, in perspective", 1, 0, mgl32.Vec3{1.8, 1, 0})
}

func TestBillboardsShowTheirTextureUprightAndFrameByFrame(t *testing.T) {
	s := newStudio(t)
	system := s.system()
	s.Root().AddMesh(s.floor, &lit.Material{}).SetPosition(mgl32.Vec3{0, -1, 0})
	drawn := &lit.Particles{System: system, Texture: s.texture(2, redTexel, greenTexel, blueTexel, whiteTexel)}
	s.Root().AddParticles(drawn)
	system.Burst(puff(4, mgl32.Vec4{}), mgl32.Vec3{}, 1)
	s.after(1).want("top left", -1, -1, mgl32.Vec3{1, 0, 0})
	s.want("top right", 1, -1, mgl32.Vec3{0, 1, 0})
	s.want("bottom left", -1, 1, mgl32.Vec3{0, 0, 1})

	drawn.Columns = 2
	drawn.Rows = 2
	s.render().want("a quarter through its life", 1, 1, mgl32.Vec3{0.25, 0.75, 0})
	s.after(1).want("half way", 1, 1, mgl32.Vec3{0, 0.5, 0.5})
	drawn.FrameRate = 3.75
	s.render().want("looping from the last to the first", -1, 1, mgl32.Vec3{1, 0.5, 0.5})
}

func TestBillboardsStretchBehindThemAndFadeInFog(t *testing.T) {
	s := newStudio(t)
	system := s.system()
	s.Root().AddParticles(&lit.Particles{System: system, Texture: s.texture(1, whiteTexel), Stretch: 2})
	e := puff(0.5, mgl32.Vec4{})
	e.Shape = particles.Box
	e.Direction = mgl32.Vec3{1, 0, 1}
	e.Speed = particles.Range{math.Sqrt2}
	system.Burst(e, mgl32.Vec3{}, 1)
	s.after(1)
	for at, want := range map[[2]float32]float32{{1, 1}: 1, {0, 0}: 1, {-1, -1}: 1, {1.25, 1.25}: 0, {-1.375, -1.375}: 0, {0.5, 0}: 0} {
		s.want("the streak", at[0], at[1], grey(want))
	}
	s.Look.FogDensity = 0.1
	if got := s.render().at(0, 0); !got.ApproxEqualThreshold(mgl32.Vec4{1, 1, 1, 1 / math.E}, 0.01) {
		t.Errorf("in fog, over a transparent background, it is %v", got)
	}
}

func TestEmittersAreNodesInWorldOrLocalSpace(t *testing.T) {
	s := newStudio(t)
	ship := s.Root().Add("ship").SetPosition(mgl32.Vec3{-2, 1, 0.06})
	left := s.system()
	carried := s.system()
	s.Root().AddMesh(s.box, green).SetPosition(mgl32.Vec3{-2, 3, 3})
	world := s.Root().AddParticles(&lit.Particles{System: left, Style: lit.Points})
	local := ship.AddParticles(&lit.Particles{System: carried, Style: lit.Points})
	rate := &particles.Emitter{Rate: 3, Life: particles.Range{50}, Size: particles.Range{1}, Color: mgl32.Vec4{1, 0, 0, 1}}
	exhaust := ship.AddEmitter(world, rate).SetPosition(mgl32.Vec3{0.06, 0, 1})
	light := ship.AddEmitter(local, rate).SetPosition(mgl32.Vec3{0.06, 0, -1})
	ship.AddEmitter(world, rate).SetPosition(mgl32.Vec3{0.06, 0, 3})
	reds := func(n float32) mgl32.Vec3 { return mgl32.Vec3{n, 0, 0} }
	s.after(1).want("in the world", -2, 1, reds(3))
	s.want("on the ship", -2, -1, reds(3))
	s.want("under a box", -2, 3, mgl32.Vec3{0, 1, 0})

	ship.SetPosition(mgl32.Vec3{1, 1, 0.06})
	s.after(1).want("left behind", -2, 1, reds(3))
	for _, x := range []float32{-1.5, -0.5, 0.5} {
		s.want("along the way", x, 1, reds(1))
	}
	s.want("carried along", 1, -1, reds(6))
	s.render().want("drawn again, with no time passed", 1, -1, reds(6))

	light.SetHidden(true)
	exhaust.Burst(5)
	exhaust.Remove()
	s.after(1).want("a hidden emitter", 1, -1, reds(6))
	s.want("the burst of one that was removed", 1, 1, reds(5))
	local.SetHidden(true)
	world.Remove()
	s.after(1).want("hidden particles", 1, -1, reds(0))
	s.want("removed ones", 1, 1, reds(0))

	ship.AddEmitter(ship, rate)
	WantError(t, s.tryRender(), "AddParticles")
	ship.AddParticles(&lit.Particles{})
	WantError(t, s.tryRender(), "no System")
	emptied := &lit.Particles{System: left}
	into := ship.AddParticles(emptied)
	emptied.System = nil
	ship.AddEmitter(into, rate)
	WantError(t, s.tryRender(), "AddParticles")
	*emptied = lit.Particles{System: left, FrameRate: -1}
	WantError(t, s.tryRender(), "FrameRate:-1")
}

func TestParticlesThatLoseTheirSystemFailTheFrame(t *testing.T) {
	s := newStudio(t)
	drawn := &lit.Particles{System: s.system()}
	s.Root().AddParticles(drawn)
	drawn.System = nil
	WantError(t, s.tryRender(), "need a System")
}

func TestOneLongUpdateGetsEmittersUnderWay(t *testing.T) {
	s := newStudio(t)
	into := s.Root().AddParticles(&lit.Particles{System: Must(particles.New(s.device, particles.Config{Capacity: 10}))(t), Style: lit.Points})
	s.Root().AddEmitter(into, &particles.Emitter{Rate: 4, Size: particles.Range{1}}).SetPosition(mgl32.Vec3{2.06, 0, 0.06})
	s.after(30).want("at the emitter", 2, 0, grey(4))
}

func TestASystemPlacedTwiceStepsOnce(t *testing.T) {
	s := newStudio(t)
	drawn := &lit.Particles{System: s.system(), Style: lit.Points}
	s.Root().AddParticles(drawn)
	s.Root().AddParticles(drawn).SetPosition(mgl32.Vec3{2, 0, 0})
	drawn.System.Add(&particles.Emitter{Rate: 4, Size: particles.Range{1}, Life: particles.Range{9}}).Place = mgl32.Translate3D(0.06, 0, 0.06)
	s.after(1).want("the first", 0, 0, grey(4))
	s.want("the second", 2, 0, grey(4))
}

func TestParticlesAllocateNothingInASteadyFrame(t *testing.T) {
	s := newStudio(t)
	c := Commands(s.device)
	var system *particles.System
	for style := range lit.Points + 1 {
		system = Must(particles.New(s.device, particles.Config{Capacity: 100}))(t)
		s.Root().AddEmitter(s.Root().AddParticles(&lit.Particles{System: system, Style: style}), &particles.Emitter{Rate: 200})
	}
	s.Root().AddParticles(&lit.Particles{System: system, Collide: true, Ribbon: &lit.Ribbon{Duration: 1}})
	s.Root().AddMesh(s.box, &lit.Material{Alpha: assets.Blended, Unlit: true})
	frame := func() {
		system.Burst(nil, mgl32.Vec3{}, 1)
		s.Update(0.02)
		s.Render(c, s.target)
		Check(t, c.Run())
	}
	for range 10 {
		frame()
	}
	runtime.GC()
	if n := testing.AllocsPerRun(30, frame); n > 0 && !RaceDetector() {
		t.Errorf("%v allocations a frame", n)
	}
}

// BenchmarkBillboards times sorted ones, about four pixels wide and spread over 1920x1080, in an otherwise empty scene.
func BenchmarkBillboards(b *testing.B) {
	for name, count := range map[string]int{"2^16": 1 << 16, "2^20": 1 << 20, "2^21": 1 << 21, "2^24": 1 << 24} {
		b.Run(name, func(b *testing.B) {
			d := OpenForBench(b)
			if d.Info().Software && count > 1<<16 {
				b.Skip("this takes minutes on a software driver")
			}
			s := Must(scene.New(d, lit.Config{Samples: 1}))(b)
			system := Must(particles.New(d, particles.Config{Capacity: count}))(b)
			target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1920, Height: 1080}))(b)
			c := Commands(d)
			s.Look = lit.Look{NoSun: true, HideSky: true, NoBloom: true}
			system.Gravity = mgl32.Vec3{0, -0.1, 0}
			system.Drag = 0.5
			s.Root().AddEmitter(s.Root().AddParticles(&lit.Particles{System: system, Style: lit.Covering}), &particles.Emitter{
				Shape: particles.Box, Sides: mgl32.Vec3{19, 10.5, 1}, Rate: 0.51 * float32(count), Life: particles.Range{1, 3}, Size: particles.Range{0.043},
			}).SetPosition(mgl32.Vec3{0, 0, -10})
			s.Render(c, target)
			for range 40 {
				system.Step(c, 0.1)
			}
			Check(b, c.Run())
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(GPUMicros(b, d, 1, func(c *gpu.Commands, _ int) {
				s.Update(1.0 / 60)
				s.Render(c, target)
			}), "frame-µs")
			b.ReportMetric(100*float64(system.Counts().Live)/float64(count), "%live")
		})
	}
}

// BenchmarkParticleEffects times frames of 1920x1080 in which particles fall from a box onto a floor with some balls, under the sun.
func BenchmarkParticleEffects(b *testing.B) {
	d := OpenForBench(b)
	if d.Info().Software {
		b.Skip("this takes minutes on a software driver")
	}
	s := Must(scene.New(d, lit.Config{Samples: 1}))(b)
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 3, 10}}.LookAt(mgl32.Vec3{0, 2, 0})
	s.Root().AddMesh(Must(lit.NewMesh(d, assets.Plane(40, 40, 1)))(b), nil)
	ball := Must(lit.NewMesh(d, assets.Sphere(1, 64)))(b)
	for i := range 5 {
		s.Root().AddMesh(ball, nil).SetPosition(mgl32.Vec3{3 * float32(i-2), 1, 0})
	}
	target := Must(gpu.NewImage(d, gpu.ImageConfig{Width: 1920, Height: 1080}))(b)
	for _, effect := range []struct {
		name         string
		count        int
		size, spread float32
		drawn        lit.Particles
	}{
		{name: "none", count: 1, size: 0.02, spread: 1},
		{name: "sparks", count: 1 << 20, size: 0.02, spread: 1},
		{name: "colliding", count: 1 << 20, size: 0.02, spread: 1, drawn: lit.Particles{Collide: true}},
		{name: "dense", count: 1 << 20, size: 0.02, spread: 0.02},
		{name: "ribbons", count: 1 << 16, size: 0.02, spread: 1, drawn: lit.Particles{Ribbon: &lit.Ribbon{Duration: 0.25}}},
		{name: "smoke", count: 1 << 10, size: 4, spread: 1, drawn: lit.Particles{Style: lit.Covering}},
		{name: "lit", count: 1 << 10, size: 4, spread: 1, drawn: lit.Particles{Style: lit.Covering, Lit: true}},
	} {
		b.Run(effect.name, func(b *testing.B) {
			system := Must(particles.New(d, particles.Config{Capacity: effect.count}))(b)
			defer func() { Check(b, system.Close()) }()
			system.Forces = particles.Forces{Gravity: mgl32.Vec3{0, -2 * effect.spread, 0}, Bounce: 0.5}
			effect.drawn.System = system
			node := s.Root().AddParticles(&effect.drawn)
			defer node.Remove()
			node.AddEmitter(node, &particles.Emitter{
				Shape: particles.Box,
				Sides: mgl32.Vec3{16, 5, 4}.Mul(effect.spread),
				Rate:  0.51 * float32(effect.count),
				Life:  particles.Range{1, 3},
				Size:  particles.Range{effect.size},
			}).SetPosition(mgl32.Vec3{0, 5, 0})
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(GPUMicros(b, d, 1, func(c *gpu.Commands, _ int) {
				s.Update(1.0 / 60)
				s.Render(c, target)
			}), "frame-µs")
			b.ReportMetric(100*float64(system.Counts().Live)/float64(effect.count), "%live")
		})
	}
}

func TestBillboardSettingsFadeToZero(t *testing.T) {
	for name, setting := range map[string]func(*lit.Particles) *float32{
		"Spin":      func(p *lit.Particles) *float32 { return &p.Spin },
		"Stretch":   func(p *lit.Particles) *float32 { return &p.Stretch },
		"FrameRate": func(p *lit.Particles) *float32 { return &p.FrameRate },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			drawn := &lit.Particles{System: s.system(), Texture: s.texture(2, redTexel, greenTexel, blueTexel, whiteTexel)}
			if name == "FrameRate" {
				drawn.Columns, drawn.Rows = 2, 2
			}
			s.Root().AddParticles(drawn)
			e := puff(4, mgl32.Vec4{})
			e.Shape = particles.Box
			e.Direction = mgl32.Vec3{1, 0, 1}
			e.Speed = particles.Range{0.01}
			drawn.System.Burst(e, mgl32.Vec3{}, 1)
			corners := func() [2]mgl32.Vec4 { return [2]mgl32.Vec4{s.at(-0.75, -0.25), s.at(0.75, 0.25)} }

			s.after(1)
			never := corners()
			*setting(drawn) = 1e-6
			s.render()
			nearly := corners()
			*setting(drawn) = 0
			s.render()
			distance := func(a, b [2]mgl32.Vec4) float32 { return a[0].Sub(b[0]).Len() + a[1].Sub(b[1]).Len() }
			if got := corners(); distance(got, nearly) > 0.01 || distance(never, nearly) < 0.1 {
				t.Errorf("the billboard is %v at zero, %v just before, and %v without the setting", got, nearly, never)
			}
		})
	}
}
