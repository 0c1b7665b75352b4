package model

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// An Animation is a clip: channels that play together.
type Animation struct {
	Name string
	// Duration is the time of the last keyframe, in seconds.
	Duration float32
	Channels []Channel
}

// Property is what a channel animates.
type Property uint8

// The properties. A Rotation's values are x, y, z and w.
const (
	Position Property = iota
	Rotation
	Scale
	Weights
)

// Interpolation is how a channel blends between two keyframes.
type Interpolation uint8

// The interpolations. A Cubic keyframe has three values: the in-tangent, its own, and the out-tangent.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// A Channel animates one property of one node. It has at least one keyframe, and its times do not decrease.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times, Values []float32
}

// Sample writes the value at a time to out, which must have room for it: three numbers, four for a
// Rotation, or one for each morph target. The time is clamped to the keyframes. It allocates nothing.
func (c *Channel) Sample(time float32, out []float32) {
	width := 3
	switch c.Property {
	case Rotation:
		width = 4
	case Weights:
		width = len(c.Values) / len(c.Times)
		if c.Interpolation == Cubic {
			width /= 3
		}
	}
	out = out[:width]
	key, t := c.keyAt(time)
	if c.Interpolation == Cubic {
		c.spline(key, t, out)
		return
	}
	from := c.Values[key*width:]
	switch {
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

// keyAt returns the last keyframe that is not after a time, and the fraction of the way to the next.
func (c *Channel) keyAt(time float32) (key int, t float32) {
	times := c.Times
	next := len(c.Times) - 1
	if time >= times[next] {
		return next, 0
	}
	if !(time >= times[0]) { // or NaN
		return 0, 0
	}
	// Most clips are baked at a constant rate, for which this guess is right and saves the binary search.
	guess := int((time - times[0]) / (times[next] - times[0]) * float32(next))
	if uint(guess) < uint(next) && times[guess] <= time && time < times[guess+1] {
		key = guess
		next = guess + 1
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

// spline evaluates the cubic Hermite spline that glTF defines.
func (c *Channel) spline(key int, t float32, out []float32) {
	width := len(out)
	// From here on: this keyframe's value and out-tangent, then the next one's in-tangent and value.
	v := c.Values[(3*key+1)*width:]
	if t == 0 {
		copy(out, v)
	} else {
		span := c.Times[key+1] - c.Times[key]
		u := 1 - t
		from := u * u * (1 + 2*t)
		outTangent := span * t * u * u
		inTangent := -span * t * t * u
		to := t * t * (1 + 2*u)
		for i := range out {
			out[i] = from*v[i] + outTangent*v[width+i] + inTangent*v[2*width+i] + to*v[3*width+i]
		}
	}
	if c.Property == Rotation {
		*(*mgl32.Vec4)(out) = NormalizeRotation(mgl32.Vec4(out))
	}
}

// slerp is spherical linear interpolation along the shorter arc between two unit quaternions. Neighbouring
// keyframes are nearly always close, and there a series avoids both the trigonometry and a division by nearly zero.
func slerp(out, a, b *[4]float32, t float32) {
	cos := a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3]
	sign := float32(1)
	if cos < 0 {
		cos = -cos
		sign = -1
	}
	var weightA, weightB float32
	if cos > 0.9 {
		weightA = sineRatio(1-t, cos-1)
		weightB = sineRatio(t, cos-1)
	} else {
		sin := math.Sqrt(1 - float64(cos)*float64(cos))
		sinPart, cosPart := math.Sincos(float64(t) * math.Acos(float64(cos)))
		weightB = float32(sinPart / sin)
		weightA = float32(cosPart) - cos*weightB
	}
	weightB *= sign
	*out = [4]float32{weightA*a[0] + weightB*b[0], weightA*a[1] + weightB*b[1], weightA*a[2] + weightB*b[2], weightA*a[3] + weightB*b[3]}
}

// sineRatio is sin(tθ)/sin θ as a series in d = cos θ - 1. For d above -0.1, it is as exact as a float32.
func sineRatio(t, d float32) float32 {
	s := t * t
	return t * (1 + (s-1)*d*(1.0/3)*(1+(s-4)*d*(1.0/10)*(1+(s-9)*d*(1.0/21)*(1+(s-16)*d*(1.0/36)))))
}
