package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// Floor is the inputs of both the kernel and the draw.
type Floor struct {
	Tiles        gpu.Image
	Time, Aspect float32
	TintLevels   bool
}

// Paint makes fine rings and thin joints, which alias badly without mips.
//
//scoria:group 16, 8
func Paint(t sl.Thread, f Floor) {
	grid := mgl32.Vec2{float32(t.X) + 0.5, float32(t.Y) + 0.5}.Mul(4.0 / side)
	cell := sl.Floor(grid)
	inside := sl.Offset(sl.Fract(grid), -0.5)
	color := mgl32.Vec3{0.92, 0.89, 0.82}
	if int(int32(cell[0]+cell[1]))%2 == 0 {
		hue := 0.6*f.Time + 0.55*(cell[0]+2*cell[1])
		glaze := cosinePalette(mgl32.Vec3{0, 1.1, 2.2}, hue, 0.55)
		rings := sl.Smoothstep(-0.4, 0.4, sl.Sin(60*inside.Len()-3*f.Time))
		color = sl.Mix(mgl32.Vec3{0.08, 0.1, 0.16}, glaze, rings)
	}
	joint := sl.Smoothstep(0.475, 0.49, max(sl.Abs(inside[0]), sl.Abs(inside[1])))
	color = sl.Mix(color, mgl32.Vec3{0.1, 0.1, 0.1}, joint)
	f.Tiles.Store(t.X, t.Y, sl.FromSRGB(color).Vec4(1))
}

// cosinePalette makes a colour from a cosine with a different phase in each channel.
func cosinePalette(phases mgl32.Vec3, angle, mean float32) mgl32.Vec3 {
	wave := sl.Cos(sl.Offset(phases, angle))
	return sl.Offset(wave.Mul(0.4), mean)
}

// FloorVertex covers the screen with one triangle, and gives each pixel a view ray.
func FloorVertex(v sl.Vertex, f Floor) (position mgl32.Vec4, ray mgl32.Vec3) {
	position, _ = v.FullScreen()
	return position, mgl32.Vec3{0.55 * f.Aspect * position[0], 0.55*position[1] - 0.33, -1}
}

// FloorFragment follows a ray to the floor, or to the sky.
func FloorFragment(_ sl.Fragment, ray mgl32.Vec3, f Floor) mgl32.Vec4 {
	haze := mgl32.Vec3{0.85, 0.68, 0.52}
	zenith := mgl32.Vec3{0.12, 0.28, 0.62}
	distance := 1 / max(-ray[1], 1e-4)
	width, height := f.Tiles.Size()
	ground := sl.Rotate(mgl32.Vec2{distance * ray[0], distance*ray[2] - 0.4*f.Time}, 0.284)
	uv := mgl32.Vec2{ground[0] * float32(height) / float32(width), ground[1]}.Mul(0.5)

	// NVIDIA's driver hoists a query out of a longer branch, and then every pixel pays for it.
	var level float32
	if f.TintLevels {
		level = f.Tiles.Level(uv)
	}
	texel := f.Tiles.Sample(uv)
	color := sl.Mix(mgl32.Vec3{0.2, 0.2, 0.2}, texel.Vec3(), texel[3])
	if f.TintLevels {
		color = sl.Mul(color, cosinePalette(mgl32.Vec3{0, 2, 4}, 2*sl.Floor(level), 0.6))
	}
	if ray[1] >= 0 {
		return sl.Mix(zenith, haze, sl.Exp(-9*ray[1])).Vec4(1)
	}
	return sl.Mix(haze, color, sl.Exp(-0.012*distance)).Vec4(1)
}
