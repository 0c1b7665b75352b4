package scene

import (
	"image"

	"github.com/scoria/scoria/assets"
)

// solidAlpha is where a surface counts as solid. Lossy compression leaves alpha a little under one.
const solidAlpha = 0.98

// An alphaCensus counts texels or vertices by their alpha.
type alphaCensus struct {
	// solid is those of solidAlpha or more, and translucent the rest of those that can be seen.
	solid, translucent int
	hasAlphaUnderOne   bool
}

func (c *alphaCensus) add(alpha float32) {
	c.hasAlphaUnderOne = c.hasAlphaUnderOne || alpha < 1
	switch {
	case alpha >= solidAlpha:
		c.solid++
	case alpha > 1-solidAlpha:
		c.translucent++
	}
}

// isMostlySolid is also true of a census of nothing.
func (c alphaCensus) isMostlySolid() bool { return !c.hasAlphaUnderOne || c.solid > c.translucent }

func censusOfTexels(m assets.Map) (c alphaCensus) {
	picture := m.Picture
	if m.Texture != nil {
		picture = m.Texture.Picture(0, 0)
	}
	if picture == nil {
		return c
	}
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(picture.Rect.Min.X, y):][:4*picture.Rect.Dx()]
		for i := 3; i < len(row); i += 4 {
			c.add(float32(row[i]) / 255)
		}
	}
	return c
}

// findSolids looks for blended materials that are wholly or mostly solid, as exporters mark any whose texture has an alpha channel.
// Blended surfaces write no depth and cast no shadow, so those would show their far sides through their near ones.
func (p *uploadPlan) findSolids() {
	texels := map[image.Image]alphaCensus{}
	vertices := p.censusOfVertices()
	for _, m := range p.usedMaterials {
		if m.Alpha != assets.Blended || m.Color[3] < solidAlpha {
			continue
		}
		inTexture, known := texels[m.ColorMap.Image()]
		if !known {
			inTexture = censusOfTexels(m.ColorMap)
			texels[m.ColorMap.Image()] = inTexture
		}
		switch inVertices := vertices[m]; {
		case m.Color[3] >= 1 && !inTexture.hasAlphaUnderOne && !inVertices.hasAlphaUnderOne:
			p.solidity[m] = whollySolid
		case m.Transmission == nil && inTexture.isMostlySolid() && inVertices.isMostlySolid():
			p.solidity[m] = mostlySolid
		}
	}
}

// censusOfVertices counts the vertex colours of each blended material's parts.
func (p *uploadPlan) censusOfVertices() map[*assets.Material]alphaCensus {
	byMaterial := map[*assets.Material]alphaCensus{}
	counted := map[assets.Part]bool{}
	meshesSeen := map[*assets.Mesh]bool{nil: true}
	for _, i := range p.shownNodes() {
		mesh := p.Nodes[i].Mesh
		if meshesSeen[mesh] {
			continue
		}
		meshesSeen[mesh] = true
		for _, part := range partsInAnyVariant(mesh) {
			if counted[part] || part.Geometry == nil || part.Colors == nil || part.Material == nil || part.Material.Alpha != assets.Blended {
				continue
			}
			counted[part] = true
			census := byMaterial[part.Material]
			for _, index := range part.Indices {
				if int(index) < len(part.Colors) { // uploading reports the others
					census.add(part.Colors[index][3])
				}
			}
			byMaterial[part.Material] = census
		}
	}
	return byMaterial
}

// solidity is how much of a blended material hides what is behind it.
type solidity uint8

const (
	// mostlySolid parts are drawn twice: a cutout underlay has their solid texels, and the blend adds the rest.
	mostlySolid solidity = 1 + iota
	whollySolid
)

// hasUnderlay reports whether a part is drawn twice.
func (v *modelVersion) hasUnderlay(part assets.Part) bool {
	return v.solidity[part.Material] == mostlySolid && part.Primitive == assets.Triangles
}

// applySolidity is for a material that has been uploaded, and whose textures its underlay can share.
func (u *uploader) applySolidity(m *assets.Material) {
	switch u.solidity[m] {
	case whollySolid:
		u.materials[m].Alpha = assets.Opaque
	case mostlySolid:
		underlay := u.uploadMaterial(m)
		underlay.Alpha = assets.Cutout
		underlay.Cutoff = solidAlpha
		u.underlays[m] = underlay
	}
}

// surfaces returns a node's objects without their underlays, which come last.
func (d *nodeData) surfaces() []int { return d.objects[:len(d.objects)-d.underlays] }

func (n Node) removeUnderlays() {
	d := n.data()
	surfaces := d.surfaces()
	for _, id := range d.objects[len(surfaces):] {
		n.scene.world.Remove(id)
	}
	d.objects = surfaces
	d.underlays = 0
}
