package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/render/lit"
)

// A Follow is a third-person camera, which trails behind a node. Its fields can be changed at any time.
// The first Update writes the defaults into it. After that, zero means zero.
type Follow struct {
	Camera *lit.Camera
	// Offset is from the target to the camera, and defaults to (0, 3, 6). Aim is from the target to the point looked at.
	Offset, Aim mgl32.Vec3
	// Lag is the seconds by which the camera trails. It defaults to 0.15, and a negative one is none.
	Lag float32
	// Turns has Offset and Aim turn about +Y with the target, whose front is its -Z,
	// or with FrontIsPlusZ its +Z, as a glTF model's is. Either way, an Offset along +Z is behind it.
	Turns, FrontIsPlusZ bool
	// Radius, if it is not zero, is the clearance that the camera keeps in front of whatever would hide the point looked at.
	Radius float32
	// Ignore is the layers that the camera goes through. It should have the target's own.
	Ignore Layers

	started bool
	// teleports is the count that target had in the last Update.
	target    Node
	teleports uint32
	position  [3]smoothed
	heading   smoothed
	// pulledIn is the share of the way to the point looked at that walls have taken.
	pulledIn float32
}

// A smoothed is a number that follows its goal with exponential smoothing.
type smoothed struct{ value, goal float64 }

// step takes the elapsed time in units of the lag. It is the exact solution for a goal
// that has moved at a constant speed since the last step, so the frame rate does not show.
func (s *smoothed) step(goal, lags float64) {
	if lags > 0 {
		s.value = goal + (s.value-s.goal)*math.Exp(-lags) + (goal-s.goal)*math.Expm1(-lags)/lags
		s.goal = goal
	}
}

// Update moves the camera on by some seconds. The first call puts it in place at once, as does the first after a [Node.Teleport].
// While the target or a field has a NaN or an infinity, the camera stays where it is. Such a dt counts as zero.
func (f *Follow) Update(target Node, dt float32) {
	matrix := target.Matrix()
	at := matrix.Col(3).Vec3()
	usable := finite.All(matrix[:]...) && finite.All(f.Offset[:]...) && finite.All(f.Aim[:]...) && finite.All(f.Lag, f.Radius)
	if !target.Exists() || f.Camera == nil || !usable {
		return
	}
	teleported := target == f.target && target.data().teleports != f.teleports
	f.target = target
	f.teleports = target.data().teleports
	lags := math.Inf(1)
	if !f.started {
		f.started = true
		f.Offset = cmp.Or(f.Offset, mgl32.Vec3{0, 3, 6})
		f.Lag = cmp.Or(f.Lag, 0.15)
	} else if f.Lag > 0 && !teleported {
		lags = max(secondsOrZero(dt), 0) / float64(f.Lag)
	}
	for axis := range f.position {
		f.position[axis].step(float64(at[axis]), lags)
	}
	// The heading turns the short way round, and stays as it is while the target points straight up or down.
	heading := f.heading.goal
	back := matrix.Col(2)
	if f.FrontIsPlusZ {
		back = back.Mul(-1)
	}
	if math.Hypot(float64(back[0]), float64(back[2])) > 1e-3*float64(back.Len()) {
		heading += math.Remainder(math.Atan2(float64(back[0]), float64(back[2]))-heading, 2*math.Pi)
	}
	f.heading.step(heading, lags)

	turn := mgl32.QuatIdent()
	if f.Turns {
		turn = mgl32.QuatRotate(float32(math.Remainder(f.heading.value, 2*math.Pi)), mgl32.Vec3{0, 1, 0})
	}
	trailing := mgl32.Vec3{float32(f.position[0].value), float32(f.position[1].value), float32(f.position[2].value)}
	aim := turn.Rotate(f.Aim)
	f.Camera.Position = trailing.Add(turn.Rotate(f.Offset))
	if f.Offset != f.Aim { // at the point looked at, there is no direction to it
		*f.Camera = f.Camera.LookAt(trailing.Add(aim))
	}
	if f.Radius > 0 {
		f.avoidWalls(target.scene, at.Add(aim), lags)
	}
}

// avoidWalls is a spring arm: it pulls the camera in at once, and lets it out gently. It starts from the target itself, since the trailing point cuts corners.
func (f *Follow) avoidWalls(s *Scene, from mgl32.Vec3, lags float64) {
	if lags > 0 {
		f.pulledIn *= float32(math.Exp(-lags))
	}
	// A target's origin is often at its feet, where the floor would stop the sweep, or be taken for a ceiling.
	s.updateQueryTree(f.Ignore)
	start := sphereOf(from.Add(mgl32.Vec3{1: f.Radius / 16}), f.Radius)
	if start.Valid() {
		contacts := s.depenetrate(&start, f.Ignore)
		if len(contacts) > 0 {
			from = start.Center.Vec3()
		}
	}
	arm := f.Camera.Position.Sub(from)
	if hit, found := s.Sweep(from, f.Radius, arm, f.Ignore); found {
		f.pulledIn = max(f.pulledIn, 1-hit.Distance/arm.Len())
	}
	f.Camera.Position = from.Add(arm.Mul(1 - f.pulledIn))
}
