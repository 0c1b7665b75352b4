package cull

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// Rays see all round the camera, at a coarse level of detail. Where that is still too many triangles, those that look largest
// from the camera are kept. A size class is half an octave of that angle.
const sizeClasses = 32

// A census counts the triangles of each class. Admitted has a bit for each that fits.
type census struct {
	triangles [sizeClasses]uint32
	admitted  uint32
}

type rayInputs struct {
	cullInputs
	lights       sl.Buffer[shading.Light]
	grid         shading.LightGrid
	census       sl.Buffer[census]
	maxTriangles uint32
}

// minRayAngle is the radius, over its distance, of the smallest object that is worth a look.
const minRayAngle = 1.0 / 512

// cullObjectsForRays leaves out bulbs, whose lamps already give their light.
//
//scoria:group groupSize
func cullObjectsForRays(t sl.Thread, in rayInputs) {
	object := in.objects.At(t.X)
	if object.Batch < 0 {
		return
	}
	batch := *in.batches.At(int(object.Batch))
	sphere := in.objectSphere(int32(t.X), object.Matrix, &batch)
	isWanted := batch.has(isTraced) && sphere[3] > minRayAngle*sl.Distance(sphere.Vec3(), in.view.accuracy.from)
	if isWanted {
		in.grid.Each(sphere, func(lamp int32) { isWanted = isWanted && !in.lights.At(int(lamp)).IsBulb(sphere) })
	}
	if isWanted {
		in.queueRuns(firstPhase, int32(t.X), 0, &batch, in.firstCandidate(newDetail(object.Matrix, in.view.accuracy), &batch))
	}
}

// eachClass visits the picked clusters of a thread's run. Class 0 has the largest triangles.
func (in rayInputs) eachClass(t sl.Thread, visit func(object int32, batch *batchInfo, index int32, triangles, class uint32)) {
	r, exists := in.takeRun(t)
	if !exists {
		return
	}
	object := in.objects.At(int(r.object))
	batch := *in.batches.At(int(object.Batch))
	in.eachPicked(r, &batch, newDetail(object.Matrix, in.view.accuracy), func(index int32, cluster *meshlet.Cluster, sphere mgl32.Vec4) {
		inSphere := batch.indices / 3
		if batch.has(hasLevels) {
			inSphere = cluster.Triangles
		}
		distances := sl.Max(sl.Distance(sphere.Vec3(), in.view.accuracy.from)/sphere[3], 1)
		class := sl.Clamp(sl.Log2(distances*distances*float32(inSphere)), 0, sizeClasses-1)
		visit(r.object, &batch, index, cluster.Triangles, uint32(class)%sizeClasses)
	})
}

//scoria:group groupSize
func countClasses(t sl.Thread, in rayInputs) {
	in.eachClass(t, func(_ int32, _ *batchInfo, _ int32, triangles, class uint32) {
		if count := &in.census.At(0).triangles[class]; sl.AtomicLoad(count) <= in.maxTriangles { // so that it cannot wrap round
			sl.AtomicAdd(count, triangles)
		}
	})
}

// admitClasses passes over one that is too large, such as a sea's, and goes on to the next.
func admitClasses(_ sl.Thread, in rayInputs) {
	c := in.census.At(0)
	room := in.maxTriangles
	for class, triangles := range c.triangles {
		if triangles <= room {
			room -= triangles
			c.admitted |= 1 << class
		}
	}
}

//scoria:group groupSize
func keepClasses(t sl.Thread, in rayInputs) {
	admitted := in.census.At(0).admitted
	in.eachClass(t, func(object int32, batch *batchInfo, index int32, _, class uint32) {
		if admitted>>class&1 != 0 {
			in.keep(survivor{object: object}, batch, kernelDraw, index)
		}
	})
}
