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
	// version changes whenever the batch's shadow may have, apart from its objects moving.
	version uint32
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
	suitsHardware
	isTraced
)

func (b *batchInfo) has(flag batchFlags) bool { return b.flags&flag != 0 }

// goesToKernel reports which rasteriser draws a cluster.
func (b *batchInfo) goesToKernel(isSmall bool) bool {
	return b.has(suitsKernel) && (isSmall || !b.has(suitsHardware))
}

// longestEdge returns that of a cluster in the world, or a guess from its sphere.
func (b *batchInfo) longestEdge(cluster *meshlet.Cluster, sphere mgl32.Vec4, stretch float32) float32 {
	if b.has(hasLevels) {
		return cluster.MaxEdge * stretch
	}
	return sphere[3] * b.edgePerRadius
}

// A run is some consecutive clusters of an object's batch. Above its count is the lamp or the cascade that it is for, if any.
type run struct{ object, first, countAndView int32 }

const (
	maxRun    = 16
	countBits = 5
)

func (r run) end() int32  { return r.first + r.countAndView&(1<<countBits-1) }
func (r run) view() int32 { return r.countAndView >> countBits }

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
	cascades        sl.Buffer[shading.Cascade]
	occluders       pyramid.Pyramid
	phase, capacity uint32
	testsOcclusion  bool
	// splitsRuns gives each cluster of a run a thread of its own.
	splitsRuns bool
}

// viewOf takes the index of a cascade, which is not used for the camera.
func (in cullInputs) viewOf(cascade int32) viewInfo {
	view := in.view
	if forCascade {
		view.cascade = *in.cascades.At(int(cascade))
	}
	return view
}

// enqueue reserves n places in a queue, and grows its dispatch to cover them.
func (in cullInputs) enqueue(queue, n uint32) (first uint32) {
	q := in.queues.At(int(queue))
	first = sl.AtomicAdd(&q.Count, n)
	if first+n > in.capacity {
		panic("over 4,194,304 clusters of triangles are in view; show fewer objects, or keep their vertices still so that they get levels of detail")
	}
	threadsEach := uint32(1)
	if in.splitsRuns && queue != survivorQueue {
		threadsEach = maxRun
	}
	groupsFor := func(places uint32) uint32 { return (places*threadsEach + groupSize - 1) / groupSize }
	if groups := groupsFor(first + n); groups > groupsFor(first) {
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
	return !forCascade && in.testsOcclusion && batch.has(canBeHidden) && in.occluders.Hides(sphere)
}

// cullObjects queues the runs of object X for the first phase or, if it seems hidden, for the second. Y is the cascade.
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
	isDrawn := batch.has(castsShadow) || !forCascade && batch.has(seenByCamera)
	view := in.viewOf(int32(t.Y))
	if !isDrawn || !view.sees(sphere) {
		return
	}
	phase := uint32(firstPhase)
	if in.isHidden(sphere, &batch) {
		phase = secondPhase
	}
	in.queueRuns(phase, int32(t.X), int32(t.Y), &batch, in.firstCandidate(newDetail(matrix, view.needs()), &batch))
}

// queueRuns covers an object's clusters from the first that may suit.
func (in cullInputs) queueRuns(phase uint32, object, view int32, batch *batchInfo, first int32) {
	// Drivers make one atomic of a subgroup's, if its address and its amount are constants. That is the case for a crowd of small meshes.
	var place uint32
	if runs := uint32(batch.clusters-first+maxRun-1) / maxRun; runs == 1 && phase == firstPhase {
		place = in.enqueue(firstPhase, 1)
	} else {
		place = phase*in.capacity + in.enqueue(phase, runs)
	}
	for ; first < batch.clusters; first += maxRun {
		*in.runs.At(int(place)) = run{object: object, first: first, countAndView: min(batch.clusters-first, maxRun) | view<<countBits}
		place++
	}
}

// takeRun returns a thread's run of the present phase, or its one cluster of that.
func (in cullInputs) takeRun(t sl.Thread) (r run, exists bool) {
	place := uint32(t.X)
	if in.splitsRuns {
		place /= maxRun
	}
	if place >= min(in.queues.At(int(in.phase)).Count, in.capacity) {
		return r, false
	}
	r = *in.runs.At(int(in.phase*in.capacity + place))
	if !in.splitsRuns {
		return r, true
	}
	cluster := r.first + int32(uint32(t.X)%maxRun)
	return run{object: r.object, first: cluster, countAndView: 1 | r.view()<<countBits}, cluster < r.end()
}

// eachPicked visits the clusters of a run that are at the right level of detail, each with a sphere that bounds it in the world.
func (in cullInputs) eachPicked(r run, batch *batchInfo, d detail, visit func(index int32, cluster *meshlet.Cluster, sphere mgl32.Vec4)) {
	whole := in.objectSphere(r.object, d.matrix, batch)
	for index := r.first; index < r.end(); index++ {
		cluster := in.clusters.At(int(batch.firstCluster + index))
		sphere := whole
		if batch.has(hasLevels) {
			if !d.picks(cluster) {
				continue
			}
			sphere = d.matrix.Apply(cluster.Bounds.Vec3().Vec4(1)).Vec4(cluster.Bounds[3] * d.stretch)
		}
		visit(index, cluster, sphere)
	}
}

// cullClusters takes one run of a phase.
//
//scoria:group groupSize
func cullClusters(t sl.Thread, in cullInputs) {
	r, exists := in.takeRun(t)
	if !exists {
		return
	}
	object := in.objects.At(int(r.object))
	batch := *in.batches.At(int(object.Batch))
	view := in.viewOf(r.view())
	d := newDetail(object.Matrix, view.needs())
	cullsFaces := !forCascade && batch.has(isOneSided) // a wall keeps the sun out from behind too
	eyeInMesh, hasInverse := d.matrix.ApplyInverse(in.view.eye)
	hardwareDraw := plainDraw
	if cullsFaces && object.Handedness < 0 {
		hardwareDraw = mirroredDraw
	}

	in.eachPicked(r, &batch, d, func(index int32, cluster *meshlet.Cluster, sphere mgl32.Vec4) {
		if batch.has(hasLevels) && (!view.sees(sphere) || cullsFaces && hasInverse && cluster.FacesAway(eyeInMesh)) {
			return
		}
		if in.isHidden(sphere, &batch) {
			if in.phase == firstPhase {
				*in.runs.At(int(in.capacity + in.enqueue(secondPhase, 1))) = run{object: r.object, first: index, countAndView: 1}
			}
			return
		}
		kind := hardwareDraw
		if batch.goesToKernel(view.isSmall(sphere, batch.longestEdge(cluster, sphere, d.stretch))) {
			kind = kernelDraw
		}
		in.keep(survivor{object: r.object, face: shading.Face(r.view())}, &batch, kind, index)
	})
}

func (in cullInputs) keep(s survivor, batch *batchInfo, kind drawKind, cluster int32) {
	bin := batch.bin(kind, cluster)
	s.kindAndCluster = int32(kind) | cluster<<kindBits
	place := in.enqueue(survivorQueue, 1)
	s.rank = sl.AtomicAdd(in.bins.At(int(bin)), 1)
	if s.rank == 0 {
		*in.bins.At(int(in.binCount + bin)) = 1
	}
	*in.survivors.At(int(place)) = s
}
