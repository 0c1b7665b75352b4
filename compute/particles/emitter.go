package particles

import (
	"cmp"
	"fmt"
	"math"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

var (
	up    = mgl32.Vec3{0, 1, 0}
	white = mgl32.Vec4{1, 1, 1, 1}
)

// The bits of Emitter.defaulted. Spread has a default only in a Cone, and OtherColor follows Color until it is given a value.
const (
	basicsDefaulted uint32 = 1 << iota
	spreadDefaulted
	otherColorSet
)

// defaultsMutex lets systems on several goroutines fill in the defaults of the same emitter or attractor.
var defaultsMutex sync.Mutex

// FillDefaults gives the fields that are zero their defaults, once each: a zero that is set afterwards means zero.
// A source does this itself. Call it on an emitter for [System.Burst] whose colour or size is to reach zero.
func (e *Emitter) FillDefaults() {
	if e.applicableDefaults()&^atomic.LoadUint32(&e.defaulted) == 0 {
		return
	}
	defaultsMutex.Lock()
	defer defaultsMutex.Unlock()
	missing := e.applicableDefaults() &^ e.defaulted
	if missing&basicsDefaulted != 0 {
		e.Direction = cmp.Or(e.Direction, up)
		e.Life = cmp.Or(e.Life, Range{1})
		e.Size = cmp.Or(e.Size, Range{0.1})
		e.Color = cmp.Or(e.Color, white)
	}
	if missing&spreadDefaulted != 0 {
		e.Spread = cmp.Or(e.Spread, 0.4)
	}
	if missing != 0 {
		atomic.OrUint32(&e.defaulted, missing)
	}
}

// applicableDefaults returns the bits that should be set in defaulted.
func (e *Emitter) applicableDefaults() uint32 {
	bits := basicsDefaulted
	if e.Shape == Cone {
		bits |= spreadDefaulted
	}
	if e.OtherColor != (mgl32.Vec4{}) {
		bits |= otherColorSet
	}
	return bits
}

// resolve checks a copy of an emitter, and makes it what the birth kernel needs.
func (e *Emitter) resolve() error {
	e.FillDefaults()
	if e.defaulted&otherColorSet == 0 {
		e.OtherColor = e.Color
	}
	e.Direction = normalizeOrUp(e.Direction)
	e.Spread = min(e.Spread, math.Pi)
	e.Life = Range{min(e.Life[0], math.MaxFloat32), min(e.Life[1], math.MaxFloat32)} // interpolating between infinities gives NaN
	if e.Shape > Cone {
		return fmt.Errorf("an emitter's Shape is %d, which is none of the named ones", e.Shape)
	}
	var check finiteCheck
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

// normalizeOrUp works in 64 bits, where the length of no finite vector overflows or underflows.
func normalizeOrUp(v mgl32.Vec3) mgl32.Vec3 {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	length := math.Sqrt(x*x + y*y + z*z)
	if length == 0 {
		return up
	}
	return mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}
}
