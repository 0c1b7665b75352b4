package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// A curve is a quadratic Bézier.
type curve [3]mgl32.Vec3

func (c curve) at(t float32) mgl32.Vec3 {
	return sl.Mix(sl.Mix(c[0], c[1], t), sl.Mix(c[1], c[2], t), t)
}

// A tree is the geometry of one as it is built from limbs, boughs and leaves.
type tree struct {
	assets.Geometry
	random sl.Rand
	// detail is 1 for a tree of 100,000 triangles, and scales the rings and sides of its limbs.
	detail float32
}

func newTree(triangles int) *tree {
	return &tree{random: sl.NewRand(0, 1), detail: sl.Sqrt(float32(triangles) / 100_000)}
}

func (t *tree) vertex(position, normal, color mgl32.Vec3) uint32 {
	t.Positions = append(t.Positions, position)
	t.Normals = append(t.Normals, normal.Normalize())
	t.Colors = append(t.Colors, color.Vec4(1))
	return uint32(len(t.Positions) - 1)
}

// tube adds rings of vertices, and joins each to the last. Its function gets how far along, from 0 to 1, and the cosine and sine around.
func (t *tree) tube(rings, sides uint32, vertex func(along float32, around mgl32.Vec2)) {
	for ring := range rings + 1 {
		first := uint32(len(t.Positions))
		for side := range sides {
			vertex(float32(ring)/float32(rings), sl.Rotate(mgl32.Vec2{1, 0}, 2*math.Pi*float32(side)/float32(sides)))
			if ring > 0 {
				a, b := first+side, first+(side+1)%sides
				t.Indices = append(t.Indices, a-sides, b-sides, b, a-sides, b, a)
			}
		}
	}
}

// limb adds wood that tapers along a curve. A thicker one gets more triangles.
func (t *tree) limb(path curve, radius float32, color mgl32.Vec3) {
	axis := path[2].Sub(path[0]).Normalize()
	across := axis.Cross(t.random.Direction()).Normalize()
	t.tube(1+uint32(t.detail*(3+60*radius)), 3+uint32(t.detail*30*radius), func(along float32, around mgl32.Vec2) {
		normal := across.Mul(around[0]).Add(axis.Cross(across).Mul(around[1]))
		position := path.at(along).Add(normal.Mul(radius * (1 - 0.93*along)))
		t.vertex(position, normal, color.Mul(1+0.8*sl.Noise3(position.Mul(3))))
	})
}

// bough adds a conifer's branch: a flat spray of shoots, which point forwards and hang at their tips, set with sprigs of needles.
func (t *tree) bough(path curve, sprigs int, sprigLength float32, color mgl32.Vec3) {
	span := path[2].Sub(path[0])
	axis := span.Normalize()
	across := up.Cross(axis).Normalize()
	shoots := 1 + int(0.9*sl.Sqrt(float32(sprigs)))
	for shoot := range shoots {
		along := sl.Sqrt((float32(shoot) + t.random.Float32()) / float32(shoots))
		side := across.Mul(float32(shoot%2*2 - 1))
		length := (0.55 + 0.55*span.Len()) * sl.Sqrt(along) * (1.2 - along) * t.random.Between(0.8, 1.3)
		base := path.at(0.95 * along)
		middle := base.Add(side.Add(axis.Mul(0.5)).Mul(0.6 * length))
		tip := base.Add(side.Add(axis.Mul(0.8)).Sub(up.Mul(t.random.Between(0.15, 0.85))).Mul(length))
		shade := (0.3 + along) * t.random.Between(0.8, 1.2)

		for range (sprigs + shoot) / shoots {
			out := t.random.Float32()
			direction := tip.Sub(base).Normalize().Add(t.random.Direction().Mul(0.7)).Normalize()
			position := curve{base, middle, tip}.at(out).Add(t.random.Direction().Mul(0.09)).Sub(direction.Mul(0.3 * sprigLength))
			normal := up.Add(axis.Mul(0.8)).Add(side.Mul(0.4 * out)).Add(t.random.Direction().Mul(0.7))
			// This year's growth, at the tips, is lighter.
			t.leaf(position, direction.Mul(sprigLength), sprigWidth, normal, color.Mul(shade*(0.7+0.6*out)))
		}
	}
}

// These are shares of a leaf's length.
const leafWidth, sprigWidth = 0.64, 0.28

// leafLength returns the length at which count leaves have an area between them.
func leafLength(area, width float32, count int) float32 {
	return sl.Sqrt(2 * area / (width * float32(count)))
}

// leaf adds a kite of two triangles.
func (t *tree) leaf(base, length mgl32.Vec3, width float32, normal, color mgl32.Vec3) {
	side := length.Cross(normal).Normalize().Mul(width / 2 * length.Len())
	widest := base.Add(length.Mul(0.4))
	color = color.Mul(t.random.Between(0.8, 1.2))
	stalk, tip := t.vertex(base, normal, color), t.vertex(base.Add(length), normal, color)
	t.Indices = append(t.Indices, stalk, t.vertex(widest.Add(side), normal, color), tip, stalk, tip, t.vertex(widest.Sub(side), normal, color))
}

// boulder is a squat sphere, cut by random planes and roughened by noise, with moss on top.
func boulder(triangles int) *assets.Geometry {
	random := sl.NewRand(0, 2)
	var cuts [18]mgl32.Vec3
	for i := range cuts {
		cuts[i] = random.Direction().Mul(random.Between(1.1, 1.6))
	}
	surface := func(direction mgl32.Vec3) mgl32.Vec3 {
		radius := float32(1)
		for _, cut := range cuts {
			radius /= max(radius*cut.Dot(direction), 1)
		}
		radius += 0.12 * sl.FractalNoise(direction.Mul(2.5), 6)
		return sl.Mul(direction, mgl32.Vec3{1.25, 0.8, 1}).Mul(radius)
	}

	stone, moss := mgl32.Vec3{0.24, 0.23, 0.21}, mgl32.Vec3{0.08, 0.11, 0.02}
	sphere := assets.Sphere(1, int(math.Sqrt(float64(triangles))))
	g := &assets.Geometry{Indices: sphere.Indices}
	for _, direction := range sphere.Normals {
		position := surface(direction)
		tangent := direction.Cross(mgl32.Vec3{0.6, 0.1, 0.8}).Normalize().Mul(0.01)
		slopeU := surface(direction.Add(tangent)).Sub(position)
		slopeV := surface(direction.Add(direction.Cross(tangent))).Sub(position)
		normal := slopeU.Cross(slopeV).Normalize()
		mottling := sl.FractalNoise(position.Mul(4), 5)
		color := sl.Mix(stone, moss, sl.Smoothstep(0.75, 0.95, normal[1]+mottling)).Mul(1 + mottling)
		g.Positions = append(g.Positions, position)
		g.Normals = append(g.Normals, normal)
		g.Colors = append(g.Colors, color.Vec4(1))
	}
	return g
}
