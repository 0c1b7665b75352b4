package raster

import (
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A bundle is the meshes of one dispatch, since a dispatch for each batch would cost the host more than all their drawing costs the device.

// bundleSize keeps a kernel within the storage buffers that the visibility buffer asks of a device.
const bundleSize = 7

// A bundle's buffers are those of each of its meshes. Its index is that of its layout.
type bundle struct {
	index     int32
	indices   [bundleSize]sl.Buffer[uint32]
	positions [bundleSize]sl.Buffer[float32]
}

// A layout describes a bundle's meshes. The host fills in what they are, and sizeBundles what a view has of them.
type layout struct {
	// firstGroups has the workgroup at which each starts.
	firstGroups [bundleSize]uint32
	meshes      [bundleSize]mesh
}

type mesh struct {
	batch, stride, clusterTriangles uint32
	isDeformed, isOneSided          bool
	_                               [2]bool
	// These are its entries in the visible list.
	firstEntry, endEntry uint32
}

type sizeInputs struct {
	// A view draws the first few of all the layouts' meshes.
	layouts sl.Buffer[layout]
	drawn   int32
	// ranges has an element for each batch, and dispatches for each bundle.
	ranges, dispatches sl.Buffer[shading.Range]
	large              queue
}

// sizeBundles lays out the workgroups of bundle X. It also empties the queue.
func sizeBundles(t sl.Thread, in sizeInputs) {
	l := in.layouts.At(t.X)
	var groups uint32
	for i := range l.meshes {
		m := &l.meshes[i]
		var work shading.Range
		if t.X*bundleSize+i < int(in.drawn) {
			work = *in.ranges.At(int(m.batch))
		}
		m.firstEntry = work.First
		m.endEntry = work.First + work.Count
		l.firstGroups[i] = groups
		groups += (work.Count*m.clusterTriangles + groupSize - 1) / groupSize
	}
	*in.dispatches.At(t.X) = shading.NewRange(0, groups, 1, 1)
	if t.X == 0 {
		*in.large.totals.At(0) = 0
	}
}

// find returns the place of the mesh that a workgroup draws, and its own place among that one's. A surplus workgroup is past the end of the last.
func (l *layout) find(group uint32) (place, groupInMesh uint32) {
	groupInMesh = group
	for i := uint32(1); i < bundleSize; i++ {
		if first := l.firstGroups[i]; group >= first {
			place = i
			groupInMesh = group - first
		}
	}
	return place, groupInMesh
}
