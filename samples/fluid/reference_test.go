package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// This file is MLS-MPM as its paper gives it, in float64, metres and kilograms. It shares no code with the kernels.
// It has no lists and no mirrored nodes: a wall is the reflected copies of the particles behind it.

type point struct {
	x, v mgl64.Vec3
	c    mgl64.Mat3
	// density is in kg/m³.
	density float64
}

type reference struct {
	points []point
	dx     float64

	ballCenter, ballVelocity mgl64.Vec3
	ballRadius               float64
}

const waterDensity = 1000

var tank64 = mgl64.Vec3{tankLength, tankHeight, tankWidth}

func widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

func pointOf(p Particle, dx float64) point {
	q := point{x: widen(p.Position).Mul(dx), v: widen(p.Velocity).Mul(dx), density: waterDensity * float64(p.Density)}
	for i, rate := range p.Affine {
		q.c[i] = float64(rate)
	}
	return q
}

func spline(x float64) float64 {
	x = math.Abs(x)
	if x < 0.5 {
		return 0.75 - x*x
	}
	return 0.5 * math.Pow(max(1.5-x, 0), 2)
}

// around visits the nodes that have weight at x.
func (r *reference) around(x mgl64.Vec3, visit func(node, offset mgl64.Vec3, weight float64)) {
	for n := range 27 {
		var node mgl64.Vec3
		weight := 1.0
		for axis, step := range [3]int{n / 9, n / 3 % 3, n % 3} {
			node[axis] = (math.Floor(x[axis]/r.dx) + float64(step) - 0.5) * r.dx
			weight *= spline((node[axis] - x[axis]) / r.dx)
		}
		visit(node, node.Sub(x), weight)
	}
}

// withImages returns the points and their reflections in the walls that they are near.
func (r *reference) withImages() []point {
	all := append([]point(nil), r.points...)
	for axis, side := range tank64 {
		flip := mgl64.Ident3()
		flip.Set(axis, axis, -1)
		for _, p := range all {
			for _, wall := range []float64{0, side} {
				if math.Abs(p.x[axis]-wall) < 2*r.dx {
					image := point{x: p.x, v: flip.Mul3x1(p.v), c: flip.Mul3(p.c).Mul3(flip), density: p.density}
					image.x[axis] = 2*wall - p.x[axis]
					all = append(all, image)
				}
			}
		}
	}
	return all
}

func (r *reference) step(dt float64) {
	cellVolume := r.dx * r.dx * r.dx
	m := waterDensity * cellVolume / particlesPerCell
	inverseD := 4 / (r.dx * r.dx)
	mass, momentum := map[mgl64.Vec3]float64{}, map[mgl64.Vec3]mgl64.Vec3{}
	for _, p := range r.withImages() {
		pressure := soundSpeed * soundSpeed * p.density * max(p.density/waterDensity-1, 0)
		r.around(p.x, func(node, offset mgl64.Vec3, weight float64) {
			force := offset.Mul(m / p.density * pressure * inverseD)
			mass[node] += weight * m
			momentum[node] = momentum[node].Add(p.v.Add(p.c.Mul3x1(offset)).Mul(m).Add(force.Mul(dt)).Mul(weight))
		})
	}
	for i, p := range r.points {
		next := point{}
		var gridDensity float64
		r.around(p.x, func(node, offset mgl64.Vec3, weight float64) {
			v := r.accelerate(node, momentum[node].Mul(1/mass[node]), dt)
			next.v = next.v.Add(v.Mul(weight))
			next.c = next.c.Add(v.OuterProd3(offset).Mul(weight * inverseD))
			gridDensity += weight * mass[node] / cellVolume
		})
		next.density = (p.density + densityCorrection*dt*(gridDensity-p.density)) / math.Exp(dt*next.c.Trace())
		for axis, side := range tank64 {
			next.x[axis] = mgl64.Clamp(p.x[axis]+dt*next.v[axis], wallGap*r.dx, side-wallGap*r.dx)
		}
		r.points[i] = next
	}
	r.ballCenter = r.ballCenter.Add(r.ballVelocity.Mul(dt))
}

// accelerate applies gravity, which is reflected below the floor and above the lid, and the ball, which touches no wall.
func (r *reference) accelerate(node, v mgl64.Vec3, dt float64) mgl64.Vec3 {
	if node[1] < 0 || node[1] > tankHeight {
		v[1] += gravity * dt
	} else {
		v[1] -= gravity * dt
	}
	if fromBall := node.Sub(r.ballCenter); fromBall.Len() < r.ballRadius {
		normal := fromBall.Normalize()
		v = v.Sub(normal.Mul(min(v.Sub(r.ballVelocity).Dot(normal), 0)))
	}
	return v
}
