// Package deform is the pass that poses skinned and morphed meshes, and bounds every object whose vertices move.
package deform

import (
	"embed"
	"math"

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
	poses  frame.PerBatch[pose]
	// lists has the objects of each batch that is measured.
	lists  frame.PerBatch[buffer.Stream[int32]]
	bounds buffer.Growing[shading.AtomicBounds]
}

// A pose is a skinned or morphed batch's vertices, and what they are made from.
type pose struct {
	vertices     buffer.Growing[shading.VertexFrame]
	rows         buffer.Stream[uint32]
	inverseBinds buffer.Stream[shading.Affine]
	// objects counts those that are not hidden.
	objects int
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
			p.uploadPose(f, b)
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
	p.poses.Sweep()
	p.lists.Sweep()
	p.bounds.Fit(f.Recorder, boxes)
	if boxes > 0 && !f.Failed() {
		gpu.Clear(f.Commands, p.bounds.Buffer)
		p.skinAll(f, plan, placed)
		p.measureAll(f, plan, materials)
	}
	return p.bounds.Buffer
}

func isMeasured(b *batch.Batch) bool { return b.IsCulled() && b.Bounds == batch.Measured }

// uploadPose lists the batch's objects that are not hidden, as skinInputs lays them out.
func (p *Pass) uploadPose(f *frame.Frame, b *batch.Batch) {
	pose, recorder := p.poses.Get(f, b.Batch)
	targets := len(b.Mesh.Geometry().Targets)
	rows := pose.rows.Items[:0]
	pose.objects = 0
	for _, slot := range b.Slots {
		o := f.World.InSlot(slot)
		if f.World.Transform(o.Node).Hidden != 0 {
			continue
		}
		pose.objects++
		rows = append(rows, uint32(slot))
		for _, joint := range o.Joints {
			rows = append(rows, uint32(joint))
		}
		weights := o.Weights[:min(len(o.Weights), targets)]
		for _, weight := range weights {
			rows = append(rows, math.Float32bits(weight))
		}
		for range targets - len(weights) {
			rows = append(rows, 0)
		}
	}
	pose.rows.Items = rows
	if b.Skin != nil && len(pose.inverseBinds.Items) == 0 {
		for _, matrix := range b.Skin.InverseBinds {
			pose.inverseBinds.Items = append(pose.inverseBinds.Items, world.AffineOf(matrix))
		}
	}
	pose.rows.Upload(recorder)
	pose.inverseBinds.Upload(recorder)

	// Hiding and showing never frees memory, so a pool of objects does not allocate in a steady frame.
	pose.vertices.Trim(len(b.Slots) * b.Mesh.Vertices.Len())
	pose.vertices.Reserve(recorder, pose.objects*b.Mesh.Vertices.Len())
	b.Deformed = pose.vertices.Buffer
}

func (p *Pass) skinAll(f *frame.Frame, plan batch.Plan, placed transform.Placed) {
	defer f.Overlap().EndOverlap()
	for i := range plan.Batches {
		b := &plan.Batches[i]
		if b.Route == batch.NotDrawn || !b.IsDeformed {
			continue
		}
		pose, _ := p.poses.Get(f, b.Batch)
		mesh := shading.PrivateOf(b.Mesh)
		p.kernel.Dispatch2D(f.Commands, b.Mesh.Vertices.Len(), pose.objects, skinInputs{
			vertices:     b.Mesh.Vertices,
			skinWeights:  mesh.SkinWeights,
			morphDeltas:  mesh.MorphDeltas,
			inverseBinds: pose.inverseBinds.Buffer,
			transforms:   placed.Transforms,
			rows:         pose.rows.Buffer,
			objects:      placed.Objects,
			deformed:     pose.vertices.Buffer,
			bounds:       p.bounds.Buffer,
			joints:       len(pose.inverseBinds.Items),
			targets:      len(b.Mesh.Geometry().Targets),
		})
	}
}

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
