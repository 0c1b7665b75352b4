package cull

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// An accuracy is the error that a view allows at a distance d from a point, in metres: size + d*slope, or least if that is more.
type accuracy struct {
	from               mgl32.Vec3
	size, slope, least float32
}

// A detail chooses an object's level of detail.
type detail struct {
	accuracy
	matrix  shading.Affine
	stretch float32
}

func newDetail(matrix shading.Affine, a accuracy) detail {
	return detail{accuracy: a, matrix: matrix, stretch: matrix.Stretch()}
}

// tolerance returns the error that is allowed everywhere in a sphere of the mesh.
func (d detail) tolerance(sphere mgl32.Vec4) float32 {
	distance := sl.Distance(d.matrix.Apply(sphere.Vec3().Vec4(1)), d.from) - sphere[3]*d.stretch
	return sl.Max(d.size+d.slope*sl.Max(distance, 0), d.least)
}

// picks reports that a cluster is fine enough, and what it was simplified into is not. Neighbours that were simplified together
// share the numbers that this depends on, so they agree, and leave no crack.
func (d detail) picks(c *meshlet.Cluster) bool {
	return c.Error*d.stretch <= d.tolerance(c.LODBounds) && c.ParentError*d.stretch > d.tolerance(c.ParentBounds)
}

// firstCandidate skips, by binary search, the clusters that are too fine for even the nearest part of an object.
func (in cullInputs) firstCandidate(d detail, batch *batchInfo) int32 {
	if !batch.has(hasLevels) {
		return 0
	}
	tolerance := 0.99 * d.tolerance(batch.levelsSphere)
	low, high := int32(0), batch.clusters
	for low < high {
		middle := (low + high) >> 1
		if in.clusters.At(int(batch.firstCluster+middle)).ParentError*d.stretch < tolerance {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}
