package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute/particles"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

var soulColor = mgl32.Vec3{0.12, 0.7, 1}

// effects are the particles and materials of fights.
type effects struct {
	sparks, souls, dust *particles.System
	flash, dissolving   *lit.Material
}

func newEffects(d *gpu.Device, root scene.Node) (effects, error) {
	sparks, err1 := particles.New(d, particles.Config{Name: "sparks", Capacity: 512})
	souls, err2 := particles.New(d, particles.Config{Name: "souls", Capacity: 2048})
	dust, err3 := particles.New(d, particles.Config{Name: "dust", Capacity: 128})
	dissolve, err4 := lit.NewShader(d, shaders.Stages(DissolveVertex, DissolveFragment))
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return effects{}, err
	}
	sparks.Forces = particles.Forces{Gravity: up.Mul(-12), Drag: 2}
	sparks.Colors = []mgl32.Vec4{{20, 14, 6, 1}, {8, 3, 0.5, 1}, {2, 0.3, 0, 0}}
	root.AddParticles(&lit.Particles{System: sparks, Stretch: 0.03})

	souls.Forces = particles.Forces{Gravity: up.Mul(2.5), Drag: 2.5, Curl: particles.Curl{Strength: 7}}
	souls.Colors = []mgl32.Vec4{soulColor.Mul(10).Vec4(1), soulColor.Mul(4).Vec4(1), soulColor.Vec4(0)}
	root.AddParticles(&lit.Particles{System: souls, Stretch: 0.04})

	dust.Forces = particles.Forces{Drag: 4}
	dust.Colors = []mgl32.Vec4{{0.6, 0.55, 0.45, 0.3}, {0.6, 0.55, 0.45, 0}}
	dust.Sizes = []float32{0.6, 1.6}
	root.AddParticles(&lit.Particles{System: dust, Style: lit.Covering, Lit: true, Softness: 0.3})

	dissolve.Inputs.EdgeColor = soulColor.Mul(8)
	return effects{
		sparks:     sparks,
		souls:      souls,
		dust:       dust,
		flash:      &lit.Material{Emission: mgl32.Vec3{4, 3.2, 2.6}},
		dissolving: &lit.Material{Shader: dissolve, NoShadow: true},
	}, nil
}

func (e *effects) spark(position, direction mgl32.Vec3) {
	e.sparks.Burst(&particles.Emitter{
		Shape:     particles.Cone,
		Direction: unit(direction).Add(up.Mul(0.5)),
		Spread:    1.3,
		Speed:     particles.Range{2, 9},
		Life:      particles.Range{0.2, 0.6},
		Size:      particles.Range{0.015, 0.035},
	}, position, 50)
}

func (e *effects) releaseSoul(position mgl32.Vec3, size float32) {
	e.souls.Burst(&particles.Emitter{
		Shape:  particles.Sphere,
		Radius: 0.5 * size,
		Speed:  particles.Range{0.5, 3 * size},
		Life:   particles.Range{0.8, 2},
		Size:   particles.Range{0.015, 0.04},
	}, position, int(130*size*size))
}

func (e *effects) kickDust(position mgl32.Vec3, size float32) {
	e.dust.Burst(&particles.Emitter{
		Speed: particles.Range{size, 2.5 * size},
		Life:  particles.Range{0.4, 0.9},
		Size:  particles.Range{0.5 * size},
	}, position, 10)
}

// addTrail gives a sword the ribbon that its blade leaves.
func addTrail(d *gpu.Device, sword scene.Node) (*particles.System, error) {
	trail, err := particles.New(d, particles.Config{Name: "trail", Capacity: 4})
	if err != nil {
		return nil, err
	}
	sword.AddParticles(&lit.Particles{System: trail, Ribbon: &lit.Ribbon{Duration: 0.2, Across: up}})
	trail.Colors = []mgl32.Vec4{{1.2, 2.8, 4.5, 1}}
	return trail, nil
}

// leaveTrail rests one particle on the blade, as wide as that is long.
func leaveTrail(trail *particles.System, seconds float32) {
	trail.Burst(&particles.Emitter{Size: particles.Range{1}, Life: particles.Range{seconds}}, up.Mul(0.75), 1)
}
