package lit

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/render"
)

// prepare runs the kernels that feed the draws.
func (r *Renderer) prepare(c *gpu.Commands, view *View, cv *canvas) {
	w, k := &r.World, view.constants(cv.width, cv.height, r.config.ShadowSize)
	r.gatherLamps(w, &k, view.Camera.Near)
	r.constants.items = append(r.constants.items[:0], k)
	extents := r.listBatches(w, !view.Look.NoShadows)

	c.BeginGroup("nodes")
	_, err := r.uploaded.Serial()
	lost := errors.Is(err, command.ErrDiscarded)
	(*command.List)(c).Attach(&r.uploaded)
	r.scanNodes(w)
	moved := w.nodes.upload(r, c, lost)
	grown := r.placements.reserve(r, len(w.nodes.items))
	if moved || grown {
		r.placeNodes(c, w)
	}
	r.pose(c, w, extents)
	c.EndGroup()

	c.BeginGroup("cull")
	w.members.upload(r, c, lost)
	r.constants.upload(r, c)
	r.batches.upload(r, c)
	r.draws.upload(r, c)
	r.visible.reserve(r, views*len(w.objects))
	r.cull.Dispatch(c, len(w.objects), culling{
		w.members.buffer, r.batches.buffer, r.placements.buffer, r.extents.buffer, r.constants.buffer, r.draws.buffer, r.visible.buffer, len(w.objects),
	})
	r.sortBlended(w, &k)
	r.blended.upload(r, c)
	r.binLamps(c, int(k.lightWords))
	c.EndGroup()
}

// scanNodes looks through the pages that have changed, for new parents and for negative scales. Without the latter, no batch needs its second draw.
func (r *Renderer) scanNodes(w *World) {
	r.mirrors = append(r.mirrors, make([]bool, len(w.nodes.changed)-len(r.mirrors))...)
	anyReparented := false
	for page, changed := range w.nodes.changed {
		if changed {
			reparented, mirrored := w.scanPage(page)
			anyReparented = anyReparented || reparented
			r.mirrors[page] = mirrored
		}
	}
	if anyReparented {
		w.hierarchy.findDeepNodes()
	}
	r.sides = 1
	if w.boundMirrored || slices.Contains(r.mirrors, true) {
		r.sides = 2
	}
}

// placeNodes works out every node's world matrix on the device.
func (r *Renderer) placeNodes(c *gpu.Commands, w *World) {
	deep := &r.deepNodes
	deep.items = deep.items[:0]
	for _, i := range w.hierarchy.deep {
		deep.items = append(deep.items, deepNode{index: i, placement: w.placeCached(i)})
	}
	deep.upload(r, c)
	count := len(w.nodes.items)
	r.place.Dispatch(c, count+len(deep.items), placing{nodes: w.nodes.buffer, deepNodes: deep.buffer, placements: r.placements.buffer, nodeCount: count})
}

// listBatches gives each batch its room in the views' lists, and draws of no instances. It returns the number of posed objects.
func (r *Renderer) listBatches(w *World, shadows bool) (extents int) {
	r.batches.items, r.draws.items = r.batches.items[:0], r.draws.items[:0]
	first := 0
	for _, b := range w.batches {
		record, args := batchRecord{firstExtent: -1}, render.IndexedDrawArgs{}
		if b != nil {
			b.material.FillDefaults() // in case it has been overwritten with a literal
			record.sphere, record.first, record.count, args.Indices = b.mesh.sphere(), int32(first), int32(len(b.objects)), uint32(b.mesh.indices.Len())
			switch first += len(b.objects); {
			case b.material.Alpha == assets.Blended: // which the host sorts
			case shadows && !b.material.NoShadow && b.mesh.geometry.Primitive == assets.Triangles:
				record.views = 1<<views - 1
			default:
				record.views = 1
			}
			if b.poses != nil {
				record.sphere, record.firstExtent = mgl32.Vec4{3: b.mesh.Margin}, int32(extents)
				extents += len(b.objects)
			}
		}
		r.batches.items = append(r.batches.items, record)
		for range 2 * views {
			r.draws.items = append(r.draws.items, args)
		}
	}
	return extents
}

// A pane is a blended object in view.
type pane struct {
	member
	distance float32
	mirrored bool
}

// sortBlended lists the blended objects from the farthest to the nearest, by their centres.
func (r *Renderer) sortBlended(w *World, k *constants) {
	r.panes, r.blended.items = r.panes[:0], r.blended.items[:0]
	for _, b := range w.batches {
		for i := 0; b != nil && b.material.Alpha == assets.Blended && i < len(b.objects); i++ {
			m := w.members.items[b.objects[i]]
			at := w.place(int(m.node))
			if sphere := at.matrix.around(b.mesh.sphere()); at.hidden == 0 && (b.poses != nil || k.frusta[0].touches(sphere)) {
				r.panes = append(r.panes, pane{m, -k.view.Row(2).Dot(sphere.Vec3().Vec4(1)), m.handedness(w.place(int(m.facing)).matrix) < 0})
			}
		}
	}
	slices.SortFunc(r.panes, func(a, b pane) int {
		return cmp.Or(cmp.Compare(b.distance, a.distance), int(a.batch-b.batch), int(a.rank-b.rank))
	})
	for _, p := range r.panes {
		r.blended.items = append(r.blended.items, p.member)
	}
}
