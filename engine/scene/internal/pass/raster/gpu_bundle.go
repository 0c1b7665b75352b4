package raster

import (
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A bundle is the meshes of one dispatch, since a dispatch for each batch would cost the host more than all their drawing costs the device.

// bundleSize keeps a kernel within the storage buffers that the visibility buffer asks of a device.
const bundleSize = 7

// A mesh is one batch's part of a bundle. The host fills in the first group of fields, and sizeBundles the rest.
type mesh struct {
	batch, stride, clusterTriangles uint32
	isDeformed, isOneSided          bool
	_                               [2]bool

	// These are its entries in the visible list, and its workgroups in the bundle's dispatch.
	firstEntry, endEntry, firstGroup, endGroup uint32
}

// A bundle's buffers are those of each of its meshes.
type bundle struct {
	index     int32
	indices   [bundleSize]sl.Buffer[uint32]
	positions [bundleSize]sl.Buffer[float32]
}

type sizeInputs struct {
	// meshes has those of all the bundles, of which a view draws the first few.
	meshes sl.Buffer[mesh]
	drawn  int32
	// ranges has an element for each batch, and dispatches for each bundle.
	ranges, dispatches sl.Buffer[shading.Range]
	large              queue
}

// sizeBundles lays out the workgroups of bundle X. It also empties the queue.
func sizeBundles(t sl.Thread, in sizeInputs) {
	var groups uint32
	for i := t.X * bundleSize; i < (t.X+1)*bundleSize; i++ {
		m := in.meshes.At(i)
		var work shading.Range
		if i < int(in.drawn) {
			work = *in.ranges.At(int(m.batch))
		}
		m.firstEntry = work.First
		m.endEntry = work.First + work.Count
		m.firstGroup = groups
		groups += (work.Count*m.clusterTriangles + groupSize - 1) / groupSize
		m.endGroup = groups
	}
	*in.dispatches.At(t.X) = shading.NewRange(0, groups, 1, 1)
	if t.X == 0 {
		*in.large.totals.At(0) = 0
	}
}

// findMesh returns the place in its bundle of the one that a workgroup draws. A surplus workgroup gets the last.
func (in inputs) findMesh(group uint32) (place int32) {
	for i := range int32(bundleSize - 1) {
		if group >= in.meshes.At(int(in.bundle.index*bundleSize+i)).endGroup {
			place++
		}
	}
	return place
}
