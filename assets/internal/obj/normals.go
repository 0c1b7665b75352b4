package obj

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/polygon"
)

// generateNormals leaves each batch with a normal at every corner, or if it is wholly flat, at none.
// Faces of a smoothing group share normals even across groups and materials.
func (f *objFile) generateNormals(l *loader.Loader) error {
	n := normalGenerator{objFile: f, loader: l, others: map[smoothKey]int32{}}
	var batches []*elementBatch
	for _, group := range f.groups {
		for _, batch := range group.batches {
			if batch.kind == faceElements {
				batches = append(batches, batch)
			}
		}
	}
	given := len(f.normals)
	for _, batch := range batches {
		n.dropZeros(batch)
		for _, run := range batch.runs {
			if run.smoothing != 0 {
				n.smooth(run)
			}
		}
	}
	for i := given; i < len(f.normals); i++ {
		f.normals[i] = normalize(f.normals[i])
	}
	for _, batch := range batches {
		// Faces that lie back to back cancel out.
		if some, all := n.dropZeros(batch); some && !all {
			n.flatten(batch)
		}
	}
	return n.err
}

type smoothKey struct {
	position int32
	group    uint32
}

type smoothNormal struct {
	group  uint32
	normal int32
}

type normalGenerator struct {
	*objFile
	loader *loader.Loader
	err    error
	// Most positions are in one smoothing group, so the first group of each is kept in a slice and only further ones in the map.
	first  []smoothNormal
	others map[smoothKey]int32
	points []mgl32.Vec3
}

// reserve keeps the first error.
func (n *normalGenerator) reserve(count, size int) bool {
	if n.err == nil {
		n.err = n.loader.Reserve(int64(count), int64(size))
	}
	return n.err == nil
}

// dropZeros removes normals of zero length. It reports whether some and all corners have a normal afterwards.
func (n *normalGenerator) dropZeros(batch *elementBatch) (some, all bool) {
	all = true
	for _, run := range batch.runs {
		for i := range run.corners {
			c := &run.corners[i]
			if c.normal != noIndex && n.normals[c.normal] == (mgl32.Vec3{}) {
				c.normal = noIndex
			}
			some = some || c.normal != noIndex
			all = all && c.normal != noIndex
		}
	}
	return some, all
}

// faceNormal returns a face's normal, and fills points, if any of its corners lacks one.
func (n *normalGenerator) faceNormal(face []corner) (mgl32.Vec3, bool) {
	if !slices.ContainsFunc(face, func(c corner) bool { return c.normal == noIndex }) {
		return mgl32.Vec3{}, false
	}
	// There must be room for a new normal at every corner.
	if cap(n.normals)-len(n.normals) < len(face) {
		more := len(n.normals) + len(face)
		if !n.reserve(more, 12) {
			return mgl32.Vec3{}, false
		}
		n.normals = slices.Grow(n.normals, more)
	}
	n.points = n.points[:0]
	for _, c := range face {
		n.points = append(n.points, n.positions[c.position])
	}
	return polygon.Normal(n.points), n.err == nil
}

// smooth accumulates angle-weighted vertex normals, which do not depend on how a surface is triangulated.
func (n *normalGenerator) smooth(run elementRun) {
	for face := range run.elements {
		normal, ok := n.faceNormal(face)
		if !ok {
			continue
		}
		if n.first == nil {
			if !n.reserve(len(n.positions), 8) {
				return
			}
			n.first = make([]smoothNormal, len(n.positions))
		}
		for i := range face {
			if c := &face[i]; c.normal == noIndex {
				c.normal = n.shared(smoothKey{position: c.position, group: run.smoothing})
				weight := angle(&n.points[(i+len(face)-1)%len(face)], &n.points[i], &n.points[(i+1)%len(face)])
				n.normals[c.normal] = n.normals[c.normal].Add(normal.Mul(weight))
			}
		}
	}
}

// shared returns the index of the normal that a position has in a smoothing group, and adds one if needed.
func (n *normalGenerator) shared(key smoothKey) int32 {
	first := &n.first[key.position]
	index := int32(len(n.normals))
	switch first.group {
	case key.group:
		return first.normal
	case 0:
		*first = smoothNormal{group: key.group, normal: index}
	default:
		if known, ok := n.others[key]; ok {
			return known
		}
		if n.reserve(1, 32) {
			n.others[key] = index
		}
	}
	n.normals = append(n.normals, mgl32.Vec3{})
	return index
}

func angle(a, corner, b *mgl32.Vec3) float32 {
	var dot, aa, bb float64
	for i, c := range corner {
		u, v := float64(a[i])-float64(c), float64(b[i])-float64(c)
		dot += u * v
		aa += u * u
		bb += v * v
	}
	return float32(math.Atan2(math.Sqrt(max(aa*bb-dot*dot, 0)), dot))
}

// flatten gives the corners that lack a normal their face's.
func (n *normalGenerator) flatten(batch *elementBatch) {
	for _, run := range batch.runs {
		for face := range run.elements {
			normal, ok := n.faceNormal(face)
			if !ok {
				continue
			}
			if normal == (mgl32.Vec3{}) {
				normal[1] = 1
			}
			for i := range face {
				if face[i].normal == noIndex {
					face[i].normal = int32(len(n.normals))
				}
			}
			n.normals = append(n.normals, normal)
		}
	}
}
