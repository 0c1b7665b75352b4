package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// A Star is stored as how far it has been pushed from its orbit, so a zeroed buffer is a galaxy at rest.
type Star struct{ Offset, Velocity mgl32.Vec3 }

// Galaxy is the inputs of both the step and the draw. Each is given the fields that it uses.
type Galaxy struct {
	Stars            gpu.Buffer[Star]
	Camera           mgl32.Mat4
	Time, Dt         float32
	Hand, HandMotion mgl32.Vec3
	Pull             bool
	Brightness       float32
}

// The seeds of a star's random numbers.
const (
	orbitSeed = iota
	scatterSeed
	weightSeed
)

// Three stars in ten are young and blue, and huddle in clusters that share an orbit.
func isYoung(star int) bool  { return star%10 < 3 }
func clusterOf(star int) int { return 1<<28 + star/10%2500 }

// orbit is an ellipse, turned a little further than the one inside it. Where
// ellipses crowd there is an arm, which lasts although the stars pass through it.
func orbit(star int, time float32) mgl32.Vec3 {
	path, scatter := sl.NewRand(star, orbitSeed), sl.NewRand(star, scatterSeed)
	radius, spread := -0.2*sl.Log(path.Float32()*path.Float32()), float32(0.008)
	if isYoung(star) {
		path = sl.NewRand(clusterOf(star), orbitSeed)
		radius, spread = path.Between(0.22, 1.07), path.Between(0.002, 0.022)
	} else if star%10 == 9 {
		radius /= 4 // the bulge
	}
	phase := path.Between(0, 2*math.Pi) - time*0.12/(radius+0.15)
	p := sl.Rotate(mgl32.Vec2{1.1 * sl.Cos(phase), 0.8 * sl.Sin(phase)}.Mul(radius), 3.4*sl.Log(radius+0.12)-0.04*time)
	thickness := 0.006 + 0.035*sl.Exp(-9*radius)
	return mgl32.Vec3{p[0] + spread*scatter.Normal(), thickness * scatter.Normal(), p[1] + spread*scatter.Normal()}
}

// Step moves a star.
func Step(t sl.Thread, g Galaxy) {
	s, random := g.Stars.At(t.X), sl.NewRand(t.X, weightSeed)
	toHand := g.Hand.Sub(orbit(t.X, g.Time).Add(s.Offset))

	// Stars differ in weight, so a stir smears them out instead of moving them as one.
	lightness := random.Between(0.3, 1.3)
	velocity := s.Velocity.Add(g.HandMotion.Mul(5 * lightness * sl.Exp(-60*toHand.LenSqr())))
	if g.Pull {
		swirl := mgl32.Vec3{0, 0.25, 0}.Cross(toHand)
		velocity = velocity.Add(toHand.Add(swirl).Mul(g.Dt * lightness / (toHand.LenSqr() + 0.02)))
	}
	// A damped spring leads each star back to its orbit.
	velocity = velocity.Sub(s.Offset.Mul(1.2).Add(velocity.Mul(1.6)).Mul(g.Dt))
	*s = Star{s.Offset.Add(velocity.Mul(g.Dt)), velocity}
}

// Place makes a point of a star.
func Place(v sl.Vertex, g Galaxy) (position mgl32.Vec4, light mgl32.Vec3) {
	s, home := g.Stars.At(v.Index), orbit(v.Index, g.Time)
	color := sl.Mix(mgl32.Vec3{1, 0.58, 0.26}, mgl32.Vec3{0.42, 0.4, 0.8}, sl.Smoothstep(0.1, 0.7, home.Len()))
	if isYoung(v.Index) && clusterOf(v.Index)%11 == 0 {
		color = mgl32.Vec3{1.6, 0.25, 0.55}
	} else if isYoung(v.Index) {
		color = mgl32.Vec3{0.2, 0.5, 1.3}
	}
	color = sl.Mix(color, mgl32.Vec3{2.5, 0.9, 0.25}, min(1.5*s.Velocity.Len(), 1)) // stirred stars heat up
	return g.Camera.Mul4x1(home.Add(s.Offset).Vec4(1)), color.Mul(0.22 * g.Brightness)
}

// Shine adds a star's light to its pixel.
func Shine(_ sl.Fragment, light mgl32.Vec3, _ Galaxy) mgl32.Vec4 { return light.Vec4(0) }

// Images is the inputs of Glow.
type Images struct{ Light, Screen gpu.Image }

// Glow turns light into the screen's pixels.
//
//scoria:group 16, 8
func Glow(t sl.Thread, m Images) {
	width, height := m.Screen.Size()
	size := mgl32.Vec2{float32(width), float32(height)}
	uv := sl.Div(mgl32.Vec2{float32(t.X) + 0.5, float32(t.Y) + 0.5}, size)
	// Two diagonal taps hide the edges of a level's texels.
	blurred := func(level int) mgl32.Vec4 {
		step := sl.Div(mgl32.Vec2{1, float32(level&1*2 - 1)}.Mul(0.4*float32(int(1)<<level)), size)
		return sl.Mix(m.Light.SampleLevel(uv.Add(step), float32(level)), m.Light.SampleLevel(uv.Sub(step), float32(level)), 0.5)
	}
	light := m.Light.Load(t.X, t.Y).Mul(0.45).Add(blurred(1).Mul(0.3)).Add(blurred(4).Mul(0.25)).Vec3().Add(mgl32.Vec3{0.001, 0.001, 0.003})
	m.Screen.Store(t.X, t.Y, mgl32.Vec3{1, 1, 1}.Sub(sl.Exp(light.Mul(-1))).Vec4(1))
}
