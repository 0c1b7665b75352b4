package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

const arenaRadius = 17

// The collision layers. Only walls block movement.
const (
	scenery scene.Layers = 1 << iota
	walls
	movers
)

var playerColor = mgl32.Vec3{0.05, 0.7, 1}

// A level holds everything that lasts from one match to the next.
type level struct {
	scene  *scene.Scene
	canvas *canvas.Canvas
	camera scene.Follow
	sounds sounds
	floor  *lit.Shader[Floor]
	low    bool

	sphere, box, torus, cylinder *lit.Mesh
	materials
	effects
}

type materials struct {
	stone, steel, hull, trim          *lit.Material
	playerGlow, playerShot, enemyShot *lit.Material
	cores                             map[*enemyKind]*lit.Material
}

func loadLevel(loader *engine.Loader, low, audible bool) (*level, error) {
	d := loader.Device
	l := &level{low: low, materials: newMaterials()}
	var config lit.Config
	if low {
		config = lit.Config{Quality: lit.Low, ShadowSize: 512, Resolution: 0.7}
	}
	var errs [3]error
	loader.Report(0.05, "Warming up the renderer")
	l.scene, errs[0] = scene.New(d, config)
	l.canvas, errs[1] = canvas.New(d)
	l.floor, errs[2] = lit.NewShader(d, shaders.Stages(FloorVertex, FloorFragment))
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	loader.Report(0.5, "Laying the floor")
	if err := errors.Join(l.makeMeshes(d), l.setLighting(d)); err != nil {
		return nil, err
	}
	l.build(l.scene.Root())
	l.camera = scene.Follow{Camera: &l.scene.Camera, Offset: mgl32.Vec3{0, 15.5, 11.5}, Lag: 0.25}
	loader.Report(0.7, "Packing the explosives")
	if err := l.loadEffects(d, l.scene.Root(), low); err != nil {
		return nil, err
	}
	loader.Report(0.9, "Tuning the instruments")
	if err := l.sounds.load(); err != nil {
		return nil, err
	}
	l.sounds.mixer = new(sound.Mixer) // which nothing plays
	if audible {
		l.sounds.mixer = sound.Open()
	}
	return l, nil
}

func (l *level) makeMeshes(d *gpu.Device) error {
	detail := 32
	if l.low {
		detail = 12
	}
	var errs [4]error
	l.sphere, errs[0] = lit.NewMesh(d, assets.Sphere(1, detail))
	l.box, errs[1] = lit.NewMesh(d, assets.Box(1, 1, 1))
	l.torus, errs[2] = lit.NewMesh(d, assets.Torus(1, 0.22, detail))
	l.cylinder, errs[3] = lit.NewMesh(d, assets.Cylinder(1, 1, detail))
	return errors.Join(errs[:]...)
}

func (l *level) setLighting(d *gpu.Device) error {
	dusk := lit.Sky{
		Zenith:  mgl32.Vec3{0.06, 0.11, 0.3},
		Horizon: mgl32.Vec3{0.42, 0.24, 0.3},
		Ground:  mgl32.Vec3{0.02, 0.025, 0.06},
	}
	sky, err := lit.NewSky(d, dusk)
	l.scene.Camera.FieldOfView = 0.85
	l.scene.Look = lit.Look{
		NoBounce:       l.low || *plain,
		Environment:    sky,
		ToSun:          mgl32.Vec3{-1, 0.55, -0.5},
		Sunlight:       mgl32.Vec3{5, 3.1, 1.9},
		ShadowDistance: 45,
		Bloom:          0.07,
		NoBloom:        l.low,
	}
	return err
}

func newMaterials() materials {
	glowing := func(color mgl32.Vec3, strength float32) *lit.Material {
		return &lit.Material{Color: color.Vec4(1), Emission: color.Mul(strength), NoShadow: true}
	}
	p := materials{
		stone:      &lit.Material{Color: mgl32.Vec4{0.26, 0.25, 0.29, 1}, Gloss: 0.3},
		steel:      &lit.Material{Color: mgl32.Vec4{0.1, 0.1, 0.12, 1}, Metallic: 0.6, Gloss: 0.62},
		hull:       &lit.Material{Color: mgl32.Vec4{0.8, 0.84, 0.9, 1}, Gloss: 0.7},
		trim:       glowing(mgl32.Vec3{1, 0.45, 0.12}, 2.2),
		playerGlow: glowing(playerColor, 5),
		playerShot: glowing(mgl32.Vec3{0.2, 0.8, 1}, 12),
		enemyShot:  glowing(mgl32.Vec3{1, 0.1, 0.8}, 14),
		cores:      map[*enemyKind]*lit.Material{},
	}
	for i := range enemyKinds {
		p.cores[&enemyKinds[i]] = &lit.Material{
			Color:    enemyKinds[i].color.Vec4(1),
			Emission: enemyKinds[i].color.Mul(1.6),
			Gloss:    0.7,
		}
	}
	return p
}

var up = mgl32.Vec3{0, 1, 0}

