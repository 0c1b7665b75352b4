package cull

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/pyramid"
	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A batchInfo is a batch as the kernels see it.
type batchInfo struct {
	// sphere bounds the mesh. If each object has a box, it has only the margin to add to that.
	sphere, levelsSphere             mgl32.Vec4
	firstCluster, clusters, firstBin int32
	indices, clusterTriangles        uint32
	// edgePerRadius guesses the size of the triangles of a mesh without levels of detail.
	edgePerRadius float32
	flags         batchFlags
	_             uint32
}

type batchFlags uint32

const (
	seenByCamera batchFlags = 1 << iota
	castsShadow
	hasLevels
	hasBox
	isUnbounded
	canBeHidden
	isOneSided
	suitsKernel
)

func (b *batchInfo) has(flag batchFlags) bool { return b.flags&flag != 0 }

type viewInfo struct {
	frustum    shading.Frustum
	projection shading.Projection
	// These three are the camera's in every view. So a shadow map has the same level of detail as the surface that it falls on.
	eye                   mgl32.Vec4
	pixelSize, pixelSlope float32

	kernelEdge float32
	isCamera   bool
}

// A run is some consecutive clusters of an object's batch.
type run struct{ object, first, count int32 }

const maxRun = 16

// Each phase has a queue of runs, of the same number. A queue's Count can pass the capacity.
const (
	firstPhase = iota
	secondPhase
	survivorQueue
	queueCount
)

const groupSize = 128

type cullInputs struct {
	objects   sl.Buffer[shading.Object]
	bounds    sl.Buffer[shading.AtomicBounds]
	batches   sl.Buffer[batchInfo]
	clusters  sl.Buffer[meshlet.Cluster]
	queues    sl.Buffer[shading.Range]
	runs      sl.Buffer[run]
	survivors sl.Buffer[survivor]
	// bins has binCount counts, and then as many flags that are 1 where the count is not zero.
	bins     sl.Buffer[uint32]
	binCount int32

	view            viewInfo
	occluders       pyramid.Pyramid
	testsOcclusion  bool
	phase, capacity uint32
}

// enqueue reserves n places in a queue, and grows its dispatch to cover them.
func (in cullInputs) enqueue(queue, n uint32) (first uint32) {
	q := in.queues.At(int(queue))
	first = sl.AtomicAdd(&q.Count, n)
	if first+n > in.capacity {
		panic("over 4,194,304 clusters of triangles are in view; show fewer objects, or keep their vertices still so that they get levels of detail")
	}
	if groups := (first + n + groupSize - 1) / groupSize; groups > (first+groupSize-1)/groupSize {
		sl.AtomicMax(&q.Groups[0], groups)
	}
	return first
}

// objectSphere bounds a whole object in the world.
func (in cullInputs) objectSphere(index int32, matrix shading.Affine, batch *batchInfo) mgl32.Vec4 {
	sphere := matrix.ApplyToSphere(batch.sphere)
	if batch.has(hasBox) {
		sphere = in.bounds.At(int(index)).Sphere().Add(mgl32.Vec4{3: batch.sphere[3]})
	}
	if batch.has(isUnbounded) {
		sphere[3] = shading.Everywhere
	}
	return sphere
}

func (in cullInputs) isHidden(sphere mgl32.Vec4, batch *batchInfo) bool {
	return in.testsOcclusion && batch.has(canBeHidden) && in.occluders.Hides(sphere)
}

// A detail chooses an object's level of detail.
type detail struct {
	matrix  shading.Affine
	stretch float32
}

// tolerance returns the error, in metres, that stays under a pixel anywhere in a sphere of the mesh.
func (d detail) tolerance(view viewInfo, sphere mgl32.Vec4) float32 {
	distance := sl.Distance(d.matrix.Apply(sphere.Vec3().Vec4(1)), view.eye.Vec3()) - sphere[3]*d.stretch
	return view.pixelSize + view.pixelSlope*sl.Max(distance, 0)
}

// picks reports that a cluster is fine enough, and what it was simplified into is not. Neighbours that were simplified together
// share the numbers that this depends on, so they agree, and leave no crack.
func (d detail) picks(view viewInfo, c *meshlet.Cluster) bool {
	return c.Error*d.stretch <= d.tolerance(view, c.LODBounds) && c.ParentError*d.stretch > d.tolerance(view, c.ParentBounds)
}

