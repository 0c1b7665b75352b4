package mips

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A dispatch takes each tile of its source through several levels without rounding them.
// The last level also goes to a float buffer, the carry, as the source of the next dispatch.

// The reductions.
const (
	Average = iota
	AverageChannels
	Min
	Max
)

// What the kernels are written for.
const (
	mostLevels   = 6
	groupThreads = 256
	stripThreads = 128
	evenTileSide = 64 // in source texels
	// sharedTexels is 16 KiB, which every device has. Twice as much also halved the speed, by leaving room for fewer groups.
	sharedTexels = 1024
)

// Each variant of a kernel sets these.
const (
	threads     = groupThreads
	levelImages = mostLevels // that the device can bind
	reduceBy    = Average
	readsCarry  = false
	readsPacked = false
	// holdsBytes is for a mean of an 8-bit image, whose texels are all finite and which every device can filter.
	holdsBytes = false
	stripLanes = 32
	// knownLevels is how many to make, if that is known here. Knowing spares each store its checks.
	knownLevels = 0
)

type inputs struct {
	Source, PackedSource sl.Image
	Levels               [mostLevels]sl.Image
	// These are one buffer. Barriers would have to order its memory too, if a kernel wrote it and read it under one name.
	CarryIn, CarryOut sl.Buffer[mgl32.Vec4]
	SourceSize        xy
	LevelCount        int
	Tile              int // a group's side at the last level
	// CarryFrom is where the source starts in the carry, and CarryTo where the last level does, or -1.
	CarryFrom, CarryTo int
	// Runs is for strips: across and down, over each of their levels.
	Runs [3][2]run
}

// An xy is a place or a size, in texels.
type xy [2]int

func (p xy) plus(q xy) xy     { return xy{p[0] + q[0], p[1] + q[1]} }
func (p xy) times(n int) xy   { return xy{p[0] * n, p[1] * n} }
func (p xy) within(q xy) bool { return p[0] < q[0] && p[1] < q[1] }

func shrink(size xy, levels int) xy { return xy{max(size[0]>>levels, 1), max(size[1]>>levels, 1)} }

func area(size xy) int { return size[0] * size[1] }

// A worker is a thread, in the layer that its group has.
type worker struct {
	sl.Thread
	inputs
}

func (w worker) levels() int {
	if knownLevels > 0 {
		return knownLevels
	}
	return w.LevelCount
}

func (w worker) carried(start int, size, p xy) int {
	return start + (w.Group.Z*size[1]+p[1])*size[0] + p[0]
}

func weighted(texel mgl32.Vec4) mgl32.Vec4 {
	if reduceBy != Average {
		return texel
	}
	// A weight that never quite reaches zero lets wholly clear areas keep their plain average.
	weight := sl.Max(texel[3], 1e-20)
	return texel.Vec3().Mul(weight).Vec4(weight)
}

func (w worker) fetch(p xy) mgl32.Vec4 {
	if readsCarry {
		return *w.CarryIn.At(w.carried(w.CarryFrom, w.SourceSize, p))
	}
	return weighted(w.Source.Layer(w.Group.Z).Load(p[0], p[1]))
}

// middleOf returns the texture coordinate at which the 2x2 texels from a corner meet.
func (w worker) middleOf(corner xy) mgl32.Vec2 {
	return mgl32.Vec2{float32(corner[0]+1) / float32(w.SourceSize[0]), float32(corner[1]+1) / float32(w.SourceSize[1])}
}

// gather brings those texels at once, as they are stored. Decoding half of the image
// this way moves work from the busy texture units to the idle arithmetic ones.
func (w worker) gather(corner xy) func(xy) mgl32.Vec4 {
	bits := w.PackedSource.Layer(w.Group.Z).GatherUint(w.middleOf(corner))
	rows := [2][2]uint32{{bits[3], bits[2]}, {bits[0], bits[1]}}
	return func(q xy) mgl32.Vec4 {
		word := rows[q[1]][q[0]]
		return weighted(mgl32.Vec4{linear(byteOf(word, 0)), linear(byteOf(word, 1)), linear(byteOf(word, 2)), byteOf(word, 3) * (1.0 / 255)})
	}
}

// byteOf sets a byte in the last bits of 2^23, which is quicker than a conversion.
func byteOf(word, i uint32) float32 {
	return math.Float32frombits(0x4b000000|word>>(8*i)&255) - 1<<23
}

// linear decodes sRGB from 0 to 255, with a minimax quartic in place of the power. It is within a twentieth of a step.
func linear(x float32) float32 {
	const u = 1.0 / 255
	y := 0.00106368 + x*(0.02807874*u+x*(0.56196815*u*u+x*(0.5238362*u*u*u-x*(0.11538445*u*u*u*u))))
	if x < 0.04045/u {
		y = x * (u / 12.92)
	}
	return y
}

func (w worker) store(level int, p xy, value mgl32.Vec4) {
	if level == w.levels() && w.CarryTo >= 0 {
		*w.CarryOut.At(w.carried(w.CarryTo, shrink(w.SourceSize, level), p)) = value
	}
	if reduceBy == Average {
		value = value.Vec3().Mul(1 / value[3]).Vec4(value[3])
	}
	w.Levels[min(uint(level-1), levelImages-1)].Layer(w.Group.Z).Store(p[0], p[1], value)
}

func combine(a, b mgl32.Vec4) mgl32.Vec4 {
	if reduceBy == Min {
		return sl.Min(a, b)
	}
	if reduceBy == Max {
		return sl.Max(a, b)
	}
	return a.Add(b)
}

// finish turns four combined texels into one.
func finish(four mgl32.Vec4) mgl32.Vec4 {
	if reduceBy >= Min {
		return four
	}
	return four.Mul(0.25)
}

// square reduces the 2x2 texels from a corner.
func square(corner xy, texel func(xy) mgl32.Vec4) mgl32.Vec4 {
	at := func(x, y int) mgl32.Vec4 { return texel(corner.plus(xy{x, y})) }
	return finish(combine(combine(at(0, 0), at(1, 0)), combine(at(0, 1), at(1, 1))))
}
