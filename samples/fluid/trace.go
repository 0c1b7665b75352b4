package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// This file follows rays through the water, for the eye and for the sun. Lengths are in metres.

const (
	// The water's surface is where its density is surfaceDensity.
	surfaceDensity  = 0.4
	refractiveIndex = 1.333
	// maxCrossings bounds how often a ray is bent or reflected by the surface.
	maxCrossings = 6
	// nudge is more than the error in a point on a surface.
	nudge = 1e-3
	// far stands for the distance to something that a ray misses.
	far = 1e9
)

// A ray has a direction of unit length.
type ray struct{ origin, direction mgl32.Vec3 }

func (r ray) at(distance float32) mgl32.Vec3 { return r.origin.Add(r.direction.Mul(distance)) }

// throughTank returns the distances at which the ray enters and leaves the tank. It misses if they are out of order.
func (r ray) throughTank() (enter, leave float32) {
	var low, high mgl32.Vec3
	for axis, side := range tankSize() {
		slope := r.direction[axis]
		if sl.Abs(slope) < 1/far {
			slope = 1 / far
		}
		low[axis] = -r.origin[axis] / slope
		high[axis] = (side - r.origin[axis]) / slope
	}
	first, last := sl.Min(low, high), sl.Max(low, high)
	return max(first[0], first[1], first[2], 0), min(last[0], last[1], last[2])
}

func (r ray) toBall(b Ball) float32 {
	toCenter := b.Center.Sub(r.origin)
	along := toCenter.Dot(r.direction)
	squared := b.Radius*b.Radius - toCenter.LenSqr() + along*along
	if squared < 0 || along < 0 {
		return far
	}
	return sl.Max(along-sl.Sqrt(squared), 0)
}

func (r ray) toFloor() float32 {
	if r.direction[1] >= 0 {
		return far
	}
	return sl.Min(-r.origin[1]/r.direction[1], far)
}

// A Volume is the water as a 3D texture that fills the tank, with density in red and foam in green.
type Volume struct {
	Texture  gpu.Image
	CellSize float32
}

func (v Volume) sample(p mgl32.Vec3) (density, foam float32) {
	texel := v.Texture.Sample3D(sl.Mul(p, mgl32.Vec3{1 / tankLength, 1 / tankHeight, 1 / tankWidth}))
	return texel[0], texel[1]
}

func (v Volume) density(p mgl32.Vec3) float32 {
	density, _ := v.sample(p)
	return density
}

// normal points out of the water.
func (v Volume) normal(p mgl32.Vec3) (n mgl32.Vec3) {
	for axis := range 3 {
		var step mgl32.Vec3
		step[axis] = v.CellSize
		n[axis] = v.density(p.Sub(step)) - v.density(p.Add(step))
	}
	n[1] += 1e-6 // in the middle of a drop there is no gradient
	return n.Normalize()
}

// march returns the distance at which a ray next crosses the surface, or limit, and the metres of foam on the way.
func (v Volume) march(r ray, limit float32, wet bool) (distance, foam float32) {
	for distance < limit {
		next := sl.Min(distance+v.CellSize, limit)
		density, bubbles := v.sample(r.at(next))
		if (density > surfaceDensity) != wet {
			return v.bisect(r, distance, next, wet), foam
		}
		foam += bubbles * (next - distance)
		distance = next
	}
	return limit, foam
}

// bisect returns a distance just past the surface, which lies between two others.
func (v Volume) bisect(r ray, before, past float32, wet bool) float32 {
	for range 6 {
		middle := (before + past) / 2
		if (v.density(r.at(middle)) > surfaceDensity) == wet {
			before = middle
		} else {
			past = middle
		}
	}
	return past
}

// wallNormal points out of the tank, through the wall that is nearest to p.
func wallNormal(p mgl32.Vec3) mgl32.Vec3 {
	fromCenter := p.Sub(tankSize().Mul(0.5))
	gaps := tankSize().Mul(0.5).Sub(sl.Abs(fromCenter))
	nearest := sl.Step(0, sl.Offset(gaps.Mul(-1), min(gaps[0], gaps[1], gaps[2])))
	return sl.Mul(nearest, sl.Sign(fromCenter)).Normalize()
}

