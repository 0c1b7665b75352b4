package renderer

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
)

// A cullingPass frustum-culls opaque objects on the device, into an indirect draw for each batch, view and winding order.
type cullingPass struct {
	kernel   *compute.Kernel[cullInputs]
	batches  streamBuffer[batchInfo]
	drawArgs streamBuffer[render.IndexedDrawArgs]
	// visible has a list for each view, each with room for every object.
	visible growBuffer[shading.Instance]
}

// listBatches gives each batch its range in the visible lists, and draws of no instances. It returns the number of deformed objects.
func (r *Renderer) listBatches(hasShadows bool) (deformedObjects int) {
	p := &r.culling
	p.batches.items = p.batches.items[:0]
	p.drawArgs.items = p.drawArgs.items[:0]
	first := 0
	for _, b := range r.World.batches {
		info := batchInfo{firstBounds: -1}
		var args render.IndexedDrawArgs
		if b != nil {
			b.material.FillDefaults() // in case it has been overwritten with a literal
			args.Indices = uint32(shading.PrivateOf(b.mesh).Indices.Len())
			info.sphere = b.boundingSphere()
			info.first = int32(first)
			info.count = int32(len(b.objects))
			info.viewMask = b.viewMask(hasShadows)
			first += len(b.objects)
			if b.deformed != nil {
				info.sphere = mgl32.Vec4{3: b.mesh.Margin}
				info.firstBounds = int32(deformedObjects)
				deformedObjects += len(b.objects)
			}
		}
		p.batches.items = append(p.batches.items, info)
		for range 2 * shading.Views {
			p.drawArgs.items = append(p.drawArgs.items, args)
		}
	}
	return deformedObjects
}

// viewMask has a bit for each view that the batch is culled for.
func (b *batch) viewMask(hasShadows bool) uint32 {
	switch {
	case b.material.Alpha == assets.Blended: // which the host culls and sorts
		return 0
	case hasShadows && !b.material.NoShadow && b.mesh.Geometry().Primitive == assets.Triangles:
		return 1<<shading.Views - 1
	}
	return 1
}

func (r *Renderer) cullObjects(c *gpu.Commands, uploadAll bool) {
	p, w := &r.culling, &r.World
	w.instances.upload(r.device, c, uploadAll)
	p.batches.upload(r.device, c)
	p.drawArgs.upload(r.device, c)
	p.visible.reserve(r.device, c, shading.Views*len(w.objects))
	p.kernel.Dispatch(c, len(w.objects), cullInputs{
		instances:  w.instances.buffer,
		batches:    p.batches.buffer,
		transforms: r.transforms.world.buffer,
		bounds:     r.skinning.bounds.buffer,
		frame:      r.frame.buffer,
		drawArgs:   p.drawArgs.buffer,
		visible:    p.visible.buffer,
		listLength: len(w.objects),
	})
}

// A blendedDraw is a blended object in view.
type blendedDraw struct {
	shading.Instance
	viewDepth float32
	mirrored  bool
}

// sortBlended culls the blended objects on the host, and lists them back to front by their centres.
func (r *Renderer) sortBlended(c *gpu.Commands, frame *shading.FrameConstants) {
	d, w := &r.draws, &r.World
	d.blended = d.blended[:0]
	for _, b := range w.batches {
		if b == nil || b.material.Alpha != assets.Blended {
			continue
		}
		localSphere := b.boundingSphere()
		for _, id := range b.objects {
			instance := w.instances.items[id]
			transform := w.transform(int(instance.Node))
			sphere := transform.Matrix.ApplyToSphere(localSphere)
			// Only the device knows a deformed object's bounds.
			if transform.Hidden != 0 || b.deformed == nil && !frame.Frusta[0].Intersects(sphere) {
				continue
			}
			d.blended = append(d.blended, blendedDraw{
				Instance:  instance,
				viewDepth: -frame.View.Row(2).Dot(sphere.Vec3().Vec4(1)),
				mirrored:  instance.Handedness(w.transform(int(instance.WindingNode)).Matrix) < 0,
			})
		}
	}
	slices.SortFunc(d.blended, func(a, b blendedDraw) int {
		return cmp.Or(cmp.Compare(b.viewDepth, a.viewDepth), int(a.Batch-b.Batch), int(a.IndexInBatch-b.IndexInBatch))
	})
	d.blendedInstances.items = d.blendedInstances.items[:0]
	for _, draw := range d.blended {
		d.blendedInstances.items = append(d.blendedInstances.items, draw.Instance)
	}
	d.blendedInstances.upload(r.device, c)
}
