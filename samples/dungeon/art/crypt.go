package art

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// The heights of the floors. The hall's is zero.
const (
	GalleryLevel = 3
	YardLevel    = 12
)

// ToSun is the direction from which the sun shines through the hole in the hall's vault.
var ToSun = vec{0.52, 0.78, 0.3}.Normalize()

// sunSpot is where it lands.
var sunSpot = vec{-2.5, 0, -12.3}

func alongSunbeam(height float32) vec { return sunSpot.Add(ToSun.Mul(height / ToSun[1])) }

func inSunbeam(p vec) bool { return p[1] > 6 && p.Sub(alongSunbeam(p[1])).Len() < 1.7 }

// hall is a vaulted nave between two aisles of tombs, with stairs at its north end.
func (s *site) hall() {
	const nave, spring, roof = 3.6, 5.2, 9.2
	s.block(vec{-8, -1, 7}, vec{8, 0, -33}, cryptFloor, up)
	s.block(vec{-8, 0, 6}, vec{8, roof, 7}, cryptWall, north)
	for _, side := range bothSides {
		inward := west.Mul(side)
		s.block(vec{side * 7.5, 0, 6}, vec{side * 8.5, spring, -26}, cryptWall, inward)
		s.block(vec{side * nave, 0, -26}, vec{side * 8.5, spring, -32}, cryptWall, inward, south)
		s.block(vec{side * nave, 4.4, 6}, vec{side * 4.5, spring, -26}, dressed, east, west, down)
		s.block(vec{side * (nave + 0.1), spring, 7}, vec{side * 8.5, roof, -33}, cryptWall, down)
		for bay := range 5 {
			z := -6 * float32(bay)
			s.column(at(side*4, 0, z), 4.4)
			s.torch(at(side*3.58, 2.3, z).yaw(-side * math.Pi / 2))
			s.aisleBay(at(side*7.5, 0, z+3).yaw(-side*math.Pi/2), bay)
		}
		s.brazier(at(side*2.9, GalleryLevel, -31.3))
	}
	s.detail.pave(38, math.Pi*nave, cryptWall, func(u, v float32) vec {
		return vec{nave * sl.Cos(v/nave), spring + nave*sl.Sin(v/nave), u - 32}
	})
	for bay := range 5 {
		s.arch(at(0, spring, -6*float32(bay)), nave-0.35, 0.5, 0.8)
	}
	hole := alongSunbeam(roof - 0.4)
	s.around(vec{-8.5, roof - 0.3, -33}, vec{8.5, roof + 0.3, 7}, hole, 1.3, mortar)
	s.mark("sunbeam", at(sunSpot.Elem()))
	s.rubble(at(sunSpot.Elem()).at(-0.6, 0, -0.5), 1.4, slate)
	s.carpet(4, -8.5)
	s.carpet(-15, -24)

	const steps, tread = 15, 0.4
	for i := range steps {
		top := GalleryLevel * float32(i+1) / steps
		z := -24.6 - tread*float32(i)
		s.solid.box(vec{-nave, 0, z}, vec{nave, top, -32}, mortar)
		back := z - tread
		if i == steps-1 {
			back = -32
		}
		s.detail.clad(vec{-nave, top - GalleryLevel/float32(steps), z}, vec{nave, top, back}, dressed, up, south)
	}
	for _, side := range bothSides {
		s.block(vec{side * (nave - 0.05), 0, -24.5}, vec{side * 4.5, 1.2, -26}, dressed, allRound...)
	}
	s.gateway(vec{0, GalleryLevel, -32.5}, 7, 7, cryptWall)
}

// around fills a box, but for a square hole from top to bottom.
func (s *site) around(low, high, hole vec, half float32, p paint) {
	s.solid.box(low, vec{hole[0] - half, high[1], high[2]}, p)
	s.solid.box(vec{hole[0] + half, low[1], low[2]}, high, p)
	s.solid.box(vec{hole[0] - half, low[1], low[2]}, vec{hole[0] + half, high[1], hole[2] - half}, p)
	s.solid.box(vec{hole[0] - half, low[1], hole[2] + half}, vec{hole[0] + half, high[1], high[2]}, p)
}

