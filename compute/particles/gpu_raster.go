package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// A pixel's light is summed in 64 bits, a third for each channel, so a particle takes one atomic addition.
// Whoever makes a channel overflow sees so in the old value, and counts that in a spill.

const (
	channelBits = 21
	// quanta is the steps in white. A particle's light is rounded to them by chance, so the faintest still add up.
	quanta = 1 << 14
	// Without wideAtomics the sum takes two additions.
	wideAtomics = true
)

type tallies struct {
	// These two are one buffer.
	sums      gpu.Buffer[uint64]
	sumHalves gpu.Buffer[[2]uint32]
	// spills has one more than there are pixels, which holds the number of the last draw that spilt at all.
	spills gpu.Buffer[[3]uint32]
	draw   uint32
}

func (t tallies) lastToSpill() *uint32 { return &t.spills.At(t.spills.Len() - 1)[0] }

type plotting struct {
	tallies
	ageing ageing
	// toPixels takes a position to the pixel and the depth, before dividing. A metre is scale pixels wide where the divisor is one.
	toPixels      mgl32.Mat4
	scale, fog    float32
	width, height int
	surveying
	testsDepth bool
}

const tileSide = 16

// surveying finds the nearest depth in each tile of the picture. That fits a core's own cache, and spares most particles a fetch from farther off.
type surveying struct {
	depth       gpu.Image
	nearest     gpu.Buffer[float32]
	tilesAcross int
}

// survey has a thread for each column of each row of tiles.
func survey(t sl.Thread, in surveying) {
	var depth float32
	for y := range tileSide {
		depth = sl.Max(depth, in.depth.Load(t.X, t.Y*tileSide+y)[0])
	}
	nearest := &sl.Shared[[groupThreads / tileSide]uint32](t)[t.Index/tileSide]
	sl.AtomicMax(nearest, math.Float32bits(depth))
	if t.Barrier(); t.X%tileSide == 0 && t.X/tileSide < in.tilesAcross {
		*in.nearest.At(t.Y*in.tilesAcross + t.X/tileSide) = math.Float32frombits(*nearest)
	}
}

func (in surveying) hides(x, y int, depth float32) bool {
	return depth < *in.nearest.At(int(uint(y)/tileSide)*in.tilesAcross + int(uint(x)/tileSide)) && depth < in.depth.Load(x, y)[0]
}

func (in plotting) plot(slot int, p Particle) {
	at := in.toPixels.Mul4x1(p.Position.Vec4(1))
	inverse := 1 / at[3]
	x, y, z := at[0]*inverse, at[1]*inverse, at[2]*inverse
	if inView := at[3] > 0 && sl.Min(sl.Min(x, y), z) >= 0 && x < float32(in.width) && y < float32(in.height) && z <= 1; !inView {
		return
	}
	if in.testsDepth && in.hides(int(int32(x)), int(int32(y)), z) {
		return
	}
	in.ageing.apply(&p)
	side := sl.Min(p.Size*in.scale*inverse, 1)
	light := p.Color.Vec3().Mul(p.Color[3] * side * side * sl.Exp(-in.fog*at[3]) * quanta)
	light = sl.Clamp(sl.Offset(light, float32(sl.Hash(uint32(slot))>>16)/(1<<16)), 0, 1<<channelBits-1)
	r, g, b := uint32(light[0]), uint32(light[1]), uint32(light[2])
	in.add(int(int32(y))*in.width+int(int32(x)), r|g<<channelBits, g>>(32-channelBits)|b<<(2*channelBits-32))
}

func (t tallies) add(pixel int, low, high uint32) {
	carries := func(old, added, sum uint32) uint32 { return old&added | (old|added)&^sum }
	var oldLow, oldHigh uint32
	if wideAtomics {
		old := sl.AtomicAdd(t.sums.At(pixel), uint64(high)<<32|uint64(low))
		oldLow, oldHigh = uint32(old), uint32(old>>32)
	} else {
		oldLow = sl.AtomicAdd(&t.sumHalves.At(pixel)[0], low)
	}
	lowCarries := carries(oldLow, low, oldLow+low)
	if !wideAtomics {
		oldHigh = sl.AtomicAdd(&t.sumHalves.At(pixel)[1], high+lowCarries>>31)
	}
	highCarries := carries(oldHigh, high, oldHigh+high+lowCarries>>31)
	// A carry also adds one step to the next channel, which is far too little to see beside what made it.
	for channel, carried := range [3]uint32{lowCarries >> (channelBits - 1), highCarries >> (2*channelBits - 33), highCarries >> 31} {
		if carried&1 != 0 {
			sl.AtomicAdd(&t.spills.At(pixel)[channel], 1)
			*t.lastToSpill() = t.draw
		}
	}
}

type plottingPart struct {
	plotting
	part Part
}

func plotPart(t sl.Thread, in plottingPart) {
	if t.X >= int(*in.part.Used.At(0)) {
		return
	}
	if p := in.part.load(t.X).unpack(); p.alive() {
		in.plot(t.X, p)
	}
}

type compositing struct {
	tallies
	light  gpu.Image
	clears bool
	// brightest keeps a pixel finite in the image's format.
	brightest float32
}

// composite adds the tallies to the image, and clears them for the next draw.
//
//scoria:group 32, 4
func composite(t sl.Thread, in compositing) {
	const full = 1 << channelBits
	width, _ := in.light.Size()
	pixel := t.Y*width + t.X
	sum, spill := *in.sumHalves.At(pixel), [3]uint32{}
	if *in.lastToSpill() == in.draw {
		spill = *in.spills.At(pixel)
	}
	if spill != [3]uint32{} {
		*in.spills.At(pixel) = [3]uint32{}
	} else if sum == [2]uint32{} && !in.clears {
		return
	}
	*in.sumHalves.At(pixel) = [2]uint32{}
	added := mgl32.Vec4{
		float32(sum[0]%full) + full*float32(spill[0]),
		float32((sum[0]>>channelBits|sum[1]<<(32-channelBits))%full) + full*float32(spill[1]),
		float32(sum[1]>>(2*channelBits-32)) + 2*full*float32(spill[2]), // blue has the spare bit
	}
	under := mgl32.Vec4{3: 1}
	if !in.clears {
		under = in.light.Load(t.X, t.Y)
	}
	in.light.Store(t.X, t.Y, sl.Min(under.Add(added.Mul(1.0/quanta)), sl.Splat[mgl32.Vec4](in.brightest)))
}
