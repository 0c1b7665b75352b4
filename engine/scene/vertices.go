package scene

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/scoria/scoria/assets"
)

// A sliceID is the same for slices of the same memory. It keeps none alive, so it is good only while the model is held.
type sliceID struct{ start, bytes uintptr }

func idOf[T any](s []T) sliceID {
	if len(s) == 0 {
		return sliceID{}
	}
	return sliceID{start: uintptr(unsafe.Pointer(&s[0])), bytes: uintptr(len(s)) * unsafe.Sizeof(s[0])}
}

// vertexSlices lists all of a geometry's slices but its indices.
func vertexSlices(g *assets.Geometry) []sliceID {
	ids := []sliceID{
		idOf(g.Positions), idOf(g.Normals), idOf(g.Tangents), idOf(g.UVs[0]), idOf(g.UVs[1]), idOf(g.Colors), idOf(g.Joints), idOf(g.JointWeights),
	}
	for _, t := range g.Targets {
		ids = append(ids, idOf(t.Positions), idOf(t.Normals), idOf(t.Tangents))
	}
	return ids
}

// A verticesID is the same for geometries that differ only in their primitives.
type verticesID string

func verticesIDOf(g *assets.Geometry) verticesID {
	var key []byte
	for _, id := range vertexSlices(g) {
		key = binary.AppendUvarint(key, uint64(id.start))
		key = binary.AppendUvarint(key, uint64(id.bytes))
	}
	return verticesID(key)
}

// A vertexGroup is geometries that have the same vertices, which are uploaded once.
type vertexGroup struct {
	parts []*assets.Geometry
	// split, if it is not nil, has how many vertices each part uses. Each then gets a mesh of just those.
	split map[*assets.Geometry]int
}

// considerSplitting is for skinned and morphed vertices, since the skinning kernel goes through all of a mesh's vertices, whatever its indices.
// It splits the group if that takes less memory.
func (v *vertexGroup) considerSplitting() {
	first := v.parts[0]
	if len(v.parts) == 1 || !isDeformable(first) {
		return
	}
	stored := storedVertexBytes(first)
	ifShared := float64(len(first.Positions)) * (stored + float64(len(v.parts))*deformedVertexBytes)
	ifSplit := 0.0
	counts := map[*assets.Geometry]int{}
	// The parts can share their indices too.
	byIndices := map[sliceID]int{}
	for _, part := range v.parts {
		id := idOf(part.Indices)
		if byIndices[id] == 0 {
			if int(slices.Max(part.Indices)) >= len(part.Positions) {
				return // which uploading reports
			}
			byIndices[id] = len(usedVertices(part))
		}
		counts[part] = byIndices[id]
		ifSplit += float64(counts[part]) * (stored + deformedVertexBytes)
	}
	if ifSplit < ifShared {
		v.split = counts
	}
}

// vertexCount returns how many vertices a part's mesh has.
func (v *vertexGroup) vertexCount(part *assets.Geometry) int {
	if v.split != nil {
		return v.split[part]
	}
	return len(part.Positions)
}

func isDeformable(g *assets.Geometry) bool { return g.Joints != nil || g.Targets != nil }

// usedVertices returns the distinct indices, in rising order.
func usedVertices(g *assets.Geometry) []uint32 {
	used := slices.Clone(g.Indices)
	slices.Sort(used)
	return slices.Compact(used)
}

// compacted returns a geometry of just the vertices that its indices use.
func compacted(g *assets.Geometry) *assets.Geometry {
	used := usedVertices(g)
	count := len(g.Positions)
	small := &assets.Geometry{
		Primitive:    g.Primitive,
		Indices:      make([]uint32, len(g.Indices)),
		Positions:    gather(g.Positions, count, used),
		Normals:      gather(g.Normals, count, used),
		Tangents:     gather(g.Tangents, count, used),
		Colors:       gather(g.Colors, count, used),
		Joints:       gather(g.Joints, count, used),
		JointWeights: gather(g.JointWeights, count, used),
	}
	for set, uvs := range g.UVs {
		small.UVs[set] = gather(uvs, count, used)
	}
	for _, t := range g.Targets {
		small.Targets = append(small.Targets, assets.MorphTarget{
			Name:      t.Name,
			Positions: gather(t.Positions, count, used),
			Normals:   gather(t.Normals, count, used),
			Tangents:  gather(t.Tangents, count, used),
		})
	}
	for i, index := range g.Indices {
		position, _ := slices.BinarySearch(used, index)
		small.Indices[i] = uint32(position)
	}
	return small
}

// gather picks some of count values. Nil stays nil, and a slice of another length stays wrong, for lit.NewMesh to report.
func gather[T any](values []T, count int, picks []uint32) []T {
	if len(values) != count {
		return values[:0]
	}
	picked := make([]T, len(picks))
	for i, pick := range picks {
		picked[i] = values[pick]
	}
	return picked
}
