package probe

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// Far off, a corridor or a cell can lie between the points of the lattice, so that its surfaces see no probe.
// The corners of its cell then get stand-ins, which are probes that stand inside it.

// minStandInSpacing is that of the finest lattice that has any. What is narrower than that is only a crevice.
const minStandInSpacing = 2

// placeForStandIns returns the middle of a narrow space in front of a surface, if the surface sees too few probes. One that has
// room in front of it needs them only if it sees none, as at the back of a hut. They then stay near it, or they would be outside the door.
func (in inputs) placeForStandIns(r shading.Receiver) (place mgl32.Vec3, isNeeded bool) {
	probes := in.lighting.Probes
	level := probes.LevelAt(r.Position)
	spacing := probes.SpacingOf(int32(level))
	if !in.findsStandIns || spacing < minStandInSpacing {
		return place, false
	}
	const enoughWeight, noWeight = 0.9, 0.1
	found, _ := probes.Gather(r, shading.ProbeQuery{}, level, 2)
	if found.Weight > enoughWeight {
		return place, false
	}
	width := in.clearance(r, r.Normal, 2*spacing)
	gap := spacing / 8
	if width < spacing {
		gap = width / 2
	}
	return r.Position.Add(r.Normal.Mul(gap)), width < 2*spacing || found.Weight < noWeight
}

// eachStandIn visits the corners round a sample's place, at both of its levels.
func (in inputs) eachStandIn(s *sample, visit func(key shading.ProbeKey)) {
	for i := int32(0); s.needsStandIns && i < 16; i++ {
		cell, _ := in.lighting.Probes.CellOf(s.place, s.firstLevel+i/8)
		visit(cell.Corner(i % 8))
	}
}

// placeStandIns gives each new one the place that is nearest to its key, whatever the order of the threads.
//
//scoria:group groupSize
func placeStandIns(t sl.Thread, in inputs) {
	probes, s := in.lighting.Probes, in.sampleOf(t)
	in.eachStandIn(s, func(key shading.ProbeKey) {
		entry := probes.Table.LoadUint(key.StandIn().Texel())
		if entry&^shading.ProbeSlotMask == key.Tag() {
			offset := s.place.Sub(probes.Position(key)).Mul(1 / probes.SpacingOf(key.Level))
			sl.AtomicMax(&in.probes.At(int(entry&shading.ProbeSlotMask)).offset, packOffset(offset))
		}
	})
}

// An offset of up to a spacing has offsetBits for each axis. The bits above them rank it by its shortness.
const (
	offsetBits  = 9
	offsetSteps = 1<<offsetBits - 1
)

func packOffset(offset mgl32.Vec3) uint32 {
	packed := uint32(sl.Max(31-16*offset.Len(), 0))
	for _, x := range offset {
		packed = packed<<offsetBits | uint32(sl.Round(shading.Saturate((x+1)/2)*offsetSteps))
	}
	return packed
}

func unpackOffset(packed uint32) mgl32.Vec3 {
	steps := mgl32.Vec3{float32(packed >> (2 * offsetBits) & offsetSteps), float32(packed >> offsetBits & offsetSteps), float32(packed & offsetSteps)}
	return sl.Offset(steps.Mul(2.0/offsetSteps), -1)
}

// positionOf returns where a slot's probe stands, and the spacing of its lattice.
func (in inputs) positionOf(slot uint32) (position mgl32.Vec3, spacing float32) {
	lattice, p := in.lighting.Probes.Lattice, in.probes.At(int(slot))
	key := shading.ProbeKey{Cell: p.key.Cell, Level: p.key.Level % shading.ProbeLevels}
	position, spacing = lattice.Position(key), lattice.SpacingOf(key.Level)
	switch {
	case slot == shading.EyeProbe:
		position = lattice.Eye
	case p.key.IsStandIn():
		position = position.Add(unpackOffset(p.offset).Mul(spacing))
	}
	return position, spacing
}
