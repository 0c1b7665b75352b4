// Package deform is the pass that poses skinned and morphed meshes, and bounds every object whose vertices move.
package deform

import (
	"embed"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/material"
	"github.com/scoria/scoria/engine/scene/internal/pass/transform"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass poses vertices in a kernel, so that the camera and the shadow cascades share the result.
type Pass struct {
	kernel *compute.Kernel[skinInputs]
	poses  frame.PerKey[poseKey, pose]
	// posed has those that the frame uses.
	posed []*pose
	// lists has the objects of each batch that is measured.
	lists  frame.PerKey[*world.Batch, buffer.Stream[int32]]
	bounds buffer.Growing[shading.AtomicBounds]
}

// New compiles the pass.
func New(b *frame.Builder) *Pass { return &Pass{kernel: frame.NewKernel(b, skin)} }

// Run sets each deformed batch's Deformed. It returns a box for each object, which is filled in for those that are posed or measured.
func (p *Pass) Run(f *frame.Frame, plan batch.Plan, placed transform.Placed, materials *material.Binder) gpu.Buffer[shading.AtomicBounds] {
	f.Commands.BeginGroup("deform")
	defer f.Commands.EndGroup()
	boxes := 0
	for i := range plan.Batches {
		b := &plan.Batches[i]
		if b.Route == batch.NotDrawn {
			continue
		}
		if b.IsDeformed {
			p.poseFor(f, b).add(f, b)
		}
		if isMeasured(b) && !b.IsInstanced {
			list, recorder := p.lists.Get(f, b.Batch)
			list.Items = b.Slots
			list.Upload(recorder)
		}
		if b.IsDeformed || isMeasured(b) {
			boxes = f.World.ObjectCount()
		}
	}
	defer p.forgetPoses()
	for _, pose := range p.posed {
		pose.upload(f.LostUploads)
	}
	p.poses.Sweep()
	p.lists.Sweep()
	p.bounds.Fit(f.Recorder, boxes)
	if boxes > 0 && !f.Failed() {
		gpu.Clear(f.Commands, p.bounds.Buffer)
		p.skinAll(f, placed)
		p.measureAll(f, plan, materials)
	}
	return p.bounds.Buffer
}

func isMeasured(b *batch.Batch) bool { return b.IsCulled() && b.Bounds == batch.Measured }

func (p *Pass) measureAll(f *frame.Frame, plan batch.Plan, materials *material.Binder) {
	defer f.Overlap().EndOverlap()
	for i := range plan.Batches {
		b := &plan.Batches[i]
		if !isMeasured(b) {
			continue
		}
		var objects gpu.Buffer[int32]
		if !b.IsInstanced {
			list, _ := p.lists.Get(f, b.Batch)
			objects = list.Buffer
		}
		materials.Measure(f, b, objects, p.bounds.Buffer)
	}
}
