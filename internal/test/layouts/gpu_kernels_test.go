package layouts_test

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A particle has 32 bytes, and a compactParticle is stored in 16.
type (
	particle struct {
		Position mgl32.Vec3
		Age      float32
		Velocity mgl32.Vec3
		Size     float32
	}
	compactParticle struct {
		Position mgl32.Vec3 `gpu:"fixed,bits=21,min=-512,max=512"`
		Age      float32    `gpu:"half"`
		Velocity mgl32.Vec3 `gpu:"half"`
	}
)

type (
	onSlice[T any] struct {
		Items []T
		Order gpu.Buffer[uint32]
		Dt    float32
	}
	onArray[T any] struct {
		Items gpu.Array[T]
		Order gpu.Buffer[uint32]
		Dt    float32
	}
	onBuffer[T any] struct {
		Items gpu.Buffer[T]
		Order gpu.Buffer[uint32]
		Dt    float32
	}
)

func scatter(t sl.Thread, in onSlice[particle]) {
	r := sl.NewRand(t.X, 0)
	in.Items[t.X] = particle{Position: r.Direction(), Age: r.Float32(), Velocity: r.Direction(), Size: r.Float32()}
}

func scatterCompact(t sl.Thread, in onSlice[compactParticle]) {
	r := sl.NewRand(t.X, 0)
	in.Items[t.X] = compactParticle{Position: r.Direction(), Age: r.Float32(), Velocity: r.Direction()}
}

func (p *particle) fall(dt float32) {
	p.Velocity[1] -= 9.8 * dt
	p.Position = p.Position.Add(p.Velocity.Mul(dt))
	p.Age += dt
}

//scoria:group 256
func step(t sl.Thread, in onSlice[particle]) { in.Items[t.X].fall(in.Dt) }

//scoria:group 256
func stepInAnyOrder(t sl.Thread, in onSlice[particle]) { in.Items[*in.Order.At(t.X)].fall(in.Dt) }

//scoria:group 256
func age(t sl.Thread, in onSlice[particle]) { in.Items[t.X].Age += in.Dt }

//scoria:group 256
func stepWhole(t sl.Thread, in onSlice[particle]) {
	p := in.Items[t.X]
	p.fall(in.Dt)
	p.Velocity = p.Velocity.Mul(1 - in.Dt)
	p.Size += in.Dt
	in.Items[t.X] = p
}

//scoria:group 256
func stepWholeInAnyOrder(t sl.Thread, in onSlice[particle]) {
	t.X = int(*in.Order.At(t.X))
	stepWhole(t, in)
}

// smooth finds a neighbour on a grid, by way of the coordinates in a flat index.
func smooth(t sl.Thread, in onSlice[particle]) {
	side := int32(in.Order.Len())
	row := int32(t.X) / side
	cell := [3]int32{int32(t.X) % side, row % side, row / side}
	for axis := range cell {
		neighbour := cell
		neighbour[axis] = min(cell[axis]+1, side-1)
		p := in.Items[(neighbour[2]*side+neighbour[1])*side+neighbour[0]]
		in.Items[t.X].Size += p.Position.Dot(p.Velocity)
	}
}

func stepTransposed(t sl.Thread, in onSlice[particle]) {
	side := in.Order.Len()
	in.Items[t.X%side*side+t.X/side].fall(in.Dt)
}

type permutation struct {
	From, To gpu.Array[particle]
	Order    gpu.Buffer[uint32]
}

func permute(t sl.Thread, in permutation) { *in.To.At(t.X) = *in.From.At(int(*in.Order.At(t.X))) }

func (p *compactParticle) fall(dt float32) {
	p.Velocity[1] -= 9.8 * dt
	p.Position = p.Position.Add(p.Velocity.Mul(dt))
	p.Age += dt
}

//scoria:group 256
func stepCompact(t sl.Thread, in onSlice[compactParticle]) { in.Items[t.X].fall(in.Dt) }

//scoria:group 256
func stepCompactWhole(t sl.Thread, in onSlice[compactParticle]) {
	p := in.Items[t.X]
	p.fall(in.Dt)
	in.Items[t.X] = p
}

// A mixed has every kind of number, and arrays whose elements are less than a word, several words, and neither.
type mixed struct {
	Flag  bool
	Wide  int64
	Small int8
	Pairs [2]struct {
		Count uint16
		Mass  float32
	}
	_      uint16
	Bytes  [5]uint8
	Fixed  [4]float32 `gpu:"fixed,bits=11,min=-100,max=900"`
	Halves [3]float32 `gpu:"half"`
	Short  int16
	Left   uint32
}

