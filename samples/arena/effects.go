package main

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders/sl"
)

type effects struct {
	sparks, flames, smoke *particles.System
	glows                 scene.Node
	// density scales the number of particles.
	density float32
	blasts  int
}

var exhaust = particles.Emitter{
	Shape:  particles.Sphere,
	Radius: 0.3,
	Rate:   70,
	Life:   particles.Range{0.25, 0.45},
	Size:   particles.Range{0.12, 0.22},
	Color:  mgl32.Vec4{0.01, 0.2, 0.6, 0.5},
}

func (e *effects) loadEffects(d *gpu.Device, root scene.Node, low bool) error {
	var errs [3]error
	e.sparks, errs[0] = particles.New(d, particles.Config{Name: "sparks", Capacity: 8192})
	e.flames, errs[1] = particles.New(d, particles.Config{Name: "flames", Capacity: 1024})
	e.smoke, errs[2] = particles.New(d, particles.Config{Name: "smoke", Capacity: 256})
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	e.sparks.Forces = particles.Forces{
		Gravity:  mgl32.Vec3{0, -14, 0},
		Drag:     1.5,
		Planes:   []particles.Plane{{}},
		Bounce:   0.5,
		Friction: 0.2,
	}
	e.sparks.Colors = []mgl32.Vec4{{12, 12, 12, 1}, {6, 5, 4, 1}, {3, 1.5, 1, 0}}
	e.flames.Forces = particles.Forces{Gravity: mgl32.Vec3{0, 3, 0}, Drag: 6}
	e.flames.Colors = []mgl32.Vec4{{7, 7, 7, 1}, {3, 1.8, 1.2, 0.7}, {1, 0.3, 0.2, 0}}
	e.flames.Sizes = []float32{0.6, 1.2, 1.3}
	e.smoke.Forces = particles.Forces{Gravity: mgl32.Vec3{0.8, 3, 0}, Drag: 2.5, Curl: particles.Curl{Strength: 3}}
	e.smoke.Colors = []mgl32.Vec4{{0.1, 0.05, 0.03, 0}, {0.03, 0.025, 0.03, 0.6}, {0.04, 0.04, 0.05, 0.3}, {0.05, 0.05, 0.06, 0}}
	e.smoke.Sizes = []float32{0.7, 2}
	e.density = 0.4
	if !low {
		e.density = 1
		root.AddParticles(&lit.Particles{System: e.smoke, Style: lit.Covering, Softness: 0.5})
	}
	e.glows = root.AddParticles(&lit.Particles{System: e.flames, Softness: 0.3})
	root.AddParticles(&lit.Particles{System: e.sparks, Stretch: 0.035})
	return nil
}

func (e *effects) spray(at, direction, color mgl32.Vec3, count float32) {
	e.sparks.Burst(&particles.Emitter{
		Shape:     particles.Cone,
		Direction: direction,
		Spread:    0.9,
		Speed:     particles.Range{3, 10},
		Life:      particles.Range{0.2, 0.6},
		Size:      particles.Range{0.05},
		Color:     color.Vec4(1),
	}, at, int(count*e.density))
}

func (l *level) explode(at, color mgl32.Vec3, size float32) {
	ball := particles.Emitter{
		Shape:      particles.Sphere,
		Radius:     0.35 * size,
		Color:      color.Vec4(1),
		OtherColor: mgl32.Vec4{1, 0.5, 0.12, 1},
	}
	ball.Speed = particles.Range{3, 15}
	ball.Life = particles.Range{0.4, 1.3}
	ball.Size = particles.Range{0.04, 0.08}
	l.sparks.Burst(&ball, at, int(220*size*l.density))

	ball.Speed = particles.Range{size, 7 * size}
	ball.Life = particles.Range{0.25, 0.55}
	ball.Size = particles.Range{0.5 * size, size}
	l.flames.Burst(&ball, at, int(30*l.density))
	if !l.low {
		l.smoke.Burst(&particles.Emitter{
			Speed: particles.Range{1, 3 * size},
			Life:  particles.Range{1, 1.8},
			Size:  particles.Range{size, 1.6 * size},
		}, at, 9)
	}
	l.floor.Inputs.Blasts[l.blasts%len(l.floor.Inputs.Blasts)] = Blast{Position: mgl32.Vec2{at[0], at[2]}, Size: size}
	l.blasts++
	l.sounds.playAt(l.sounds.blast, at)
}

// draw moves the nodes and the camera to their interpolated positions.
func (m *match) draw(f *engine.Frame, circling bool) {
	time := float32(math.Mod(f.Time, lit.TimePeriod))
	player := m.player.At(f)
	lean := mgl32.AnglesToQuat(0.025*m.player.velocity[2], 0, -0.025*m.player.velocity[0], mgl32.XYZ)
	bob := up.Mul(0.05 * sl.Sin(3*time))
	m.player.node.SetPosition(player.Add(bob)).SetRotation(lean)
	m.turret.LookAt(m.facing.At(f))
	for _, e := range m.enemies {
		size := e.radius * sl.Smoothstep(-0.05, spawnTime, e.age)
		e.node.SetPosition(e.At(f))
		e.node.SetRotation(mgl32.QuatRotate(time*e.speed, up))
		e.node.SetScale(sl.Splat[mgl32.Vec3](size))
	}
	for _, s := range m.shots {
		s.node.SetPosition(s.At(f))
	}
	floor := &m.floor.Inputs
	for i := range floor.Blasts {
		floor.Blasts[i].Age += f.Dt
	}
	floor.Player = mgl32.Vec2{player[0], player[2]}
	m.sounds.mixer.SetListener(m.scene.Camera.Position, m.scene.Camera.Rotation)
	if circling {
		eye := onGround(sl.Rotate(mgl32.Vec2{0, -15}, 0.1*time)).Add(up.Mul(6.5))
		m.scene.Camera = lit.Camera{Position: eye, FieldOfView: m.scene.Camera.FieldOfView}.LookAt(up.Mul(2.2))
		return
	}
	m.camera.Aim = mgl32.Vec3{sl.Sin(70 * time), 0, sl.Sin(53 * time)}.Mul(0.5 * m.hurtFor) // camera shake
	m.camera.Update(m.player.node, f.Dt)
}
