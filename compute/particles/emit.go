package particles

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// A Source is an emitter that runs in a system. Its fields can be changed at any time.
type Source struct {
	// Emitter is read in each step, so it can be shared.
	Emitter *Emitter
	// Place is in the system's space, and starts as its origin. Births are spread along the way from the last step's.
	Place  mgl32.Mat4
	Paused bool

	system *System
	rank   int // among the system's sources
	// was is Place in the last step, or zero. Due is how far on the next birth is, from 0 to 1.
	was          mgl32.Mat4
	due          float64
	seed, serial uint32
	burst        int
}

// Add starts an emitter.
func (s *System) Add(e *Emitter) *Source {
	// Starting half way keeps round rates and times from putting a birth on the edge between two steps.
	source := &Source{Emitter: e, Place: mgl32.Ident4(), system: s, rank: len(s.sources), due: 0.5, seed: s.nextSeed()}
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
	s.sources[src.rank] = s.sources[last]
	s.sources[src.rank].rank = src.rank
	s.sources[last] = nil
	s.sources = s.sources[:last]
	src.system = nil
}

// Burst has n particles born at the start of the next step, at the place that the source has by then.
func (src *Source) Burst(n int) { src.burst += max(n, 0) }

func (src *Source) flushBurst() {
	src.system.queue(src.Emitter, emission{from: src.Place, to: src.Place, seed: src.seed, serial: src.serial}, src.burst)
	src.serial, src.burst = src.serial+uint32(src.burst), 0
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

func (src *Source) run(dt float32) {
	if src.Emitter != nil {
		src.Emitter.FillDefaults() // in case it has been replaced
	}
	src.flushBurst()
	if !finite.All(src.Place[:]...) {
		src.was = mgl32.Mat4{}
		return
	}
	from := cmp.Or(src.was, src.Place)
	src.was = src.Place
	if src.Paused || src.Emitter == nil || src.Emitter.Rate == 0 {
		return
	}
	rate := float64(src.Emitter.Rate)
	if !(rate > 0 && rate <= math.MaxFloat32) {
		src.system.fail(fmt.Errorf("an emitter's Rate is %v, and must be a number that is not negative", rate))
		return
	}
	bornBy := func(time float64) (n, due float64) { return math.Modf(min(src.due+rate*max(time, 0), 1<<52)) }
	n, due := bornBy(float64(dt))
	// Those that would be dead by the end of a long step must not take the room of the later ones.
	gone, _ := bornBy(float64(dt) - src.longestLife())
	births := emission{
		seed: src.seed, serial: src.serial + uint32(int(gone)), delay: float32((gone + 1 - src.due) / rate), interval: float32(1 / rate), from: from, to: src.Place,
	}
	src.due, src.serial = due, src.serial+uint32(int(n))
	src.system.queue(src.Emitter, births, int(n-gone))
}

// longestLife allows for the rounding of a stored life. A user's birth can give any.
func (src *Source) longestLife() float64 {
	life := src.Emitter.Life
	if longest := float64(max(life[0], life[1])); longest > 0 && !src.system.ownBirth {
		return longest * (1 + 1.0/1024)
	}
	return math.Inf(1)
}

// queue adds n births to the next step. Those past the capacity cannot all find room, so the device is not told of them.
// Births at a place that is not finite are passed over.
func (s *System) queue(e *Emitter, births emission, n int) {
	if n <= 0 || !finite.All(births.to[:]...) {
		return
	}
	taken := min(n, s.capacity-s.births)
	if s.refused += n - taken; taken <= 0 {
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
	s.emissions, s.births = append(s.emissions, births), s.births+taken
}
