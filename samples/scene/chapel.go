package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// chapelPlace is beyond the colonnade, with the sun on its windows.
var chapelPlace = mgl32.Vec3{3, 0, -22}

// A chapel is boxes and one lamp. Nothing in it says how it should be lit.
type chapel struct{ door, lantern scene.Node }

func (y *yard) addChapel(root scene.Node, stone *lit.Material) {
	type v = mgl32.Vec3
	box := y.mesh(assets.Box(1, 1, 1))
	between := func(parent scene.Node, m *lit.Material, low, high v) {
		parent.AddMesh(box, m).SetPosition(sl.Mix(low, high, 0.5)).SetScale(high.Sub(low))
	}
	plaster := &lit.Material{Color: mgl32.Vec4{0.75, 0.72, 0.66, 1}}
	wood := &lit.Material{Color: mgl32.Vec4{0.25, 0.12, 0.05, 1}, Gloss: 0.4}
	hall := root.Add("chapel").SetPosition(chapelPlace)
	between(hall, &lit.Material{Color: mgl32.Vec4{0.3, 0.3, 0.32, 1}, Gloss: 0.9}, v{-3, 0, -5}, v{3, 0.05, 5})
	between(hall, &lit.Material{Color: mgl32.Vec4{0.7, 0.04, 0.03, 1}}, v{-0.8, 0.05, -4}, v{0.8, 0.07, 4.6})
	between(hall, stone, v{-3.5, 4, -5.5}, v{3.5, 4.3, 5.5})
	between(hall, plaster, v{-3.2, 0, -5.2}, v{3.2, 4, -5})
	between(hall, plaster, v{3, 0, -5}, v{3.2, 4, 5})

	// The west wall has three windows between its piers.
	between(hall, plaster, v{-3.2, 0, -5}, v{-3, 1.2, 5})
	between(hall, plaster, v{-3.2, 3.3, -5}, v{-3, 4, 5})
	for pier := range 4 {
		z := -5 + 2.8*float32(pier)
		between(hall, plaster, v{-3.2, 1.2, z}, v{-3, 3.3, z + 1.6})
		between(hall, wood, v{-3, 3.75, z + 0.7}, v{3, 4, z + 0.9})
		between(hall, wood, v{1.4, 0.05, z + 0.6}, v{2.8, 0.5, z + 1})
	}

	// The south wall has the door.
	between(hall, plaster, v{-3.2, 0, 5}, v{-0.9, 4, 5.2})
	between(hall, plaster, v{0.9, 0, 5}, v{3.2, 4, 5.2})
	between(hall, plaster, v{-0.9, 2.8, 5}, v{0.9, 4, 5.2})
	y.chapel.door = hall.Add("hinge").SetPosition(v{-0.9, 0, 5})
	between(y.chapel.door, wood, v{0, 0, -0.05}, v{1.8, 2.8, 0.05})

	ball := y.mesh(assets.Sphere(1, 48))
	silver := &lit.Material{Color: mgl32.Vec4{0.9, 0.9, 0.92, 1}, Metallic: 1, Gloss: 0.9}
	hall.AddMesh(ball, silver).SetPosition(v{-1.7, 0.65, 0.8}).SetScale(v{0.6, 0.6, 0.6})
	y.chapel.lantern = hall.Add("hook").SetPosition(v{0, 4, 1.5})
	between(y.chapel.lantern, wood, v{-0.01, -1.1, -0.01}, v{0.01, 0, 0.01})
	bulb := y.chapel.lantern.AddMesh(ball, &lit.Material{Emission: v{12, 7, 2.5}}).SetPosition(v{0, -1.3, 0}).SetScale(v{0.12, 0.12, 0.12})
	bulb.AddLight(&lit.Light{Color: v{1, 0.6, 0.25}, Intensity: 1.5, NoShadow: *plain})
}

// swing repeats a whole number of times in lit.TimePeriod.
func (c chapel) swing(time float32) {
	c.door.SetRotation(mgl32.QuatRotate(0.8+0.8*sl.Cos(math.Pi*time/6), mgl32.Vec3{0, 1, 0}))
	c.lantern.SetRotation(mgl32.QuatRotate(0.25*sl.Sin(math.Pi*time*0.8), mgl32.Vec3{0, 0, 1}))
}
