package scene

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// turnRate is the radians that a drag of the screen's height turns a camera by.
const turnRate = 3.5

// turned changes a camera's yaw and pitch. It keeps it upright, and short of looking straight up or down.
func turned(c lit.Camera, drag mgl32.Vec2) lit.Camera {
	const maxPitch = 1.55
	forward := c.Rotation.Normalize().Rotate(mgl32.Vec3{0, 0, -1})
	right := c.Rotation.Normalize().Rotate(mgl32.Vec3{1, 0, 0})
	yaw := float32(math.Atan2(float64(-right[2]), float64(right[0]))) - turnRate*drag[0]
	pitch := float32(math.Asin(float64(mgl32.Clamp(forward[1], -1, 1)))) - turnRate*drag[1]
	pitch = mgl32.Clamp(pitch, -maxPitch, maxPitch)
	c.Rotation = mgl32.QuatRotate(yaw, mgl32.Vec3{0, 1, 0}).Mul(mgl32.QuatRotate(pitch, mgl32.Vec3{1, 0, 0}))
	return c
}

func isFinite(c lit.Camera) bool {
	return finite.All(c.Position[:]...) && finite.All(c.Rotation.Len(), c.Height)
}

func halfFieldOfView(c lit.Camera) float64 {
	c.FillDefaults()
	return float64(max(c.FieldOfView, shading.MinFieldOfView)) / 2
}

// An Orbit swings a camera around a point.
type Orbit struct {
	Camera *lit.Camera
	Target mgl32.Vec3
}

// OrbitAround puts a camera where it sees all of a box, from a little above and to the right, and returns its orbit.
func OrbitAround(camera *lit.Camera, box Box) *Orbit {
	if !finite.All(box.Radius()) {
		box = Box{}
	}
	radius := cmp.Or(box.Radius(), 1)
	distance := 1.05 * radius / float32(math.Sin(halfFieldOfView(*camera)))
	camera.Position = box.Center().Add(mgl32.Vec3{1, 0.6, 1.6}.Normalize().Mul(distance))
	camera.Near = radius / 100
	if camera.Height != 0 {
		camera.Height = 2.1 * radius
		camera.Far = 100 * radius
	}
	*camera = camera.LookAt(box.Center())
	return &Orbit{Camera: camera, Target: box.Center()}
}

// Steer takes what engine.Frame.Steering returns: turn swings the camera, pan and move shift its target, and zoom draws it nearer.
// A step that would leave a NaN or an infinity is ignored.
func (o *Orbit) Steer(turn, pan mgl32.Vec2, zoom float32, move mgl32.Vec3) {
	c := turned(o.Camera.LookAt(o.Target), turn)
	zoomFactor := float32(math.Pow(0.88, float64(zoom)))
	distance := c.Position.Sub(o.Target).Len() * zoomFactor
	c.Height *= zoomFactor
	viewHeight := c.Height // at the target
	if viewHeight == 0 {
		viewHeight = 2 * distance * float32(math.Tan(halfFieldOfView(c)))
	}
	shift := mgl32.Vec3{-pan[0], pan[1], 0}.Add(move.Mul(0.5)).Mul(viewHeight)
	target := o.Target.Add(c.Rotation.Rotate(shift))
	c.Position = target.Add(c.Rotation.Rotate(mgl32.Vec3{0, 0, distance}))
	if isFinite(c) && zoomFactor > 0 { // no zoom leads back from a distance of zero
		*o.Camera = c
		o.Target = target
	}
}

// A Fly moves a camera freely.
type Fly struct {
	Camera *lit.Camera
	// Speed is in metres a second, and the first Steer makes a zero one 5.
	Speed float32

	started bool
}

// Steer takes what engine.Frame.Steering returns: turn and pan both look around, zoom changes the speed, and move flies.
// A step that would leave a NaN or an infinity is ignored.
func (f *Fly) Steer(turn, pan mgl32.Vec2, zoom float32, move mgl32.Vec3) {
	if !f.started {
		f.started = true
		f.Speed = cmp.Or(f.Speed, 5)
	}
	speed := f.Speed * float32(math.Pow(1.2, float64(zoom)))
	c := turned(*f.Camera, turn.Add(pan))
	c.Position = c.Position.Add(c.Rotation.Rotate(move.Mul(speed)))
	if isFinite(c) && finite.All(zoom) {
		*f.Camera = c
		f.Speed = speed
	}
}
