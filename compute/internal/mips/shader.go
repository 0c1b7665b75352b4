package mips

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A dispatch downsamples each tile of its source through up to six levels, in the manner of a single-pass
// downsampler: that saves the barrier and the trip through memory that each level would cost, and rounds nothing
// between levels. The last level also goes to a scratch buffer of floats, as the source of the next dispatch.
//
// The filter is a box, weighted by area, so along an odd side a texel has three taps. plan.go chooses among three kernels.

// The reductions.
const (
	Average = iota
	AverageChannels
	Min
	Max
)

// What the kernels are written for.
const (
	maxLevels    = 6
	groupThreads = 256
	stripThreads = 128
	evenTileSide = 64 // in source texels
	// sharedTexels is 16 KiB, which every device has. Twice as much also halved the speed, by lowering occupancy.
	sharedTexels = 1024
)

// Each variant of a kernel sets these.
const (
	threads      = groupThreads
	levelImages  = maxLevels // that the device can bind
	reduction    = Average
	readsScratch = false
	readsPacked  = false
	isLayered    = true
	// isUnorm8 is for a mean of an 8-bit image, whose texels are all finite and which every device can filter.
	isUnorm8   = false
	stripLanes = 32
	// knownLevels is how many to make, if that is known here. Knowing spares each store its checks.
	knownLevels = 0
)

type inputs struct {
	Source, PackedSource sl.Image
	Levels               [maxLevels]sl.Image
	// These are one buffer. Barriers would have to order its memory too, if a kernel wrote it and read it under one name.
	ScratchIn, ScratchOut sl.Buffer[mgl32.Vec4]
	SourceSize            xy
	LevelCount            int
	Tile                  int // a group's side at the last level
	// ScratchFrom is where the source starts in the scratch buffer, and ScratchTo where the last level does, or -1.
	ScratchFrom, ScratchTo int
	// Weights is for strips: horizontal and vertical, for each of their levels.
	Weights [3][2]axisWeights
}

// An xy is a position or a size, in texels.
type xy [2]int

// narrow is for a number that is known to fit 32 bits, where the compiler cannot tell. It keeps the arithmetic on it in 32 bits.
func narrow(n int) int { return int(int32(n)) }

func (p xy) plus(q xy) xy     { return xy{narrow(p[0] + q[0]), narrow(p[1] + q[1])} }
func (p xy) times(n int) xy   { return xy{p[0] * n, p[1] * n} }
func (p xy) within(q xy) bool { return p[0] < q[0] && p[1] < q[1] }

func mipSize(size xy, levels int) xy { return xy{max(size[0]>>levels, 1), max(size[1]>>levels, 1)} }

func area(size xy) int { return size[0] * size[1] }

// An invocation is a thread with its inputs. Its group's Z is the layer.
type invocation struct {
	sl.Thread
	inputs
}

func (inv invocation) levels() int {
	if knownLevels > 0 {
		return knownLevels
	}
	return inv.LevelCount
}

// layerOf returns the group's layer of an image. A lone one is bound as a plain 2D image, which needs no checks.
func (inv invocation) layerOf(image sl.Image) sl.Image {
	if isLayered {
		return image.Layer(inv.Group.Z)
	}
	return image
}

// hasLayer is always true. A kernel that tests it first needs no check of the layer at each fetch and store.
func (inv invocation) hasLayer() bool {
	if !isLayered {
		return true
	}
	in := func(image sl.Image) bool { return uint(inv.Group.Z) < uint(image.Layers()) }
	inLevel := func(level int) bool { return knownLevels < level || in(inv.Levels[level-1]) }
	return (readsScratch || in(inv.Source)) && (!readsPacked || in(inv.PackedSource)) &&
		inLevel(1) && inLevel(2) && inLevel(3) && inLevel(4) && inLevel(5) && inLevel(6)
}

func (inv invocation) scratchIndex(start int, size, p xy) int {
	return narrow(start + (inv.Group.Z*size[1]+p[1])*size[0] + p[0])
}

func premultiply(texel mgl32.Vec4) mgl32.Vec4 {
	if reduction != Average {
		return texel
	}
	return weightByAlpha(texel)
}

