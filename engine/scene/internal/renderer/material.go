package renderer

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/render/lit"
	"github.com/scoria/scoria/shaders"
)

// isDepthOnly reports that a material needs no fragment shader in a view: that is a shadow cascade, and it cannot discard.
func isDepthOnly(m *lit.Material, view int) bool {
	return view > 0 && m.Shader == nil && m.Alpha != assets.Cutout
}

// shaderFor returns a material's own shader, or else a standard one.
func (r *Renderer) shaderFor(m *lit.Material, view int) (shader lit.MaterialShader, err error) {
	d := &r.draws
	switch {
	case m.Shader != nil:
		return m.Shader, nil
	case isDepthOnly(m, view):
		if d.depthOnly == nil {
			d.depthOnly, err = lit.NewShader(r.device, shaders.Vertex(standardVertex))
		}
		return d.depthOnly, err
	}
	if d.standard == nil {
		d.standard, err = lit.NewShader(r.device, shaders.Stages(standardVertex, standardFragment))
	}
	return d.standard, err
}

// packMaterial sets a draw's inputs, and reports whether the material has any texture. White stands in for those that it lacks.
func packMaterial(in *shading.MaterialInputs, m *lit.Material, white gpu.Image) (textured bool) {
	*in = shading.MaterialInputs{
		Color:             m.Color,
		Emission:          m.Emission,
		Metallic:          m.Metallic,
		Roughness:         1 - m.Gloss,
		OcclusionStrength: m.OcclusionStrength,
		Cutoff:            -1,
		Blended:           m.Alpha == assets.Blended,
		Unlit:             m.Unlit,
		Emits:             !m.Unlit,
	}
	if m.Alpha == assets.Cutout {
		in.Cutoff = m.Cutoff
	}
	if m.NormalMap.Image.Mips() > 0 {
		in.NormalScale = m.NormalScale
	}
	maps := [shading.MapCount]*lit.Map{
		shading.ColorMap:      &m.ColorMap,
		shading.EmissionMap:   &m.EmissionMap,
		shading.MetalRoughMap: &m.MetalRoughMap,
		shading.NormalMap:     &m.NormalMap,
		shading.OcclusionMap:  &m.OcclusionMap,
	}
	for i, texture := range maps {
		if texture.Image.Mips() == 0 {
			in.Maps[i].Image = white
			continue
		}
		in.Maps[i] = packMap(texture)
		textured = true
	}
	return textured
}

func packMap(m *lit.Map) shading.MapInputs {
	t := cmp.Or(m.Transform, mgl32.Ident3())
	packed := shading.MapInputs{Image: m.Image, Offset: mgl32.Vec2{t[6], t[7]}}
	if m.SecondUV {
		packed.U = mgl32.Vec4{0, 0, t[0], t[3]}
		packed.V = mgl32.Vec4{0, 0, t[1], t[4]}
	} else {
		packed.U = mgl32.Vec4{t[0], t[3], 0, 0}
		packed.V = mgl32.Vec4{t[1], t[4], 0, 0}
	}
	return packed
}
