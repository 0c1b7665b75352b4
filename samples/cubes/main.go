// Cubes spins -count cubes, each a node of its own that the CPU rotates in every frame. They take one instanced
// draw for each of their materials, however many there are. Drag to orbit, and press Space to stop them.
package main

import (
	"cmp"
	"errors"
	"flag"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

var (
	still = flag.Bool("still", false, "start with the cubes stopped")
	plain = flag.Bool("plain", false, "leave out the bounced light")
)

var materials = []*lit.Material{
	{Color: mgl32.Vec4{0.8, 0.12, 0.04, 1}, Gloss: 0.6},
	{Color: mgl32.Vec4{1, 0.7, 0.25, 1}, Gloss: 0.6, Metallic: 1},
	{Color: mgl32.Vec4{0.8, 0.78, 0.7, 1}, Gloss: 0.4},
	{Color: mgl32.Vec4{0.02, 0.25, 0.4, 1}, Gloss: 0.7},
}

// A cube has its own axis, and one of a few speeds, so that a frame needs only a few sines.
type cube struct {
	scene.Node
	axis  mgl32.Vec3
	speed int32
}

const speeds = 64

func main() { engine.Main(engine.Config{Title: "Scoria: cubes"}, run) }

func run(app *engine.App) error {
	s, err1 := scene.New(app.Device, lit.Config{})
	box, err2 := lit.NewMesh(app.Device, assets.Box(1, 1, 1))
	sky, err3 := lit.NewSky(app.Device, lit.Sky{Ground: mgl32.Vec3{0.02, 0.025, 0.035}})
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	count := 100_000
	if app.Device.Info().Software {
		count = 2_000
	}
	cubes := scatter(s.Root(), box, cmp.Or(app.Config.Count, count))
	radius := 1.2 * float32(math.Sqrt(float64(len(cubes))))
	s.Camera.Position = mgl32.Vec3{0.3, 0.3, 0.8}.Mul(radius + 4)
	s.Look.ShadowDistance = 2.5*radius + 10
	s.Look.Environment = sky
	s.Look.ToSun = mgl32.Vec3{0.9, 0.45, 0.1}
	s.Look.NoBounce = *plain
	orbit := scene.Orbit{Camera: &s.Camera}

	var time float64
	return app.Run(func(f *engine.Frame) error {
		if f.Pressed(engine.KeyEscape) {
			return engine.Quit
		}
		if f.Pressed(engine.KeySpace) {
			*still = !*still
		}
		if !*still || f.Index == 0 {
			time += float64(f.Dt)
			spin(cubes, time)
		}
		orbit.Steer(f.Steering())
		s.Render(f.Commands, f.Screen)
		return nil
	})
}

// scatter lays the cubes out in a golden-angle spiral, which spaces them evenly, on hills of noise.
func scatter(root scene.Node, box *lit.Mesh, count int) []cube {
	cubes := make([]cube, count)
	size := float32(math.Sqrt(float64(count)))
	for i := range cubes {
		random := sl.NewRand(i, 0)
		sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
		p := mgl32.Vec2{float32(cos), float32(sin)}.Mul(1.05 * sl.Sqrt(float32(i)))
		height := sl.Noise2(p.Mul(2.2 / size))
		material := materials[int(sl.Clamp(2+5*height+random.Between(-0.4, 0.4), 0, 3))]
		node := root.AddMesh(box, material).SetPosition(mgl32.Vec3{p[0], -0.35 * size * height, p[1]})
		cubes[i] = cube{Node: node, axis: random.Direction(), speed: int32(random.Uint32() % speeds)}
	}
	return cubes
}

// spin builds each quaternion from its axis, and the sine and cosine of half its angle.
func spin(cubes []cube, time float64) {
	var sin, cos [speeds]float32
	for i := range sin {
		s, c := math.Sincos((1 + time) * (0.3 + float64(i)/speeds))
		sin[i] = float32(s)
		cos[i] = float32(c)
	}
	for i := range cubes {
		c := &cubes[i]
		s := sin[c.speed]
		c.SetRotation(mgl32.Quat{W: cos[c.speed], V: mgl32.Vec3{s * c.axis[0], s * c.axis[1], s * c.axis[2]}})
	}
}
