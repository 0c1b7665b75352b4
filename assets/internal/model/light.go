package model

import (
	"cmp"
	"math"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
)

// LightKind is the type of a light.
type LightKind uint8

// The kinds of light. A directional light and a spot light shine along their node's -Z.
const (
	PointLight LightKind = iota
	SpotLight
	DirectionalLight
)

// A Light is a point, spot or directional light, as in KHR_lights_punctual.
type Light struct {
	Kind  LightKind
	Color mgl32.Vec3
	// Intensity is in candela, or for a directional light in lux. In a model, Range is zero for no limit.
	Intensity, Range float32
	// A spot light fades between these angles from its axis.
	InnerAngle, OuterAngle float32
	// NoShadow lets it shine through everything, which for a point or spot light is cheaper.
	NoShadow bool

	hasDefaults uint32
}

// lightDefaults lets scenes on several goroutines take the same light.
var lightDefaults sync.Mutex

// FillDefaults makes a zero Color white, a zero Intensity 1, a zero Range infinite and a zero OuterAngle 45 degrees.
// Only the first call does anything, so a zero that is set afterwards means zero. A scene calls it on the lights that it is given.
func (l *Light) FillDefaults() {
	if atomic.LoadUint32(&l.hasDefaults) != 0 {
		return
	}
	lightDefaults.Lock()
	defer lightDefaults.Unlock()
	if l.hasDefaults != 0 {
		return
	}
	// These two are written only if they change, since another goroutine may be uploading the light's model.
	if l.Color == (mgl32.Vec3{}) {
		l.Color = mgl32.Vec3{1, 1, 1}
	}
	if l.Intensity == 0 {
		l.Intensity = 1
	}
	l.Range = cmp.Or(l.Range, float32(math.Inf(1)))
	l.OuterAngle = cmp.Or(l.OuterAngle, math.Pi/4)
	atomic.StoreUint32(&l.hasDefaults, 1)
}
