package art

import (
	"math"
	"sync"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// A site is the level as it is built. What characters collide with is kept apart from its details, and is much simpler.
type site struct {
	solid, columns, detail builder
	nodes                  []assets.Node
}

// Level returns the crypt and the yard. Its nodes "solid" and "columns" are only for collisions, since "detail" shows them too.
// "lift" and each "gate" can move, and "torch", "brazier", "crystal", "lava" and "sunbeam" mark where lights and particles go.
func Level() *assets.Model {
	var s site
	s.hall()
	s.gallery()
	s.shaft()
	s.yard()
	// Each part of a mesh costs a batch, so all that is shown is one mesh.
	s.detail.join(&s.solid)
	s.detail.join(&s.columns)
	return modelOf(append(s.nodes, s.solid.node("solid", vec{}), s.columns.node("columns", vec{}), s.detail.node("detail", vec{}))...)
}

func (s *site) mark(name string, where place) {
	s.nodes = append(s.nodes, marker(name, where.origin()))
}

// A bond is a way to lay stones: their paint, and their usual size.
type bond struct {
	paint
	length, course, bevel float32
}

var (
	cryptWall  = bond{paint: slate, length: 1.05, course: 0.5, bevel: 0.045}
	cryptFloor = bond{paint: flagstone, length: 1.3, course: 1, bevel: 0.025}
	dressed    = bond{paint: limestone, length: 1.4, course: 0.6, bevel: 0.025}
	yardWall   = bond{paint: sandstone, length: 1.15, course: 0.55, bevel: 0.04}
)

// pave covers a surface with courses of stones. The surface takes metres to the right and upwards.
func (b *builder) pave(width, height float32, bond bond, surface func(u, v float32) vec) {
	courses := max(sl.Round(height/bond.course), 1)
	for course := range int(courses) {
		low, high := height*float32(course)/courses, height*float32(course+1)/courses
		for left := float32(0); left < width; {
			right := left + bond.length*b.random.Between(0.55, 1.35)
			if right > width-0.4*bond.length {
				right = width
			}
			corners := [4]vec{surface(left, low), surface(right, low), surface(right, high), surface(left, high)}
			b.stone(corners, bond)
			left = right
		}
	}
}

// stone adds one that is a little uneven, and stained in patches that span several.
func (b *builder) stone(corners [4]vec, bond bond) {
	if inSunbeam(corners[0].Add(corners[2]).Mul(0.5)) {
		return
	}
	shape := pillow(corners, bond.bevel*b.random.Between(0.7, 1.4), 0.25)
	tilt := b.random.Direction().Mul(0.06)
	for i, p := range shape.Positions {
		moss := sl.Smoothstep(0.1, 0.6, sl.Noise3(p.Mul(0.35)))
		shape.Colors[i] = sl.Mul(shape.Colors[i], sl.Mix(vec{1, 1, 1}, vec{0.55, 0.7, 0.45}, moss).Vec4(1))
		shape.Normals[i] = shape.Normals[i].Add(tilt)
	}
	b.add(shape, bond.paint, at(0, 0, 0))
}

// box adds a plain one between two opposite corners.
func (b *builder) box(from, to vec, p paint) {
	size, centre := sl.Abs(to.Sub(from)), from.Add(to).Mul(0.5)
	b.add(assets.Box(size.Elem()), p, at(centre.Elem()))
}

// clad paves some sides of a box.
func (b *builder) clad(from, to vec, bond bond, sides ...vec) {
	bond.finish = facing
	centre := from.Add(to).Mul(0.5)
	for _, side := range sides {
		corner, right, top := face(sl.Abs(to.Sub(from)), side)
		b.pave(right.Len(), top.Len(), bond, func(u, v float32) vec {
			return centre.Add(corner).Add(right.Normalize().Mul(u)).Add(top.Normalize().Mul(v))
		})
	}
}

// block adds a solid box, with stones on the sides that show.
func (s *site) block(from, to vec, bond bond, sides ...vec) {
	s.solid.box(from, to, mortar)
	s.detail.clad(from, to, bond, sides...)
}

// arch adds a half ring of stones in the XY plane. The radius is that of its inside.
func (s *site) arch(where place, radius, thickness, depth float32) {
	stones := 2*int(2.2*radius) + 3
	width := math.Pi * (radius + 0.8*thickness) / float32(stones)
	for i := range stones {
		angle := math.Pi * ((float32(i)+0.5)/float32(stones) - 0.5)
		stone := slab(width, thickness, depth+0.06*float32(i%2))
		s.detail.add(stone, limestone, where.roll(angle).at(0, radius+thickness/2, 0))
	}
}

// A gateway's arch has this radius, and springs from this height.
const gateRadius, gateSpring = 2, 2.6

// gateway adds a wall across the way north, a metre thick, with an arch and a portcullis in it.
func (s *site) gateway(foot vec, halfWidth, height float32, bond bond) {
	const radius, spring = gateRadius, gateSpring
	for _, side := range bothSides {
		s.block(foot.Add(vec{side * radius, 0, 0.5}), foot.Add(vec{side * halfWidth, height, -0.5}), bond, south, north)
		for course := range 4 {
			quoin := slab(0.7+0.25*float32(course%2), spring/4, 1.3)
			s.detail.add(quoin, limestone, at(foot.Elem()).at(side*(radius+0.28+0.125*float32(course%2)), spring/4*(float32(course)+0.5), 0))
		}
	}
	s.block(foot.Add(vec{-radius, spring + radius, 0.5}), foot.Add(vec{radius, height, -0.5}), bond, south, north)
	s.arch(at(foot.Elem()).at(0, spring, 0), radius-0.07, 0.95, 1.3)

	gate := marker("gate", foot)
	gate.Mesh = portcullis()
	s.nodes = append(s.nodes, gate)
}

// portcullis is one mesh for all the gates, so that they are drawn together.
var portcullis = sync.OnceValue(func() *assets.Mesh {
	var gate builder
	bar := lathe(6, profile{{0, 0}, {0.06, 0.25}, {0.04, 0.3}, {0.04, gateSpring + gateRadius}})
	for i := range 11 {
		gate.add(bar, iron, at(0.36*float32(i-5), 0, 0))
	}
	for i := range 5 {
		gate.add(slab(2*gateRadius, 0.1, 0.1), iron, at(0, 0.6+0.8*float32(i), 0))
	}
	return gate.mesh()
})

// column adds one that stands on a plinth, under a capital.
func (s *site) column(foot place, height float32) {
	const radius, drums = 0.42, 5
	s.columns.add(assets.Cylinder(radius-0.03, height, 12), mortar, foot.at(0, height/2, 0))
	s.detail.add(slab(1.15, 0.24, 1.15), limestone, foot.at(0, 0.12, 0))
	s.detail.add(lathe(16, profile{{0.54, 0.24}, {0.56, 0.32}, {0.5, 0.4}, {radius, 0.5}}), limestone, foot)
	h := height / drums
	drum := lathe(16, profile{{radius - 0.03, 0}, {radius, 0.03}, {radius, 0.06}, {radius, h - 0.06}, {radius, h - 0.03}, {radius - 0.03, h}})
	for i := range drums {
		s.detail.add(drum, limestone, foot.at(0, h*float32(i), 0))
	}
	s.detail.add(lathe(16, profile{{radius, -0.7}, {0.5, -0.64}, {0.45, -0.56}, {0.62, -0.25}}), limestone, foot.at(0, height, 0))
	s.detail.add(slab(1.35, 0.26, 1.35), limestone, foot.at(0, height-0.13, 0))
}
