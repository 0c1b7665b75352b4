package art

import (
	"math"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// The yard's walls, and the round court in its middle.
const (
	yardHalfWidth, yardSouth, yardNorth = 16, -49, -88
	rampart                             = YardLevel + 4.4
	courtZ, courtRadius                 = -73, 7.5
	pathHalfWidth                       = 2
)

func (s *site) yard() {
	s.around(vec{-17, YardLevel - 1, -140}, vec{17, YardLevel, yardSouth + 1}, liftFoot, LiftWidth/2+0.1, turf)
	s.pavements()
	s.block(vec{-yardHalfWidth, YardLevel, yardSouth}, vec{yardHalfWidth, rampart, yardSouth + 1}, yardWall, north)
	s.battlements(at(0, rampart, yardSouth+0.5), 2*yardHalfWidth)
	s.gateway(vec{0, YardLevel, yardNorth - 0.5}, 4, 7.2, yardWall)
	s.battlements(at(0, YardLevel+7.2, yardNorth-0.5), 7)
	for _, side := range bothSides {
		x := side * yardHalfWidth
		s.block(vec{x, YardLevel, yardSouth}, vec{x + side, rampart, yardNorth}, yardWall, west.Mul(side))
		s.block(vec{side * 4, YardLevel, yardNorth}, vec{x, rampart, yardNorth - 1}, yardWall, south)
		s.battlements(at(x+side/2, rampart, (yardSouth+yardNorth)/2.0).yaw(math.Pi/2), yardSouth-yardNorth)
		s.battlements(at(side*11, rampart, yardNorth-0.5), 9)
		s.tower(vec{side * 5.3, YardLevel, yardNorth - 0.5}, 2.2, 9)
		s.tower(vec{x, YardLevel, yardNorth}, 2.8, 7.5)
		s.tower(vec{x, YardLevel, yardSouth}, 2.8, 7.5)
		s.banner(at(side*5.3, YardLevel+7.4, yardNorth+1.9), 4, crimson)
		for i := range 3 {
			s.banner(at(x-side*0.15, rampart-0.4, -59-10*float32(i)).yaw(-side*math.Pi/2), 3, navy)
			s.column(at(0, YardLevel, courtZ).yaw(side*(0.75+0.82*float32(i))).at(0, 0, courtRadius+0.8), 3.6)
		}
	}
	s.plant()
	s.mountains()
}

// pavements are the kerb round the lift, the court, and the path through them.
func (s *site) pavements() {
	paving := bond{paint: limestone, length: 1.1, course: 0.8, bevel: 0.025}
	flat := func(x0, z0, x1, z1 float32) {
		s.detail.clad(vec{x0, YardLevel - 1, z0}, vec{x1, YardLevel + 0.005, z1}, paving, up)
	}
	flat(-4, -53, 4, -54)
	flat(-4, -60, 4, -61)
	flat(-4, -54, -3, -60)
	flat(3, -54, 4, -60)
	flat(-pathHalfWidth, -61, pathHalfWidth, courtZ+courtRadius-0.3)
	flat(-pathHalfWidth, courtZ-courtRadius+0.3, pathHalfWidth, -125)
	const rings = 10
	const width = courtRadius / rings
	for ring := range rings {
		outer := width * float32(ring+1)
		stones := bond{paint: sandstone, length: min(0.6*outer, 1.1), course: width, bevel: 0.025}
		if ring%3 == 0 {
			stones.paint = slate
		}
		s.detail.pave(2*math.Pi*outer, width-0.01, stones, func(u, v float32) vec {
			return vec{(outer - v) * sl.Sin(u/outer), YardLevel + 0.02, courtZ + (outer-v)*sl.Cos(u/outer)}
		})
	}
	s.detail.add(assets.Cylinder(courtRadius, 0.03, 48), mortar, at(0, YardLevel, courtZ))
}

func isPaved(p vec) bool {
	fromLift := sl.Abs(p.Sub(liftFoot))
	onPath := sl.Abs(p[0]) < pathHalfWidth+0.3 && p[2] < liftFoot[2]
	return onPath || max(fromLift[0], fromLift[2]) < 4.4 || p.Sub(vec{0, p[1], courtZ}).Len() < courtRadius+0.3
}

// battlements crown a wall that runs along X.
func (s *site) battlements(top place, length float32) {
	const spacing = 1.8
	count := int(length / spacing)
	for i := range count {
		merlon := top.at(length*((float32(i)+0.5)/float32(count)-0.5), 0, 0)
		s.detail.add(slab(length/float32(count), 0.3, 1.4), limestone, merlon)
		s.detail.add(slab(1, 0.85, 1.1), sandstone, merlon.at(0, 0.55, 0))
	}
}

func (s *site) tower(foot vec, radius, height float32) {
	s.solid.add(assets.Cylinder(radius-0.12, height, 20), mortar, at(foot.Elem()).at(0, height/2, 0))
	stones := yardWall
	stones.length = 0.8
	s.detail.pave(2*math.Pi*radius, height, stones, func(u, v float32) vec {
		return foot.Add(vec{radius * sl.Sin(u/radius), v, radius * sl.Cos(u/radius)})
	})
	top := at(foot.Elem()).at(0, height, 0)
	s.detail.add(lathe(20, profile{{radius - 0.1, -0.7}, {radius + 0.4, -0.2}, {radius + 0.4, 0.1}}), limestone, top)
	const rows = 9
	for row := range rows {
		r := (radius + 0.7) * sl.Pow(1-float32(row)/rows, 1.25)
		tiles := lathe(20, profile{{0.8 * r, 0.02}, {r, 0}, {0.99 * r, 0.05}, {max(r-0.5, 0), 0.7}})
		s.detail.add(tiles, paint{color: vec{0.42, 0.09, 0.04}, variety: 0.2}, top.at(0, 0.52*float32(row), 0))
	}
	s.detail.add(ball(0.2), gold, top.at(0, 0.52*rows+0.2, 0))
}

// mountains ring the castle.
func (s *site) mountains() {
	ring := sheet(160, 14, func(u, v float32) vec {
		p := vec{sl.Sin(-2 * math.Pi * u), 0, sl.Cos(2 * math.Pi * u)}.Mul(70 + 260*v)
		ridge := 1 - 2*sl.Abs(sl.FractalNoise(p.Mul(0.007), 4))
		return p.Add(vec{0, YardLevel - 0.5 + 95*v*ridge*ridge, -55})
	})
	for _, p := range ring.Positions {
		color := sl.Mix(turf.color, vec{0.13, 0.19, 0.28}, sl.Smoothstep(12, 35, p[1]))
		ring.Colors = append(ring.Colors, sl.Mix(color, vec{0.7, 0.75, 0.85}, sl.Smoothstep(62, 80, p[1])).Vec4(1))
	}
	s.detail.add(ring, plain, at(0, 0, 0))
}
