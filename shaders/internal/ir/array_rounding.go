package ir

import (
	"math"

	"github.com/scoria/scoria/internal/layout"
)

// A store to a half or a fixed-point number rounds stochastically: up or down, with the chances that make the mean
// exact. So a sum of steps that are each too small for the format still moves at the right rate.

// A ditherer makes the random numbers for one store. They depend on the element's index, on the dispatch and on the
// thread's earlier stores, and not on the layout or the device.
type ditherer struct {
	*Builder
	at    place
	state *Value
}

// next returns a word whose high bits are random.
func (d *ditherer) next() *Value {
	const (
		golden = 0x9e3779b9
		// These are sl.Hash's.
		firstMultiplier  = 0x7feb352d
		secondMultiplier = 0x846ca68b
	)
	times := func(x *Value, k uint64) *Value { return d.Integer(Mul, x, Const(Uint, k)) }
	fold := func(x *Value, shift int) *Value {
		return d.Integer(BitXor, x, d.Integer(ShiftRight, x, UintConst(shift)))
	}
	if d.state == nil {
		earlier := d.Load(d.at.roundings.All())
		d.Store(d.at.roundings.All(), d.Integer(Add, earlier, Const(Uint, golden)))
		index := d.Integer(Add, d.Convert(d.at.index, Uint), d.Load(d.at.first.All()))
		seed := d.Integer(BitXor, d.Load(d.at.seed.All()), Const(Uint, d.at.salt))
		key := d.Integer(Add, index, d.Integer(Add, seed, earlier))
		d.state = fold(times(fold(key, 16), firstMultiplier), 15)
	}
	d.state = times(d.state, secondMultiplier)
	return d.state
}

// decode returns a number of less than 32 bits from the low ones of a word.
func (b *Builder) decode(n *layout.Number, word *Value, t *Type) *Value {
	mask := Const(Uint, uint64(n.Mask()))
	switch f := n.Fixed; {
	case n.Encoding == layout.Half:
		return b.Extract(b.Op(UnpackHalf, b.ArrayOf(Float, 2), word), 0)
	case n.Encoding == layout.FixedPoint:
		aboveLowest := b.Integer(BitAnd, b.Integer(Add, word, UintConst(int(f.Origin-f.Lowest))), mask)
		code := b.Integer(Add, b.Convert(aboveLowest, Int), IntConst(int(f.Lowest)))
		return b.Op(FMul, Float, b.Op(SignedToFloat, Float, code), FloatConst(f.Step))
	case t == Int:
		unusedBits := UintConst(layout.WordBits - n.Bits)
		return b.Integer(ShiftRightSigned, b.Convert(b.Integer(ShiftLeft, word, unusedBits), Int), unusedBits)
	}
	return b.fromWord(b.Integer(BitAnd, word, mask), t)
}

// encode returns the stored bits of a number of less than 32.
func (b *Builder) encode(n *layout.Number, x *Value, noise *ditherer) *Value {
	if n.Encoding == layout.Half {
		return b.encodeHalf(x, noise.next())
	}
	if n.Encoding == layout.FixedPoint {
		x = b.encodeFixed(n.Fixed, x, noise.next())
	}
	return b.Integer(BitAnd, b.Words(x)[0], Const(Uint, uint64(n.Mask())))
}

const mantissaBits = 23

// encodeFixed clamps to the range, and stores a NaN as cleared memory is.
func (b *Builder) encodeFixed(f layout.Fixed, x, random *Value) *Value {
	steps := b.Op(FMul, Float, x, FloatConst(1/f.Step))
	steps = b.Op(FClamp, Float, steps, FloatConst(float32(f.Lowest)), FloatConst(float32(f.Highest)))
	below := b.Op(Floor, Float, steps)
	// The fraction is compared with the noise, and not added to it, since that sum would round.
	mantissa := b.Integer(ShiftRight, random, UintConst(layout.WordBits-mantissaBits))
	oneToTwo := b.fromWord(b.Integer(BitOr, mantissa, UintConst(int(math.Float32bits(1)))), Float)
	roundsUp := b.Op(FLess, Bool, b.Op(FSub, Float, oneToTwo, FloatConst(1)), b.Op(FSub, Float, steps, below))
	code := b.Integer(Add, b.Op(FloatToSigned, Int, below), b.Select(roundsUp, IntConst(1), IntConst(0)))
	return b.Select(b.Op(IsNaN, Bool, x), IntConst(0), b.Integer(Sub, code, IntConst(int(f.Origin))))
}

// encodeHalf adds noise to the bits that a half lacks, and drops them. The device's own conversion rounds as it likes.
func (b *Builder) encodeHalf(x, random *Value) *Value {
	const (
		droppedBits  = 13
		exponentBias = (127 - 15) << mantissaBits
		minNormal    = 0x1p-14
		infinity     = 0x7c00
		nan          = 0x7e00
		signBit      = 0x8000
	)
	size := b.Op(FAbs, Float, x)
	// Below minNormal, the mean with that is the greater, and has the mantissa of the subnormal half.
	mean := b.Op(Fma, Float, size, FloatConst(0.5), FloatConst(minNormal/2))
	bits := b.Words(b.Op(FMax, Float, size, mean))[0]
	noise := b.Integer(ShiftRight, random, UintConst(layout.WordBits-droppedBits))
	half := b.Integer(ShiftRight, b.Integer(Sub, b.Integer(Add, bits, noise), UintConst(exponentBias)), UintConst(droppedBits))
	half = b.Select(b.Op(IsNaN, Bool, x), UintConst(nan), b.Integer(UMin, half, UintConst(infinity)))
	sign := b.Integer(BitAnd, b.Integer(ShiftRight, b.Words(x)[0], UintConst(16)), UintConst(signBit))
	return b.Integer(BitOr, half, sign)
}
