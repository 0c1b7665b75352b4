package art

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// plant sows the yard with instances of one tuft of grass and one tree.
func (s *site) plant() {
	random := sl.NewRand(0, 3)
	growing := func(position vec, size float32) assets.Transform {
		return assets.Transform{Position: position, Rotation: mgl32.QuatRotate(random.Between(0, 2*math.Pi), up), Scale: vec{size, size, size}}
	}
	grass, trees := tuft(), tree()
	for x := float32(-yardHalfWidth + 0.5); x < yardHalfWidth; x += 0.8 {
		for z := float32(yardNorth + 0.5); z < yardSouth; z += 0.8 {
			if p := (vec{x + random.Between(-0.2, 0.2), YardLevel, z + random.Between(-0.2, 0.2)}); !isPaved(p) {
				grass.Instances = append(grass.Instances, growing(p, 1+0.5*sl.Noise3(p.Mul(0.3))))
			}
		}
	}
	for _, p := range []mgl32.Vec2{{-11, -82}, {11.5, -81}, {-12, -66}, {12, -63}, {-9, -55}, {-5, -101}, {6, -106}, {-7, -115}} {
		foot := vec{p[0], YardLevel, p[1]}
		trees.Instances = append(trees.Instances, growing(foot, random.Between(0.95, 1.25)))
		s.columns.add(assets.Cylinder(0.18, 2, 8), wood, at(foot.Elem()).at(0, 1, 0))
	}
	s.nodes = append(s.nodes, grass, trees)
}

// blade is a triangle that is lit from one direction on both of its sides, and darker at its base.
func blade(width, height float32, normal vec) *assets.Geometry {
	base := mgl32.Vec4{0.55, 0.6, 0.55, 1}
	return &assets.Geometry{
		Indices:   []uint32{0, 1, 2, 2, 1, 0},
		Positions: []vec{{-width / 2, 0, 0}, {width / 2, 0, 0}, {0, height, 0}},
		Normals:   []vec{normal, normal, normal},
		Colors:    []mgl32.Vec4{base, base, {1, 1, 1, 1}},
	}
}

func tuft() assets.Node {
	var b builder
	green := paint{color: vec{0.24, 0.38, 0.05}, variety: 0.35}
	for i := range 70 {
		spot := at(0, 0, 0).yaw(b.random.Between(0, 2*math.Pi)).at(0.62*sl.Sqrt(b.random.Float32()), 0, 0).yaw(float32(i))
		b.add(blade(0.06, b.random.Between(0.15, 0.38), up), green, spot.pitch(b.random.Between(0, 0.5)))
	}
	b.add(assets.Sphere(0.035, 5), paint{color: vec{0.9, 0.8, 0.35}}, at(0.3, 0.28, 0))
	return b.node("grass", vec{})
}

func tree() assets.Node {
	var b builder
	b.add(lathe(10, profile{{0.55, 0}, {0.32, 0.35}, {0.25, 1.5}, {0.2, 3}, {0.03, 5}}), wood, at(0, 0, 0))
	for i := range 13 {
		length := 2.6 - 0.07*float32(i)
		limb := at(0, 2.1+0.15*float32(i), 0).yaw(2.4 * float32(i)).pitch(1.2 - 0.085*float32(i))
		b.add(lathe(6, profile{{0.12, 0}, {0.03, length}}), wood, limb)
		autumn := paint{color: sl.Mix(vec{0.75, 0.13, 0.02}, vec{0.9, 0.5, 0.04}, b.random.Float32()), variety: 0.3}
		for range 260 {
			out := b.random.Direction()
			p := limb.at(0, length, 0).origin().Add(sl.Mul(out, vec{1.15, 0.8, 1.15}).Mul(b.random.Between(0.5, 1)))
			leaf := at(p.Elem()).yaw(b.random.Between(0, 2*math.Pi)).pitch(b.random.Between(0.6, 2.4))
			normal := mgl32.Mat4(leaf).Mat3().Transpose().Mul3x1(out.Add(up.Mul(0.7)))
			b.add(blade(0.24, 0.32, normal), autumn, leaf)
		}
	}
	return b.node("tree", vec{})
}
