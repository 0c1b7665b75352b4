package shading

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Light probes stand on lattices whose spacing doubles from level to level, and a surface uses the level that suits its distance.
// A probe exists only where some surface needs it. It has three octahedral maps: radiance and an occluder for each of its rays, and irradiance.
// The occluders tell which probes a point can see, so light does not leak through walls.
const (
	ProbeLevels = 12
	// ProbeSide is that of the maps of its rays.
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
	lifted := surface.Add(r.Normal.Mul(sl.Min(0.08, 0.18*perMetre))).Add(back)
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
	// The alpha of Radiance and Irradiance is the share of their rays that reach the sky.
	Radiance, Occluders, Irradiance sl.Image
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

// inRayMap returns a direction's place in a map of radiance, from 0 to 1, where a filter stays inside it.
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

// NewOccluder describes what a ray has hit, at an offset from its probe in spacings: the plane, as the vector whose dot
// product with any point of it is 1, and the distance. The planes make the test exact where a distance alone would be out by a texel.
func NewOccluder(offset, normal mgl32.Vec3) mgl32.Vec4 {
	return normal.Mul(1 / sl.Min(offset.Dot(normal), -1e-3)).Vec4(sl.Min(offset.Len(), NoOccluder/2))
}

// NoOccluder is the distance of a ray that hits nothing, in a half float.
const NoOccluder = 60000

// Each of a probe's tests is a ramp, so that its light fades out along a surface.
const (
	// An occluder counts up to these multiples of the point's distance, since its ray is a little off the point's direction.
	nearOccluder, farOccluder = 1.2, 1.4
	// planeDepth is how far behind its plane a point is hidden, as a share of the probe's distance from that.
	planeDepth = 0.005
	// fullSay is the bilinear weight from which one ray alone hides a point. Under leastVisible, that counts as hidden.
	fullSay, leastVisible = 0.28, 0.13
)

func ramp(from, to, x float32) float32 { return Saturate((x - from) * (1 / (to - from))) }

// sees tests a point against what the four rays round it have hit. Any one can hide it, since a little of the sun is a lot in a cellar.
// It also reports whether the probe is in the open, and not inside something.
func (p Probes) sees(slot uint32, offset mgl32.Vec3) (visible, isOpen float32) {
	texel := sl.Offset(ToOctahedron(offset).Mul(ProbeSide/2), (ProbeSide-1)/2.0)
	corner, within := sl.Floor(texel), sl.Fract(texel)
	column, row := ProbeTile(slot)
	perDistance := sl.InvSqrt(offset.LenSqr() + 1e-9)
	visible = 1
	for i := range int32(4) {
		x, y := wrapTexel(int32(corner[0])+i&1, int32(corner[1])+i>>1)
		occluder := p.Occluders.Load(column*ProbeSide+int(x), row*ProbeSide+int(y))
		isNearer := ramp(farOccluder, nearOccluder, occluder[3]*perDistance)
		isBehind := ramp(1, 1+planeDepth, occluder.Vec3().Dot(offset))
		bilinear := sl.Abs(float32(1-i&1)-within[0]) * sl.Abs(float32(1-i>>1)-within[1])
		isOpen += bilinear * sl.Sign(occluder[3])
		visible *= 1 - isNearer*isBehind*ramp(0, fullSay, bilinear)
	}
	return ramp(leastVisible, 1, visible) * visible, isOpen
}

// wrapTexel takes one that is just outside an octahedral map across the edge, where the map meets itself mirrored.
func wrapTexel(x, y int32) (int32, int32) {
	const last = ProbeSide - 1
	insideX, insideY := min(max(x, 0), last), min(max(y, 0), last)
	wrappedX, wrappedY := insideX, insideY
	if y != insideY {
		wrappedX = last - insideX
	}
	if x != insideX {
		wrappedY = last - insideY
	}
	return wrappedX, wrappedY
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

// interpolate sums the probes that a receiver can see, with trilinear weights. It also sums them all, seen or not.
func (p Probes) interpolate(n Neighborhood, q ProbeQuery) (seen, all Ambient) {
	for corners := n.Corners(); corners != 0; corners &= corners - 1 {
		i := int32(bits.TrailingZeros32(corners))
		key := n.Key.Corner(i)
		entry := p.Table.LoadUint(key.Texel())
		if entry&^ProbeSlotMask == key.Tag()|ProbeReady {
			slot := entry & ProbeSlotMask
			offset := n.lifted.Sub(cornerOf(i))
			near := sl.Offset(sl.Abs(offset).Mul(-1), 1)
			weight := near[0] * near[1] * near[2] * n.facing(i)
			visible, isOpen := p.sees(slot, offset)
			light := p.sample(slot, q)
			seen.add(light, weight*visible)
			all.add(light, weight*isOpen)
		}
	}
	return seen, all
}

const (
	// A receiver trusts the probes that it sees once they have this share of the weight of all in its cell.
	enoughWeight = 0.25
	// leastWeight is that of the probes in a cell under which they count as missing.
	leastWeight = 0.01
	// fullWeight is 1, but for rounding.
	fullWeight = 0.999
)

// Gather goes through some levels. Over its last third a level fades into the next, which also stands in where it has no probes.
// Where it has some and the receiver cannot see them, coarser ones would only leak, so the sum's weight stays under 1.
// Nearby is the probes of those levels, seen or not.
func (p Probes) Gather(r Receiver, q ProbeQuery, level float32, levels int32) (sum, nearby Ambient) {
	share, left := Saturate(3-3*sl.Fract(level)), float32(1)
	for i := int32(level); i < min(int32(level)+levels, ProbeLevels) && left > 1-fullWeight; i++ {
		seen, all := p.interpolate(p.Around(r, i), q)
		taken := left * share * Saturate(all.Weight/leastWeight)
		nearby.add(all, taken)
		sum.add(seen, taken/sl.Max(seen.Weight, enoughWeight*all.Weight+1e-9))
		left -= taken
		share = 1
	}
	return sum, nearby
}

// guess is for a receiver that can see no probe. The ones nearby may be only
// behind a beam, or on the sunny side of a wall. So it takes their light, up to twice that at the camera.
func (p Probes) guess(nearby Ambient, q ProbeQuery) Ambient {
	atEye := p.sample(EyeProbe, q)
	nearby.add(atEye, 0.001)
	return Ambient{
		Irradiance: sl.Min(atEye.Irradiance.Mul(2), nearby.Irradiance.Mul(1/nearby.Weight)),
		Radiance:   sl.Min(atEye.Radiance.Mul(2), nearby.Radiance.Mul(1/nearby.Weight)),
		Weight:     1,
	}
}
