package forward

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/raster"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render"
)

// A blendedList is the blended objects in view, back to front by their centres. The host culls and sorts them.
// A node's instances count as one object, and the device sorts them among themselves.
type blendedList struct {
	depthKernel *compute.Kernel[keyInputs]
	draws       []blendedDraw
	// slots is the device's copy of the draws' order.
	slots     buffer.Stream[int32]
	instances frame.PerBatch[sortedInstances]
}

type blendedDraw struct {
	batch     *batch.Batch
	slot      int32
	viewDepth float32
	mirrored  bool
}

type sortedInstances struct {
	depths  buffer.Growing[float32]
	objects buffer.Growing[int32]
}

// sort returns a part of the picture that holds all the objects.
func (l *blendedList) sort(f *frame.Frame, s raster.Scene) (area image.Rectangle) {
	l.draws = l.draws[:0]
	for i := range s.Plan.Batches {
		b := &s.Plan.Batches[i]
		if b.Route != batch.Blended {
			continue
		}
		area = area.Union(l.add(f, b))
		if b.IsInstanced {
			l.sortInstances(f, b, s.Objects)
		}
	}
	l.instances.Sweep()
	slices.SortFunc(l.draws, func(a, b blendedDraw) int {
		return cmp.Or(cmp.Compare(b.viewDepth, a.viewDepth), a.batch.Index-b.batch.Index, int(a.slot-b.slot))
	})
	l.slots.Items = l.slots.Items[:0]
	for _, draw := range l.draws {
		l.slots.Items = append(l.slots.Items, draw.slot)
	}
	l.slots.Upload(f.Recorder)
	return area
}

// add lists a batch's objects that may be in view, and returns where they may show.
func (l *blendedList) add(f *frame.Frame, b *batch.Batch) (area image.Rectangle) {
	w, localSphere := f.World, b.Sphere()
	projection := f.Projection()
	isRigid := !b.IsInstanced && !b.IsDeformed
	isBounded := isRigid && (b.Bounds == batch.AtRest || b.Bounds == batch.Promised)
	for _, slot := range b.Slots {
		placement := &w.Placements.Items[slot]
		transform := w.Transform(int(placement.Node))
		sphere := transform.Matrix.ApplyToSphere(localSphere)
		if transform.Hidden != 0 || isBounded && !f.Constants.Frustum.Intersects(sphere) {
			continue
		}
		l.draws = append(l.draws, blendedDraw{
			batch:     b,
			slot:      slot,
			viewDepth: viewDepth(f.Constants.View.Row(2), sphere.Vec3()),
			mirrored:  placement.BindHandedness*w.Transform(int(placement.WindingNode)).Matrix.Handedness() < 0,
		})
		footprint := projection.Footprint(sphere)
		if isRigid && b.Bounds == batch.AtRest && footprint.InFront {
			area = area.Union(pixelsOf(footprint, projection.Size))
		} else {
			area = f.Targets.Bounds()
		}
	}
	return area.Intersect(f.Targets.Bounds())
}

// pixelsOf has a pixel to spare on each side, for points and lines.
func pixelsOf(footprint shading.Footprint, size mgl32.Vec2) image.Rectangle {
	corner := func(p mgl32.Vec2) image.Point {
		return image.Pt(int(mgl32.Clamp(p[0], 0, size[0])), int(mgl32.Clamp(p[1], 0, size[1])))
	}
	return image.Rectangle{Min: corner(footprint.Low).Sub(image.Pt(1, 1)), Max: corner(footprint.High).Add(image.Pt(2, 2))}
}

func (l *blendedList) sortInstances(f *frame.Frame, b *batch.Batch, objects gpu.Buffer[shading.Object]) {
	sorted, recorder := l.instances.Get(f, b.Batch)
	sorted.depths.Reserve(recorder, b.Objects)
	sorted.objects.Reserve(recorder, b.Objects)
	l.depthKernel.Dispatch(f.Commands, b.Objects, keyInputs{
		objects:  objects,
		first:    b.FirstInstance,
		center:   b.Sphere().Vec3(),
		backward: f.Constants.View.Row(2),
		depths:   sorted.depths.Buffer,
		order:    sorted.objects.Buffer,
	})
	compute.SortPairs(f.Commands, sorted.depths.Buffer, sorted.objects.Buffer, compute.SortConfig{Descending: true})
}

// draw makes one instanced draw of each run of objects that have the same batch and winding order.
func (l *blendedList) draw(f *frame.Frame, pass render.Pass, materials *material.Binder) {
	for first, count := 0, 0; first < len(l.draws); first += count {
		head := l.draws[first]
		count = 1
		for first+count < len(l.draws) && l.draws[first+count].batch == head.batch && l.draws[first+count].mirrored == head.mirrored {
			count++
		}
		b, slots := head.batch, l.slots.Buffer
		switch {
		case b.IsInstanced:
			sorted, _ := l.instances.Get(f, b.Batch)
			materials.DrawBlended(f, pass, b, sorted.objects.Buffer, 0, b.Objects, render.CullNone)
		case b.IsOneSided():
			materials.DrawBlended(f, pass, b, slots, first, count, material.FrontFaces(head.mirrored))
		case count > 1 || b.Mesh.Geometry().Primitive != assets.Triangles: // all their backs first would undo the sorting
			materials.DrawBlended(f, pass, b, slots, first, count, render.CullNone)
		default:
			materials.DrawBlended(f, pass, b, slots, first, count, material.FrontFaces(!head.mirrored))
			materials.DrawBlended(f, pass, b, slots, first, count, material.FrontFaces(head.mirrored))
		}
	}
}
