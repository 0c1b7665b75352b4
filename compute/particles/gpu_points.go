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
	// The last of overflows is no pixel's. It holds the ID of the last draw in which any overflowed, so that others need not read the rest.
	overflows gpu.Buffer[[3]uint32]
	drawID    uint32
	// rowLength is the width of the view.
	rowLength uint32
}

// A brush is a thread's last addition to the accumulator. It is checked for overflow only before the next, so that no thread waits for it.
type brush struct {
	pixel      uint32
	added, old uint64
}

// add takes a colour of channelBits a channel. The thread must call checkOverflow after its last.
func (a accumulator) add(b *brush, pixel uint32, color [3]uint32) {
	a.checkOverflow(b)
	low := color[0] | color[1]<<channelBits
	high := color[1]>>(32-channelBits) | color[2]<<(2*channelBits-32)
	b.pixel = pixel
	b.added = uint64(high)<<32 | uint64(low)
	if int64Atomics {
		b.old = 0
		if pixel < uint32(a.sums.Len()) { // see get
			b.old = sl.AtomicAdd(a.sums.At(int(pixel)), b.added)
		}
	} else {
		sum := a.sumWords.At(int(pixel))
		oldLow := sl.AtomicAdd(&sum[0], low)
		_, carry := bits.Add32(oldLow, low, 0)
		b.old = uint64(sl.AtomicAdd(&sum[1], high+carry))<<32 | uint64(oldLow)
	}
}

// checkOverflow looks for a carry into the bit above each channel. That adds one unit to the next channel, which is
// far too little to see beside what made it.
func (a accumulator) checkOverflow(b *brush) {
	const red, green, blue = channelBits, 2 * channelBits, 3 * channelBits
	carries := (b.old ^ b.added ^ (b.old + b.added)) & (1<<red | 1<<green | 1<<blue)
	if carries != 0 {
		a.addOverflows(b.pixel, [3]uint32{uint32(carries>>red) & 1, uint32(carries>>green) & 1, uint32(carries >> blue)})
	}
}

// addOverflows takes a colour in units of channelRange.
func (a accumulator) addOverflows(pixel uint32, ranges [3]uint32) {
	length := uint32(a.overflows.Len())
	if pixel < length { // see get
		overflow := a.overflows.At(int(pixel))
		sl.AtomicAdd(&overflow[0], ranges[0])
		sl.AtomicAdd(&overflow[1], ranges[1])
		sl.AtomicAdd(&overflow[2], ranges[2])
	}
	set(a.overflows, length-1, [3]uint32{a.drawID})
}

const tileSide = 16

// tiledDepth is a depth buffer with one level of hierarchical Z: the nearest depth in each tile.
// That level fits a core's L1 cache, and spares most particles a fetch of the depth itself.
type tiledDepth struct {
	depth       gpu.Image
	tileNearest gpu.Buffer[float32]
	tilesAcross int
}

// reduceDepth fills in tileNearest. It has a thread for each column of pixels in each row of tiles.
func reduceDepth(t sl.Thread, in tiledDepth) {
	var depth float32
	for y := range tileSide {
		depth = sl.Max(depth, in.depth.Load(t.X, t.Y*tileSide+y)[0])
	}
	nearest := &sl.Shared[[groupThreads / tileSide]uint32](t)[t.Index/tileSide]
	sl.AtomicMax(nearest, math.Float32bits(depth)) // positive floats order as their bits do
	t.Barrier()
	if t.X%tileSide == 0 && t.X/tileSide < in.tilesAcross {
		*in.tileNearest.At(t.Y*in.tilesAcross + t.X/tileSide) = math.Float32frombits(*nearest)
	}
}

func (in tiledDepth) occludes(x, y uint32, depth float32) bool {
	tile := y/tileSide*uint32(in.tilesAcross) + x/tileSide
	return depth < get(in.tileNearest, tile) && depth < in.depth.Load(int(x), int(y))[0]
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

// splat adds a particle to its pixel. The thread must call finishSplats after its last.
func (in splatInputs) splat(t sl.Thread, b *brush, slot uint32, p Particle) {
	at, inView := in.project(p.Position)
	x, y, depth, w := uint32(at[0]), uint32(at[1]), at[2], at[3]
	if !inView || in.depthTest && in.occludes(x, y, depth) {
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
		in.flush(t)
	}
	in.checkOverflow(b)
}

type splatPoolInputs struct {
	splatInputs
	pool pool
}

func splatPool(t sl.Thread, in splatPoolInputs) {
	var brush brush
	in.pool.eachInChunk(t, func(slot uint32, stored packedParticle) {
		if p := in.pool.unpack(stored, 0); p.alive() {
			in.splat(t, &brush, slot, p)
		}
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
