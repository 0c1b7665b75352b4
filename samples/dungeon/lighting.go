package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/samples/dungeon/art"
	"github.com/scoria/scoria/shaders/sl"
)

var fireColor = mgl32.Vec3{1, 0.47, 0.16}

// lighting is the sun and the sky, and the lamps, flames and smoke at the level's markers.
type lighting struct {
	look *lit.Look
	// These show the particles that emitters give off.
	flames, embers, smoke scene.Node
	fires                 []fire
	time                  float32
}

// A fire is a light that flickers about an intensity.
type fire struct {
	light     *lit.Light
	intensity float32
}

func newLighting(d *gpu.Device, s *scene.Scene) (*lighting, error) {
	sky, err1 := lit.NewEnvironment(d, art.Sky())
	flames, err2 := particles.New(d, particles.Config{Name: "flames", Capacity: 2048})
	embers, err3 := particles.New(d, particles.Config{Name: "embers", Capacity: 1024})
	smoke, err4 := particles.New(d, particles.Config{Name: "smoke", Capacity: 512})
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return nil, err
	}
	s.Look = lit.Look{Environment: sky, ToSun: art.ToSun, Sunlight: mgl32.Vec3{9, 7.9, 6.2}, EyeAdaptation: true, Bloom: 0.06}

	flames.Forces = particles.Forces{Gravity: up.Mul(3), Drag: 2, Curl: particles.Curl{Strength: 1.5, Size: 0.3}}
	flames.Colors = []mgl32.Vec4{{3, 1.6, 0.4, 0.3}, {3, 1.1, 0.15, 1}, {1.6, 0.3, 0.03, 0.7}, {0.5, 0.04, 0, 0}}
	flames.Sizes = []float32{0.7, 1, 0.7, 0.2}
	embers.Forces = particles.Forces{Gravity: up.Mul(0.7), Drag: 1, Curl: particles.Curl{Strength: 2}}
	embers.Colors = []mgl32.Vec4{{14, 5, 0.8, 1}, {5, 1, 0.1, 1}, {1, 0.1, 0, 0}}
	smoke.Forces = particles.Forces{Drag: 0.2, Curl: particles.Curl{Strength: 0.1}}
	smoke.Colors = []mgl32.Vec4{{1, 1, 1, 0}, {1, 1, 1, 1}, {1, 1, 1, 0.7}, {1, 1, 1, 0}}
	smoke.Sizes = []float32{0.4, 1, 1.3}
	return &lighting{
		look:   &s.Look,
		flames: s.Root().AddParticles(&lit.Particles{System: flames, Stretch: 0.12, Softness: 0.05}),
		embers: s.Root().AddParticles(&lit.Particles{System: embers, Stretch: 0.03}),
		smoke:  s.Root().AddParticles(&lit.Particles{System: smoke, Style: lit.Covering, Lit: true, Softness: 0.6}),
	}, nil
}

// furnish adds what a marker's name asks for.
func (l *lighting) furnish(marker scene.Node) {
	switch marker.Name() {
	case "torch":
		l.addFire(marker, 1)
	case "brazier":
		l.addFire(marker, 2.4)
	case "crystal":
		marker.AddLight(&lit.Light{Color: mgl32.Vec3{0.15, 0.55, 1}, Intensity: 3, Range: 5, NoShadow: true})
	case "lava":
		marker.AddLight(&lit.Light{Color: mgl32.Vec3{1, 0.22, 0.04}, Intensity: 22, Range: 11}).SetPosition(up.Mul(0.5))
		marker.AddEmitter(l.embers, &particles.Emitter{
			Shape: particles.Box, Sides: mgl32.Vec3{6, 0, 2.5}, Rate: 50,
			Speed: particles.Range{0.5, 2}, Life: particles.Range{1, 4}, Size: particles.Range{0.02},
		})
	case "sunbeam":
		// The beam shows in the haze that it crosses.
		for i := range 5 {
			marker.AddEmitter(l.smoke, &particles.Emitter{
				Shape: particles.Sphere, Radius: 0.8, Rate: 0.25, Color: mgl32.Vec4{0.9, 0.95, 1, 0.07},
				Life: particles.Range{8}, Size: particles.Range{4.5},
			}).SetPosition(art.ToSun.Mul(1 + 1.9*float32(i)))
		}
	}
}

func (l *lighting) addFire(marker scene.Node, size float32) {
	light := &lit.Light{Color: fireColor, Intensity: 7 * size, Range: 8 + size}
	l.fires = append(l.fires, fire{light: light, intensity: light.Intensity})
	marker.AddLight(light).SetPosition(up.Mul(0.25 * size))
	marker.AddEmitter(l.flames, &particles.Emitter{
		Shape: particles.Cone, Radius: 0.045 * size * size, Rate: 60 * size,
		Speed: particles.Range{0.1, 0.5}, Life: particles.Range{0.3, 0.45 + 0.15*size}, Size: particles.Range{0.1 * size, 0.17 * size},
	})
	marker.AddEmitter(l.embers, &particles.Emitter{
		Shape: particles.Cone, Rate: 3 * size * size,
		Speed: particles.Range{0.5, 1.5}, Life: particles.Range{0.6, 1.8}, Size: particles.Range{0.014},
	})
	marker.AddEmitter(l.smoke, &particles.Emitter{
		Shape: particles.Cone, Spread: 0.2, Rate: 3, Color: mgl32.Vec4{0.25, 0.25, 0.27, 0.22},
		Speed: particles.Range{0.6, 0.9}, Life: particles.Range{2.2}, Size: particles.Range{0.5 + 0.2*size},
	}).SetPosition(up.Mul(0.4 * size))
}

func (l *lighting) update(eye mgl32.Vec3, dt float32) {
	l.time = sl.Mod(l.time+dt, lit.TimePeriod)
	for i, f := range l.fires {
		f.light.Intensity = f.intensity * (1 + 0.25*sl.Noise2(mgl32.Vec2{7 * l.time, 3.3 * float32(i)}))
	}
	// The eye adapts, but the crypt should stay darker than the day.
	l.look.Exposure = sl.Mix[float32](0.31, 1.25, sl.Smoothstep(art.YardLevel-3, art.YardLevel+1, eye.Y()))
}
