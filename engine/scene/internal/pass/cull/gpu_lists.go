package cull

import (
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders/sl"
)

// A drawKind says how a cluster is drawn. In a list for rays, the kernel is the one that captures triangles.
type drawKind int32

const (
	plainDraw drawKind = iota
	mirroredDraw
	kernelDraw
	kindBits = 2
)

// bin returns where a batch's cluster is counted. The kernel rasteriser takes all of a batch's together.
func (b *batchInfo) bin(kind drawKind, cluster int32) int32 {
	if kind == kernelDraw {
		cluster = 0
	}
	return b.firstBin + int32(kind)*b.clusters + cluster
}

// A survivor is a cluster of an object that has passed culling. Rank is its place in its bin.
type survivor struct {
	object, kindAndCluster int32
	face                   shading.Face
	rank                   uint32
}

type listInputs struct {
	queues    sl.Buffer[shading.Range]
	survivors sl.Buffer[survivor]
	// offsets is the prefix sum of the bins.
	offsets  sl.Buffer[uint32]
	binCount int32
	batches  sl.Buffer[batchInfo]
	objects  sl.Buffer[shading.Object]

	visible shading.VisibleList
	// draws has a place for each bin. Those of a batch and kind are packed at the start of theirs.
	draws        sl.Buffer[render.IndexedDrawArgs]
	drawCounts   sl.Buffer[uint32]
	kernelRanges sl.Buffer[shading.Range]

	firstEntry, capacity uint32
	listKind
}

// A listKind is what differs between the lists of a view, of the lamps and of the rays.
type listKind struct {
	threadsPerTriangle uint32
	// firstFace is the visible list's, or zero if it is to have no faces.
	firstFace uint32
}

// entries returns the part of the visible list that a bin has.
func (in listInputs) entries(bin int32) (first, count uint32) {
	start := *in.offsets.At(int(bin))
	return in.firstEntry + start, *in.offsets.At(int(bin + 1)) - start
}

// drawsBetween counts the bins that are not empty, from one up to another.
func (in listInputs) drawsBetween(from, to int32) uint32 {
	return *in.offsets.At(int(in.binCount + to)) - *in.offsets.At(int(in.binCount + from))
}

// listSurvivors puts one in the visible list. The first of each bin also writes the bin's draw.
//
//scoria:group groupSize
func listSurvivors(t sl.Thread, in listInputs) {
	if uint32(t.X) >= min(in.queues.At(survivorQueue).Count, in.capacity) {
		return
	}
	s := *in.survivors.At(t.X)
	batch := *in.batches.At(int(in.objects.At(int(s.object)).Batch))
	kind, index := drawKind(s.kindAndCluster&(1<<kindBits-1)), s.kindAndCluster>>kindBits
	bin := batch.bin(kind, index)
	first, count := in.entries(bin)
	*in.visible.Objects.At(int(first + s.rank)) = s.object
	if in.firstFace > 0 {
		*in.visible.Clusters.At(int(first + s.rank + in.firstFace)) = int32(s.face)
	}
	*in.visible.Clusters.At(int(first + s.rank)) = batch.firstCluster + index
	if s.rank > 0 || kind == kernelDraw {
		return
	}
	cluster := in.visible.ClusterTable.At(int(batch.firstCluster + index))
	firstBin := batch.bin(kind, 0)
	*in.draws.At(int(uint32(firstBin) + in.drawsBetween(firstBin, bin))) = render.IndexedDrawArgs{
		// The indices of points and lines need not come in threes.
		Indices:       min(3*cluster.Triangles, batch.indices-cluster.FirstIndex),
		Instances:     count,
		FirstIndex:    cluster.FirstIndex,
		FirstInstance: first,
	}
}

// sizeBatches counts a batch's draws, and finds the entries that are left to kernels.
func sizeBatches(t sl.Thread, in listInputs) {
	batch := *in.batches.At(t.X)
	// A full list has already failed the frame, and drawing it could take so long that the driver resets the device.
	var fits uint32
	if in.queues.At(survivorQueue).Count <= in.capacity {
		fits = 1
	}
	for kind := range kernelDraw {
		*in.drawCounts.At(2*t.X + int(kind)) = fits * in.drawsBetween(batch.bin(kind, 0), batch.bin(kind+1, 0))
	}
	first, count := in.entries(batch.bin(kernelDraw, 0))
	*in.kernelRanges.At(t.X) = shading.NewRange(first, fits*count, batch.clusterTriangles*in.threadsPerTriangle, shading.RasterGroupSize)
}