// aisleBay furnishes the foot of a wall that faces +Z.
func (s *site) aisleBay(wall place, bay int) {
	s.arch(wall.at(0, 2.6, 0), 1.5, 0.4, 0.5)
	for _, side := range bothSides {
		s.detail.add(slab(0.4, 2.6, 0.5), limestone, wall.at(side*1.7, 1.3, 0))
	}
	s.urns(wall.at(2.6, 0, 0.5))
	s.tomb(wall.at(0, 0, 0.75))
	if bay%2 == 0 {
		s.crystals(wall.at(0, 1.9, 0.2))
	} else {
		s.banner(wall.at(0, 3.7, 0.15), 2.2, crimson)
	}
}

// gallery lies beyond the stairs. A channel of lava crosses it.
func (s *site) gallery() {
	const floor, ceiling, near, far = GalleryLevel, 10, -37.5, -40.3
	s.block(vec{-7, 0, -32}, vec{7, floor, near}, cryptFloor, up, north)
	s.block(vec{-7, 0, far}, vec{7, floor, -54}, cryptFloor, up, south)
	s.block(vec{-7, ceiling, -32}, vec{7, ceiling + 1, -54}, cryptWall, down)
	for _, side := range bothSides {
		s.block(vec{side * 6, 0, -33}, vec{side * 7, ceiling, -53}, cryptWall, west.Mul(side))
		s.mark("lava", at(side*3, floor-0.9, (near+far)/2))
		for _, z := range []float32{-35.5, -43, -50} {
			s.column(at(side*5.6, floor, z), ceiling-floor)
			s.torch(at(side*5.18, floor+2.3, z).yaw(-side * math.Pi / 2))
		}
		wall := at(side*6, floor, -46.5).yaw(-side * math.Pi / 2)
		s.aisleBay(wall, 0)
		s.banner(at(side*3.9, floor+5.5, -52.85), 3.6, crimson)
	}
	lava := sheet(120, 28, func(u, v float32) vec { return vec{12*u - 6, floor - 1.1, near + (far-near)*v} })
	for _, p := range lava.Positions {
		heat := sl.Smoothstep(0.3, 0, sl.Abs(sl.FractalNoise(p.Mul(0.9), 3)))
		lava.Colors = append(lava.Colors, sl.Mix(mgl32.Vec4{0.03, 0.008, 0.01, 1}, mgl32.Vec4{0.5, 0.5, 0.3, 1}, heat*heat))
	}
	s.detail.add(lava, embers, at(0, 0, 0))
	s.solid.box(vec{-7, 0, near}, vec{7, floor - 1.5, far}, mortar) // its bed
	s.gateway(vec{0, floor, -53.5}, 7, ceiling-floor, cryptWall)
}

// LiftWidth is the side of the lift's square top.
const LiftWidth = 6

// liftFoot is the middle of that, when it is down.
var liftFoot = vec{0, GalleryLevel, -57}

// shaft holds the lift: a pier of stone that rises from the gallery to the yard.
func (s *site) shaft() {
	const half, top = LiftWidth / 2, YardLevel - 0.05
	for _, side := range bothSides {
		s.block(vec{side * (half + 0.01), 0, -54}, vec{side * (half + 1), top, -60}, cryptWall, west.Mul(side))
	}
	s.block(vec{-half - 1, 0, -60.01}, vec{half + 1, top, -61}, cryptWall, south)
	s.block(vec{-half - 1, 10, -53}, vec{half + 1, top, -53.99}, cryptWall, north)
	s.banner(at(0, YardLevel-1.5, -59.85), 5, navy)

	var lift builder
	from, to := vec{-half, GalleryLevel - YardLevel, half - 0.06}, vec{half, 0, -half}
	lift.box(from, to, mortar)
	lift.clad(from, to, dressed, up, south)
	lift.add(assets.Torus(1.7, 0.07, 48), ghostly, at(0, 0.02, 0))
	for i := range 12 {
		lift.add(assets.Box(0.07, 0.02, 0.35), ghostly, at(0, 0.04, 0).yaw(math.Pi*float32(i)/6).at(0, 0, 2.1))
	}
	s.nodes = append(s.nodes, lift.node("lift", liftFoot))
}