// change keeps to values that the tags hold exactly.
func (m *mixed) change(k int) {
	m.Flag = !m.Flag
	m.Wide = m.Wide<<20 - int64(m.Small)
	m.Small -= 100
	m.Pairs[k%2].Count += uint16(m.Bytes[(k+1)%5])
	m.Pairs[(k+1)%2].Mass += m.Fixed[k%4]
	m.Bytes[k%5] *= 3
	m.Fixed[(k+2)%4] += m.Halves[k%3]
	m.Halves[(k+1)%3] *= -2
	m.Short = -m.Short
}

// changeMixed takes three elements a thread, by way of slices, ranges, pointers and whole values.
func changeMixed(t sl.Thread, in onSlice[mixed]) {
	own := in.Items[3*t.X : min(3*t.X+3, len(in.Items))]
	largest := &own[0]
	for i := range own {
		own[i].change(t.X + i)
		if own[i].Short > largest.Short {
			largest = &own[i]
		}
	}
	own[0], *largest = *largest, own[0]
}

type (
	partsOnSlices struct {
		Parts    [2][]particle
		Optional []particle
	}
	partsOnArrays struct {
		Parts    [2]gpu.Array[particle]
		Optional gpu.Array[particle]
	}
)

// countInParts picks an array at run time.
func countInParts(t sl.Thread, in partsOnSlices) {
	p := &in.Parts[t.X%2][t.X/2]
	p.Size = float32(t.X + len(in.Parts[t.X%2]))
	if in.Optional != nil {
		p.Age = in.Optional[0].Age
	}
}

// A shared has fields in one word.
type shared struct {
	Bytes  [2]uint8
	Half   float32 `gpu:"half"`
	Sum    float32
	Least  float32
	Visits int32
}

// writeOneField has a thread for each of the word's fields, along Y.
func writeOneField(t sl.Thread, in onArray[shared]) {
	s := in.Items.At(t.X)
	if t.Y < 2 {
		s.Bytes[t.Y]++
	} else {
		s.Half++
	}
}

// writeNeighbours has neighbouring threads write to one word in one instruction.
func writeNeighbours(t sl.Thread, in onArray[shared]) { in.Items.At(t.X / 2).Bytes[t.X%2]++ }

func accumulate(t sl.Thread, in onArray[shared]) {
	s := in.Items.At(t.X % in.Items.Len())
	sl.AtomicAdd(&s.Sum, 0.5)
	sl.AtomicMin(&s.Least, -float32(t.X))
	sl.AtomicAdd(&s.Visits, 1)
}

func atomicOnHalf(t sl.Thread, in onArray[shared]) { sl.AtomicAdd(&in.Items.At(t.X).Half, 1) }

// A rounded has one number in each encoding.
type rounded struct {
	Half     float32 `gpu:"half"`
	Fixed    float32 `gpu:"fixed,bits=21,min=-512,max=512"`
	Positive float32 `gpu:"fixed,bits=8,min=10,max=14"`
}

type roundingInputs struct {
	Items  gpu.Array[rounded]
	Values gpu.Buffer[float32]
	Step   rounded
	Times  int32
}

func addSteps(t sl.Thread, in roundingInputs) {
	r := in.Items.At(t.X)
	for range in.Times {
		r.Half += in.Step.Half
		r.Fixed += in.Step.Fixed
		r.Positive += in.Step.Positive
	}
}

func storeValues(t sl.Thread, in roundingInputs) {
	x := *in.Values.At(t.X)
	*in.Items.At(t.X) = rounded{Half: x, Fixed: x, Positive: x}
}

type (
	corner struct {
		Position mgl32.Vec2 `gpu:"fixed,bits=12,min=-4,max=4"`
		Color    [4]uint8
	}
	placement struct {
		Spare  float32
		Offset mgl32.Vec3 `gpu:"half"`
	}
	attributes struct {
		sl.Vertex
		Position mgl32.Vec4
		Color    mgl32.Vec4
		Offset   mgl32.Vec3
	}
	drawArrays struct {
		Corners    gpu.Array[corner]
		Placements gpu.Array[placement] `gpu:"instance"`
		Indices    gpu.Buffer[uint16]   `gpu:"index"`
	}
	drawBuffers struct {
		Corners    gpu.Buffer[corner]
		Placements gpu.Buffer[placement] `gpu:"instance"`
		Indices    gpu.Buffer[uint16]    `gpu:"index"`
	}
)

func place(a attributes, _ drawArrays) (mgl32.Vec4, mgl32.Vec4) {
	return a.Position.Add(a.Offset.Vec4(0)), a.Color
}

func paint(_ sl.Fragment, color mgl32.Vec4, _ drawArrays) mgl32.Vec4 { return color }
