package wavefront

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/polygon"
)

// FillNormals leaves each batch with a normal at every corner, or if it is wholly flat, at none.
// Faces of a smoothing group share normals even across groups and materials.
func (f *File) FillNormals(host Host) error {
	n := normalMaker{File: f, host: host, others: map[smoothKey]int32{}}
	var batches []*Batch
	for _, group := range f.Groups {
		for _, batch := range group.Batches {
			if batch.Kind == Faces {
				batches = append(batches, batch)
			}
		}
	}
	given := len(f.Normals)
	for _, batch := range batches {
		n.dropZeros(batch)
		for _, run := range batch.Runs {
			if run.Smoothing != 0 {
				n.smooth(run)
			}
		}
	}
	for i := given; i < len(f.Normals); i++ {
		f.Normals[i] = normalize(f.Normals[i])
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

type normalMaker struct {
	*File
	host Host
	err  error
	// Most positions are in one smoothing group, and are spared the map.
	first  []smoothNormal
	others map[smoothKey]int32
	points []mgl32.Vec3
}

// reserve keeps the first error.
func (n *normalMaker) reserve(count, size int) bool {
	if n.err == nil {
		n.err = n.host.Reserve(int64(count), int64(size))
	}
	return n.err == nil
}

// dropZeros reports whether some and all corners have a normal afterwards.
func (n *normalMaker) dropZeros(batch *Batch) (some, all bool) {
	all = true
	for _, run := range batch.Runs {
		for i := range run.Corners {
			c := &run.Corners[i]
			if c.Normal != None && n.Normals[c.Normal] == (mgl32.Vec3{}) {
				c.Normal = None
			}
			some, all = some || c.Normal != None, all && c.Normal != None
		}
	}
	return some, all
}

// needed returns a face's normal, and fills points, if any of its corners lacks one.
func (n *normalMaker) needed(face []Corner) (mgl32.Vec3, bool) {
	if !slices.ContainsFunc(face, func(c Corner) bool { return c.Normal == None }) {
		return mgl32.Vec3{}, false
	}
	// There must be room for a new normal at every corner.
	if cap(n.Normals)-len(n.Normals) < len(face) {
		more := len(n.Normals) + len(face)
		if !n.reserve(more, 12) {
			return mgl32.Vec3{}, false
		}
		n.Normals = slices.Grow(n.Normals, more)
	}
	n.points = n.points[:0]
	for _, c := range face {
		n.points = append(n.points, n.Positions[c.Position])
	}
	return polygon.Normal(n.points), n.err == nil
}

// smooth weighs each face by its angle at the corner, so that how a surface is cut up does not show.
func (n *normalMaker) smooth(run Run) {
	for face := range run.Elements {
		normal, ok := n.needed(face)
		if !ok {
			continue
		}
		if n.first == nil {
			if !n.reserve(len(n.Positions), 8) {
				return
			}
			n.first = make([]smoothNormal, len(n.Positions))
		}
		for i := range face {
			if c := &face[i]; c.Normal == None {
				c.Normal = n.shared(smoothKey{c.Position, run.Smoothing})
				weight := angle(&n.points[(i+len(face)-1)%len(face)], &n.points[i], &n.points[(i+1)%len(face)])
				n.Normals[c.Normal] = n.Normals[c.Normal].Add(normal.Mul(weight))
			}
		}
	}
}

func (n *normalMaker) shared(key smoothKey) int32 {
	first, index := &n.first[key.position], int32(len(n.Normals))
	switch first.group {
	case key.group:
		return first.normal
	case 0:
		*first = smoothNormal{key.group, index}
	default:
		if known, ok := n.others[key]; ok {
			return known
		}
		if n.reserve(1, 32) {
			n.others[key] = index
		}
	}
	n.Normals = append(n.Normals, mgl32.Vec3{})
	return index
}

func angle(a, corner, b *mgl32.Vec3) float32 {
	var dot, aa, bb float64
	for i, c := range corner {
		u, v := float64(a[i])-float64(c), float64(b[i])-float64(c)
		dot, aa, bb = dot+u*v, aa+u*u, bb+v*v
	}
	return float32(math.Atan2(math.Sqrt(max(aa*bb-dot*dot, 0)), dot))
}

// flatten gives the corners that lack a normal their face's.
func (n *normalMaker) flatten(batch *Batch) {
	for _, run := range batch.Runs {
		for face := range run.Elements {
			normal, ok := n.needed(face)
			if !ok {
				continue
			}
			if normal == (mgl32.Vec3{}) {
				normal[1] = 1
			}
			for i := range face {
				if face[i].Normal == None {
					face[i].Normal = int32(len(n.Normals))
				}
			}
			n.Normals = append(n.Normals, normal)
		}
	}
}
