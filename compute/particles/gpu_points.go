package particles

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// Points are rasterised in compute, which is far faster than the hardware's blending for primitives of one pixel.
// A pixel's colour is summed in fixed point in 64 bits, a third for each channel, so a particle takes one atomic addition.
// The thread that makes a channel overflow sees so in the old value, and counts that in a second buffer.

const (
	channelBits  = 21
	channelRange = 1 << channelBits
	// fixedOne is 1.0 in fixed point. Colours are rounded stochastically, so even the faintest particles add up.
	fixedOne = 1 << 14
	// Without int64Atomics the sum takes two additions.
	int64Atomics = true
)

// An accumulator holds each pixel's sum until it is composited.
type accumulator struct {
	// These two are one buffer.
	sums     gpu.Buffer[uint64]
	sumWords gpu.Buffer[[2]uint32]
	// overflows has an element past the pixels, which starts with the ID of the last draw in which any overflowed.
	// Other draws need not read them.
	overflows gpu.Buffer[[3]uint32]
	drawID    uint32
	// rowLength is the width of the view.
	rowLength uint32
}

// An addition is a colour for a pixel, with channelBits for each channel. The zero value is none.
type addition struct {
	pixel uint32
	color uint64
}

func additionOf(pixel uint32, color [3]uint32) addition {
	low := color[0] | color[1]<<channelBits
	high := color[1]>>(32-channelBits) | color[2]<<(2*channelBits-32)
	return addition{pixel: pixel, color: uint64(high)<<32 | uint64(low)}
}

// addToSum returns the old sum, which checkOverflow needs.
func (a accumulator) addToSum(added addition) uint64 {
	if added.color == 0 {
		return 0
	}
	if int64Atomics {
		var old uint64
		ifInRange(a.sums, added.pixel, func(sum *uint64) { old = sl.AtomicAdd(sum, added.color) })
		return old
	}
	sum := a.sumWords.At(int(added.pixel))
	low, high := uint32(added.color), uint32(added.color>>32)
	oldLow := sl.AtomicAdd(&sum[0], low)
	_, carry := bits.Add32(oldLow, low, 0)
	return uint64(sl.AtomicAdd(&sum[1], high+carry))<<32 | uint64(oldLow)
}

// checkOverflow looks for a carry into the bit above each channel. That adds one unit to the next channel, which is
// far too little to see beside what made it.
func (a accumulator) checkOverflow(added addition, old uint64) {
	const red, green, blue = channelBits, 2 * channelBits, 3 * channelBits
	carries := (old ^ added.color ^ (old + added.color)) & (1<<red | 1<<green | 1<<blue)
	if carries != 0 {
		a.addOverflows(added.pixel, [3]uint32{uint32(carries>>red) & 1, uint32(carries>>green) & 1, uint32(carries >> blue)})
	}
}

// A brush keeps a thread of a large system from waiting for its atomics. The addition for one particle is sent
// along with the load of another, and is settled after the work on that.
type brush struct {
	sent, next addition
	old        uint64
}

func (a accumulator) send(b *brush) {
	if large {
		b.sent = b.next
		b.next = addition{}
		b.old = a.addToSum(b.sent)
	}
}

func (a accumulator) settle(b *brush) {
	if large {
		a.checkOverflow(b.sent, b.old)
	}
}

// add takes one colour between a send and a settle.
func (a accumulator) add(b *brush, pixel uint32, color [3]uint32) {
	added := additionOf(pixel, color)
	if large {
		b.next = added
	} else {
		a.checkOverflow(added, a.addToSum(added))
	}
}

// addOverflows takes a colour in units of channelRange.
func (a accumulator) addOverflows(pixel uint32, ranges [3]uint32) {
	ifInRange(a.overflows, pixel, func(counts *[3]uint32) {
		for channel, n := range ranges {
			sl.AtomicAdd(&counts[channel], n)
		}
	})
	storeInRange(a.overflows, uint32(a.overflows.Len()-1), [3]uint32{a.drawID})
}

// A projection is a view's camera and size.
type projection struct {
	// toPixels takes a position to the pixel and the depth, before the perspective divide.
	toPixels      mgl32.Mat4
	width, height float32
}

