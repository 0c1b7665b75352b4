package renderer

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders/sl"
)

// A batchInfo says where a batch's visible objects go, in each view's list. Those
// that are mirrored fill its range from the other end, and have their own draw.
type batchInfo struct {
	// sphere bounds the mesh. For a deformed batch it has only the margin to add to each object's own bounds.
	sphere       mgl32.Vec4
	first, count int32
	// firstBounds is -1 unless the batch is deformed.
	firstBounds int32
	// viewMask has a bit for each view that draws the batch.
	viewMask uint32
}

// drawIndex finds a draw's arguments. Mirrored is 0 or 1.
func drawIndex(batch, view, mirrored int) int { return (batch*shading.Views+view)*2 + mirrored }

type cullInputs struct {
	instances  sl.Buffer[shading.Instance]
	batches    sl.Buffer[batchInfo]
	transforms sl.Buffer[shading.WorldTransform]
	bounds     sl.Buffer[atomicBounds]
	frame      sl.Buffer[shading.FrameConstants]
	drawArgs   sl.Buffer[render.IndexedDrawArgs]
	visible    sl.Buffer[shading.Instance]
	// listLength is the length of each view's part of visible.
	listLength int
}

// cull tests one object's bounding sphere against each view's frustum, and appends it to the draws of those that see it.
func cull(t sl.Thread, in cullInputs) {
	instance := *in.instances.At(t.X)
	if instance.Batch < 0 || in.transforms.At(int(instance.Node)).Hidden != 0 {
		return
	}
	batch := *in.batches.At(int(instance.Batch))
	sphere := in.transforms.At(int(instance.Node)).Matrix.ApplyToSphere(batch.sphere)
	if batch.firstBounds >= 0 {
		sphere = in.bounds.At(int(batch.firstBounds + instance.IndexInBatch)).sphere().Add(mgl32.Vec4{3: batch.sphere[3]})
	}
	handedness := instance.Handedness(in.transforms.At(int(instance.WindingNode)).Matrix)
	mirrored := int(int32(1-handedness)) / 2
	for view := range shading.Views {
		if batch.viewMask>>view&1 == 0 || !in.frame.At(0).Frusta[view].Intersects(sphere) {
			continue
		}
		args := in.drawArgs.At(drawIndex(int(instance.Batch), view, mirrored))
		slot := int32(sl.AtomicAdd(&args.Instances, 1))
		if mirrored == 1 {
			slot = batch.count - 1 - slot
		}
		*in.visible.At(view*in.listLength + int(batch.first+slot)) = instance
	}
}
