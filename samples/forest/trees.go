package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/shaders/sl"
)

// goldenAngle between one branch and the next keeps any from standing over another.
const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)

// A conifer is a cone of boughs, which droop by a share of their length.
type conifer struct {
	height, radius, droop float32
	needles               mgl32.Vec3
}

func (c conifer) model(triangles int) *assets.Geometry {
	t := newTree(triangles)
	t.limb(curve{{0, -2, 0}, {0.1, c.height / 2, 0}, {0, c.height, 0}}, 0.33, mgl32.Vec3{0.09, 0.06, 0.04})
	boughs, sprigs := min(160, triangles/20), triangles/2
	sprigLength := leafLength(6*c.radius*c.height, sprigWidth, sprigs)
	for i := range boughs {
		fromTop := (float32(i) + 1) / float32(boughs)
		length := (0.3 + c.radius*fromTop) * t.random.Between(0.7, 1.1)
		base := up.Mul(c.height * (1 - 0.88*fromTop))
		sag := length * (c.droop - 0.9*(1-fromTop)*(1-fromTop))
		tip := base.Add(outward(goldenAngle * float32(i)).Mul(length)).Sub(up.Mul(sag))
		middle := sl.Mix(base, tip, 0.6).Sub(up.Mul(0.2 * length))
		t.bough(curve{base, middle, tip}, 1+int(2*fromTop*float32(sprigs/boughs-1)), sprigLength*(0.7+0.4*fromTop), c.needles.Mul(1.2-0.5*fromTop))
	}
	return &t.Geometry
}

// A broadleaf is an ellipsoid of clumps of leaves, each at the end of a limb.
type broadleaf struct {
	height, radius float32
	bark, leaves   mgl32.Vec3
}

func (b broadleaf) model(triangles int) *assets.Geometry {
	const clumps = 56
	t := newTree(triangles)
	trunk := curve{{0, -2, 0}, {0.6, b.height / 2, 0.3}, {0, 0.92 * b.height, 0}}
	t.limb(trunk, 0.07*b.radius, b.bark)
	length := leafLength(5.5*b.radius*b.height, leafWidth, triangles/2)

	for i := range clumps {
		latitude := 1 - 1.85*(float32(i)+0.5)/clumps
		out := outward(goldenAngle * float32(i)).Mul(sl.Sqrt(1 - latitude*latitude))
		center := out.Mul(b.radius * t.random.Between(0.4, 1.2)).Add(up.Mul(b.height * (0.58 + 0.36*latitude)))
		fork := trunk.at(0.48 + 0.3*latitude)
		t.limb(curve{fork, sl.Mix(fork, center, 0.6).Sub(up.Mul(0.5)), center}, 0.02*b.radius, b.bark)

		size := b.radius * t.random.Between(0.2, 0.36)
		color := sl.Mul(b.leaves, mgl32.Vec3{1, t.random.Between(0.8, 1.2), 1})
		for range int(0.475 * float32(triangles) / clumps) {
			offset := t.random.Direction().Mul(sl.Sqrt(t.random.Float32()))
			offset[1] *= 0.55
			position := center.Add(offset.Mul(size)).Add(t.random.Direction().Mul(0.2))
			normal := offset.Add(out.Mul(0.7)).Add(up.Mul(0.5)).Add(t.random.Direction().Mul(0.5))
			// Leaves that are deep in the crown are darker, which stands in for ambient occlusion.
			exposure := sl.Clamp(0.75+0.45*offset.Dot(out.Add(up))+0.15*latitude, 0.25, 1.2)
			t.leaf(position, t.random.Direction().Cross(normal).Normalize().Mul(length), leafWidth, normal, color.Mul(exposure))
		}
	}
	return &t.Geometry
}

// outward returns a level unit vector.
func outward(angle float32) mgl32.Vec3 { return mgl32.Vec3{sl.Cos(angle), 0, sl.Sin(angle)} }
