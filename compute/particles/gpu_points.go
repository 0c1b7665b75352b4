package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// Points are rasterised in compute, which is far faster than the hardware's blending for primitives of one pixel.
// A pixel's colour is summed in fixed point in 64 bits, a third for each channel, so a particle takes one atomic addition.
// The thread that makes a channel overflow sees so in the old value, and counts that in a second buffer.

const (
	channelBits = 21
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
	// overflows has an element past the pixels, for lastOverflow.
	overflows gpu.Buffer[[3]uint32]
	drawID    uint32
}

// lastOverflow holds the ID of the last draw in which any pixel overflowed. Other draws need not read the overflows.
func (a accumulator) lastOverflow() *uint32 { return &a.overflows.At(a.overflows.Len() - 1)[0] }

// add takes the low and high words of a packed colour.
func (a accumulator) add(pixel int, low, high uint32) {
	// carriesOf has a bit set for each bit of an addition that carried out.
	carriesOf := func(old, added, sum uint32) uint32 { return old&added | (old|added)&^sum }
	var oldLow, oldHigh uint32
	if int64Atomics {
		old := sl.AtomicAdd(a.sums.At(pixel), uint64(high)<<32|uint64(low))
		oldLow, oldHigh = uint32(old), uint32(old>>32)
	} else {
		oldLow = sl.AtomicAdd(&a.sumWords.At(pixel)[0], low)
	}
	lowCarries := carriesOf(oldLow, low, oldLow+low)
	if !int64Atomics {
		oldHigh = sl.AtomicAdd(&a.sumWords.At(pixel)[1], high+lowCarries>>31)
	}
	highCarries := carriesOf(oldHigh, high, oldHigh+high+lowCarries>>31)
	// An overflow also adds one unit to the next channel, which is far too little to see beside what made it.
	overflowed := [3]uint32{lowCarries >> (channelBits - 1), highCarries >> (2*channelBits - 33), highCarries >> 31}
	for channel, carries := range overflowed {
		if carries&1 != 0 {
			sl.AtomicAdd(&a.overflows.At(pixel)[channel], 1)
			*a.lastOverflow() = a.drawID
		}
	}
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

func (in tiledDepth) occludes(x, y int, depth float32) bool {
	tile := uint32(y)/tileSide*uint32(in.tilesAcross) + uint32(x)/tileSide
	return depth < *in.tileNearest.At(int(tile)) && depth < in.depth.Load(x, y)[0]
}

type splatInputs struct {
	accumulator
	curves lifeCurves
	// toPixels takes a position to the pixel and the depth, before the perspective divide.
	toPixels mgl32.Mat4
	// pixelsPerMetre holds where W is one.
	pixelsPerMetre, fogDensity float32
	width, height              int
	tiledDepth
	depthTest bool
}

// splat adds a particle to its pixel.
func (in splatInputs) splat(slot int, p Particle) {
	clip := in.toPixels.Mul4x1(p.Position.Vec4(1))
	invW := 1 / clip[3]
	x, y, z := clip[0]*invW, clip[1]*invW, clip[2]*invW
	inView := clip[3] > 0 && sl.Min(sl.Min(x, y), z) >= 0 && x < float32(in.width) && y < float32(in.height) && z <= 1
	if !inView {
		return
	}
	if in.depthTest && in.occludes(int(int32(x)), int(int32(y)), z) {
		return
	}
	in.curves.apply(&p)
	side := sl.Min(p.Size*in.pixelsPerMetre*invW, 1)
	color := p.Color.Vec3().Mul(p.Color[3] * side * side * sl.Exp(-in.fogDensity*clip[3]) * fixedOne)
	dither := float32(sl.Hash(uint32(slot))>>16) / (1 << 16)
	color = sl.Clamp(sl.Offset(color, dither), 0, 1<<channelBits-1)
	r, g, b := uint32(color[0]), uint32(color[1]), uint32(color[2])
	pixel := int(int32(y)*int32(in.width) + int32(x))
	in.add(pixel, r|g<<channelBits, g>>(32-channelBits)|b<<(2*channelBits-32))
}

type splatPartInputs struct {
	splatInputs
	part Part
}

func splatPart(t sl.Thread, in splatPartInputs) {
	if t.X >= int(*in.part.Used.At(0)) {
		return
	}
	if p := in.part.load(t.X).unpack(); p.alive() {
		in.splat(t.X, p)
	}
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
	const channelRange = 1 << channelBits
	width, _ := in.target.Size()
	pixel := t.Y*width + t.X
	sum := *in.sumWords.At(pixel)
	var overflow [3]uint32
	if *in.lastOverflow() == in.drawID {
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
		float32(sum[1]>>(2*channelBits-32)) + 2*channelRange*float32(overflow[2]), // blue has the spare bit
	}
	background := mgl32.Vec4{3: 1}
	if !in.clears {
		background = in.target.Load(t.X, t.Y)
	}
	in.target.Store(t.X, t.Y, sl.Min(background.Add(added.Mul(1.0/fixedOne)), sl.Splat[mgl32.Vec4](in.maxValue)))
}