// project returns the pixel and the depth, and then the W of clip space.
func (p projection) project(position mgl32.Vec3) (at mgl32.Vec4, inView bool) {
	clip := p.toPixels.Mul4x1(position.Vec4(1))
	at = clip.Vec3().Mul(1 / clip[3]).Vec4(clip[3])
	// As bits, negative numbers and NaN are greater than any bound.
	within := func(x, bound float32) bool { return math.Float32bits(x) < math.Float32bits(bound) }
	const justPastOne = 1 + 0x1p-23
	return at, clip[3] > 0 && within(at[0], p.width) && within(at[1], p.height) && within(at[2], justPastOne)
}

type splatInputs struct {
	accumulator
	projection
	curves lifeCurves
	// pixelsPerMetre holds where W is one.
	pixelsPerMetre float32
	// fogExponent is the binary logarithm of the light that is left after a metre.
	fogExponent float32
	tiledDepth
	depthTest bool
}

// beginSplats must be called by every thread.
func (in splatInputs) beginSplats(t sl.Thread) {
	if large && in.depthTest {
		in.shareTiles(t)
	}
}

// splat adds a particle to its pixel, between beginSplats and finishSplats.
func (in splatInputs) splat(t sl.Thread, b *brush, slot uint32, p Particle) {
	at, inView := in.project(p.Position)
	if !inView {
		return
	}
	x, y, depth, w := uint32(at[0]), uint32(at[1]), at[2], at[3]
	if in.depthTest && in.occludes(t, x, y, depth) {
		return
	}
	in.curves.apply(&p)
	side := sl.Min(p.Size*in.pixelsPerMetre*(1/w), 1)
	// A clamp from 0 to 1 is free, so the colour is scaled to that first. The dither must not round it past the range.
	const most = channelRange - 2
	weight := p.Color[3] * side * side * sl.Exp2(in.fogExponent*w) * (float32(fixedOne) / most)
	dither := math.Float32frombits(slot*golden>>(32-floatMantissaBits)|math.Float32bits(1)) - 1
	var color [3]uint32
	for channel := range color {
		color[channel] = uint32(sl.Clamp(p.Color[channel]*weight, 0, 1)*most + dither)
	}
	if large {
		in.addCached(t, b, x, y, color)
	} else {
		in.add(b, y*in.rowLength+x, color)
	}
}

// finishSplats must be called by every thread, and in a large system after a barrier.
func (in splatInputs) finishSplats(t sl.Thread, b *brush) {
	if large {
		in.send(b)
		in.flush(t)
		in.settle(b)
	}
}

type splatPoolInputs struct {
	splatInputs
	pool pool
}

func splatPool(t sl.Thread, in splatPoolInputs) {
	var brush brush
	coast := in.pool.coast()
	in.beginSplats(t)
	in.pool.eachInChunk(t, maxCoast, func(slot uint32, p Particle) {
		in.send(&brush)
		if in.pool.compact.isSet() {
			coast.advance(&p)
		}
		if p.alive() {
			in.splat(t, &brush, slot, p)
		}
		in.settle(&brush)
	})
	if large {
		t.Barrier()
	}
	in.finishSplats(t, &brush)
}

type compositeInputs struct {
	accumulator
	target gpu.Image
	clears bool
	// maxValue keeps a pixel finite in the target's format.
	maxValue float32
}

// composite adds the accumulator to the target, and clears it for the next draw.
//
//scoria:group 32, 4
func composite(t sl.Thread, in compositeInputs) {
	width, _ := in.target.Size()
	pixel := t.Y*width + t.X
	sum := *in.sumWords.At(pixel)
	var overflow [3]uint32
	if in.overflows.At(in.overflows.Len() - 1)[0] == in.drawID {
		overflow = *in.overflows.At(pixel)
	}
	if overflow != [3]uint32{} {
		*in.overflows.At(pixel) = [3]uint32{}
	} else if sum == [2]uint32{} && !in.clears {
		return
	}
	*in.sumWords.At(pixel) = [2]uint32{}
	added := mgl32.Vec4{
		float32(sum[0]%channelRange) + channelRange*float32(overflow[0]),
		float32((sum[0]>>channelBits|sum[1]<<(32-channelBits))%channelRange) + channelRange*float32(overflow[1]),
		float32(sum[1]>>(2*channelBits-32)%channelRange) + channelRange*float32(overflow[2]),
	}
	background := mgl32.Vec4{3: 1}
	if !in.clears {
		background = in.target.Load(t.X, t.Y)
	}
	in.target.Store(t.X, t.Y, sl.Min(background.Add(added.Mul(1.0/fixedOne)), sl.Splat[mgl32.Vec4](in.maxValue)))
}
