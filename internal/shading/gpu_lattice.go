package shading

import (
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

// The table has a block for each level and another for its stand-ins, and a lattice wraps around in its block. It is wider than a view can be.
const (
	tableSide        = 64
	tableRows        = 32
	ProbeTableWidth  = tableSide * tableRows
	ProbeTableHeight = tableSide * ProbeLevels * 2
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

// StandIn returns the key of a probe that stands in for this one in a space that is too narrow for the lattice, such as a far corridor.
func (k ProbeKey) StandIn() ProbeKey { return ProbeKey{Cell: k.Cell, Level: k.Level + ProbeLevels} }

// IsStandIn reports that the key is one from [ProbeKey.StandIn].
func (k ProbeKey) IsStandIn() bool { return k.Level >= ProbeLevels }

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

// CellOf returns the lowest corner of a point's cell, and its place in that, in spacings.
func (l Lattice) CellOf(p mgl32.Vec3, level int32) (cell ProbeKey, within mgl32.Vec3) {
	scaled := p.Mul(1 / l.SpacingOf(level)).Sub(latticeOffset)
	return keyOf(sl.Floor(scaled), level), sl.Fract(scaled)
}

func keyOf(cell mgl32.Vec3, level int32) ProbeKey {
	return ProbeKey{Cell: [3]int32{int32(cell[0]), int32(cell[1]), int32(cell[2])}, Level: level}
}

// Position returns a key's.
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
		Key:     keyOf(cell, level),
		surface: surface.Sub(cell),
		lifted:  lifted.Sub(cell),
		normal:  r.Normal,
	}
}

func cornerOf(i int32) mgl32.Vec3 {
	return mgl32.Vec3{float32(i & 1), float32(i >> 1 & 1), float32(i >> 2)}
}

// trilinearWeight is that of a corner of a cell, at an offset from it.
func trilinearWeight(offset mgl32.Vec3) float32 {
	return (1 - sl.Abs(offset[0])) * (1 - sl.Abs(offset[1])) * (1 - sl.Abs(offset[2]))
}

// weight is trilinear, and falls to zero just behind the surface.
func (n Neighborhood) weight(corner int32) float32 {
	facing := Saturate(0.4 + 4*cornerOf(corner).Sub(n.surface).Dot(n.normal))
	return facing * trilinearWeight(n.lifted.Sub(cornerOf(corner)))
}

// Corners returns a bit for each that has more than a share of the weight of all, and the weight that that is.
func (n Neighborhood) Corners(share float32) (mask uint32, cutoff float32) {
	var weights [8]float32
	for i := range weights {
		weights[i] = n.weight(int32(i))
		cutoff += share * weights[i]
	}
	for i, weight := range weights {
		if weight > cutoff {
			mask |= 1 << i
		}
	}
	return mask, cutoff
}