// firstCandidate skips, by binary search, the clusters that are too fine for even the nearest part of an object.
func (in cullInputs) firstCandidate(d detail, batch *batchInfo) int32 {
	tolerance := 0.99 * d.tolerance(in.view, batch.levelsSphere)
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

// cullObjects queues an object's runs for the first phase or, if it seems hidden, for the second.
//
//scoria:group groupSize
func cullObjects(t sl.Thread, in cullInputs) {
	object := in.objects.At(t.X)
	if object.Batch < 0 {
		return
	}
	batch := *in.batches.At(int(object.Batch))
	matrix := object.Matrix
	sphere := in.objectSphere(int32(t.X), matrix, &batch)
	isDrawn := batch.has(castsShadow) || in.view.isCamera && batch.has(seenByCamera)
	if !isDrawn || !in.view.frustum.Intersects(sphere) {
		return
	}
	phase := uint32(firstPhase)
	if in.isHidden(sphere, &batch) {
		phase = secondPhase
	}
	var first int32
	if batch.has(hasLevels) {
		first = in.firstCandidate(detail{matrix: matrix, stretch: matrix.Stretch()}, &batch)
	}
	place := phase*in.capacity + in.enqueue(phase, uint32(batch.clusters-first+maxRun-1)/maxRun)
	for ; first < batch.clusters; first += maxRun {
		*in.runs.At(int(place)) = run{object: int32(t.X), first: first, count: min(batch.clusters-first, maxRun)}
		place++
	}
}

// cullClusters takes one run of a phase.
//
//scoria:group groupSize
func cullClusters(t sl.Thread, in cullInputs) {
	if uint32(t.X) >= min(in.queues.At(int(in.phase)).Count, in.capacity) {
		return
	}
	r := *in.runs.At(int(in.phase*in.capacity + uint32(t.X)))
	object := in.objects.At(int(r.object))
	batchIndex := object.Batch
	batch := *in.batches.At(int(batchIndex))
	d := detail{matrix: object.Matrix, stretch: object.Matrix.Stretch()}
	whole := in.objectSphere(r.object, d.matrix, &batch)
	cullsFaces := in.view.isCamera && batch.has(isOneSided) // a wall keeps the sun out from behind too
	eyeInMesh, hasInverse := d.matrix.ApplyInverse(in.view.eye)
	hardwareDraw := plainDraw
	if cullsFaces && object.Handedness < 0 {
		hardwareDraw = mirroredDraw
	}

	for index := r.first; index < r.first+r.count; index++ {
		sphere, edge := whole, whole[3]*batch.edgePerRadius
		if batch.has(hasLevels) {
			cluster := in.clusters.At(int(batch.firstCluster + index))
			sphere = d.matrix.Apply(cluster.Bounds.Vec3().Vec4(1)).Vec4(cluster.Bounds[3] * d.stretch)
			edge = cluster.MaxEdge * d.stretch
			if !d.picks(in.view, cluster) || !in.view.frustum.Intersects(sphere) || cullsFaces && hasInverse && cluster.FacesAway(eyeInMesh) {
				continue
			}
		}
		if in.isHidden(sphere, &batch) {
			if in.phase == firstPhase {
				*in.runs.At(int(in.capacity + in.enqueue(secondPhase, 1))) = run{object: r.object, first: index, count: 1}
			}
			continue
		}
		kind := hardwareDraw
		if batch.has(suitsKernel) && in.view.isSmall(sphere, edge) {
			kind = kernelDraw
		}
		in.keep(survivor{object: r.object, batch: batchIndex, kindAndCluster: int32(kind) | index<<kindBits}, batch.bin(kind, index))
	}
}

// isSmall reports that the kernel rasteriser suits triangles with edges of a length, in a sphere. Where that length
// is only a guess, the sphere still bounds the pixels that one thread can have to visit.
func (v viewInfo) isSmall(sphere mgl32.Vec4, edge float32) bool {
	footprint := v.projection.Footprint(sphere)
	return footprint.InFront && sl.Max(edge, sphere[3]/8)*footprint.PixelsPerMetre <= v.kernelEdge
}

func (in cullInputs) keep(s survivor, bin int32) {
	place := in.enqueue(survivorQueue, 1)
	s.rank = sl.AtomicAdd(in.bins.At(int(bin)), 1)
	if s.rank == 0 {
		*in.bins.At(int(in.binCount + bin)) = 1
	}
	*in.survivors.At(int(place)) = s
}