// weightByAlpha has a weight that never quite reaches zero, so that fully transparent areas keep their plain average.
func weightByAlpha(c mgl32.Vec4) mgl32.Vec4 {
	weight := sl.Max(c[3], 1e-20)
	return mgl32.Vec4{c[0] * weight, c[1] * weight, c[2] * weight, weight}
}

func (inv invocation) fetch(p xy) mgl32.Vec4 {
	if readsScratch {
		return *inv.ScratchIn.At(inv.scratchIndex(inv.ScratchFrom, inv.SourceSize, p))
	}
	return premultiply(inv.layerOf(inv.Source).Load(p[0], p[1]))
}

// gatherUV returns the texture coordinate at which the 2x2 texels from a corner meet.
func (inv invocation) gatherUV(corner xy) mgl32.Vec2 {
	return mgl32.Vec2{float32(corner[0]+1) / float32(inv.SourceSize[0]), float32(corner[1]+1) / float32(inv.SourceSize[1])}
}

// gather fetches those texels at once, undecoded. Decoding half of the image
// this way moves work from the busy texture units to the idle arithmetic ones.
func (inv invocation) gather(corner xy) func(xy) mgl32.Vec4 {
	bits := inv.layerOf(inv.PackedSource).GatherUint(inv.gatherUV(corner))
	rows := [2][2]uint32{{bits[3], bits[2]}, {bits[0], bits[1]}}
	return func(q xy) mgl32.Vec4 {
		word := rows[q[1]][q[0]]
		return premultiply(mgl32.Vec4{decodeSRGB(byteOf(word, 0)), decodeSRGB(byteOf(word, 1)), decodeSRGB(byteOf(word, 2)), byteOf(word, 3) * (1.0 / 255)})
	}
}

// byteOf returns a byte as a float. Converting a lone byte is slow, so one at either end of the word is set
// in the mantissa of 2^23, and the others are converted where they are, which needs no shift.
func byteOf(word, i uint32) float32 {
	if i == 1 || i == 2 {
		return float32(word&(255<<(8*i))) * math.Float32frombits((127-8*i)<<23)
	}
	return math.Float32frombits(0x4b000000|word>>(8*i)&255) - 1<<23
}

// decodeSRGB decodes sRGB from 0 to 255, with a minimax quartic in place of the power. It is within a twentieth of an 8-bit step.
func decodeSRGB(x float32) float32 {
	const u = 1.0 / 255
	y := 0.00106368 + x*(0.02807874*u+x*(0.56196815*u*u+x*(0.5238362*u*u*u-x*(0.11538445*u*u*u*u))))
	if x < 0.04045/u {
		y = x * (u / 12.92)
	}
	return y
}

func (inv invocation) store(level int, p xy, value mgl32.Vec4) {
	if level == inv.levels() && inv.ScratchTo >= 0 {
		*inv.ScratchOut.At(inv.scratchIndex(inv.ScratchTo, mipSize(inv.SourceSize, level), p)) = value
	}
	if reduction == Average {
		value = value.Vec3().Mul(1 / value[3]).Vec4(value[3])
	}
	inv.layerOf(inv.Levels[min(uint(level-1), levelImages-1)]).Store(p[0], p[1], value)
}

func combine(a, b mgl32.Vec4) mgl32.Vec4 {
	if reduction == Min {
		return sl.Min(a, b)
	}
	if reduction == Max {
		return sl.Max(a, b)
	}
	return a.Add(b)
}

// normalize turns four combined texels into one.
func normalize(four mgl32.Vec4) mgl32.Vec4 {
	if reduction >= Min {
		return four
	}
	return four.Mul(0.25)
}

// reduceSquare reduces the 2x2 texels from a corner.
func reduceSquare(corner xy, texel func(xy) mgl32.Vec4) mgl32.Vec4 {
	at := func(x, y int) mgl32.Vec4 { return texel(corner.plus(xy{x, y})) }
	return normalize(combine(combine(at(0, 0), at(1, 0)), combine(at(0, 1), at(1, 1))))
}
