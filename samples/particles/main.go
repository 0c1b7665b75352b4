// Particles is a night scene of effects that are simulated on the GPU: a fire with smoke, a fountain of sparks,
// fireworks, and over them a galaxy of -count stars, up to as many as the device can hold.
//
// Move the mouse to stir the stars, hold its right button to pull them in, and click for a firework. F11 is fullscreen.
package main

import (
	"cmp"
	"embed"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed *.go
var source embed.FS

func init() { shaders.Register(source) }

func main() { engine.Main(engine.Config{Title: "Scoria: particles"}, run) }

const galaxyRadius = 5.5

func run(app *engine.App) error {
	d := app.Device
	count := 4_000_000
	if d.Info().Software {
		count = 200_000
	}
	count = cmp.Or(app.Config.Count, count)
	s, err1 := scene.New(d, lit.Config{Samples: 1, ShadowSize: 1})
	night, err2 := lit.NewSky(d, lit.Sky{
		Zenith:  mgl32.Vec3{0.001, 0.0015, 0.005},
		Horizon: mgl32.Vec3{0.008, 0.011, 0.024},
		Ground:  mgl32.Vec3{0.002, 0.002, 0.004},
	})
	birth, err3 := particles.NewKernel(d, shaders.Compute(SpawnStar))
	step, err4 := particles.NewKernel(d, shaders.Compute(MoveStar))
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return err
	}
	s.Look = lit.Look{
		Environment: night,
		NoSun:       true,
		Bloom:       0.1,
		FogColor:    mgl32.Vec3{0.008, 0.011, 0.024},
		FogDensity:  0.01,
	}
	s.Camera = lit.Camera{Position: mgl32.Vec3{0, 1.7, 9}, FieldOfView: 0.85}.LookAt(mgl32.Vec3{0, 2.7, 0})

	effects := &builder{device: d, root: s.Root()}
	effects.addMesh(assets.Plane(600, 600, 1), lit.Material{Color: mgl32.Vec4{0.16, 0.16, 0.18, 1}, Gloss: 0.35}, mgl32.Vec3{})
	effects.addFountain(mgl32.Vec3{4.9, 0, 0})
	firelight := effects.addFire(mgl32.Vec3{-4, 0, 0.5})
	launch := effects.addFireworks()
	stars := effects.newSystem(particles.Config{Name: "stars", Capacity: count, CompactExtent: 8})
	if effects.err != nil {
		return effects.err
	}

	// The stars are in the galaxy's local space, so they turn with its node.
	stars.Use(birth, step)
	stars.Drag = 1.5
	stars.Colors = []mgl32.Vec4{{3, 3, 3, 0}, {3, 3, 3, 1}, {3, 3, 3, 1}, {3, 3, 3, 1}, {3, 3, 3, 0}}
	stars.Sizes = []float32{0.55 / sl.Sqrt(float32(count))} // the same total brightness for any count
	stars.Add(&particles.Emitter{Rate: float32(count) / starLife, Life: particles.Range{starLife}, Size: particles.Range{1}})
	galaxy := s.Root().AddParticles(&lit.Particles{System: stars, Style: lit.Points})
	galaxy.SetPosition(mgl32.Vec3{0, 5.9, -6}).SetScale(sl.Splat[mgl32.Vec3](galaxyRadius))
	effects.prewarm(stars, starLife)
	if effects.err != nil {
		return effects.err
	}
	tilt := mgl32.QuatRotate(0.25, mgl32.Vec3{0, 0, 1}).Mul(mgl32.QuatRotate(0.78, mgl32.Vec3{1, 0, 0}))
	pull := make([]particles.Attractor, 1)

	return app.Run(func(f *engine.Frame) error {
		if f.Pressed(engine.KeyEscape) {
			return engine.Quit
		}
		if f.Pressed(engine.KeyF11) {
			app.SetFullscreen(!app.Fullscreen())
		}
		time := float32(math.Mod(f.Time, lit.TimePeriod))
		galaxy.SetRotation(tilt.Mul(mgl32.QuatRotate(-0.06*time, mgl32.Vec3{0, 1, 0})))
		firelight.Intensity = 9 + 6*sl.Noise2(mgl32.Vec2{7 * time, 0.5})

		mouse := s.Camera.Ray(f.Mouse, f.Width, f.Height)
		cursor := onDisc(galaxy, mouse)
		previousCursor := onDisc(galaxy, s.Camera.Ray(f.Mouse.Sub(f.MouseDelta), f.Width, f.Height))
		step.Inputs.Cursor = cursor
		step.Inputs.CursorVelocity = cursor.Sub(previousCursor).Mul(1 / max(f.Dt, 1e-3))
		stars.Attractors = nil
		if f.Held(engine.MouseRight) {
			pull[0] = particles.Attractor{Position: cursor, Strength: 0.15, Radius: 0.15}
			stars.Attractors = pull
		}

		const fireworkGap = 1.3
		due := func(time float32) int { return int(time/fireworkGap + 0.8) }
		random := sl.NewRand(f.Index, 0)
		color := sl.Clamp(sl.Offset(random.Direction(), 0.35), 0.04, 1).Vec4(1)
		if f.Pressed(engine.MouseLeft) {
			launch(mouse.Origin.Add(mouse.Direction.Mul(12)), color)
		} else if n := due(time); n > due(time-f.Dt) {
			side := float32(n%2*2 - 1) // left and right in turn
			launch(mgl32.Vec3{side * random.Between(7, 8.5), random.Between(5.5, 7.5), -4}, color)
		}
		s.Update(f.Dt)
		s.Render(f.Commands, f.Screen)
		return nil
	})
}

// onDisc returns where a ray meets the galaxy's plane, in its local space.
func onDisc(galaxy scene.Node, ray lit.Ray) mgl32.Vec3 {
	toGalaxy := galaxy.Matrix().Inv()
	from := toGalaxy.Mul4x1(ray.Origin.Vec4(1)).Vec3()
	along := toGalaxy.Mul4x1(ray.Direction.Vec4(0)).Vec3()
	return from.Sub(along.Mul(from[1] / min(along[1], -1e-3)))
}
