package scene

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"slices"
	"sync/atomic"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// A content is one version of a model, on the device. The model uses it while it is the newest, and so does each placing of it.
type content struct {
	*assets.Model
	meshes    map[*assets.Geometry]*lit.Mesh
	materials map[*assets.Material]*lit.Material
	clips     []string
	// order has the nodes to place, each after its parent: first those that are shown, and then joints that lie outside the scene.
	order, parents []int
	shown          int

	owned []io.Closer
	users atomic.Int32
}

func (c *content) release() {
	if c != nil && c.users.Add(-1) == 0 {
		for _, each := range c.owned {
			_ = each.Close() // none can fail
		}
	}
}

type textureKey struct {
	picture              *image.NRGBA
	isData, ignoresAlpha bool
}

type uploader struct {
	*content
	device   *gpu.Device
	textures map[textureKey]gpu.Image
	err      error
}

func upload(d *gpu.Device, data *assets.Model) (*content, error) {
	c := &content{Model: data, meshes: map[*assets.Geometry]*lit.Mesh{}, materials: map[*assets.Material]*lit.Material{
		nil: {Metallic: 1}, // glTF's default
	}}
	c.users.Store(1)
	c.sortNodes()
	u := uploader{c, d, map[textureKey]gpu.Image{}, nil}
	for _, i := range c.order[:c.shown] {
		for j := 0; data.Nodes[i].Mesh != nil && j < len(data.Nodes[i].Mesh.Parts) && u.err == nil; j++ {
			u.part(data.Nodes[i].Mesh.Parts[j])
		}
	}
	if u.err != nil {
		c.release()
		return nil, u.err
	}
	for i, a := range data.Animations {
		if c.clips = append(c.clips, a.Name); a.Name == "" || slices.Index(c.clips, a.Name) < i {
			c.clips[i] = fmt.Sprint(i)
		}
	}
	return c, nil
}

func (c *content) sortNodes() {
	c.parents, c.order = slices.Repeat([]int{-1}, len(c.Nodes)), slices.Clone(c.Roots)
	for i, n := range c.Nodes {
		for _, child := range n.Children {
			c.parents[child] = i
		}
	}
	listed := make([]bool, len(c.Nodes))
	for i := 0; i < len(c.order); i++ {
		c.order, listed[c.order[i]] = append(c.order, c.Nodes[c.order[i]].Children...), true
	}
	var list func(node int)
	list = func(node int) {
		if node >= 0 && !listed[node] {
			listed[node] = true
			list(c.parents[node])
			c.order = append(c.order, node)
		}
	}
	c.shown = len(c.order)
	for _, i := range c.order {
		for j := 0; c.Nodes[i].Skin != nil && j < len(c.Nodes[i].Skin.Joints); j++ {
			list(c.Nodes[i].Skin.Joints[j])
		}
	}
}

func (u *uploader) part(p assets.Part) {
	if _, done := u.meshes[p.Geometry]; !done && p.Geometry != nil && len(p.Indices) > 0 {
		if u.meshes[p.Geometry], u.err = lit.NewMesh(u.device, p.Geometry); u.err == nil {
			u.owned = append(u.owned, u.meshes[p.Geometry])
		}
	}
	if u.materials[p.Material] == nil {
		u.materials[p.Material] = u.material(p.Material)
	}
}

func (u *uploader) material(m *assets.Material) *lit.Material {
	const nothing = 1e-30 // where zero would ask for the default
	color := m.Color
	color[3] = cmp.Or(color[3], nothing)
	return &lit.Material{
		Color: color, Metallic: m.Metallic, Gloss: 1 - m.Roughness, Emission: m.Emission,
		ColorMap: u.texture(m.ColorMap, m.Alpha == assets.Opaque, false), EmissionMap: u.texture(m.EmissionMap, true, false),
		MetalRoughMap: u.texture(m.MetalRoughMap, true, true), NormalMap: u.texture(m.NormalMap, true, true), OcclusionMap: u.texture(m.OcclusionMap, true, true),
		NormalScale: cmp.Or(m.NormalScale, nothing), OcclusionStrength: cmp.Or(m.OcclusionStrength, nothing),
		Alpha: m.Alpha, Cutoff: cmp.Or(m.Cutoff, -1), DoubleSided: m.DoubleSided, Unlit: m.Unlit,
	}
}

var wraps = map[assets.Wrap]gpu.Wrap{assets.ClampToEdge: gpu.ClampToEdge, assets.Mirror: gpu.Mirror}

func (u *uploader) texture(m assets.Map, ignoresAlpha, isData bool) lit.Map {
	if m.Picture == nil || u.err != nil {
		return lit.Map{}
	}
	key := textureKey{m.Picture, isData, ignoresAlpha}
	texture, done := u.textures[key]
	if !done {
		if texture, u.err = compute.NewTexture(u.device, m.Picture, compute.TextureConfig{Name: "a model's texture", Data: isData, IgnoreAlpha: ignoresAlpha}); u.err != nil {
			return lit.Map{}
		}
		u.textures[key], u.owned = texture, append(u.owned, texture)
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
