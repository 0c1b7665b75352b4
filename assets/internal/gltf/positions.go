package gltf

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// A positionList is an accessor's positions, all finite.
type positionList struct {
	positions []mgl32.Vec3
	// isMissing marks those that were not finite in the file. It is nil if there are none.
	isMissing []bool
}

// readPositions moves the vertices that are not finite onto the first that is, so that they widen no bounding box.
func (r *reader) readPositions(path string, ref Ref) positionList {
	list := r.uncheckedFloats(path, ref, "VEC3")
	stored := asVectors[mgl32.Vec3](list.numbers)
	if list.nonFinite == nil {
		return positionList{positions: stored}
	}
	return cached(&r.positions, ref, func() positionList {
		if !r.reserve(path, len(stored), 12+1) {
			return positionList{}
		}
		r.warn(path, "%v, so what is drawn with such vertices is left out", list.nonFinite)
		isFinite := func(p mgl32.Vec3) bool { return finite.All(p[:]...) }
		var standIn mgl32.Vec3
		if first := slices.IndexFunc(stored, isFinite); first >= 0 {
			standIn = stored[first]
		}
		out := positionList{positions: slices.Clone(stored), isMissing: make([]bool, len(stored))}
		for i, p := range stored {
			if !isFinite(p) {
				out.positions[i] = standIn
				out.isMissing[i] = true
			}
		}
		return out
	})
}

// withoutMissing leaves out the triangles, lines or points that have a missing vertex.
func (r *reader) withoutMissing(path string, indices []uint32, corners int, isMissing []bool) []uint32 {
	if isMissing == nil {
		return indices
	}
	if !r.reserve(path, len(indices), 4) {
		return nil
	}
	kept := make([]uint32, 0, len(indices))
	for primitive := range slices.Chunk(indices, corners) {
		if !slices.ContainsFunc(primitive, func(vertex uint32) bool { return isMissing[vertex] }) {
			kept = append(kept, primitive...)
		}
	}
	return slices.Clip(kept)
}
