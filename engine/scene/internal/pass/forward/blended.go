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
	"github.com/scoria/scoria/engine/scene/internal/world"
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
	instances frame.PerKey[*world.Batch, sortedInstances]
}

type blendedDraw struct {
	batch     *batch.Batch
	slot      int32
	viewDepth float32
	mirrored  bool
	// area is where it may show, and rank its place in the sorted list.
	area image.Rectangle
	rank int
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
		l.add(f, b)
		if b.IsInstanced {
			l.sortInstances(f, b, s.Objects)
		}
	}
	l.instances.Sweep()
	slices.SortFunc(l.draws, func(a, b blendedDraw) int {
		return cmp.Or(cmp.Compare(b.viewDepth, a.viewDepth), a.batch.Index-b.batch.Index, int(a.slot-b.slot))
	})
	l.slots.Items = l.slots.Items[:0]
	for i, draw := range l.draws {
		l.draws[i].rank = i
		area = area.Union(draw.area)
		l.slots.Items = append(l.slots.Items, draw.slot)
	}
	l.slots.Upload(f.Recorder)
	return area
}

// add lists a batch's objects that may be in view.
func (l *blendedList) add(f *frame.Frame, b *batch.Batch) {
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
		area := f.Targets.Bounds()
		footprint := projection.Footprint(sphere)
		if isRigid && b.Bounds == batch.AtRest && footprint.InFront {
			area = area.Intersect(pixelsOf(footprint, projection.Size))
		}
		l.draws = append(l.draws, blendedDraw{
			area:      area,
			batch:     b,
			slot:      slot,
			viewDepth: viewDepth(f.Constants.View.Row(2), sphere.Vec3()),
			mirrored:  placement.BindHandedness*w.Transform(int(placement.WindingNode)).Matrix.Handedness() < 0,
		})
	}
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

func hasGlass(draws []blendedDraw) bool {
	return slices.ContainsFunc(draws, func(d blendedDraw) bool { return d.batch.Transmits() })
}

// eachRun visits each run of draws that have the same batch and winding order, which one instanced draw can serve.
// It gives the list of their objects, and their range in that.
func (l *blendedList) eachRun(f *frame.Frame, draws []blendedDraw, visit func(head blendedDraw, objects gpu.Buffer[int32], first, count int)) {
	for count := 0; len(draws) > 0; draws = draws[count:] {
		head := draws[0]
		count = 1
		for count < len(draws) && draws[count].batch == head.batch && draws[count].mirrored == head.mirrored {
			count++
		}
		if head.batch.IsInstanced {
			sorted, _ := l.instances.Get(f, head.batch.Batch)
			visit(head, sorted.objects.Buffer, 0, head.batch.Objects)
		} else {
			visit(head, l.slots.Buffer, head.rank, count)
		}
	}
}

// draw takes some or all of the list's draws.
func (l *blendedList) draw(f *frame.Frame, pass render.Pass, draws []blendedDraw, materials *material.Binder) {
	l.eachRun(f, draws, func(head blendedDraw, objects gpu.Buffer[int32], first, count int) {
		switch b := head.batch; {
		case b.IsInstanced:
			materials.DrawBlended(f, pass, b, objects, first, count, render.CullNone)
		case b.IsOneSided():
			materials.DrawBlended(f, pass, b, objects, first, count, material.FrontFaces(head.mirrored))
		case count > 1 || b.Mesh.Geometry().Primitive != assets.Triangles: // all their backs first would undo the sorting
			materials.DrawBlended(f, pass, b, objects, first, count, render.CullNone)
		default:
			materials.DrawBlended(f, pass, b, objects, first, count, material.FrontFaces(!head.mirrored))
			materials.DrawBlended(f, pass, b, objects, first, count, material.FrontFaces(head.mirrored))
		}
	})
}

func (l *blendedList) drawDepths(f *frame.Frame, pass render.Pass, draws []blendedDraw, materials *material.Binder) {
	l.eachRun(f, draws, func(head blendedDraw, objects gpu.Buffer[int32], first, count int) {
		materials.DrawBlendedDepth(f, pass, head.batch, objects, first, count)
	})
}
