package main

import (
	"errors"
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

// A builder adds effects to a scene, and collects the errors.
type builder struct {
	device *gpu.Device
	root   scene.Node
	err    error
}

func (s *builder) newSystem(config particles.Config) *particles.System {
	system, err := particles.New(s.device, config)
	s.err = errors.Join(s.err, err)
	if err != nil {
		return new(particles.System)
	}
	return system
}

// prewarm steps a system ahead, so that it is under way in the first frame.
func (s *builder) prewarm(system *particles.System, seconds float32) {
	c := gpu.NewCommands(s.device, gpu.CommandsConfig{})
	system.Step(c, seconds)
	s.err = errors.Join(s.err, c.Submit())
}

func (s *builder) addMesh(shape *assets.Geometry, material lit.Material, at mgl32.Vec3) scene.Node {
	mesh, err := lit.NewMesh(s.device, shape)
	s.err = errors.Join(s.err, err)
	return s.root.AddMesh(mesh, &material).SetPosition(at)
}

// addFire adds additive flames and sorted, alpha-blended smoke, both from a flipbook texture.
// Curl noise stirs them. It returns the fire's light.
func (s *builder) addFire(at mgl32.Vec3) *lit.Light {
	puffs, err := compute.NewTexture(s.device, paintPuffs(), compute.TextureConfig{Name: "puffs"})
	s.err = errors.Join(s.err, err)
	for log := range 5 {
		rotation := mgl32.QuatRotate(1.26*float32(log), mgl32.Vec3{0, 1, 0})
		wood := lit.Material{Color: mgl32.Vec4{0.05, 0.03, 0.02, 1}}
		node := s.addMesh(assets.Cylinder(0.07, 1, 10), wood, at.Add(rotation.Rotate(mgl32.Vec3{0.25, 0.25, 0})))
		node.SetRotation(rotation.Mul(mgl32.QuatRotate(0.95, mgl32.Vec3{0, 0, 1})))
	}

	smoke := s.newSystem(particles.Config{Name: "smoke", Capacity: 128})
	smoke.Forces = particles.Forces{Drag: 0.8, Wind: mgl32.Vec3{-0.25, 0.8, -0.1}, Curl: particles.Curl{Strength: 0.35}}
	smoke.Colors = []mgl32.Vec4{
		{0.9, 0.25, 0.05, 0},
		{0.22, 0.1, 0.06, 0.5},
		{0.07, 0.06, 0.07, 0.4},
		{0.04, 0.045, 0.06, 0.25},
		{0.04, 0.045, 0.06, 0},
	}
	smoke.Sizes = []float32{1, 3.2}
	cloud := s.root.AddParticles(&lit.Particles{
		System:   smoke,
		Style:    lit.Covering,
		Texture:  puffs,
		Columns:  puffFrames,
		Rows:     puffFrames,
		Spin:     0.5,
		Softness: 0.4,
	})
	cloud.SetPosition(at.Sub(mgl32.Vec3{0, 0, 0.1}))
	cloud.AddEmitter(cloud, &particles.Emitter{
		Shape:  particles.Sphere,
		Radius: 0.2,
		Rate:   12,
		Life:   particles.Range{4, 5.5},
		Size:   particles.Range{0.5, 0.8},
	}).SetPosition(mgl32.Vec3{0, 1, 0})

	flames := s.newSystem(particles.Config{Name: "flames", Capacity: 512})
	flames.Forces = particles.Forces{
		Gravity: mgl32.Vec3{0, 3, 0},
		Drag:    1,
		Curl:    particles.Curl{Strength: 2.5, Size: 0.4, Drift: mgl32.Vec3{0, 1, 0}},
	}
	flames.Attractors = []particles.Attractor{{Position: mgl32.Vec3{0, 1, 0}, Strength: 1, Radius: 0.7}}
	flames.Colors = []mgl32.Vec4{{3, 1.2, 0.25, 0}, {3, 0.9, 0.12, 0.6}, {2.2, 0.35, 0.03, 0.5}, {0.7, 0.05, 0.01, 0}}
	flames.Sizes = []float32{0.8, 1, 0.35}
	fire := s.root.AddParticles(&lit.Particles{
		System:   flames,
		Texture:  puffs,
		Columns:  puffFrames,
		Rows:     puffFrames,
		Spin:     2,
		Softness: 0.15,
	})
	fire.SetPosition(at)
	fire.AddEmitter(fire, &particles.Emitter{
		Shape: particles.Box,
		Sides: mgl32.Vec3{0.55, 0.1, 0.55},
		Rate:  130,
		Life:  particles.Range{0.6, 1.05},
		Speed: particles.Range{0.2, 0.6},
		Size:  particles.Range{0.3, 0.55},
	}).SetPosition(mgl32.Vec3{0, 0.15, 0})

	glow := &lit.Light{Color: mgl32.Vec3{1, 0.42, 0.12}, Range: 9}
	fire.AddLight(glow).SetPosition(mgl32.Vec3{0, 0.8, 0.2})
	return glow
}

// addFountain adds velocity-stretched sparks, which bounce off a ball and the ground.
func (s *builder) addFountain(at mgl32.Vec3) {
	ball := particles.Ball{Center: at.Add(mgl32.Vec3{-1.35, 0.6, 0}), Radius: 0.6}
	steel := lit.Material{Color: mgl32.Vec4{0.5, 0.55, 0.6, 1}, Metallic: 0.5, Gloss: 0.7}
	s.addMesh(assets.Sphere(ball.Radius, 48), steel, ball.Center)

	sparks := s.newSystem(particles.Config{Name: "sparks", Capacity: 4096})
	sparks.Forces = particles.Forces{
		Gravity:  mgl32.Vec3{0, -9.8, 0},
		Drag:     0.3,
		Planes:   []particles.Plane{{}},
		Balls:    []particles.Ball{ball},
		Bounce:   0.45,
		Friction: 0.15,
	}
	sparks.Colors = []mgl32.Vec4{{7, 6, 4, 1}, {6, 2.6, 0.6, 1}, {3, 0.6, 0.08, 1}, {1, 0.08, 0.01, 0}}
	streaks := s.root.AddParticles(&lit.Particles{System: sparks, Stretch: 0.03})
	nozzle := s.root.AddEmitter(streaks, &particles.Emitter{
		Shape:     particles.Cone,
		Direction: mgl32.Vec3{-0.2, 1, 0},
		Spread:    0.13,
		Rate:      900,
		Life:      particles.Range{1.4, 2.6},
		Speed:     particles.Range{4.5, 6.8},
		Size:      particles.Range{0.008, 0.02},
	}).SetPosition(at)
	nozzle.AddLight(&lit.Light{Color: mgl32.Vec3{1, 0.65, 0.3}, Intensity: 3, Range: 7}).SetPosition(mgl32.Vec3{-0.5, 1.6, 0.7})
}

// addFireworks returns a function that sets one off.
func (s *builder) addFireworks() func(at mgl32.Vec3, color mgl32.Vec4) {
	embers := s.newSystem(particles.Config{Name: "fireworks", Capacity: 8192})
	embers.Forces = particles.Forces{Gravity: mgl32.Vec3{0, -1.2, 0}, Drag: 2.2, Planes: []particles.Plane{{}}}
	embers.Colors = []mgl32.Vec4{{9, 9, 9, 1}, {5, 5, 5, 1}, {3, 2, 1.5, 0}}
	s.root.AddParticles(&lit.Particles{System: embers, Stretch: 0.22})
	return func(at mgl32.Vec3, color mgl32.Vec4) {
		embers.Burst(&particles.Emitter{
			Speed: particles.Range{3.6, 4.2},
			Life:  particles.Range{1.2, 2},
			Size:  particles.Range{0.03},
			Color: color,
		}, at, 350)
	}
}

// puffFrames is the number of frames along each side of the flipbook texture.
const puffFrames = 4

// paintPuffs draws a puff that churns and thins out from frame to frame.
func paintPuffs() image.Image {
	const side = 64
	m := image.NewNRGBA(image.Rect(0, 0, side*puffFrames, side*puffFrames))
	for i := range len(m.Pix) / 4 {
		x, y := i%m.Rect.Dx(), i/m.Rect.Dx()
		p := sl.Offset(mgl32.Vec2{float32(x%side) + 0.5, float32(y%side) + 0.5}.Mul(2.0/side), -1)
		age := float32(y/side*puffFrames+x/side) / (puffFrames * puffFrames)
		billow := sl.FractalNoise(p.Mul(2).Vec3(2*age), 4)
		density := sl.Smoothstep(1, 0.2, p.Len()) * sl.Clamp(0.75-0.35*age+2*billow, 0, 1)
		shade := uint8(255 * sl.Clamp(0.85+0.5*billow, 0, 1))
		m.SetNRGBA(x, y, color.NRGBA{R: shade, G: shade, B: shade, A: uint8(255 * density)})
	}
	return m
}
