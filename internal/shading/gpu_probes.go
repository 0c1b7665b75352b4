package shading

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Light probes stand on lattices whose spacing doubles from level to level, and a surface uses the level that suits its distance.
// A probe exists only where some surface needs it. It has three octahedral maps: radiance and distance for each of its rays, and irradiance.
// The distances tell which probes a point can see, so light does not leak through walls.
const (
	ProbeLevels = 12
	// ProbeSide is that of the radiance and distance maps.
	ProbeSide = 16
	// IrradianceSide has texels on the map's edges, so it needs no border. It is odd, so that the six axes have texels of their own.
	IrradianceSide = 7
	// ProbesPerRow is for all three atlases.
	ProbesPerRow = 64
	// EyeProbe is the slot of one at the camera, for surfaces that can see no other.
	EyeProbe = 0
)

// The table has a block for each level, and a lattice wraps around in its block. It is wider than a view can be.
const (
	tableSide        = 64
	tableRows        = 32
	ProbeTableWidth  = tableSide * tableRows
	ProbeTableHeight = tableSide * ProbeLevels
)

// A ProbeKey is a point of a lattice.
type ProbeKey struct {
	Cell  [3]int32
	Level int32
}

// Texel returns its place in the table.
func (k ProbeKey) Texel() (x, y int) {
	return int(k.Cell[1]&(tableRows-1)*tableSide + k.Cell[0]&(tableSide-1)), int(k.Level*tableSide + k.Cell[2]&(tableSide-1))
}

// An entry of the table is zero, or a key's tag and a slot, and a flag once the probe has its light.
const (
	ProbeSlotMask = 1<<15 - 1
	ProbeReady    = 1 << 15
	ProbeTagMask  = 0xffff << 16
)

// Tag tells apart the keys that share a texel. It is never zero.
func (k ProbeKey) Tag() uint32 {
	return 1<<31 | uint32(k.Cell[0]>>6&31<<26|k.Cell[1]>>5&31<<21|k.Cell[2]>>6&31<<16)
}

// Corner returns one of the eight keys around a cell.
func (k ProbeKey) Corner(i int32) ProbeKey {
	return ProbeKey{Cell: [3]int32{k.Cell[0] + i&1, k.Cell[1] + i>>1&1, k.Cell[2] + i>>2}, Level: k.Level}
}

// A Lattice says where probes stand.
type Lattice struct {
	Eye mgl32.Vec3
	// Spacing is that of level 0. At a distance d from the eye, it should be Scale + d*Slope times that.
	Spacing, Scale, Slope float32
}

// latticeOffset keeps probes off the planes at round numbers, where walls tend to be.
var latticeOffset = mgl32.Vec3{0.43, 0.37, 0.57}

// LevelAt returns the level for a point. Its fraction says how near the next one is.
func (l Lattice) LevelAt(p mgl32.Vec3) float32 {
	return sl.Clamp(sl.Log2(l.Scale+l.Slope*sl.Distance(p, l.Eye)+1e-9), 0, ProbeLevels-2)
}

// SpacingOf returns a level's, in metres.
func (l Lattice) SpacingOf(level int32) float32 { return l.Spacing * float32(int32(1)<<(level&31)) }

// Position returns a probe's.
func (l Lattice) Position(k ProbeKey) mgl32.Vec3 {
	return mgl32.Vec3{float32(k.Cell[0]), float32(k.Cell[1]), float32(k.Cell[2])}.Add(latticeOffset).Mul(l.SpacingOf(k.Level))
}

// A Receiver is a point of a surface that takes light from probes.
type Receiver struct {
	// Normal is without a normal map. Back leads from the point through open air, as far as whatever is looking at it.
	Position, Normal, Back mgl32.Vec3
}

// A Neighborhood is the cell of one lattice that a receiver is in. Its lengths are in spacings.
type Neighborhood struct {
	Key ProbeKey
	// surface is the receiver's place in the cell. lifted is moved into the open, so that its own surface does not hide it.
	surface, lifted, normal mgl32.Vec3
}

// Around returns a receiver's cell at a level.
func (l Lattice) Around(r Receiver, level int32) Neighborhood {
	perMetre := 1 / l.SpacingOf(level)
	surface := r.Position.Mul(perMetre).Sub(latticeOffset)
	back := r.Back.Mul(sl.Min(0.25*sl.InvSqrt(r.Back.LenSqr()+1e-20), 0.5*perMetre))
	lifted := surface.Add(r.Normal.Mul(0.15)).Add(back)
	cell := sl.Floor(lifted)
	return Neighborhood{
		Key:     ProbeKey{Cell: [3]int32{int32(cell[0]), int32(cell[1]), int32(cell[2])}, Level: level},
		surface: surface.Sub(cell),
		lifted:  lifted.Sub(cell),
		normal:  r.Normal,
	}
}

func cornerOf(i int32) mgl32.Vec3 {
	return mgl32.Vec3{float32(i & 1), float32(i >> 1 & 1), float32(i >> 2)}
}

// facing falls to zero just behind the surface.
func (n Neighborhood) facing(corner int32) float32 {
	return Saturate(0.4 + 4*cornerOf(corner).Sub(n.surface).Dot(n.normal))
}

// Corners returns a bit for each that is in front of the surface.
func (n Neighborhood) Corners() (mask uint32) {
	for i := range int32(8) {
		if n.facing(i) > 0 {
			mask |= 1 << i
		}
	}
	return mask
}