// fresnel is Schlick's approximation of how much water reflects, by the cosine of the angle on the side of the air.
func fresnel(cosine float32) float32 {
	x := 1 - sl.Clamp(cosine, 0, 1)
	return 0.02 + 0.98*x*x*x*x*x
}

// A path is a ray on its way through the water. It follows the refracted light.
type path struct {
	ray
	wet bool
	// throughput is the part of the light ahead that reaches the path's start, and light what has reached it so far.
	throughput, light mgl32.Vec3
	// reflection is the ray that the first surface reflects, and reflectance its share. Later reflections are too faint to trace.
	reflection  ray
	reflectance float32
}

// trace follows a ray until it leaves the tank or is about to hit the floor or the ball.
func (v Volume) trace(r ray, ball Ball) path {
	p := path{ray: r, reflection: r, throughput: mgl32.Vec3{1, 1, 1}}
	enter, leave := r.throughTank()
	if enter >= leave {
		return p
	}
	p.origin = r.at(enter)
	// The glass is too thin to bend light, so where it is wet it is just more of the water's surface.
	if v.density(p.origin) > surfaceDensity {
		p.cross(wallNormal(p.origin))
	}
	for range maxCrossings {
		_, toWall := p.throughTank()
		toSolid := sl.Min(p.toBall(ball), p.toFloor())
		limit := sl.Clamp(toWall, 0, toSolid)
		distance, foam := v.march(p.ray, limit, p.wet)
		p.travel(distance, foam)
		atWall := distance >= limit
		if atWall && (!p.wet || toSolid < toWall+nudge) {
			break
		}
		outward := wallNormal(p.origin)
		if !atWall {
			outward = v.normal(p.origin)
		}
		if !p.cross(outward) {
			p.origin = p.origin.Sub(outward.Mul(nudge))
		} else if atWall {
			break
		}
	}
	return p
}

// cross bends the path into or out of the water, and reports false on total internal reflection.
func (p *path) cross(outward mgl32.Vec3) bool {
	facing, ratio := outward, float32(1/refractiveIndex)
	if p.wet {
		facing, ratio = outward.Mul(-1), refractiveIndex
	}
	bent, mirrored := sl.Refract(p.direction, facing, ratio), sl.Reflect(p.direction, facing)
	if bent == (mgl32.Vec3{}) {
		p.direction = mirrored
		return false
	}
	reflectance := fresnel(sl.Min(-p.direction.Dot(facing), -bent.Dot(facing)))
	if p.reflectance == 0 {
		p.reflection = ray{origin: p.origin, direction: mirrored}
		p.reflectance = reflectance
	} else {
		p.light = p.light.Add(sl.Mul(p.throughput, horizon).Mul(reflectance / 2))
	}
	p.throughput = p.throughput.Mul(1 - reflectance)
	p.direction = bent
	p.wet = !p.wet
	return true
}

var (
	// absorption is per metre. Red goes first.
	absorption = mgl32.Vec3{1.5, 0.36, 0.2}
	deepColor  = mgl32.Vec3{0.01, 0.1, 0.17}
	foamColor  = mgl32.Vec3{1.25, 1.35, 1.4}
)

// travel moves the path on, through so many metres of foam.
func (p *path) travel(distance, foam float32) {
	const foamExtinction = 4 // per metre
	p.origin = p.at(distance)
	p.fade(sl.Splat[mgl32.Vec3](foamExtinction*foam), foamColor)
	if p.wet {
		p.fade(absorption.Mul(distance), deepColor)
	}
}

// fade replaces some of the light ahead by a colour, according to the Beer-Lambert law.
func (p *path) fade(opticalDepth, color mgl32.Vec3) {
	kept := sl.Mul(p.throughput, sl.Exp(opticalDepth.Mul(-1)))
	p.light = p.light.Add(sl.Mul(p.throughput.Sub(kept), color))
	p.throughput = kept
}
