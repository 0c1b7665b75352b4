package art

import (
	"math"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// Skeleton returns an enemy, with its sword. Its eyes have the material "glow".
func Skeleton() *assets.Model { return skeleton().model() }

// King returns one with a crown and a cape.
func King() *assets.Model {
	f := skeleton()
	f.drape(violet)
	f.bind(spine, assets.Torus(0.16, 0.12, 16), violet, at(0, 0.43, -0.02))
	f.bind(head, assets.Torus(0.15, 0.05, 16), gold, at(0, 0.32, 0))
	spike := lathe(6, profile{{0.04, 0}, {0, 0.2}})
	for i := range 8 {
		f.bind(head, spike, gold, at(0, 0.32, 0).yaw(math.Pi*float32(i)/4).at(0, 0, 0.145).pitch(0.2))
	}
	for _, side := range bothSides {
		f.bind(rightArm.on(side), ball(0.13), gold, at(0, 0.03, 0).size(1, 0.7, 1))
		f.bind(rightArm.on(side), spike, ivory, at(0, 0.08, 0).roll(-side*0.5))
	}
	return f.model()
}

func skeleton() *figure {
	f := new(figure)
	f.bind(head, ball(0.17), ivory, at(0, 0.22, 0).size(1, 0.95, 1.05))
	f.bind(head, slab(0.18, 0.1, 0.15), ivory, at(0, 0.11, 0.075))
	f.bind(head, slab(0.16, 0.04, 0.16), ivory, at(0, 0.02, 0.06).pitch(0.25))
	f.bind(head, ball(0.02), soot, at(0, 0.145, 0.16).size(1, 1.4, 1))
	for tooth := range 5 {
		f.bind(head, assets.Box(0.022, 0.03, 0.02), ivory, at(0.03*float32(tooth-2), 0.05, 0.135))
	}
	for i := range 9 {
		f.bind(spine, assets.Sphere(0.04, 8), ivory, at(0, 0.07*float32(i)-0.07, -0.05))
	}
	for i := range 4 {
		radius := 0.13 + 0.055*sl.Sin(0.3+0.75*float32(i))
		f.bind(spine, assets.Torus(radius, 0.036, 14), ivory, at(0, 0.13+0.072*float32(i), 0.035).pitch(0.25).size(1, 1, 0.72))
	}
	f.bind(spine, assets.Capsule(0.028, 0.6, 8), ivory, at(0, 0.4, 0).roll(math.Pi/2))
	f.bind(spine, ball(0.05), ghostly, at(0, 0.25, 0.04))
	f.bind(hips, assets.Torus(0.14, 0.07, 12), wood, at(0, 0.04, 0).size(1, 1, 0.75))
	f.bind(hips, cloth(20, 2, func(u, v float32) vec {
		radius := 0.22 - 0.07*v
		ragged := 0.27 + 0.07*sl.Cos(20*math.Pi*u) + 0.04*sl.Sin(6*math.Pi*u)
		return vec{radius * sl.Sin(2*math.Pi*u), 0.03 - ragged*(1-v), 0.8 * radius * sl.Cos(2*math.Pi*u)}
	}), violet, at(0, 0, 0))

	for _, side := range bothSides {
		f.bind(head, ball(0.055), soot, at(side*0.066, 0.21, 0.125))
		f.bind(head, ball(0.026), ghostly, at(side*0.068, 0.21, 0.165))
		f.longBone(rightArm.on(side), 0.26)
		f.longBone(rightForearm.on(side), 0.26)
		f.longBone(rightThigh.on(side), 0.37)
		f.longBone(rightShin.on(side), 0.42)
		f.bind(rightForearm.on(side), ball(0.055), ivory, at(0, -0.27, 0))
		f.bind(rightShin.on(side), slab(0.1, 0.06, 0.24), ivory, at(0, -0.43, 0.06))
	}
	rust := paint{finish: metal, color: vec{0.42, 0.27, 0.18}}
	forge(func(shape *assets.Geometry, p paint, where place) { f.bind(rightHand, shape, p, where) }, rust, iron)
	return f
}

// longBone hangs one from a joint.
func (f *figure) longBone(b bone, length float32) {
	outline := profile{{0, -length}, {0.045, 0.03 - length}, {0.026, 0.09 - length}, {0.026, -0.08}, {0.052, -0.01}, {0, 0.04}}
	f.bind(b, lathe(8, outline), ivory, at(0, 0, 0))
}
