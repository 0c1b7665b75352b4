package probe

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// commitRays blends a ray into its probe.
//
//scoria:group groupSize
func commitRays(t sl.Thread, in inputs) {
	j, probes := in.jobOf(t), in.lighting.Probes
	radiance := in.rays.Layer(0).Load(j.atlasX, j.atlasY)
	if blend := in.probes.At(int(j.slot)).blend; blend < 1 {
		radiance = sl.Mix(probes.Radiance.Load(j.atlasX, j.atlasY), radiance, blend)
	}
	probes.Radiance.Store(j.atlasX, j.atlasY, radiance)
	probes.Occluders.Store(j.atlasX, j.atlasY, in.rays.Layer(1).Load(j.atlasX, j.atlasY))
}

// convolveIrradiance has a thread for each texel of a probe's irradiance. It weights the rays by their cosines, four to a bilinear tap.
//
//scoria:group groupSize
func convolveIrradiance(t sl.Thread, in inputs) {
	const side, taps = shading.IrradianceSide, shading.ProbeSide / 2
	if t.X >= side*side {
		return
	}
	slot, probes := *in.jobs.At(t.Group.Y), in.lighting.Probes
	x, y := t.X%side, t.X/side
	normal := shading.FromOctahedron(sl.Offset(mgl32.Vec2{float32(x), float32(y)}.Mul(2.0/(side-1)), -1)).Normalize()
	var sum mgl32.Vec4
	var weights, squares float32
	for tap := range int32(taps * taps) {
		within := sl.Offset(mgl32.Vec2{float32(tap % taps), float32(tap / taps)}, 0.5).Mul(1.0 / taps)
		direction := shading.FromOctahedron(sl.Offset(within.Mul(2), -1))
		lengthSqr := direction.LenSqr()
		weight := sl.Max(direction.Dot(normal), 0) / (lengthSqr * lengthSqr)
		light := probes.RadianceAt(slot, within).Mul(weight)
		sum = sum.Add(light)
		squares += light.Vec3().LenSqr()
		weights += weight
	}
	column, row := shading.ProbeTile(slot)
	own := sum.Mul(1 / weights)
	probes.Irradiance.Store(column*side+x, row*side+y, own)
	in.noisy.Store(column*side+x, row*side+y, own.Vec3().Vec4(noiseOf(squares, sum.Vec3().LenSqr())/weights))

	if t.X > 0 {
		return
	}
	p := in.probes.At(int(slot))
	p.updated = in.frameNumber
	if slot != shading.EyeProbe {
		tableX, tableY := p.key.Texel()
		probes.Table.StoreUint(tableX, tableY, p.key.Tag()|shading.ProbeReady|slot)
	}
}

// A small window or a patch of sun meets a ray of one probe and none of the next, which would mottle the walls.
// So where few rays have found the light, a probe takes the mean of its neighbours'. Light that many have found stays sharp.

// noiseOf estimates the error of a sum of samples, from the sum of their squares and the square of their sum.
// It is zero if they are as even as those of an open sky.
func noiseOf(sumOfSquares, squareOfSum float32) float32 {
	const evenSamples = 11
	return sl.Sqrt(sl.Max(sumOfSquares-squareOfSum/evenSamples, 0))
}

// fullNoise is the share of their light at which the neighbours' noise has a probe take their mean alone.
const fullNoise = 0.3

// A probe is the middle one of a block of 3x3x3.
const (
	blockSize   = 27
	blockMiddle = blockSize / 2
)

// neighbors has a bit for each of a block that its middle one can blend with, and their slots.
type neighbors struct {
	mask  uint32
	slots [blockSize]uint32
}

// neighbor returns the slot of one of a probe's block, if it is up to date and the two see each other.
func (in inputs) neighbor(own uint32, index int32) (slot uint32, isUsable bool) {
	probes, key := in.lighting.Probes, in.probes.At(int(own)).key
	if index == blockMiddle || own == shading.EyeProbe || key.IsStandIn() {
		return own, index == blockMiddle
	}
	var offset mgl32.Vec3
	for axis, step := range [...]int32{index%3 - 1, index/3%3 - 1, index/9 - 1} {
		key.Cell[axis] += step
		offset[axis] = float32(step)
	}
	slot, exists := probes.Find(key)
	there, _ := probes.Sees(own, offset)
	back, _ := probes.Sees(slot, offset.Mul(-1))
	return slot, exists && in.isWanted(in.probes.At(int(slot))) && there*back > 0.5
}

// denoise has a thread for each texel of a probe's irradiance. It leaves the openness as it is.
//
//scoria:group groupSize
func denoise(t sl.Thread, in inputs) {
	const side = shading.IrradianceSide
	own, found := *in.jobs.At(t.Group.Y), sl.Shared[neighbors](t)
	if t.X < blockSize {
		if slot, isUsable := in.neighbor(own, int32(t.X)); isUsable {
			found.slots[t.X] = slot
			sl.AtomicOr(&found.mask, 1<<t.X)
		}
	}
	t.Barrier()
	if t.X >= side*side {
		return
	}
	texelOf := func(slot uint32) (x, y int) {
		column, row := shading.ProbeTile(slot)
		return column*side + t.X%side, row*side + t.X/side
	}
	var sum mgl32.Vec4
	for mask := found.mask; mask != 0; mask &= mask - 1 {
		sum = sum.Add(in.noisy.Load(texelOf(found.slots[bits.TrailingZeros32(mask)])))
	}
	irradiance := in.lighting.Probes.Irradiance
	x, y := texelOf(own)
	mean := sum.Vec3().Mul(1 / float32(bits.OnesCount32(found.mask)))
	blend := shading.Saturate(sum[3] / (fullNoise*sum.Vec3().Len() + 1e-20))
	sharp := irradiance.Load(x, y)
	irradiance.Store(x, y, sl.Mix(sharp.Vec3(), mean, blend).Vec4(sharp[3]))
}
