package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// words are the most that a thread loads in one instruction.
type words [4]uint32

// A packedParticle is a particle as it is stored. For a compact one, see gpu_compact.go; it has no motion.
type packedParticle struct {
	// position ends with the age. motion is the velocity, and then the life and the size as half floats.
	position, motion words
	color, seed      uint32
}

// storage is a structure of arrays, so that the loads of neighbouring threads coalesce.
// Both formats share its bindings, so one shader serves every system.
type storage struct {
	// In place of motions, compact particles have their pool's coast. A buffer of its own would be more than some shaders can bind.
	positions, motions gpu.Buffer[words]
	// Most steps write neither of these, and few read the seeds.
	colors, seeds gpu.Buffer[uint32]
	compact       compactFormat
}

// A kernel takes particles of either format, unless it is compiled for one.
const (
	eitherFormat = 0
	fullOnly     = 1
	compactOnly  = 2
	kernelFormat = eitherFormat
)

func (f compactFormat) isSet() bool {
	if kernelFormat == eitherFormat {
		return f.extent != 0
	}
	return kernelFormat == compactOnly
}

// ifInRange is for indices that always are. A loop in which nothing can panic needs no test before each store, and takes a tenth less time.
func ifInRange[T any](b gpu.Buffer[T], i uint32, use func(*T)) {
	if inRange(b, i) {
		use(b.At(int(i)))
	}
}

func storeInRange[T any](b gpu.Buffer[T], i uint32, value T) {
	ifInRange(b, i, func(to *T) { *to = value })
}

func inRange[T any](b gpu.Buffer[T], i uint32) bool { return i < uint32(b.Len()) }

// has is inRange for all that load reads.
func (s storage) has(slot uint32) bool {
	return inRange(s.positions, slot) && inRange(s.colors, slot) && inRange(s.seeds, slot) && (s.compact.isSet() || inRange(s.motions, slot))
}

func (s storage) load(slot uint32) packedParticle {
	i := int(slot)
	p := packedParticle{position: *s.positions.At(i), color: *s.colors.At(i), seed: *s.seeds.At(i)}
	if !s.compact.isSet() {
		p.motion = *s.motions.At(i)
	}
	return p
}

func (s storage) store(slot uint32, p packedParticle) {
	*s.positions.At(int(slot)) = p.position
	*s.colors.At(int(slot)) = p.color
	*s.seeds.At(int(slot)) = p.seed
	if !s.compact.isSet() {
		*s.motions.At(int(slot)) = p.motion
	}
}

// unpack needs the step's dt only for the newborn.
func (s storage) unpack(stored packedParticle, dt float32) Particle {
	if s.compact.isSet() {
		return s.compact.unpack(stored, dt)
	}
	lifeAndSize := sl.UnpackHalves(stored.motion[3])
	return Particle{
		Position: stored.position.vec3(),
		Velocity: stored.motion.vec3(),
		Age:      math.Float32frombits(stored.position[3]),
		Life:     lifeAndSize[0],
		Size:     lifeAndSize[1],
		Color:    sl.UnpackBytes(stored.color),
		Seed:     stored.seed,
	}
}

// storeNewborn takes a particle whose age is less the time until its birth, which is at most dt.
func (s storage) storeNewborn(slot uint32, p Particle, dt float32, noise ditherer) {
	if s.compact.isSet() {
		p.Life = roundLife(p.Life)
	}
	*s.seeds.At(int(slot)) = p.Seed
	s.storeLook(slot, &p, noise)
	s.storeMotion(slot, &p, dt, noise)
}

// update writes what a step has changed. Bits are compared, so that a driver can see which fields a kernel never changes.
func (s storage) update(slot uint32, before, p *Particle, noise ditherer) {
	differ := func(a, b float32) bool { return math.Float32bits(a) != math.Float32bits(b) }
	if s.compact.isSet() && differ(p.Life, before.Life) {
		p.Life = roundLife(p.Life)
	}
	if p.Seed != before.Seed {
		storeInRange(s.seeds, slot, p.Seed)
	}
	a, b := p.Color, before.Color
	if differ(a[0], b[0]) || differ(a[1], b[1]) || differ(a[2], b[2]) || differ(a[3], b[3]) || differ(p.Size, before.Size) {
		s.storeLook(slot, p, noise)
	}
	s.storeMotion(slot, p, 0, noise)
}

// storeMotion writes what every step changes. Afterwards p is alive only if later kernels will find it so.
func (s storage) storeMotion(slot uint32, p *Particle, dt float32, noise ditherer) {
	if s.compact.isSet() {
		storeInRange(s.positions, slot, s.compact.packMotion(p, dt, noise))
		return
	}
	lifeAndSize := sl.PackHalves(mgl32.Vec2{p.Life, p.Size})
	storeInRange(s.positions, slot, wordsOf(p.Position, math.Float32bits(p.Age)))
	storeInRange(s.motions, slot, wordsOf(p.Velocity, lifeAndSize))
	p.Life, p.Size = sl.UnpackHalves(lifeAndSize).Elem()
}

// storeLook writes the colour and, if the particle is compact, the size.
func (s storage) storeLook(slot uint32, p *Particle, noise ditherer) {
	if s.compact.isSet() {
		storeInRange(s.colors, slot, packLook(p, ditherer(sl.Hash(uint32(noise)))))
		return
	}
	color := sl.PackBytes(p.Color)
	storeInRange(s.colors, slot, color)
	p.Color = sl.UnpackBytes(color)
}

func wordsOf(v mgl32.Vec3, last uint32) words {
	return words{math.Float32bits(v[0]), math.Float32bits(v[1]), math.Float32bits(v[2]), last}
}

func (w words) vec3() mgl32.Vec3 {
	return mgl32.Vec3{math.Float32frombits(w[0]), math.Float32frombits(w[1]), math.Float32frombits(w[2])}
}
