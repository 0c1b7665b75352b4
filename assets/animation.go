package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// An Animation is channels that play together.
type Animation struct {
	Name string
	// Duration is the time of the last key, in seconds.
	Duration float32
	Channels []Channel
}

// Property is what a channel moves.
type Property uint8

// The properties. A Rotation's values are x, y, z and w.
const (
	Position Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation is the way between two keys.
type Interpolation uint8

// The interpolations. A Cubic key has three values: the tangent in, its own, and the tangent out.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// A Channel moves one property of one node. It has at least one key, and its times do not decrease.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times, Values []float32
}

// Sample writes the value at a time to out, which must have room for it: three numbers, four for a
// Rotation, or one for each morph target. Outside the keys, the nearest holds. It allocates nothing.
func (c *Channel) Sample(time float32, out []float32) {
	width := 3
	switch c.Property {
	case Rotation:
		width = 4
	case Weights:
		if width = len(c.Values) / len(c.Times); c.Interpolation == Cubic {
			width /= 3
		}
	}
	out = out[:width]
	key, t := c.keyAt(time)
	if c.Interpolation == Cubic {
		c.spline(key, t, out)
		return
	}
	switch from := c.Values[key*width:]; {
	case t == 0 || c.Interpolation == Step:
		copy(out, from)
	case c.Property == Rotation:
		slerp((*[4]float32)(out), (*[4]float32)(from), (*[4]float32)(from[4:]), t)
	default:
		for i := range out {
			out[i] = from[i]*(1-t) + from[width+i]*t
		}
	}
}

// keyAt returns the last key that is not after a time, and the share of the way to the next.
func (c *Channel) keyAt(time float32) (key int, t float32) {
	times, next := c.Times, len(c.Times)-1
	if time >= times[next] {
		return next, 0
	}
	if !(time >= times[0]) { // or NaN
		return 0, 0
	}
	// Most clips are baked at a steady rate, for which this guess is right.
	guess := int((time - times[0]) / (times[next] - times[0]) * float32(next))
	if uint(guess) < uint(next) && times[guess] <= time && time < times[guess+1] {
		key, next = guess, guess+1
	}
	for next-key > 1 {
		if middle := (key + next) / 2; times[middle] <= time {
			key = middle
		} else {
			next = middle
		}
	}
	return key, (time - times[key]) / (times[next] - times[key])
}

func (c *Channel) spline(key int, t float32, out []float32) {
	width := len(out)
	// From here on: this key's value and tangent out, then the next key's tangent in and value.
	v := c.Values[(3*key+1)*width:]
	if t == 0 {
		copy(out, v)
	} else {
		span, u := c.Times[key+1]-c.Times[key], 1-t
		from, leaving, arriving, to := u*u*(1+2*t), span*t*u*u, -span*t*t*u, t*t*(1+2*u)
		for i := range out {
			out[i] = from*v[i] + leaving*v[width+i] + arriving*v[2*width+i] + to*v[3*width+i]
		}
	}
	if c.Property == Rotation {
		*(*mgl32.Vec4)(out) = unitRotation(mgl32.Vec4(out))
	}
}

// slerp takes the shorter arc between two unit quaternions.
func slerp(out, a, b *[4]float32, t float32) {
	cos, sign := a[0]*b[0]+a[1]*b[1]+a[2]*b[2]+a[3]*b[3], float32(1)
	if cos < 0 {
		cos, sign = -cos, -1
	}
	var ka, kb float32
	if cos > 0.9 {
		ka, kb = sineRatio(1-t, cos-1), sineRatio(t, cos-1)
	} else {
		sin := math.Sqrt(1 - float64(cos)*float64(cos))
		sinPart, cosPart := math.Sincos(float64(t) * math.Acos(float64(cos)))
		kb = float32(sinPart / sin)
		ka = float32(cosPart) - cos*kb
	}
	kb *= sign
	out[0], out[1], out[2], out[3] = ka*a[0]+kb*b[0], ka*a[1]+kb*b[1], ka*a[2]+kb*b[2], ka*a[3]+kb*b[3]
}

// sineRatio is sin(tθ)/sin θ as a series in d = cos θ - 1. For d above -0.1, it is as exact as a float32.
func sineRatio(t, d float32) float32 {
	s := t * t
	return t * (1 + (s-1)*d*(1.0/3)*(1+(s-4)*d*(1.0/10)*(1+(s-9)*d*(1.0/21)*(1+(s-16)*d*(1.0/36)))))
}
