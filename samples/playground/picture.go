package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Try other numbers here, or anywhere below.
const (
	exposure   = 1.1
	stickiness = 0.55
	drops      = 4
)

var (
	sun    = mgl32.Vec3{-0.6, 0.55, 0.45}.Normalize()
	haze   = mgl32.Vec3{1.1, 0.8, 0.6}
	zenith = mgl32.Vec3{0.1, 0.25, 0.7}
	paint  = mgl32.Vec3{0.85, 0.1, 0.03}
)

// Picture returns the linear colour of the pixel at uv, which runs from (0, 0) at the top left to (1, 1).
func Picture(_ sl.Fragment, uv mgl32.Vec2, in Inputs) mgl32.Vec4 {
	yaw := 0.1*in.Time - 3*in.Drag[0]
	pitch := sl.Clamp(0.22+2*in.Drag[1], -0.15, 1.4)
	toWorld := func(v mgl32.Vec3) mgl32.Vec3 {
		yz := sl.Rotate(mgl32.Vec2{v[1], v[2]}, -pitch)
		zx := sl.Rotate(mgl32.Vec2{yz[1], v[0]}, yaw)
		return mgl32.Vec3{zx[1], yz[0], zx[0]}
	}
	eye := toWorld(mgl32.Vec3{0, 0, 5.2}).Add(mgl32.Vec3{0, 1, 0})
	ray := toWorld(mgl32.Vec3{(uv[0] - 0.5) * in.Size[0] / in.Size[1], 0.5 - uv[1], -1.3}).Normalize()

	var b blob
	for i := range b {
		phase := 0.7*in.Time + 2*math.Pi*float32(i)/drops
		b[i] = mgl32.Vec3{1.15 * sl.Cos(phase), 1.15 + 0.5*sl.Sin(1.7*phase+float32(i)), 0.8 * sl.Sin(1.3*phase)}
	}
	light := b.shade(eye, ray).Mul(exposure)
	// Exponential tone mapping.
	return mgl32.Vec3{1, 1, 1}.Sub(sl.Exp(light.Mul(-1))).Vec4(1)
}

// A blob is a set of metaballs: spheres that melt into one another.
type blob [drops]mgl32.Vec3

// surface is the blob's signed distance field, with its normal. A polynomial smooth minimum blends the spheres.
func (b blob) surface(p mgl32.Vec3) (distance float32, normal mgl32.Vec3) {
	distance = 100
	for _, centre := range b {
		away := p.Sub(centre)
		sphereDistance := away.Len() - 0.5
		blend := sl.Clamp(0.5+0.5/stickiness*(distance-sphereDistance), 0, 1)
		distance = sl.Mix(distance, sphereDistance, blend) - stickiness*blend*(1-blend)
		normal = sl.Mix(normal, away.Normalize(), blend)
	}
	return distance, normal.Normalize()
}

// touching is the clearance, as an angle, below which a ray has hit.
const touching = 0.0006

// march is sphere tracing: it steps along a ray by the distance to the surface. It returns
// how far it got, and the narrowest angle by which it missed, which gives soft shadows.
func (b blob) march(from, ray mgl32.Vec3) (along, clearance float32) {
	along = 0.05
	clearance = 1
	for steps := 0; steps < 64 && along < 12 && clearance > touching; steps++ {
		d, _ := b.surface(from.Add(ray.Mul(along)))
		clearance = sl.Min(clearance, d/along)
		along += d
	}
	return along, clearance
}

// shade returns the light along a ray: diffuse, plus a reflection that is weighted by a Fresnel term.
func (b blob) shade(eye, ray mgl32.Vec3) mgl32.Vec3 {
	diffuse := paint
	fresnel := float32(1)
	along, clearance := b.march(eye, ray)
	if clearance <= touching {
		eye = eye.Add(ray.Mul(along))
		_, normal := b.surface(eye)
		diffuse = paint.Mul(0.3 + 0.15*normal[1] + 1.6*max(normal.Dot(sun), 0))
		fresnel = 0.06 + 0.94*sl.Pow(sl.Clamp(1+normal.Dot(ray), 1e-4, 1), 4)
		ray = sl.Reflect(ray, normal)
	}
	return sl.Mix(diffuse, b.surroundings(eye, ray), fresnel)
}

// surroundings is the sky, and a tiled floor with the blob's shadow on it.
func (b blob) surroundings(from, ray mgl32.Vec3) mgl32.Vec3 {
	if ray[1] > -0.001 {
		sky := sl.Mix(zenith, haze, sl.Exp(-6*ray[1]))
		return sky.Add(haze.Mul(60 * sl.Smoothstep(0.99, 0.995, ray.Dot(sun))))
	}
	along := from[1] / -ray[1]
	p := from.Add(ray.Mul(along))
	_, clearance := b.march(p, sun)
	blur := 0.004 * along * along
	tile := sl.Smoothstep(-blur, blur, sl.Sin(math.Pi*p[0])*sl.Sin(math.Pi*p[2]))
	light := zenith.Mul(0.45).Add(haze.Mul(1.3 * sl.Smoothstep(0, 0.12, clearance)))
	return sl.Mix(haze, light.Mul(0.2+0.45*tile), sl.Exp(-0.004*along*along))
}
