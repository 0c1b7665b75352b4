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

// A Range is the least and the most of a random number. If the second is the smaller, as in Range{3}, it is always the first.
type Range [2]float32

func (r Range) pick(random *sl.Rand) float32 { return random.Between(r[0], sl.Max(r[0], r[1])) }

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
	// Inherit is the share of the source's own velocity that a particle starts with.
	Inherit float32
	// A particle's colour is between Color, which defaults to white, and OtherColor, which defaults to Color.
	Color, OtherColor mgl32.Vec4

	// settled has a bit for each group of fields whose zero means zero.
	settled uint32
}

// across returns two unit vectors at right angles to each other and to a third.
func across(axis mgl32.Vec3) (u, v mgl32.Vec3) {
	other := mgl32.Vec3{1, 0, 0}
	if sl.Abs(axis[0]) > 0.7 {
		other = mgl32.Vec3{0, 1, 0}
	}
	u = axis.Cross(other).Normalize()
	return u, axis.Cross(u)
}

func (e *Emitter) start(random *sl.Rand) (position, direction mgl32.Vec3) {
	if e.Shape <= Sphere {
		if direction = random.Direction(); e.Shape == Sphere {
			position = direction.Mul(e.Radius * sl.Pow(random.Float32(), 1.0/3))
		}
		return position, direction
	}
	u, v := across(e.Direction)
	onCircle := func(radius float32) mgl32.Vec3 {
		angle := random.Between(-math.Pi, math.Pi)
		return u.Mul(radius * sl.Cos(angle)).Add(v.Mul(radius * sl.Sin(angle)))
	}
	if e.Shape == Box {
		position = sl.Mul(e.Sides, mgl32.Vec3{random.Between(-0.5, 0.5), random.Between(-0.5, 0.5), random.Between(-0.5, 0.5)})
	} else {
		position = onCircle(e.Radius * sl.Sqrt(random.Float32()))
	}
	// Even over the cap of a sphere. This is the sine of half the angle, which stays exact for a narrow one.
	half := sl.Sin(e.Spread/2) * sl.Sqrt(random.Float32())
	return position, e.Direction.Mul(1 - 2*half*half).Add(onCircle(2 * half * sl.Sqrt(sl.Max(1-half*half, 0))))
}

// An emission is one emitter's births in one step.
type emission struct {
	Emitter
	// first is its first birth's number in the step, and serial that in the emitter's life, which with the seed decides all that is random.
	first, serial, seed uint32
	// Its first birth comes a delay into the step, and the others an interval apart. Meanwhile it moves from one place to another.
	delay, interval float32
	from, to        mgl32.Mat4
}

// BirthInputs is what a kernel that calls [Birth] embeds in its inputs.
type BirthInputs struct {
	clock
	pool      pool
	emissions gpu.Buffer[emission]
}

func (in BirthInputs) emissionOf(birth uint32) *emission {
	low, high := 0, in.emissions.Len()
	for high-low > 1 {
		if middle := (low + high) >> 1; in.emissions.At(middle).first <= birth {
			low = middle
		} else {
			high = middle
		}
	}
	return in.emissions.At(low)
}

// Birth is the body of a kernel that changes how particles start. Change gets each as its emitter
// has made it, in the system's space, with random numbers that are the same at any frame rate.
func Birth(t sl.Thread, in BirthInputs, change func(p *Particle, random *sl.Rand)) {
	l := in.pool.ledger.At(0)
	share(t, int(l.births), func(i int) {
		e := in.emissionOf(l.firstBirth + uint32(i))
		n := l.firstBirth + uint32(i) - e.first
		random, delay := sl.NewRand(int(e.serial+n), e.seed), sl.Min(e.delay+float32(n)*e.interval, in.dt)
		perSecond := 1 / sl.Max(in.dt, 1e-9)
		travel := e.to.Sub(e.from)
		place := e.from.Add(travel.Mul(delay * perSecond))
		position, direction := e.start(&random)
		velocity := place.Mul4x1(direction.Vec4(0)).Mul(e.Speed.pick(&random)).Add(travel.Mul4x1(position.Vec4(1)).Mul(e.Inherit * perSecond))
		p := Particle{
			Position: place.Mul4x1(position.Vec4(1)).Vec3(), Velocity: velocity.Vec3(), Life: e.Life.pick(&random), Size: e.Size.pick(&random),
			Color: sl.Mix(e.Color, e.OtherColor, random.Float32()), Seed: random.Uint32(),
		}
		change(&p, &random)
		p.Age -= delay // so that the step moves it only for the time that is left
		in.pool.store(in.pool.slotForBirth(uint32(i)), p.pack())
	})
	in.pool.closeUp(t)
}

func usualBirth(t sl.Thread, in BirthInputs) { Birth(t, in, func(*Particle, *sl.Rand) {}) }
