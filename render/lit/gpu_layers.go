package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A tangentFrame is in the world. Side is -1 on a back face.
type tangentFrame struct {
	tangent, bitangent, normal mgl32.Vec3
	side                       float32
}

// bend applies a texel of a normal map.
func (t tangentFrame) bend(texel mgl32.Vec4, scale float32) mgl32.Vec3 {
	if scale == 0 {
		return t.normal
	}
	mapped := sl.Offset(texel.Vec3().Mul(2), -1)
	tilt := t.tangent.Mul(mapped[0]).Add(t.bitangent.Mul(mapped[1])).Mul(scale * t.side)
	return shading.Normalize(tilt.Add(t.normal.Mul(mapped[2])))
}

// along returns the frame for a texture. Without vertex tangents it comes from screen-space derivatives: it is where u grows and v falls on the triangle.
func (t tangentFrame) along(uv mgl32.Vec2, given mgl32.Vec4, dPdx, dPdy mgl32.Vec3) tangentFrame {
	dUVdx, dUVdy := sl.Dx(uv), sl.Dy(uv)
	orthonormalize := func(d mgl32.Vec3) mgl32.Vec3 { return shading.Normalize(d.Sub(t.normal.Mul(d.Dot(t.normal)))) }
	winding := sl.Sign(dUVdx[0]*dUVdy[1] - dUVdx[1]*dUVdy[0])
	t.tangent = orthonormalize(shading.Normalize(dPdx.Mul(dUVdy[1]).Sub(dPdy.Mul(dUVdx[1]))).Mul(winding))
	t.bitangent = orthonormalize(shading.Normalize(dPdx.Mul(dUVdy[0]).Sub(dPdy.Mul(dUVdx[0]))).Mul(winding))
	if given[3] != 0 {
		t.tangent = orthonormalize(given.Vec3())
		t.bitangent = t.normal.Cross(t.tangent).Mul(sl.Sign(given[3]) * t.side)
	}
	return t
}

// sampleLayers applies the maps of the extensions that the variant has. frameFor returns the tangent frame of some coordinates.
func sampleLayers(v Varyings, m shading.MaterialInputs, frameFor func(uv mgl32.Vec2) tangentFrame) (l shading.Layers, gloss float32) {
	sample := func(i int) mgl32.Vec4 {
		if !shading.Textured {
			return mgl32.Vec4{1, 1, 1, 1}
		}
		return m.Maps[i].Image.Sample(m.Maps[i].TexCoord(v.uvs))
	}
	l, gloss = m.Layers, 1
	if shading.HasSpecular {
		color := sample(shading.SpecularColorMap)
		l.Specular *= sample(shading.SpecularMap)[3]
		l.SpecularColor = sl.Mul(l.SpecularColor, color.Vec3())
		if m.AlphaIsGloss {
			gloss = color[3]
		}
	}
	if shading.HasClearcoat {
		l.Coat *= sample(shading.CoatMap)[0]
		l.CoatRoughness *= sample(shading.CoatRoughnessMap)[1]
		l.CoatNormal = frameFor(m.Maps[shading.CoatNormalMap].TexCoord(v.uvs)).bend(sample(shading.CoatNormalMap), m.CoatNormalScale)
	}
	if shading.HasSheen {
		l.Sheen = sl.Mul(l.Sheen, sample(shading.SheenMap).Vec3())
		l.SheenRoughness *= sample(shading.SheenRoughnessMap)[3]
	}
	if shading.HasAnisotropy {
		texel, direction := sample(shading.AnisotropyMap), mgl32.Vec2{1, 0}
		if m.HasAnisotropyMap {
			direction = sl.Offset(texel.Vec2().Mul(2), -1)
		}
		direction = sl.Rotate(direction, m.AnisotropyRotation)
		frame := frameFor(v.uvs.Vec2())
		l.Anisotropy *= texel[2]
		l.Grain = frame.tangent.Mul(direction[0]).Add(frame.bitangent.Mul(direction[1]))
	}
	if shading.HasTransmission {
		l.Transmission *= sample(shading.TransmissionMap)[0]
		l.Thickness *= sample(shading.ThicknessMap)[1] * v.scale
	}
	return l, gloss
}
