// Package transform is the pass that places nodes, objects and instances in the world.
package transform

import (
	"embed"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders"
)

//go:embed gpu_*.go
var source embed.FS

func init() { shaders.RegisterEmbedded(source) }

// A Pass computes world matrices on the device. For what has not changed since the last frame, it does nothing.
type Pass struct {
	nodeKernel     *compute.Kernel[nodeInputs]
	objectKernel   *compute.Kernel[objectInputs]
	instanceKernel *compute.Kernel[instanceInputs]

	deepNodes  buffer.Stream[deepNode]
	transforms buffer.Growing[shading.WorldTransform]
	objects    buffer.Growing[shading.Object]
}

// Placed is what the pass gives: a transform for each node, and an object for each slot and then for each instance.
type Placed struct {
	Transforms gpu.Buffer[shading.WorldTransform]
	Objects    gpu.Buffer[shading.Object]
}

// New compiles the pass.
func New(b *frame.Builder) *Pass {
	return &Pass{
		nodeKernel:     frame.NewKernel(b, placeNodes),
		objectKernel:   frame.NewKernel(b, placeObjects),
		instanceKernel: frame.NewKernel(b, placeInstances),
	}
}

// Run also sets each instanced batch's FirstInstance.
func (p *Pass) Run(f *frame.Frame, plan batch.Plan) Placed {
	f.Commands.BeginGroup("nodes")
	defer f.Commands.EndGroup()
	w := f.World
	nodesMoved := p.updateNodes(f)
	objectsChanged := w.Placements.Upload(f.Recorder, f.LostUploads)
	replaced := p.objects.Fit(f.Recorder, w.ObjectCount())
	if f.Failed() {
		return Placed{}
	}
	placed := Placed{Transforms: p.transforms.Buffer, Objects: p.objects.Buffer}

	defer f.Overlap().EndOverlap()
	slots := len(w.Placements.Items)
	if nodesMoved || objectsChanged || replaced {
		p.objectKernel.Dispatch(f.Commands, slots, objectInputs{placements: w.Placements.Buffer, transforms: placed.Transforms, objects: placed.Objects})
	}
	next := slots
	for i := range plan.Batches {
		b := &plan.Batches[i]
		if b.Route == batch.NotDrawn || !b.IsInstanced {
			continue
		}
		b.FirstInstance = next
		next += b.Objects
		p.instanceKernel.Dispatch(f.Commands, b.Objects, instanceInputs{
			instances:  w.InSlot(b.Slots[0]).Instances,
			placement:  w.Placements.Items[b.Slots[0]],
			transforms: placed.Transforms,
			objects:    placed.Objects,
			first:      b.FirstInstance,
		})
	}
	return placed
}

// updateNodes reports whether any may have moved.
func (p *Pass) updateNodes(f *frame.Frame) bool {
	w := f.World
	count := len(w.Nodes.Items)
	w.ScanDirtyNodes()
	changed := w.Nodes.Upload(f.Recorder, f.LostUploads)
	replaced := p.transforms.Fit(f.Recorder, count)
	if !changed && !replaced {
		return false
	}
	p.deepNodes.Items = p.deepNodes.Items[:0]
	for _, i := range w.DeepNodes() {
		p.deepNodes.Items = append(p.deepNodes.Items, deepNode{index: i, transform: w.Transform(int(i))})
	}
	p.deepNodes.Upload(f.Recorder)
	p.nodeKernel.Dispatch(f.Commands, count+len(p.deepNodes.Items), nodeInputs{
		nodes:      w.Nodes.Buffer,
		deepNodes:  p.deepNodes.Buffer,
		transforms: p.transforms.Buffer,
		nodeCount:  count,
	})
	return true
}
