package scene

import (
	"image"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// An uploadPlan lists what a version's shown nodes need on the device, each thing once. It is measured before anything is uploaded.
type uploadPlan struct {
	*modelVersion
	groups        []*vertexGroup
	groupOf       map[*assets.Geometry]*vertexGroup
	usedMaterials []*assets.Material
	// hasBC tells whether the device keeps KTX2 textures compressed.
	hasBC bool
}

func planUpload(v *modelVersion, hasBC bool) *uploadPlan {
	p := &uploadPlan{modelVersion: v, hasBC: hasBC, groupOf: map[*assets.Geometry]*vertexGroup{}}
	meshesSeen := map[*assets.Mesh]bool{nil: true}
	materialsSeen := map[*assets.Material]bool{nil: true}
	byVertices := map[verticesID]*vertexGroup{}
	for _, i := range v.shownNodes() {
		mesh := v.Nodes[i].Mesh
		if meshesSeen[mesh] {
			continue
		}
		meshesSeen[mesh] = true
		for _, part := range partsInAnyVariant(mesh) {
			if !materialsSeen[part.Material] {
				materialsSeen[part.Material] = true
				p.usedMaterials = append(p.usedMaterials, part.Material)
			}
			if part.Geometry == nil || len(part.Indices) == 0 || p.groupOf[part.Geometry] != nil {
				continue
			}
			id := verticesIDOf(part.Geometry)
			if byVertices[id] == nil {
				byVertices[id] = new(vertexGroup)
				p.groups = append(p.groups, byVertices[id])
			}
			p.groupOf[part.Geometry] = byVertices[id]
			byVertices[id].parts = append(byVertices[id].parts, part.Geometry)
		}
	}
	for _, group := range p.groups {
		group.considerSplitting()
	}
	p.findSolids()
	return p
}

// A textureKey is a picture, and how it is filtered.
type textureKey struct {
	// These are the Map's. A texture is drawn in place of the picture.
	picture              *image.NRGBA
	texture              *assets.Texture
	isData, ignoresAlpha bool
}

type uploader struct {
	*modelVersion
	device   *gpu.Device
	textures map[textureKey]gpu.Image
	err      error
}

func (p *uploadPlan) upload(d *gpu.Device, progress progressRange) error {
	u := uploader{modelVersion: p.modelVersion, device: d, textures: map[textureKey]gpu.Image{}}
	steps := float32(len(p.groups) + len(p.usedMaterials))
	for done, group := range p.groups {
		progress.Report(float32(done)/steps, "Uploading meshes")
		for i := 0; i < len(group.parts) && u.err == nil; i++ {
			u.uploadMesh(group, group.parts[i])
		}
	}
	for done, m := range p.usedMaterials {
		progress.Report(float32(len(p.groups)+done)/steps, "Uploading textures")
		u.materials[m] = u.uploadMaterial(m)
		u.applySolidity(m)
	}
	if u.err != nil {
		u.release()
		return u.err
	}
	p.nameMaterials(p.usedMaterials)
	progress.Report(1, "Loaded")
	return nil
}

func (u *uploader) uploadMesh(group *vertexGroup, part *assets.Geometry) {
	var mesh *lit.Mesh
	first := group.parts[0]
	switch {
	case group.split != nil:
		mesh, u.err = lit.NewMesh(u.device, compacted(part))
	case part == first:
		mesh, u.err = lit.NewMesh(u.device, part)
	default:
		mesh, u.err = u.meshes[first].WithIndices(u.device, part.Primitive, part.Indices)
	}
	if u.err == nil {
		u.meshes[part] = mesh
		u.resources = append(u.resources, mesh)
	}
}

func (u *uploader) uploadMaterial(m *assets.Material) *lit.Material {
	return mapUploader(u.uploadMap).material(m)
}

var wraps = map[assets.Wrap]gpu.Wrap{assets.ClampToEdge: gpu.ClampToEdge, assets.Mirror: gpu.Mirror}

func (u *uploader) uploadMap(m assets.Map, key textureKey) lit.Map {
	if m.Image() == nil || u.err != nil {
		return lit.Map{}
	}
	texture, done := u.textures[key]
	if !done {
		texture, u.err = compute.NewTexture(u.device, m.Image(), compute.TextureConfig{Name: "a model's texture", Data: key.isData, IgnoreAlpha: key.ignoresAlpha})
		if u.err != nil {
			return lit.Map{}
		}
		u.textures[key] = texture
		u.resources = append(u.resources, texture)
	}
	sampler := gpu.Sampler{WrapU: wraps[m.WrapU], WrapV: wraps[m.WrapV]}
	if m.Pixelated {
		sampler.Filter = gpu.Nearest
	} else if !u.device.Info().Software {
		sampler.Anisotropy = 8
	}
	if m.NoMips {
		texture = texture.Mip(0)
	}
	return lit.Map{Image: texture.WithSampler(sampler), SecondUV: m.SecondUV, Transform: m.Transform}
}
