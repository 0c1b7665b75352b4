package sl

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Hash scrambles a number: each bit of x changes about half of the result's. It is a bijection.
func Hash(x uint32) uint32 {
	// The multipliers are those of Chris Wellons's lowbias32, which is in the public domain.
	x = (x ^ x>>16) * 0x7feb352d
	x = (x ^ x>>15) * 0x846ca68b
	return x ^ x>>16
}

// A Rand is a sequence of random numbers, the same on every device and on the CPU. It is
// four bytes, and can be kept in a buffer.
type Rand struct{ state uint32 }

// NewRand starts a sequence. Give each thread its own stream, and each frame or purpose its own seed.
func NewRand(stream int, seed uint32) Rand {
	return Rand{state: Hash(uint32(stream) + Hash(seed+golden))}
}

// golden is 2^32 over the golden ratio: odd, so that steps of it visit every state.
const golden = 0x9e3779b9

// Uint32 returns 32 random bits. It hashes a Weyl sequence, which needs only one word of state.
func (r *Rand) Uint32() uint32 {
	r.state += golden
	return Hash(r.state)
}

// Float32 returns a number between 0 and 1, and never either.
func (r *Rand) Float32() float32 { return (float32(r.Uint32()>>9) + 0.5) * (1.0 / (1 << 23)) }

// Between returns a number between low and high.
func (r *Rand) Between(low, high float32) float32 { return low + (high-low)*r.Float32() }

// Normal returns a number from the standard normal distribution, by the Box-Muller transform.
func (r *Rand) Normal() float32 {
	return Sqrt(Max(-2*Log(r.Float32()), 0)) * Cos(r.Between(-math.Pi, math.Pi))
}

// Direction returns a unit vector, uniformly distributed over the sphere.
func (r *Rand) Direction() mgl32.Vec3 {
	z := r.Between(-1, 1)
	return Rotate(mgl32.Vec2{Sqrt(1 - z*z), 0}, r.Between(-math.Pi, math.Pi)).Vec3(z)
}