// Probes is the light that has bounced, and the sky's where it can be seen.
type Probes struct {
	Lattice
	Table sl.Image
	// The alpha of Radiance and Irradiance is the share of their rays that reach the sky. Distance is in spacings.
	Radiance, Distance, Irradiance sl.Image
	// Rows is the probes down each atlas.
	Rows float32
}

// ProbeTile returns the column and row of a slot's maps.
func ProbeTile(slot uint32) (column, row int) {
	return int(slot % ProbesPerRow), int(slot / ProbesPerRow)
}

func (p Probes) uv(slot uint32, within mgl32.Vec2) mgl32.Vec2 {
	tile := mgl32.Vec2{float32(slot % ProbesPerRow), float32(slot / ProbesPerRow)}
	return sl.Mul(tile.Add(within), mgl32.Vec2{1.0 / ProbesPerRow, 1 / p.Rows})
}

// inRayMap returns a direction's place in a map of radiance or distance, from 0 to 1, where a filter stays inside it.
func inRayMap(direction mgl32.Vec3) mgl32.Vec2 {
	return sl.Clamp(sl.Offset(ToOctahedron(direction).Mul(0.5), 0.5), 0.51/ProbeSide, 1-0.51/ProbeSide)
}

func inIrradianceMap(normal mgl32.Vec3) mgl32.Vec2 {
	return sl.Offset(ToOctahedron(normal).Mul(0.5*(IrradianceSide-1)/IrradianceSide), 0.5)
}

// RadianceAt samples a probe at a place in its map.
func (p Probes) RadianceAt(slot uint32, within mgl32.Vec2) mgl32.Vec4 {
	return p.Radiance.SampleLevel(p.uv(slot, within), 0)
}

// IrradianceOf returns a probe's for a normal, divided by π.
func (p Probes) IrradianceOf(slot uint32, normal mgl32.Vec3) mgl32.Vec4 {
	return p.Irradiance.SampleLevel(p.uv(slot, inIrradianceMap(normal)), 0)
}

// sees filters four distance tests, as for a shadow map. It errs towards hidden, since a little of the sun is a lot in a cellar.
func (p Probes) sees(slot uint32, offset mgl32.Vec3) float32 {
	within := inRayMap(offset)
	f := sl.Fract(sl.Offset(within.Mul(ProbeSide), -0.5))
	// Gathering at the four texels' shared corner makes sure that they are the ones that the weights are for.
	reached := sl.Step(offset.Len(), p.Distance.Gather(p.uv(slot, within.Add(sl.Offset(f.Mul(-1), 0.5).Mul(1.0/ProbeSide)))))
	return sl.Smoothstep(0.45, 1, sl.Mix(sl.Mix(reached[3], reached[2], f[0]), sl.Mix(reached[0], reached[1], f[0]), f[1]))
}

// Ambient is a weighted sum of probes' light.
type Ambient struct {
	Irradiance, Radiance mgl32.Vec4
	Weight               float32
}

func (a *Ambient) add(other Ambient, scale float32) {
	a.Irradiance = a.Irradiance.Add(other.Irradiance.Mul(scale))
	a.Radiance = a.Radiance.Add(other.Radiance.Mul(scale))
	a.Weight += other.Weight * scale
}

// A ProbeQuery is the directions for which light is wanted.
type ProbeQuery struct {
	Normal, Mirror mgl32.Vec3
	WantsRadiance  bool
}

func (p Probes) sample(slot uint32, q ProbeQuery) Ambient {
	a := Ambient{Irradiance: p.IrradianceOf(slot, q.Normal), Weight: 1}
	if q.WantsRadiance {
		a.Radiance = p.RadianceAt(slot, inRayMap(q.Mirror))
	}
	return a
}

// interpolate sums the probes that a receiver can see, with trilinear weights.
func (p Probes) interpolate(n Neighborhood, q ProbeQuery) (sum Ambient) {
	for corners := n.Corners(); corners != 0; corners &= corners - 1 {
		i := int32(bits.TrailingZeros32(corners))
		key := n.Key.Corner(i)
		entry := p.Table.LoadUint(key.Texel())
		if entry&^ProbeSlotMask == key.Tag()|ProbeReady {
			slot := entry & ProbeSlotMask
			offset := n.lifted.Sub(cornerOf(i))
			near := sl.Offset(sl.Abs(offset).Mul(-1), 1)
			sum.add(p.sample(slot, q), near[0]*near[1]*near[2]*n.facing(i)*p.sees(slot, offset))
		}
	}
	return sum
}

const (
	// enoughWeight is how much of its cell's a receiver must find before it needs no coarser level.
	enoughWeight = 0.04
	// fullWeight is 1, but for rounding.
	fullWeight = 0.999
)

// Gather goes through some levels until it has a weight of 1. Over its last third, a level fades into the next.
func (p Probes) Gather(r Receiver, q ProbeQuery, level float32, levels int32) (sum Ambient) {
	share := Saturate(3 - 3*sl.Fract(level))
	for i := int32(level); i < min(int32(level)+levels, ProbeLevels) && sum.Weight < fullWeight; i++ {
		found := p.interpolate(p.Around(r, i), q)
		sum.add(found, (1-sum.Weight)*share/sl.Max(found.Weight, enoughWeight))
		share = 1
	}
	return sum
}
