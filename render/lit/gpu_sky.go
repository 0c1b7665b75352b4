package lit

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// The specular cube has a level for each of these roughnesses, evenly from 0 to 1.
const specularLevels = 6

type filtering struct {
	from, to  sl.Image
	roughness float32
}

// towards returns the direction of a place on a cube, in texels, and the solid angle that a texel has there.
func towards(face int, x, y float32, side int) (direction mgl32.Vec3, solidAngle float32) {
	u, v := 2*x/float32(side)-1, 2*y/float32(side)-1
	direction = [6]mgl32.Vec3{{1, -v, -u}, {-1, -v, u}, {u, 1, v}, {u, -1, -v}, {u, -v, 1}, {-u, -v, -1}}[face]
	nearness := sl.InvSqrt(direction.LenSqr())
	return direction.Mul(nearness), 4 / float32(side*side) * nearness * nearness * nearness
}

// unwrap makes a cube of a panorama, whose middle is at -Z. Each texel takes 4x4 samples, so that it cannot miss a small sun.
//
//scoria:group 8, 8
func unwrap(t sl.Thread, in filtering) {
	side, _ := in.to.Size()
	var sum mgl32.Vec4
	for i := range 16 {
		d, _ := towards(t.Z, float32(t.X)+(float32(i%4)+0.5)/4, float32(t.Y)+(float32(i/4)+0.5)/4, side)
		sum = sum.Add(in.from.SampleLevel(mgl32.Vec2{0.5 + sl.Atan2(d[0], -d[2])/(2*math.Pi), sl.Acos(sl.Clamp(d[1], -1, 1)) / math.Pi}, 0))
	}
	in.to.Layer(t.Z).Store(t.X, t.Y, sum.Mul(1.0/16))
}

// convolve adds up a whole small level, weighted by weight. That has no noise, however bright the sun.
func convolve(from sl.Image, level int, around mgl32.Vec3, weight func(cos float32) float32) mgl32.Vec4 {
	side, _ := from.Mip(level).Size()
	var sum mgl32.Vec4
	for i := range 6 * side * side {
		d, solidAngle := towards(i/(side*side), float32(i%side)+0.5, float32(i/side%side)+0.5, side)
		sum = sum.Add(from.SampleCubeLevel(d, float32(level)).Vec3().Vec4(1).Mul(weight(saturate(d.Dot(around))) * solidAngle))
	}
	return sum.Mul(1 / sum[3])
}

// sixteenth returns the level of a cube that is 16 texels across.
func sixteenth(cube sl.Image) int { return max(cube.Mips()-5, 0) }

// average makes the light that a matte surface gets.
//
//scoria:group 8, 8
func average(t sl.Thread, in filtering) {
	side, _ := in.to.Size()
	normal, _ := towards(t.Z, float32(t.X)+0.5, float32(t.Y)+0.5, side)
	in.to.Layer(t.Z).Store(t.X, t.Y, convolve(in.from, sixteenth(in.from), normal, func(cos float32) float32 { return cos }))
}

// blur makes the sky as a rough mirror shows it, head on.
//
//scoria:group 8, 8
func blur(t sl.Thread, in filtering) {
	side, _ := in.to.Size()
	fromSide, _ := in.from.Size()
	normal, _ := towards(t.Z, float32(t.X)+0.5, float32(t.Y)+0.5, side)
	alpha := in.roughness * in.roughness
	var sum mgl32.Vec4
	switch {
	case in.roughness == 0:
		sum = in.from.SampleCubeLevel(normal, sl.Log2(float32(fromSide)/float32(side)))
	case in.roughness > 0.5:
		sum = convolve(in.from, sixteenth(in.from), normal, func(cos float32) float32 { return cos * ggx(sl.Sqrt((1+cos)/2), alpha) })
	default:
		// Each sample reads the level whose texels are as large as its share of the lobe.
		const samples = 128
		right := unit(mgl32.Vec3{normal[2], 0, -normal[0]})
		for i := range samples {
			half := facet(i, samples, alpha)
			light := sl.Reflect(mgl32.Vec3{0, 0, -1}, half)
			level := 0.5*sl.Log2(4/(samples*ggx(half[2], alpha))*float32(6*fromSide*fromSide)/(4*math.Pi)) + 1
			d := right.Mul(light[0]).Add(normal.Cross(right).Mul(light[1])).Add(normal.Mul(light[2]))
			sum = sum.Add(in.from.SampleCubeLevel(d, level).Vec3().Vec4(1).Mul(sl.Max(light[2], 0)))
		}
	}
	in.to.Layer(t.Z).Store(t.X, t.Y, sum.Mul(1/sum[3]))
}

type skyInputs struct {
	constants sl.Buffer[constants]
	cube      sl.Image
	showsSun  bool
}

// skyVertex covers the screen at the far end of the depth range. An orthographic camera sees the sky as through a plain lens.
func skyVertex(v sl.Vertex, in skyInputs) (position mgl32.Vec4, ray mgl32.Vec3) {
	k := in.constants.At(0)
	position, _ = v.FullScreen()
	spread := sl.Mix(k.half.Mul(0.5/sl.Max(k.half[1], 1e-20)), k.spread, k.eye[3])
	return position, k.view.Mat3().Transpose().Mul3x1(sl.Mul(position.Vec2(), spread).Vec3(-1))
}

func skyFragment(_ sl.Fragment, ray mgl32.Vec3, in skyInputs) mgl32.Vec4 {
	k, d := in.constants.At(0), ray.Normalize()
	light := in.cube.SampleCubeLevel(turned(d, k.skyTurn), 0).Vec3().Mul(k.skyBrightness)
	if in.showsSun {
		angle := sl.Distance(d, k.toSun)
		light = light.Add(k.sunlight.Mul(40*sl.Smoothstep(0.016, 0.012, angle) + 0.25*sl.Exp(-14*angle) + 0.06*sl.Exp(-2.5*angle)))
	}
	if k.fogDensity > 0 { // which is thickest at the horizon, and hides where the ground ends
		light = sl.Mix(k.fogColor, light, sl.Exp(-8*k.fogDensity*(1/sl.Max(d[1], 1e-4)-1)))
	}
	return sl.Clamp(light, 0, brightest).Vec4(1)
}
