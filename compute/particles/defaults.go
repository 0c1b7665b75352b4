package particles

import (
	"cmp"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/shaders/sl"
)

// The bits of Emitter.settled. Spread has a default only in a Cone, and OtherColor follows Color until it is given a value.
const (
	basicsSettled uint32 = 1 << iota
	spreadSettled
	otherColorSettled
)

// emitterDefaults lets systems on several goroutines take the same emitter.
var emitterDefaults sync.Mutex

// FillDefaults gives the fields that are zero their defaults, once each: a zero that is set afterwards means zero.
// A source does this itself. Call it on an emitter for [System.Burst] whose colour or size is to reach zero.
func (e *Emitter) FillDefaults() {
	if e.due()&^atomic.LoadUint32(&e.settled) == 0 {
		return
	}
	emitterDefaults.Lock()
	defer emitterDefaults.Unlock()
	due := e.due() &^ e.settled
	if due&basicsSettled != 0 {
		e.Direction = cmp.Or(e.Direction, up)
		e.Life = cmp.Or(e.Life, Range{1})
		e.Size = cmp.Or(e.Size, Range{0.1})
		e.Color = cmp.Or(e.Color, white)
	}
	if due&spreadSettled != 0 {
		e.Spread = cmp.Or(e.Spread, 0.4)
	}
	if due != 0 {
		atomic.OrUint32(&e.settled, due)
	}
}

// due returns the bits that should be set in settled.
func (e *Emitter) due() uint32 {
	bits := basicsSettled
	if e.Shape == Cone {
		bits |= spreadSettled
	}
	if e.OtherColor != (mgl32.Vec4{}) {
		bits |= otherColorSettled
	}
	return bits
}

// resolve checks a copy of an emitter, and makes it what the birth kernel needs.
func (e *Emitter) resolve() error {
	e.FillDefaults()
	if e.settled&otherColorSettled == 0 {
		e.OtherColor = e.Color
	}
	e.Direction = unitOrUp(e.Direction)
	e.Spread = min(e.Spread, math.Pi)
	e.Life = Range{min(e.Life[0], math.MaxFloat32), min(e.Life[1], math.MaxFloat32)} // a pick between infinities is NaN
	if e.Shape > Cone {
		return fmt.Errorf("an emitter's Shape is %d, which is none of the named ones", e.Shape)
	}
	var check numberCheck
	check.field("Radius", e.Radius)
	check.field("Sides", e.Sides[:]...)
	check.field("Direction", e.Direction[:]...)
	check.field("Spread", e.Spread)
	check.field("Life", e.Life[:]...)
	check.field("Speed", e.Speed[:]...)
	check.field("Size", e.Size[:]...)
	check.field("Inherit", e.Inherit)
	check.field("Color", e.Color[:]...)
	check.field("OtherColor", e.OtherColor[:]...)
	if check.firstBad != "" {
		return fmt.Errorf("an emitter's %s is infinite or not a number", check.firstBad)
	}
	if c := sl.Max(e.Color, e.OtherColor); max(c[0], c[1], c[2], c[3]) > 1 {
		return fmt.Errorf("an emitter's colour reaches %v, and must be from 0 to 1; make particles brighter with the system's Colors", c)
	}
	return nil
}

// unitOrUp works in 64 bits, where the length of no finite vector overflows or vanishes.
func unitOrUp(v mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return up
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}

// A numberCheck finds the first field that has a NaN or an infinity, which would stay in a particle for the rest of its life.
type numberCheck struct{ firstBad string }

func (c *numberCheck) field(name string, numbers ...float32) {
	if c.firstBad == "" && !finite.All(numbers...) {
		c.firstBad = name
	}
}
