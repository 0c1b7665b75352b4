package art

import (
	"math"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// torch adds one on a wall that faces +Z.
func (s *site) torch(wall place) {
	s.detail.add(slab(0.16, 0.4, 0.08), iron, wall)
	stick := wall.at(0, -0.15, 0.04).pitch(0.6)
	s.detail.add(lathe(8, profile{{0.015, -0.1}, {0.04, 0.6}}), wood, stick)
	s.detail.add(lathe(8, profile{{0.04, 0.5}, {0.085, 0.6}, {0.095, 0.72}, {0.06, 0.66}}), iron, stick)
	s.detail.add(ball(0.065), embers, stick.at(0, 0.69, 0))
	s.mark("torch", stick.at(0, 0.72, 0))
}

func (s *site) brazier(foot place) {
	s.solid.add(lathe(12, profile{{0.36, 0}, {0.3, 0.1}, {0.1, 0.25}, {0.08, 0.7}, {0.35, 0.85}, {0.48, 1.1}, {0.4, 1.05}}), iron, foot)
	s.detail.add(ball(0.38), embers, foot.at(0, 1.02, 0).size(1, 0.25, 1))
	s.mark("brazier", foot.at(0, 1.1, 0))
}

// crystals adds a cluster on a shelf.
func (s *site) crystals(wall place) {
	s.detail.add(slab(0.9, 0.14, 0.55), limestone, wall)
	shard := lathe(5, profile{{0.04, 0}, {0.075, 0.4}, {0, 0.55}})
	for i := range 5 {
		lean := 0.33 * float32(i-2)
		s.detail.add(shard, paint{finish: glow, color: ghostly.color.Mul(0.2), variety: 0.7}, wall.at(0, 0, 0.1).roll(lean).size(1, 1.2-sl.Abs(lean), 1))
	}
	s.mark("crystal", wall.at(0, 0.6, 0.8))
}

// tomb adds one that lies along X, with an effigy on its lid.
func (s *site) tomb(foot place) {
	s.solid.add(assets.Box(2.2, 1, 0.85), mortar, foot.at(0, 0.5, 0))
	s.detail.add(slab(2.55, 0.2, 1.2), limestone, foot.at(0, 0.1, 0))
	s.detail.add(slab(2.3, 0.7, 0.95), slate, foot.at(0, 0.5, 0))
	lid := foot.at(0, 0.94, 0).yaw(s.detail.random.Between(-0.06, 0.06))
	s.detail.add(slab(2.5, 0.2, 1.15), limestone, lid)
	s.detail.add(ball(0.17), limestone, lid.at(-0.85, 0.2, 0))
	s.detail.add(lathe(10, profile{{0, 0}, {0.2, 0.03}, {0.19, 0.5}, {0.32, 1.4}, {0.1, 1.6}}), limestone, lid.at(0.9, 0.12, 0).size(1, 0.6, 1).roll(math.Pi/2))
	for i := range 4 {
		s.detail.add(slab(0.14, 0.66, 0.1), limestone, foot.at(0.7*float32(i)-1.05, 0.52, 0.48))
	}
}

func (s *site) urns(foot place) {
	urn := lathe(12, profile{{0.13, 0}, {0.25, 0.2}, {0.28, 0.4}, {0.2, 0.58}, {0.11, 0.66}, {0.16, 0.76}, {0.09, 0.74}})
	for i := range 2 {
		size := s.detail.random.Between(0.7, 1.3)
		s.detail.add(urn, clay, foot.at(0.55*float32(i), 0, 0.2*float32(i)).size(size, size, size))
	}
}

func (s *site) rubble(centre place, radius float32, p paint) {
	random := &s.detail.random
	for range 22 {
		size := random.Between(0.1, 0.45)
		spot := centre.yaw(random.Between(0, 2*math.Pi)).at(radius*random.Float32(), 0.05, 0)
		s.detail.add(slab(1.5*size, 0.5*size, size), p, spot.roll(random.Between(-0.4, 0.4)))
	}
}

// banner hangs one from a rod, on a wall that faces +Z.
func (s *site) banner(rod place, length float32, p paint) {
	width := 0.36 * length
	hanging := func(left, right, lift float32) *assets.Geometry {
		return sheet(12, 4, func(u, v float32) vec {
			x := sl.Mix(left, right, u)
			drop := (1 - v) * (length - 0.7*width*sl.Abs(x))
			return vec{x * width, -drop, lift + 0.04*(1-v)*sl.Sin(14*x)}
		})
	}
	s.detail.add(hanging(-0.5, 0.5, 0), p, rod)
	s.detail.add(hanging(-0.44, -0.39, 0.012), gold, rod)
	s.detail.add(hanging(0.39, 0.44, 0.012), gold, rod)
	s.detail.add(slab(0.3*width, 0.3*width, 0.08), gold, rod.at(0, -0.4*length, 0).roll(math.Pi/4))
	s.detail.add(assets.Cylinder(0.04, 1.25*width, 8), iron, rod.roll(math.Pi/2))
}

// carpet lays one down the middle of the hall, between two Zs.
func (s *site) carpet(from, to float32) {
	s.detail.box(vec{-1.15, 0, from}, vec{1.15, 0.04, to}, paint{color: crimson.color.Mul(0.4)})
	for _, side := range bothSides {
		s.detail.box(vec{side * 0.95, 0, from}, vec{side * 1.03, 0.044, to}, paint{color: gold.color.Mul(0.4)})
	}
}
