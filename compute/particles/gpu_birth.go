package particles

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders/sl"
)

// Shape is where an emitter's particles start, and which way they go.
type Shape uint32

const (
	// Point sends them from the origin in every direction.
	Point Shape = iota
	// Sphere starts them anywhere within the Radius, and sends them outwards.
	Sphere
	// Box starts them anywhere within the Sides, and sends them along the Direction.
	Box
	// Cone starts them on a disc of the Radius, and sends them along the Direction.
	Cone
)

// A Range is the minimum and maximum of a uniform random number. If the second is the smaller, as in Range{3}, it is always the first.
type Range [2]float32

func (r Range) sample(random *sl.Rand) float32 { return random.Between(r[0], sl.Max(r[0], r[1])) }

// An Emitter says how particles start. The zero value puts white ones at its origin, a tenth of a metre wide, for a second.
// A source writes the defaults into its emitter once, with [Emitter.FillDefaults]. After that, zero means zero.
type Emitter struct {
	Shape  Shape
	Radius float32
	Sides  mgl32.Vec3
	// Direction defaults to +Y. Spread is how far a particle may stray from it, in radians; a Cone's defaults to 0.4.
	Direction mgl32.Vec3
	Spread    float32

	// Rate is particles a second, for a [Source].
	Rate              float32
	Life, Speed, Size Range
	// Inherit is the fraction of the source's own velocity that a particle starts with.
	Inherit float32
	// A particle's colour is between Color, which defaults to white, and OtherColor, which defaults to Color.
	Color, OtherColor mgl32.Vec4

	// defaulted has a bit for each group of fields whose zero now means zero.
	defaulted uint32
}

// orthonormalBasis returns two unit vectors at right angles to each other and to a third.
func orthonormalBasis(axis mgl32.Vec3) (u, v mgl32.Vec3) {
	other := mgl32.Vec3{1, 0, 0}
	if sl.Abs(axis[0]) > 0.7 {
		other = mgl32.Vec3{0, 1, 0}
	}
	u = axis.Cross(other).Normalize()
	return u, axis.Cross(u)
}

// sampleShape returns a uniformly random position and direction, in the emitter's space.
func (e *Emitter) sampleShape(random *sl.Rand) (position, direction mgl32.Vec3) {
	if e.Shape <= Sphere {
		direction = random.Direction()
		if e.Shape == Sphere {
			position = direction.Mul(e.Radius * sl.Pow(random.Float32(), 1.0/3))
		}
		return position, direction
	}
	u, v := orthonormalBasis(e.Direction)
	onCircle := func(radius float32) mgl32.Vec3 {
		angle := random.Between(-math.Pi, math.Pi)
		return u.Mul(radius * sl.Cos(angle)).Add(v.Mul(radius * sl.Sin(angle)))
	}
	if e.Shape == Box {
		position = sl.Mul(e.Sides, mgl32.Vec3{random.Between(-0.5, 0.5), random.Between(-0.5, 0.5), random.Between(-0.5, 0.5)})
	} else {
		position = onCircle(e.Radius * sl.Sqrt(random.Float32()))
	}
	// The direction is uniform over a spherical cap. Working with the sine of half the angle keeps a narrow cap precise.
	sinHalf := sl.Sin(e.Spread/2) * sl.Sqrt(random.Float32())
	axial := e.Direction.Mul(1 - 2*sinHalf*sinHalf)
	radial := onCircle(2 * sinHalf * sl.Sqrt(sl.Max(1-sinHalf*sinHalf, 0)))
	return position, axial.Add(radial)
}

// An emission is one emitter's births in one step.
type emission struct {
	Emitter
	// first is its first birth's index in the step, and serial that in the source's whole life.
	// The serial and the seed decide all that is random, whatever the frame rate.
	first, serial, seed uint32
	// Its first birth comes delay seconds into the step, and the others an interval apart.
	delay, interval float32
	// from and to are the source's transform at the start and the end of the step.
	from, to mgl32.Mat4
}

// BirthInputs is what a kernel that calls [Birth] embeds in its inputs.
type BirthInputs struct {
	clock
	pool      pool
	emissions gpu.Buffer[emission]
	// longestWait bounds how far a newborn's stored age is below zero.
	longestWait float32
}

// findEmission is a binary search for the emission that a birth of this step belongs to.
func (in BirthInputs) findEmission(birth uint32) *emission {
	low, high := int32(0), int32(in.emissions.Len())
	for high-low > 1 {
		if middle := (low + high) >> 1; in.emissions.At(int(middle)).first <= birth {
			low = middle
		} else {
			high = middle
		}
	}
	return in.emissions.At(int(low))
}

// Birth is the body of a kernel that changes how particles start. Change gets each as its emitter
// has made it, in the system's space, with random numbers that are the same at any frame rate.
func Birth(t sl.Thread, in BirthInputs, change func(p *Particle, random *sl.Rand)) {
	c := in.pool.counters.At(0)
	gridStride(t, int(c.births), func(i int) {
		e := in.findEmission(c.firstBirth + uint32(i))
		n := c.firstBirth + uint32(i) - e.first
		random := sl.NewRand(int(e.serial+n), e.seed)

		// Each birth has its own moment within the step, and the source's transform at that moment.
		delay := sl.Min(e.delay+float32(n)*e.interval, in.dt)
		invDt := 1 / sl.Max(in.dt, 1e-9)
		travel := e.to.Sub(e.from)
		transform := e.from.Add(travel.Mul(delay * invDt))

		position, direction := e.sampleShape(&random)
		launch := transform.Mul4x1(direction.Vec4(0)).Mul(e.Speed.sample(&random))
		inherited := travel.Mul4x1(position.Vec4(1)).Mul(e.Inherit * invDt)
		velocity := launch.Add(inherited)
		p := Particle{
			Position: transform.Mul4x1(position.Vec4(1)).Vec3(),
			Velocity: velocity.Vec3(),
			Life:     e.Life.sample(&random),
			Size:     e.Size.sample(&random),
			Color:    sl.Mix(e.Color, e.OtherColor, random.Float32()),
			Seed:     random.Uint32(),
		}
		change(&p, &random)
		p.Age -= c.coastedBefore + delay // so that the step moves it only for the time that is left
		in.pool.storeNewborn(in.pool.slotForBirth(uint32(i)), p, in.longestWait, ditherer(random.Uint32()))
	})
	in.pool.fillHoles(t)
}

func defaultBirth(t sl.Thread, in BirthInputs) { Birth(t, in, func(*Particle, *sl.Rand) {}) }
