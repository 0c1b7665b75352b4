package renderer

import (
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
)

// A transformPass computes every node's world matrix on the device.
type transformPass struct {
	kernel    *compute.Kernel[transformInputs]
	world     growBuffer[shading.WorldTransform]
	deepNodes streamBuffer[deepNode]
}

// updateTransforms does nothing in a frame in which no node has changed.
func (r *Renderer) updateTransforms(c *gpu.Commands, uploadAll bool) {
	p, w := &r.transforms, &r.World
	w.scanDirtyNodes()
	r.draws.windings = 1
	if w.mayBeMirrored() {
		r.draws.windings = 2
	}
	changed := w.nodes.upload(r.device, c, uploadAll)
	replaced := p.world.reserve(r.device, c, len(w.nodes.items))
	if !changed && !replaced {
		return
	}
	p.deepNodes.items = p.deepNodes.items[:0]
	for _, i := range w.hierarchy.deep {
		p.deepNodes.items = append(p.deepNodes.items, deepNode{index: i, transform: w.cachedTransform(i)})
	}
	p.deepNodes.upload(r.device, c)
	count := len(w.nodes.items)
	p.kernel.Dispatch(c, count+len(p.deepNodes.items), transformInputs{
		nodes:      w.nodes.buffer,
		deepNodes:  p.deepNodes.buffer,
		transforms: p.world.buffer,
		nodeCount:  count,
	})
}
