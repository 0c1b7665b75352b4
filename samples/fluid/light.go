package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// This file has what stands around the water, and the sunlight that falls through it.

var (
	toSun    = mgl32.Vec3{-0.4, 0.8, -0.45}.Normalize()
	sunlight = mgl32.Vec3{1.15, 1.05, 0.9}
	skylight = mgl32.Vec3{0.25, 0.32, 0.42}
	horizon  = mgl32.Vec3{0.8, 0.9, 1.05}
	zenith   = mgl32.Vec3{0.15, 0.35, 0.9}
)

const (
	// The map of caustics covers the tank's floor and this margin round it, which holds its shadow.
	mapMargin           = 1.2
	mapLength, mapWidth = tankLength + 2*mapMargin, tankWidth + 2*mapMargin
)

// mapUV returns the texture coordinate of a point on the floor.
func mapUV(p mgl32.Vec3) mgl32.Vec2 {
	return mgl32.Vec2{(p[0] + mapMargin) / mapLength, (p[2] + mapMargin) / mapWidth}
}

// CastPhotons follows the sunbeam that is aimed at a texel of the floor, and adds it to the texels where it lands.
//
//scoria:group 8, 8
func CastPhotons(t sl.Thread, in Picture) {
	size := mgl32.Vec2{float32(in.MapSize[0]), float32(in.MapSize[1])}
	uv := sl.Div(mgl32.Vec2{float32(t.X) + 0.5, float32(t.Y) + 0.5}, size)
	aim := mgl32.Vec3{uv[0]*mapLength - mapMargin, 0, uv[1]*mapWidth - mapMargin}
	beam := ray{origin: aim.Add(toSun.Mul(2 * tankHeight)), direction: toSun.Mul(-1)}
	p := in.Volume.trace(beam, in.Ball)
	distance := p.toFloor()
	if distance > mapLength || p.toBall(in.Ball) < distance {
		return
	}
	texel := sl.Offset(sl.Mul(mapUV(p.at(distance)), size), -0.5)
	corner := sl.Floor(texel)
	for n := range int32(4) {
		x, y := int32(corner[0])+n%2, int32(corner[1])+n/2
		share := sl.Offset(sl.Abs(texel.Sub(mgl32.Vec2{float32(x), float32(y)})).Mul(-1), 1)
		if x >= 0 && y >= 0 && x < in.MapSize[0] && y < in.MapSize[1] {
			sl.AtomicAdd(in.Photons.At(int(y*in.MapSize[0]+x)), share[0]*share[1]*p.throughput[1])
		}
	}
}

// SmoothCaustics blurs the photons into a texture.
//
//scoria:group 16, 8
func SmoothCaustics(t sl.Thread, in Picture) {
	weights := [5]float32{1.0 / 16, 4.0 / 16, 6.0 / 16, 4.0 / 16, 1.0 / 16}
	var sum float32
	for n := range int32(25) {
		x := min(max(int32(t.X)+n%5-2, 0), in.MapSize[0]-1)
		y := min(max(int32(t.Y)+n/5-2, 0), in.MapSize[1]-1)
		sum += weights[n%5] * weights[n/5] * *in.Photons.At(int(y*in.MapSize[0] + x))
	}
	// The texture holds the difference from full sunlight, which is what its border of zeros then means.
	in.Caustics.Store(t.X, t.Y, mgl32.Vec4{sum - 1, 0, 0, 0})
}

// surroundings returns the light that comes along a ray from the ball, the floor or the sky.
func (in Picture) surroundings(r ray) mgl32.Vec3 {
	toBall, toFloor := r.toBall(in.Ball), r.toFloor()
	if toBall < toFloor {
		return ballColor(r.at(toBall).Sub(in.Ball.Center).Normalize(), r.direction)
	}
	if toFloor == far {
		return sky(r.direction)
	}
	p := r.at(toFloor)
	sun := 1 + in.Caustics.Sample(mapUV(p))[0]
	lit := sl.Mul(floorColor(p), sunlight.Mul(sun*toSun[1]).Add(skylight))
	return sl.Mix(horizon, lit, sl.Exp(-toFloor*toFloor/4000))
}

func sky(direction mgl32.Vec3) mgl32.Vec3 {
	color := sl.Mix(horizon, zenith, sl.Sqrt(sl.Max(direction[1], 0)))
	// Clouds give the waves something to reflect.
	overhead := mgl32.Vec2{direction[0], direction[2]}.Mul(1.5 / (sl.Abs(direction[1]) + 0.3))
	cloud := sl.Smoothstep(0.05, 0.35, sl.Noise2(overhead)) * sl.Smoothstep(0.05, 0.3, direction[1])
	color = sl.Mix(color, mgl32.Vec3{4, 4, 4}, cloud)
	return color.Add(sunlight.Mul(200 * sl.Smoothstep(0.995, 0.998, direction.Dot(toSun))))
}

// floorColor is small pale tiles in the tank, and large dark ones outside it.
func floorColor(p mgl32.Vec3) mgl32.Vec3 {
	color, side := mgl32.Vec3{0.075, 0.08, 0.09}, float32(1)
	if p[0] > 0 && p[2] > 0 && p[0] < tankLength && p[2] < tankWidth {
		color, side = mgl32.Vec3{0.4, 0.5, 0.56}, 0.2
	}
	tiles := mgl32.Vec2{p[0], p[2]}.Mul(1 / side)
	shade := 1 + 0.15*sl.Noise2(sl.Offset(sl.Floor(tiles).Mul(1.37), 0.5))
	toJoint := sl.Abs(tiles.Sub(sl.Round(tiles))).Mul(side)
	return color.Mul(shade * sl.Mix(0.5, shade, sl.Smoothstep(0.002, 0.012, sl.Min(toJoint[0], toJoint[1]))))
}

func ballColor(normal, view mgl32.Vec3) mgl32.Vec3 {
	light := sunlight.Mul(sl.Max(normal.Dot(toSun), 0)).Add(skylight.Mul(1.6 + 0.8*normal[1]))
	highlight := sl.Pow(sl.Max(sl.Reflect(view, normal).Dot(toSun), 0), 60)
	paint := sl.Mul(mgl32.Vec3{1, 0.16, 0.03}, light).Add(sunlight.Mul(2 * highlight))
	return sl.Mix(paint, horizon, fresnel(-view.Dot(normal)))
}
