package particles

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Source is an emitter that runs in a system. Its fields can be changed at any time.
type Source struct {
	// Emitter is read in each step, so it can be shared.
	Emitter *Emitter
	// Place is its transform in the system's space, and starts as the identity. Births are spread along the path from the last step's.
	Place  mgl32.Mat4
	Paused bool

	system    *System
	index     int        // in the system's sources
	lastPlace mgl32.Mat4 // or zero
	// phase is the progress towards the next birth, from 0 to 1.
	phase float64
	// serial counts its births.
	seed, serial uint32
	pendingBurst int
}

// Add starts an emitter.
func (s *System) Add(e *Emitter) *Source {
	// Starting half way keeps round rates and times from putting a birth on the edge between two steps.
	source := &Source{Emitter: e, Place: mgl32.Ident4(), system: s, index: len(s.sources), phase: 0.5, seed: s.nextSeed()}
	if e != nil {
		e.FillDefaults()
	}
	s.sources = append(s.sources, source)
	return source
}

// Remove stops the source for good. Its particles live on, and a burst that it has waiting still comes.
func (src *Source) Remove() {
	s := src.system
	if s == nil {
		return
	}
	src.flushBurst()
	last := len(s.sources) - 1
	s.sources[src.index] = s.sources[last]
	s.sources[src.index].index = src.index
	s.sources[last] = nil
	s.sources = s.sources[:last]
	src.system = nil
}

// Burst has n particles born at the start of the next step, wherever the source is by then.
func (src *Source) Burst(n int) { src.pendingBurst += max(n, 0) }

// Teleport has the next step's births all come at Place, and not along the path from the last step's.
func (src *Source) Teleport() { src.lastPlace = mgl32.Mat4{} }

func (src *Source) flushBurst() {
	burst := emission{from: src.Place, to: src.Place, seed: src.seed, serial: src.serial}
	src.system.queue(src.Emitter, burst, src.pendingBurst)
	src.serial += uint32(src.pendingBurst)
	src.pendingBurst = 0
}

// Burst has n particles born at the start of the next step, around a position in the system's space. The emitter is read at once.
func (s *System) Burst(e *Emitter, position mgl32.Vec3, n int) {
	place := mgl32.Translate3D(position.Elem())
	s.queue(e, emission{from: place, to: place, seed: s.nextSeed()}, n)
}

func (s *System) nextSeed() uint32 {
	s.seed++
	return s.seed
}

// emit queues the source's births for a step.
func (src *Source) emit(dt float32) {
	if src.Emitter != nil {
		src.Emitter.FillDefaults() // in case it has been replaced
	}
	src.flushBurst()
	if !allFinite(src.Place[:]...) {
		src.lastPlace = mgl32.Mat4{}
		return
	}
	from := cmp.Or(src.lastPlace, src.Place)
	src.lastPlace = src.Place
	if src.Paused || src.Emitter == nil || src.Emitter.Rate == 0 {
		return
	}
	rate := float64(src.Emitter.Rate)
	if !(rate > 0 && rate <= math.MaxFloat32) {
		src.system.fail(fmt.Errorf("an emitter's Rate is %v, and must be a number that is not negative", rate))
		return
	}
	bornBy := func(time float64) (n, phase float64) { return math.Modf(min(src.phase+rate*max(time, 0), 1<<52)) }
	born, phase := bornBy(float64(dt))
	// Those that would be dead by the end of a long step are skipped, or they would take the slots of the later ones.
	expired, _ := bornBy(float64(dt) - src.maxLife())
	births := emission{
		seed:     src.seed,
		serial:   src.serial + uint32(int(expired)),
		delay:    float32((expired + 1 - src.phase) / rate),
		interval: float32(1 / rate),
		from:     from,
		to:       src.Place,
	}
	src.phase = phase
	src.serial += uint32(int(born))
	src.system.queue(src.Emitter, births, int(born-expired))
}

// maxLife allows for the rounding of a life to a half float, or to a shorter one. A custom birth kernel can give any life.
func (src *Source) maxLife() float64 {
	life := src.Emitter.Life
	if longest := float64(max(life[0], life[1])); longest > 0 && !src.system.customBirth {
		if src.system.compact.isSet() {
			return max(longest, minLife) * (1 + 1.0/64)
		}
		return longest * (1 + 1.0/1024)
	}
	return math.Inf(1)
}

// queue adds n births to the next step. Those past the capacity cannot all find a slot, so the device is not told of them.
// Births at a position that is not finite are skipped.
func (s *System) queue(e *Emitter, births emission, n int) {
	if n <= 0 || !allFinite(births.to[:]...) {
		return
	}
	accepted := min(n, s.capacity-s.births)
	s.droppedOnHost += n - accepted
	if accepted <= 0 {
		return
	}
	if e != nil {
		births.Emitter = *e
	}
	if err := births.resolve(); err != nil {
		s.fail(err)
		return
	}
	births.first = uint32(s.births)
	s.emissions = append(s.emissions, births)
	s.births += accepted
}
