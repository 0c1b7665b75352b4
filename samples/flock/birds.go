package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// The weights of the three rules of Reynolds' boids, and the cruising speed. Try other numbers while it runs.
const (
	cohesion   = 2.0
	alignment  = 3.5
	separation = 2.6
	speed      = 6.0
)

// A Bird flies in two dimensions.
type Bird struct{ Position, Velocity mgl32.Vec2 }

// Flock is the inputs of every kernel, and of the draw.
type Flock struct {
	Birds, Sorted gpu.Buffer[Bird]
	Cells         gpu.Buffer[Cell]
	Time, Dt      float32
	// View is the size of the part of the sky that the screen shows. Hawk is the cursor, which scares birds while Hunting.
	View, Hawk mgl32.Vec2
	Hunting    bool
}

// Spawn gives each bird a random position and heading.
func Spawn(t sl.Thread, f Flock) {
	random := sl.NewRand(t.X, 0)
	*f.Birds.At(t.X) = Bird{
		Position: mgl32.Vec2{random.Between(0, columns), random.Between(0, rows)},
		Velocity: sl.Rotate(mgl32.Vec2{speed, 0}, random.Between(-math.Pi, math.Pi)),
	}
}

// Fly steers a bird towards its neighbours' centre and heading, and away from the nearest.
func Fly(t sl.Thread, f Flock) {
	bird := *f.Birds.At(t.X)
	// The sums are fixed-point, so that they do not depend on the order in which atomics sorted the birds.
	var center, heading, away fixedVec2
	var neighbours float32
	column, row := gridPosition(bird.Position)
	for near := range 9 { // its own cell and the eight around it
		cell := *f.Cells.At(cellAt(column+near%3-1, row+near/3-1))
		for i := range cell.Count {
			other := f.Sorted.At(int(cell.Start + i))
			offset := wrapped(other.Position.Sub(bird.Position), -0.5)
			if squared := offset.LenSqr(); squared < 1 && squared > 0 {
				center.add(offset)
				heading.add(other.Velocity)
				away.add(offset.Mul(-1 / (squared + 0.004)))
				neighbours++
			}
		}
	}
	// A slow, shifting wind keeps the flocks from all settling on one heading.
	force := sl.Rotate(mgl32.Vec2{2.5, 0}, 9*sl.Noise3(bird.Position.Mul(0.06).Vec3(0.1*f.Time)))
	if neighbours > 0 {
		steer := center.value().Mul(cohesion).Add(heading.value().Mul(alignment)).Add(away.value().Mul(separation))
		force = force.Add(steer.Mul(1 / neighbours)).Sub(bird.Velocity.Mul(alignment))
	}
	if f.Hunting {
		fromHawk := bird.Position.Sub(f.Hawk)
		force = force.Add(fromHawk.Mul(60 * sl.Exp(-fromHawk.LenSqr()/16)))
	}
	velocity := bird.Velocity.Add(force.Mul(f.Dt))
	// Ease towards the cruising speed.
	velocity = velocity.Mul(sl.Mix(1, speed/max(velocity.Len(), 0.01), 3*f.Dt))
	*f.Birds.At(t.X) = Bird{
		Position: wrapped(bird.Position.Add(velocity.Mul(f.Dt)), 0),
		Velocity: velocity,
	}
}

// wrapped wraps a point into the range from start to start+1, in units of the sky's size.
func wrapped(p mgl32.Vec2, start float32) mgl32.Vec2 {
	sky := mgl32.Vec2{columns, rows}
	return p.Sub(sl.Mul(sl.Floor(sl.Offset(sl.Div(p, sky), -start)), sky))
}

// A fixedVec2 is a vector with 12 fractional bits.
type fixedVec2 [2]int32

func (s *fixedVec2) add(v mgl32.Vec2) {
	s[0] += int32(4096 * v[0])
	s[1] += int32(4096 * v[1])
}

func (s *fixedVec2) value() mgl32.Vec2 {
	return mgl32.Vec2{float32(s[0]), float32(s[1])}.Mul(1.0 / 4096)
}

// outline is two triangles: the beak, a wing tip and the tail.
var outline = [6]mgl32.Vec2{{1, 0}, {-0.9, 0.7}, {-0.4, 0}, {1, 0}, {-0.4, 0}, {-0.9, -0.7}}

// BirdVertex places one of a bird's six vertices, and colours it by its heading.
func BirdVertex(v sl.Vertex, f Flock) (position mgl32.Vec4, color mgl32.Vec3) {
	bird := f.Birds.At(v.Index / 6)
	corner := outline[v.Index%6]
	corner[1] *= 0.75 + 0.25*sl.Sin(12*f.Time+float32(v.Index/6)) // flap the wings
	size := 11 / sl.Sqrt(float32(f.Birds.Len()+2000))
	angle := sl.Atan2(bird.Velocity[1], bird.Velocity[0])
	p := sl.Div(bird.Position.Add(sl.Rotate(corner.Mul(1.6*size), angle)), f.View)
	hue := sl.Offset(sl.Cos(sl.Offset(mgl32.Vec3{0, 1.3, 2.4}, angle)).Mul(0.42), 0.58)
	return sl.Offset(p.Mul(2), -1).Vec4(0, 1), sl.Mul(hue, hue).Mul(0.8 + 0.4*corner[0])
}

// BirdFragment outputs the interpolated colour.
func BirdFragment(_ sl.Fragment, color mgl32.Vec3, _ Flock) mgl32.Vec4 { return color.Vec4(1) }
