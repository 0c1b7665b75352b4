// Scene is a courtyard at sunset, made in code: metals and paints, glass, a skinned and animated plant
// placed many times, hundreds of point lights, and a chapel that is lit mostly by what bounces inside it.
//
// Drag to orbit, click to make something glow, press I to go inside, N for night and L to edit the look, and hold Space to still the wind.
package main

import (
	"cmp"
	"flag"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/engine/ui"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// exhibitLayer holds the objects that a click can pick.
const exhibitLayer scene.Layers = 2

var (
	inside = flag.Bool("inside", false, "start in the chapel")
	plain  = flag.Bool("plain", false, "leave out the bounced light and the lamps' shadows")
)

func main() { engine.Main(engine.Config{Title: "Scoria: scene"}, run) }

func standAt(orbit *scene.Orbit, inside bool) {
	*orbit.Camera = lit.Camera{Position: mgl32.Vec3{3.2, 3.1, 10.5}, FieldOfView: 0.8}
	orbit.Target = mgl32.Vec3{0, 1.5, 0}
	if inside {
		*orbit.Camera = lit.Camera{Position: chapelPlace.Add(mgl32.Vec3{1.2, 1.6, -4}), FieldOfView: 1}
		orbit.Target = chapelPlace.Add(mgl32.Vec3{0.4, 1.4, -1.5})
	}
}

func run(app *engine.App) error {
	s, err := scene.New(app.Device, lit.Config{})
	if err != nil {
		return err
	}
	dusk := lit.Sky{
		Zenith:  mgl32.Vec3{0.05, 0.11, 0.3},
		Horizon: mgl32.Vec3{0.62, 0.4, 0.3},
		Ground:  mgl32.Vec3{0.14, 0.1, 0.08},
	}
	sky, err := lit.NewSky(app.Device, dusk)
	if err != nil {
		return err
	}
	// The first look is the current one: dusk, or night.
	looks := [2]lit.Look{
		{
			Environment: sky,
			ToSun:       mgl32.Vec3{-1, 0.42, 0.15},
			Sunlight:    mgl32.Vec3{4.6, 3.1, 1.8},
			FogColor:    dusk.Horizon,
			FogDensity:  0.003,
		},
		{Environment: sky, SkyBrightness: 0.02, NoSun: true, Exposure: 3, FogColor: dusk.Horizon.Mul(0.02), FogDensity: 0.003},
	}
	for i := range looks {
		looks[i].FillDefaults() // so that the panel shows them
		looks[i].NoBounce = *plain
		looks[i].EyeAdaptation = *inside
	}
	u, err := ui.New(app)
	if err != nil {
		return err
	}
	y, err := buildYard(app.Device, s.Root(), cmp.Or(app.Config.Count, 200))
	if err != nil {
		return err
	}
	y.exhibits.SetLayers(exhibitLayer)
	orbit := scene.Orbit{Camera: &s.Camera}
	standAt(&orbit, *inside)
	glowing := &lit.Material{Emission: mgl32.Vec3{6, 2, 0.4}}
	wind := float32(1)
	isEditing := false

	return app.Run(func(f *engine.Frame) error {
		u.Begin(f)
		if f.Pressed(engine.KeyL) {
			isEditing = !isEditing
		}
		if isEditing {
			u.Inspect("Look", &looks[0])
			isEditing = !u.Back()
		}
		if f.Pressed(engine.KeyEscape) {
			return engine.Quit
		}
		if f.Pressed(engine.KeyN) {
			looks[0], looks[1] = looks[1], looks[0]
		}
		if f.Pressed(engine.KeyI) {
			*inside = !*inside
			standAt(&orbit, *inside)
			looks[0].EyeAdaptation, looks[1].EyeAdaptation = *inside, *inside
		}
		if f.Pressed(engine.MouseLeft) {
			ray := s.Camera.Ray(f.Mouse, f.Width, f.Height)
			if hit, found := s.Cast(ray, scene.CastConfig{Ignore: ^exhibitLayer}); found {
				hit.Node.SetMaterial(glowing)
			}
		}
		time := float32(math.Mod(f.Time, lit.TimePeriod))
		y.chapel.swing(time)
		for i, ring := range y.rings {
			axis := mgl32.Vec3{float32(1 - i%2), 0, float32(i % 2)} // X and Z in turn
			ring.SetRotation(mgl32.QuatRotate(0.9+0.5*time, axis))
		}
		for i, firefly := range y.fireflies {
			random := sl.NewRand(i, 0)
			radius := random.Between(2.5, 9)
			angle := random.Between(0, 2*math.Pi) + time*random.Between(-0.12, 0.12)
			height := random.Between(0.4, 1.2) + 0.25*sl.Sin(time+float32(i))
			p := sl.Rotate(mgl32.Vec2{radius, 0}, angle)
			firefly.SetPosition(mgl32.Vec3{p[0], height, p[1]})
		}
		change := f.Dt
		if f.Held(engine.KeySpace) {
			change = -f.Dt
		}
		wind = mgl32.Clamp(wind+change, 0, 1)
		for _, p := range y.plants {
			if err := p.SetSpeed("sway", wind*p.speed); err != nil {
				return err
			}
		}
		orbit.Steer(f.Steering())
		s.Look = looks[0]
		s.Update(f.Dt)
		s.Render(f.Commands, f.Screen)
		u.Render(f.Commands, f.Screen)
		return nil
	})
}
