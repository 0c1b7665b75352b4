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
	turn, tilt := 0.1*in.Time-3*in.Drag[0], sl.Clamp(0.22+2*in.Drag[1], -0.15, 1.4)
	camera := mgl32.Rotate3DY(turn).Mul3(mgl32.Rotate3DX(-tilt))
	eye := camera.Col(2).Mul(5.2).Add(mgl32.Vec3{0, 1, 0})
	ray := camera.Mul3x1(mgl32.Vec3{(uv[0] - 0.5) * in.Size[0] / in.Size[1], 0.5 - uv[1], -1.3}).Normalize()

	var b blob
	for i := range b {
		phase := 0.7*in.Time + 2*math.Pi*float32(i)/drops
		b[i] = mgl32.Vec3{1.15 * sl.Cos(phase), 1.15 + 0.5*sl.Sin(1.7*phase+float32(i)), 0.8 * sl.Sin(1.3*phase)}
	}
	light := b.seenAlong(eye, ray).Mul(exposure)
	return mgl32.Vec3{1, 1, 1}.Sub(sl.Exp(light.Mul(-1))).Vec4(1)
}

// A blob is drops that melt into one another.
type blob [drops]mgl32.Vec3

// surface returns how far a point is from the blob, or a little less, and the direction away from it.
func (b blob) surface(p mgl32.Vec3) (distance float32, outwards mgl32.Vec3) {
	distance = 100
	for _, centre := range b {
		away := p.Sub(centre)
		own := away.Len() - 0.5
		share := sl.Clamp(0.5+0.5*(distance-own)/stickiness, 0, 1)
		distance, outwards = sl.Mix(distance, own, share)-stickiness*share*(1-share), sl.Mix(outwards, away.Normalize(), share)
	}
	return distance, outwards.Normalize()
}

// touching is the angle under which a ray has hit.
const touching = 0.0006

// march walks along a ray. It returns how far it got, and the narrowest angle by which it missed.
func (b blob) march(from, ray mgl32.Vec3) (along, clearance float32) {
	along, clearance = 0.05, 1
	for steps := 0; steps < 64 && along < 12 && clearance > touching; steps++ {
		d, _ := b.surface(from.Add(ray.Mul(along)))
		along, clearance = along+d, min(clearance, d/along)
	}
	return along, clearance
}

func (b blob) seenAlong(eye, ray mgl32.Vec3) mgl32.Vec3 {
	matte, gloss := paint, float32(1)
	if along, clearance := b.march(eye, ray); clearance <= touching {
		eye = eye.Add(ray.Mul(along))
		_, normal := b.surface(eye)
		matte = paint.Mul(0.3 + 0.15*normal[1] + 1.6*max(normal.Dot(sun), 0))
		gloss = 0.06 + 0.94*sl.Pow(sl.Clamp(1+normal.Dot(ray), 1e-4, 1), 4)
		ray = sl.Reflect(ray, normal)
	}
	return sl.Mix(matte, b.surroundings(eye, ray), gloss)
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
