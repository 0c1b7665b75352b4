package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A compact particle has all that a step changes in four words, and its look in a fifth. From the highest bit:
//
//	words 0 to 2   one axis each: 20 bits of position in fixed point, and a mantissa of 12 for the velocity
//	word 3         16 bits of age as a fraction of the life, 11 of life as a short half float, and the velocity's exponent
//	look           8 bits of size as a short float, and 6 for each channel of the colour
//
// All but the life are rounded stochastically, so that steps too small for the format still add up.
// A step is bound by its instructions, so each number is placed where it takes the fewest.

const (
	floatMantissaBits = 23
	// signedOne is 1 in a fixed-point word that runs from -1 to 1.
	signedOne = 1 << 31

	velocityBits = 12
	velocityMask = 1<<velocityBits - 1
	exponentBits = 5
	exponentMask = 1<<exponentBits - 1
	// In extents a second, the velocity's exponent runs from minSpeed to maxSpeed. velocityUnit is a mantissa of 1 under the least.
	minSpeed     = 0x1p-20
	maxSpeed     = minSpeed * (1 << (1 << exponentBits))
	velocityUnit = minSpeed / (1 << (velocityBits - 2))

	ageShift = 16
	ageMask  = 1<<32 - 1<<ageShift
	// A life is these bits of a half float, moved up by one.
	lifeMask = 0x7ff0
	minLife  = 0x1p-14
	// maxSpan stands in for an infinite life, when an age is made a fraction of it.
	maxSpan = 1 << 16

	lookChannelBits = 6
	lookChannelMax  = 1<<lookChannelBits - 1
	sizeShift       = 4 * lookChannelBits
	// A size is a float with three bits of mantissa, and five of exponent. Those below minSize are zero.
	sizeDroppedBits = floatMantissaBits - 3
	sizeScale       = 0x1p107
	minSize         = sizeScale * 0x1p-126
	maxSize         = 0x1.ep11

	// golden is 2^32 over the golden ratio, whose multiples are evenly spread.
	golden = 0x9e3779b9
)

// A compactFormat is that of one system. The zero value stands for full precision.
type compactFormat struct {
	// extent is a power of two, so that a particle which does not move is stored again exactly.
	extent, invExtent float32
	// limit is the greatest coordinate that can be stored.
	limit float32
}

// A ditherer makes uniform random numbers from one, at a multiplication each. Their high bits are the best.
type ditherer uint32

func (d *ditherer) next() uint32 {
	const multiplier = 0x2c9277b5
	*d *= multiplier
	return uint32(*d)
}

// roundRandomly returns, in the low bits of a word, one of the whole numbers around a small x. It is right on average.
func roundRandomly(x float32, noise uint32) uint32 {
	const (
		// almostHalf keeps a whole number as it is, even after the sum is rounded.
		almostHalf = 0.4995
		// Adding this leaves a float no bits for a fraction.
		rounder = 3 << (floatMantissaBits - 1)
	)
	dithered := x + float32(int32(noise))*(almostHalf/signedOne)
	return math.Float32bits(dithered + rounder)
}

// roundLife returns the nearest life that can be stored.
func roundLife(life float32) float32 {
	const halfUnit = (lifeMask & -lifeMask) / 2
	if !(life > 0) {
		return 0
	}
	half := sl.PackHalves(mgl32.Vec2{sl.Max(life, minLife), 0})
	return sl.UnpackHalves((half + halfUnit) & lifeMask)[0]
}

// packMotion returns words 0 to 3, and kills a particle that they cannot hold. Its life must have been rounded.
// The age of one that waits for its birth is negative, and is stored as a fraction of the step's dt. Otherwise dt is zero.
func (f compactFormat) packMotion(p *Particle, dt float32, noise ditherer) (packed words) {
	const margin = 1 + 0x1p-10 // leaves room to round the largest mantissa up
	v := sl.Abs(p.Velocity)
	speed := sl.Max(sl.Max(v[0], v[1]), v[2]) * (f.invExtent * margin)
	exponent := math.Float32bits(sl.Max(speed, minSpeed))>>floatMantissaBits - math.Float32bits(minSpeed)>>floatMantissaBits
	toMantissa := f.invExtent * math.Float32frombits(math.Float32bits(1/velocityUnit)-exponent<<floatMantissaBits)
	for axis := range 3 {
		random := noise.next()
		position := uint32(int32(p.Position[axis]*(f.invExtent*signedOne))) + random>>(32-velocityBits)
		packed[axis] = position&^velocityMask | roundRandomly(p.Velocity[axis]*toMantissa, random)&velocityMask
	}

	fraction := sl.Clamp(p.Age*sl.Max(1/p.Life, 1.0/maxSpan), 0, 1)
	if dt > 0 && p.Age < 0 {
		fraction = sl.Max(p.Age/dt, -1)
	}
	age := uint32(int32(sl.Min(fraction*signedOne, signedOne-1<<ageShift))) + noise.next()>>(32-ageShift)
	packed[3] = age&ageMask | sl.PackHalves(mgl32.Vec2{p.Life, 0})<<1 | exponent

	if !(f.holds(p.Position) && speed < maxSpeed && p.alive()) {
		p.Life = 0
		p.Age = 0
		packed[3] = 0
	}
	return packed
}

func (f compactFormat) holds(position mgl32.Vec3) bool {
	at := sl.Abs(position)
	return at[0] <= f.limit && at[1] <= f.limit && at[2] <= f.limit
}

func packLook(p *Particle, noise ditherer) (look uint32) {
	if p.Size >= minSize {
		size := math.Float32bits(sl.Min(p.Size, maxSize) * (1 / sizeScale))
		look = (size + noise.next()>>(32-sizeDroppedBits)) >> sizeDroppedBits << sizeShift
	}
	for channel, value := range sl.Clamp(p.Color, 0, 1) {
		look |= roundRandomly(value*lookChannelMax, noise.next()) & lookChannelMax << (lookChannelBits * channel)
	}
	return look
}

func (f compactFormat) unpack(stored packedParticle, dt float32) (p Particle) {
	packed := stored.position
	// The mantissa is moved to the top of its word, where it has its sign.
	const unitAtTop = velocityUnit / (1 << (32 - velocityBits))
	fromMantissa := f.extent * math.Float32frombits(math.Float32bits(unitAtTop)+packed[3]&exponentMask<<floatMantissaBits)
	for axis := range 3 {
		p.Position[axis] = float32(int32(packed[axis]&^velocityMask)) * (f.extent * (1.0 / signedOne))
		p.Velocity[axis] = float32(int32(packed[axis]<<(32-velocityBits))) * fromMantissa
	}

	p.Life = sl.UnpackHalves(packed[3] >> 1 & lifeMask)[0]
	fraction := float32(int32(packed[3]&ageMask)) * (1.0 / signedOne)
	span := sl.Min(p.Life, maxSpan)
	if fraction < 0 {
		span = dt
	}
	p.Age = fraction * span

	p.Size = math.Float32frombits(stored.color>>sizeShift<<sizeDroppedBits) * sizeScale
	const g, b, a = lookChannelMax << lookChannelBits, lookChannelMax << (2 * lookChannelBits), lookChannelMax << (3 * lookChannelBits)
	p.Color = mgl32.Vec4{
		float32(stored.color&lookChannelMax) * (1.0 / lookChannelMax),
		float32(stored.color&g) * (1.0 / g),
		float32(stored.color&b) * (1.0 / b),
		float32(stored.color&a) * (1.0 / a),
	}
	p.Seed = stored.seed
	return p
}
