package deform

import (
	"math"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/batch"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/engine/scene/internal/pass/transform"
	"github.com/scoria/scoria/engine/scene/internal/world"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
)

// A poseKey leaves out the material, so that changing an object's takes no new memory.
type poseKey struct {
	mesh *lit.Mesh
	skin *assets.Skin
	// serial tells apart the poses of a crowd that is too large for one binding.
	serial int
}

// A pose is the vertices of the skinned or morphed batches that share a mesh, and what they are made from.
type pose struct {
	poseKey
	recorder     buffer.Recorder
	vertices     buffer.Growing[shading.VertexFrame]
	rows         buffer.Stream[uint32]
	inverseBinds buffer.Paged[shading.Affine]

	// These are for the frame in progress. The batches have so many objects, of which shown are not hidden.
	batches        []*batch.Batch
	objects, shown int
}

// poseFor returns the first that has room for a batch.
func (p *Pass) poseFor(f *frame.Frame, b *batch.Batch) *pose {
	for key := (poseKey{mesh: b.Mesh, skin: b.Skin}); ; key.serial++ {
		pose, recorder := p.poses.Get(f, key)
		if len(pose.batches) == 0 {
			pose.poseKey = key
			pose.recorder = recorder
			p.posed = append(p.posed, pose)
			return pose
		}
		if f.World.FitsOneBinding(b.Mesh, pose.objects+len(b.Slots)) {
			return pose
		}
	}
}

// forgetPoses empties them for the next frame.
func (p *Pass) forgetPoses() {
	for _, pose := range p.posed {
		clear(pose.batches)
		pose.batches = pose.batches[:0]
		pose.rows.Items = pose.rows.Items[:0]
		pose.objects, pose.shown = 0, 0
	}
	clear(p.posed)
	p.posed = p.posed[:0]
}

// add lists the batch's objects that are not hidden, as skinInputs lays them out.
func (p *pose) add(f *frame.Frame, b *batch.Batch) {
	p.batches = append(p.batches, b)
	p.objects += len(b.Slots)
	targets := len(p.mesh.Geometry().Targets)
	rows := p.rows.Items
	for _, slot := range b.Slots {
		o := f.World.InSlot(slot)
		if f.World.Transform(o.Node).Hidden != 0 {
			continue
		}
		p.shown++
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
	p.rows.Items = rows
}

// upload also gives the batches their vertices.
func (p *pose) upload(lostUploads bool) {
	if p.skin != nil && len(p.inverseBinds.Items) == 0 {
		for _, matrix := range p.skin.InverseBinds {
			p.inverseBinds.Add(world.AffineOf(matrix))
		}
	}
	p.rows.Upload(p.recorder)
	p.inverseBinds.Upload(p.recorder, lostUploads)

	// Hiding and showing never frees memory, so a pool of objects does not allocate in a steady frame.
	p.vertices.Trim(p.objects * p.mesh.Vertices.Len())
	p.vertices.Reserve(p.recorder, p.shown*p.mesh.Vertices.Len())
	for _, b := range p.batches {
		b.Deformed = p.vertices.Buffer
	}
}

func (p *Pass) skinAll(f *frame.Frame, placed transform.Placed) {
	defer f.Overlap().EndOverlap()
	for _, pose := range p.posed {
		mesh := shading.PrivateOf(pose.mesh)
		p.kernel.Dispatch2D(f.Commands, pose.mesh.Vertices.Len(), pose.shown, skinInputs{
			vertices:     pose.mesh.Vertices,
			skinWeights:  mesh.SkinWeights,
			morphDeltas:  mesh.MorphDeltas,
			inverseBinds: pose.inverseBinds.Buffer,
			transforms:   placed.Transforms,
			rows:         pose.rows.Buffer,
			objects:      placed.Objects,
			deformed:     pose.vertices.Buffer,
			bounds:       p.bounds.Buffer,
			joints:       len(pose.inverseBinds.Items),
			targets:      len(pose.mesh.Geometry().Targets),
		})
	}
}