func addPart(parent scene.Node, mesh *lit.Mesh, material *lit.Material, at, size mgl32.Vec3) scene.Node {
	return parent.AddMesh(mesh, material).SetPosition(at).SetScale(size)
}

// around calls add with n nodes, which are rotated evenly about the centre.
func around(parent scene.Node, n int, add func(spoke scene.Node, i int)) {
	for i := range n {
		angle := 2 * math.Pi * (float32(i) + 0.5) / float32(n)
		spoke := parent.Add("").SetRotation(mgl32.QuatRotate(angle, up))
		add(spoke, i)
	}
}

func (l *level) build(root scene.Node) {
	type v = mgl32.Vec3
	tiles := &lit.Material{Color: mgl32.Vec4{0.085, 0.11, 0.16, 1}, Shader: l.floor, NoShadow: true}
	addPart(root, l.cylinder, tiles, v{0, -1, 0}, v{arenaRadius + 1.6, 2, arenaRadius + 1.6})
	solid := root.Add("walls").SetLayers(walls)

	// The outer wall, with a lamp post at each corner.
	const sides = 12
	length := float32(2 * (arenaRadius + 0.8) * math.Tan(math.Pi/sides))
	around(solid, sides, func(spoke scene.Node, _ int) {
		addPart(spoke, l.box, l.stone, v{0, 0, arenaRadius + 0.4}, v{length, 3, 0.8})
		addPart(spoke, l.box, l.trim, v{0, 1.1, arenaRadius + 0.4}, v{0.75 * length, 0.1, 0.86}).SetLayers(scenery)
		addPart(spoke, l.cylinder, l.steel, v{length / 2, 0.3, arenaRadius + 0.6}, v{0.85, 4.6, 0.85})
		addPart(spoke, l.sphere, l.trim, v{length / 2, 2.7, arenaRadius + 0.6}, v{0.35, 0.35, 0.35}).SetLayers(scenery)
	})

	// Pillars, near and far in turn.
	around(solid, 6, func(spoke scene.Node, i int) {
		at := float32(6 + i%2*6)
		height := float32(2.4 + 0.9*float32(i%2))
		addPart(spoke, l.box, l.stone, v{0, height / 2, at}, v{1.7, height, 1.7})
		addPart(spoke, l.box, l.trim, v{0, height - 0.35, at}, v{1.76, 0.12, 1.76}).SetLayers(scenery)
		addPart(spoke, l.box, l.steel, v{0, height, at}, v{1.9, 0.25, 1.9})
	})

	// Towers rise out of the dark around it.
	random := sl.NewRand(0, 3)
	around(root, 44, func(spoke scene.Node, _ int) {
		width := random.Between(2, 4.5)
		top := random.Between(-11, -1)
		at := random.Between(23, 42)
		addPart(spoke, l.box, l.stone, v{0, top - 20, at}, v{width, 40, width})
		addPart(spoke, l.box, l.playerGlow, v{0, top - 0.8, at}, v{width + 0.04, 0.04, width + 0.04})
	})
}

func (l *level) addShip(parent scene.Node) (ship, turret scene.Node) {
	type v = mgl32.Vec3
	ship = parent.Add("ship")
	turret = ship.Add("turret")
	addPart(ship, l.sphere, l.hull, v{}, v{0.62, 0.26, 0.62})
	addPart(ship, l.torus, l.playerGlow, v{0, -0.08, 0}, v{0.66, 0.4, 0.66})
	addPart(turret, l.sphere, l.steel, v{0, 0.22, 0}, v{0.32, 0.24, 0.36})
	for _, side := range []float32{-1, 1} {
		addPart(turret, l.box, l.steel, v{0.13 * side, 0.25, -0.6}, v{0.11, 0.11, 0.8})
		addPart(turret, l.box, l.hull, v{0.66 * side, 0.05, 0.15}, v{0.2, 0.2, 0.9})
	}
	ship.AddEmitter(l.glows, &exhaust).SetPosition(v{0, -0.25, 0})
	if !l.low {
		ship.AddLight(&lit.Light{Color: playerColor, Intensity: 5, Range: 5}).SetPosition(v{0, -0.2, 0})
	}
	return ship, turret
}

func (l *level) addDrone(parent scene.Node, k *enemyKind) scene.Node {
	type v = mgl32.Vec3
	drone := parent.Add("enemy")
	addPart(drone, l.sphere, l.cores[k], v{}, v{0.62, 0.62, 0.62})
	if k.fireRange > 0 {
		addPart(drone, l.torus, l.steel, v{}, v{1, 1.6, 1}).SetRotation(mgl32.QuatRotate(0.7, v{1, 0, 0}))
		addPart(drone, l.torus, l.steel, v{}, v{1, 1.6, 1}).SetRotation(mgl32.QuatRotate(-0.7, v{1, 0, 0}))
		return drone
	}
	around(drone, 3+k.armour/2, func(spoke scene.Node, _ int) {
		addPart(spoke, l.box, l.steel, v{0, 0, 0.78}, v{0.24, 0.62, 0.8}).SetRotation(mgl32.QuatRotate(0.5, up))
	})
	return drone
}
