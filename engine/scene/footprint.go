package scene

import (
	"unsafe"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/internal/meshlet"
	"github.com/scoria/scoria/internal/texture"
	"github.com/scoria/scoria/render/lit"
)

// What things take on the host and the device together, once they have been drawn and queried, with room for their tables to grow.
const (
	nodeBytes   = 1024
	objectBytes = 640
	lightBytes  = 1024
	jointBytes  = 128
	// A batch has draws in every view, and a mesh has buffers.
	batchBytes = 16 << 10
	meshBytes  = 4 << 10
	// A cluster is in its mesh and in a table on both sides, and has bins and draws.
	clusterBytes = 512

	vertexBytes      = int64(unsafe.Sizeof(lit.Vertex{}))
	vertexChunkBytes = 36 << 20
	skinWeightsBytes = 32
	morphDeltaBytes  = 36
	// deformedVertexBytes is for each skinned or morphed object.
	deformedVertexBytes = 60
)

// A footprint is the memory for a version of a model, in bytes. A file can multiply its counts past any integer, so these are floats.
type footprint struct {
	// shared is the model's data, meshes and textures, and perInstance what each AddModel takes.
	shared, perInstance float64
}

func (p *uploadPlan) footprint() footprint {
	return footprint{shared: p.dataBytes() + p.deviceBytes(), perInstance: p.instanceBytes()}
}

// dataBytes counts what the host keeps of the file.
func (p *uploadPlan) dataBytes() float64 {
	total := float64(len(p.Nodes)) * float64(unsafe.Sizeof(assets.Node{}))
	seen := map[sliceID]bool{}
	add := func(ids ...sliceID) {
		for _, id := range ids {
			if !seen[id] {
				seen[id] = true
				total += float64(id.bytes)
			}
		}
	}
	for i := range p.Nodes {
		add(idOf(p.Nodes[i].Instances), idOf(p.Nodes[i].Weights))
	}
	for _, group := range p.groups {
		add(vertexSlices(group.parts[0])...)
		for _, part := range group.parts {
			add(idOf(part.Indices))
		}
	}
	for _, a := range p.Animations {
		for i := range a.Channels {
			add(idOf(a.Channels[i].Times), idOf(a.Channels[i].Values))
		}
	}
	texturesSeen := map[*assets.Texture]bool{}
	for key := range p.textures() {
		if key.picture != nil {
			add(idOf(key.picture.Pix))
		}
		if key.texture != nil && !texturesSeen[key.texture] {
			texturesSeen[key.texture] = true
			total += float64(texture.ContentsOf(key.texture).HostBytes())
		}
	}
	return total
}

func (p *uploadPlan) textures() map[textureKey]bool {
	all := map[textureKey]bool{}
	note := mapUploader(func(m assets.Map, key textureKey) lit.Map {
		if m.Image() != nil {
			all[key] = true
		}
		return lit.Map{}
	})
	for _, m := range p.usedMaterials {
		note.material(m)
	}
	return all
}

// deviceBytes counts the meshes and textures, and the copies of the largest that are made on the way to the device.
func (p *uploadPlan) deviceBytes() float64 {
	var total, staging float64
	for _, group := range p.groups {
		for i, part := range group.parts {
			total += meshBytes + 4*float64(len(part.Indices)) + levelBytes(part)
			if i > 0 && group.split == nil {
				continue
			}
			count := float64(group.vertexCount(part))
			vertices := count * storedVertexBytes(part)
			total += vertices
			if group.split != nil { // the host keeps the copy too
				total += vertices + 4*float64(len(part.Indices))
			}
			// These are interleaved, and then staged. Plain vertices go in chunks.
			plain := count * float64(vertexBytes)
			staging = max(staging, 2*(min(plain, vertexChunkBytes)+vertices-plain))
		}
	}
	for key := range p.textures() {
		stored, staged := p.textureBytes(key)
		total += stored
		staging = max(staging, staged)
	}
	return total + staging
}

// levelBytes counts the indices of a part's levels of detail, and their clusters, which are half full at worst.
func levelBytes(g *assets.Geometry) float64 {
	if g.Primitive != assets.Triangles || len(g.Indices) <= 3*meshlet.MaxTriangles {
		return 0
	}
	indices := meshlet.MaxIndexGrowth * float64(len(g.Indices))
	return 4*indices + clusterBytes*indices/(3*meshlet.MaxTriangles/2)
}

// textureBytes returns what a texture takes on the device, and what its copies take on the way there.
func (p *uploadPlan) textureBytes(key textureKey) (stored, staged float64) {
	const withMips = 4.0 / 3
	if key.texture == nil {
		pixels := 4 * float64(key.picture.Rect.Dx()) * float64(key.picture.Rect.Dy())
		return pixels * withMips, pixels
	}
	contents := texture.ContentsOf(key.texture)
	for level := range contents.Levels {
		stored += float64(contents.LevelBytes(level, p.hasBC))
	}
	staged = 2 * stored // the levels are converted, and then staged
	if contents.NeedsMips {
		stored *= withMips
	}
	return stored, staged
}

// storedVertexBytes is what one of a geometry's vertices takes in its mesh.
func storedVertexBytes(g *assets.Geometry) float64 {
	size := float64(vertexBytes) + morphDeltaBytes*float64(len(g.Targets))
	if g.Joints != nil {
		size += skinWeightsBytes
	}
	return size
}

// instanceBytes goes through each mesh's parts once, however many nodes show it.
func (p *uploadPlan) instanceBytes() float64 {
	type skinnedMesh struct {
		mesh *assets.Mesh
		skin *assets.Skin
	}
	total := nodeBytes * float64(1+len(p.order))
	meshes := map[*assets.Mesh]meshFootprint{}
	batched := map[skinnedMesh]bool{}
	for _, i := range p.shownNodes() {
		n := &p.Nodes[i]
		if n.Light != nil {
			total += lightBytes
		}
		if n.Mesh == nil {
			continue
		}
		mesh, known := meshes[n.Mesh]
		if !known {
			mesh = p.measureMesh(n.Mesh)
			meshes[n.Mesh] = mesh
		}
		var joints float64
		if n.Skin != nil {
			joints = float64(len(n.Skin.Joints))
		}
		if key := (skinnedMesh{mesh: n.Mesh, skin: n.Skin}); !batched[key] {
			batched[key] = true
			total += mesh.batches * (batchBytes + joints*jointBytes)
		}
		// An object has a row of joints on both sides, and a node keeps its weights and the last that queries saw.
		each := mesh.objectBytes + 8*joints*float64(len(n.Mesh.Parts)) + 8*float64(len(n.Weights))
		if isInstanced(n) {
			each = float64(len(n.Instances)) * (each + nodeBytes)
		}
		total += each
	}
	return total
}

// A meshFootprint is a mesh's distinct parts, and the bytes for showing all its parts once.
type meshFootprint struct{ batches, objectBytes float64 }

func (p *uploadPlan) measureMesh(mesh *assets.Mesh) (f meshFootprint) {
	distinct := map[assets.Part]bool{}
	for _, part := range mesh.Parts {
		group := p.groupOf[part.Geometry]
		if group == nil {
			continue
		}
		objects := 1.0
		if p.hasUnderlay(part) {
			objects = 2
		}
		if !distinct[part] {
			distinct[part] = true
			f.batches += objects
		}
		f.objectBytes += objects * objectBytes
		if isDeformable(part.Geometry) {
			f.objectBytes += objects * (deformedVertexBytes*float64(group.vertexCount(part.Geometry)) + 8*float64(len(part.Targets)))
		}
	}
	return f
}
