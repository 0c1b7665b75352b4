package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A Vertex is a mesh's, as a kernel can write it. With a zero Normal it is shaded flat, and with
// a zero Tangent a normal map follows its texture coordinates.
type Vertex struct {
	Position, Normal mgl32.Vec3
	Tangent          mgl32.Vec4
	UV, UV2          mgl32.Vec2
	// Color counts only if the mesh was made with colours.
	Color mgl32.Vec4
}

// Inputs is what a scene gives each draw. The inputs of a custom shader embed it.
type Inputs struct {
	vertices sl.Buffer[Vertex]
	indices  sl.Buffer[uint32] `gpu:"index"`
	draw     shading.DrawInputs
	material shading.MaterialInputs
	lighting shading.Lighting
}

// TimePeriod is the seconds after which [Inputs.Time] starts again from zero. Up to there a float32 resolves a quarter of a millisecond.
const TimePeriod = 3600

// Time returns the seconds that the scene has run for. It starts again from zero after each [TimePeriod].
func (in Inputs) Time() float32 { return in.lighting.Frame.Time }

// Attributes is what the vertex shader of a material takes.
type Attributes struct {
	sl.Vertex
	position, normal mgl32.Vec3
	tangent, color   mgl32.Vec4
	uv, uv2          mgl32.Vec2
}

// Varyings passes from [Place] to [Shade].
type Varyings struct {
	world shading.VertexFrame
	// uvs has both sets of texture coordinates.
	uvs, color mgl32.Vec4
	handedness float32 `gpu:"flat"`
}

// A Point is a vertex in the world, for a custom shader to move.
type Point struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
	Color            mgl32.Vec4
	// Local is its position in its mesh, and Origin that of its node in the world.
	Local, Origin mgl32.Vec3
}

// Place is the vertex shader of a material. Move, which may be nil, also moves the shadow.
func Place(v Attributes, in Inputs, move func(*Point)) (position mgl32.Vec4, out Varyings) {
	draw := in.draw
	instance := *draw.Visible.At(int(int32(draw.First + draw.Stride*v.Instance)))
	matrix := draw.Transforms.At(int(instance.Node)).Matrix
	world := shading.VertexFrame{Position: v.position, Normal: v.normal, Tangent: v.tangent}.Transformed(matrix)
	if draw.DeformedCount > 0 {
		world = *draw.Deformed.At(int(instance.IndexInBatch*int32(draw.DeformedCount) + int32(v.Index)))
	}
	p := Point{
		Position: world.Position,
		Normal:   world.Normal,
		UV:       v.uv,
		Color:    mgl32.Vec4{1, 1, 1, 1},
		Local:    v.position,
		Origin:   matrix.Apply(mgl32.Vec4{3: 1}),
	}
	if draw.HasColors {
		p.Color = v.color
	}
	if move != nil {
		move(&p)
	}
	position = in.lighting.Frame.ViewProjection[draw.View].Mul4x1(p.Position.Vec4(1))
	return position, Varyings{
		world:      shading.VertexFrame{Position: p.Position, Normal: p.Normal, Tangent: world.Tangent},
		uvs:        p.UV.Vec4(v.uv2.Elem()),
		color:      p.Color,
		handedness: instance.Handedness(draw.Transforms.At(int(instance.WindingNode)).Matrix),
	}
}

// A Surface is a material at one pixel, with its maps applied, for a custom shader to change.
type Surface struct {
	// Position and Normal are in the world. ToEye is a unit vector.
	Position, Normal, ToEye mgl32.Vec3
	UV                      mgl32.Vec2
	Color                   mgl32.Vec4
	Emission                mgl32.Vec3
	Metallic, Roughness     float32
	// Occlusion is ambient occlusion: the share of the sky's light that gets there.
	Occlusion float32
}

// Shade is the fragment shader of a material. Change may be nil.
func Shade(f sl.Fragment, v Varyings, in Inputs, change func(*Surface)) mgl32.Vec4 {
	frame, material := in.lighting.Frame, in.material
	toEye := shading.Normalize(frame.Eye.Vec3().Sub(v.world.Position.Mul(frame.Eye[3])))
	s, geometricNormal := sampleMaterial(f, v, material, toEye)
	if change != nil {
		change(&s)
	}
	if shading.AlphaTest && s.Color[3] < material.Cutoff {
		f.Discard()
	}
	if in.draw.View > 0 { // a shadow map
		return mgl32.Vec4{}
	}

	// Specular anti-aliasing: where a smooth normal changes quickly, a sharp highlight would flicker, so the surface is made rougher.
	curvature := sl.Fwidth(geometricNormal)
	isSmooth := sl.Step(0.5, v.world.Normal.LenSqr())
	extraRoughness := 0.7 * sl.Max(sl.Max(curvature[0], curvature[1]), curvature[2]) * isSmooth
	viewDepth := -frame.View.Row(2).Dot(s.Position.Vec4(1))
	light := s.Color.Vec3()
	if !material.Unlit {
		light = in.lighting.Reflected(shading.Surface{
			Position:        s.Position,
			Normal:          shading.Normalize(s.Normal),
			GeometricNormal: geometricNormal,
			ToEye:           s.ToEye,
			Color:           s.Color.Vec3(),
			Metallic:        shading.Saturate(s.Metallic),
			Roughness:       sl.Min(sl.Max(s.Roughness, shading.MinRoughness)+extraRoughness, 1),
			Occlusion:       s.Occlusion,
			Pixel:           f.Pixel,
			ViewDepth:       viewDepth,
		})
	}
	if material.Emits {
		light = light.Add(s.Emission)
	}
	light = sl.Mix(frame.FogColor, light, sl.Exp(-frame.FogDensity*sl.Max(viewDepth, 0)))
	alpha := float32(1)
	if material.Blended {
		alpha = shading.Saturate(s.Color[3])
	}
	return sl.Clamp(light, 0, shading.MaxRadiance).Mul(alpha).Vec4(alpha)
}

// sampleMaterial also returns the normal without the normal map.
func sampleMaterial(f sl.Fragment, v Varyings, m shading.MaterialInputs, toEye mgl32.Vec3) (s Surface, normal mgl32.Vec3) {
	side := v.handedness
	if f.Back {
		side = -side
	}
	dPdx, dPdy := sl.Dx(v.world.Position), sl.Dy(v.world.Position)
	normal = shading.Normalize(v.world.Normal).Mul(side)
	if v.world.Normal.LenSqr() < 1e-6 { // flat shading
		normal = shading.Normalize(shading.Normalize(dPdy).Cross(shading.Normalize(dPdx)))
	}
	s = Surface{
		Position:  v.world.Position,
		Normal:    normal,
		ToEye:     toEye,
		UV:        v.uvs.Vec2(),
		Color:     sl.Mul(m.Color, v.color),
		Emission:  m.Emission,
		Metallic:  m.Metallic,
		Roughness: m.Roughness,
		Occlusion: 1,
	}
	if !shading.Textured {
		return s, normal
	}

	sample := func(i int) mgl32.Vec4 { return m.Maps[i].Image.Sample(m.Maps[i].TexCoord(v.uvs)) }
	metalRough := sample(shading.MetalRoughMap)
	mapped := sl.Offset(sample(shading.NormalMap).Vec3().Mul(2), -1)
	s.Color = sl.Mul(s.Color, sample(shading.ColorMap))
	s.Emission = sl.Mul(s.Emission, sample(shading.EmissionMap).Vec3())
	s.Metallic *= metalRough[2]
	s.Roughness *= metalRough[1]
	s.Occlusion = sl.Mix(1, sample(shading.OcclusionMap)[0], m.OcclusionStrength)

	// Without vertex tangents, the tangent frame comes from screen-space derivatives: it is where u grows and v falls on the triangle.
	uv := m.Maps[shading.NormalMap].TexCoord(v.uvs)
	dUVdx, dUVdy := sl.Dx(uv), sl.Dy(uv)
	orthonormalize := func(d mgl32.Vec3) mgl32.Vec3 { return shading.Normalize(d.Sub(normal.Mul(d.Dot(normal)))) }
	winding := sl.Sign(dUVdx[0]*dUVdy[1] - dUVdx[1]*dUVdy[0])
	tangent := orthonormalize(shading.Normalize(dPdx.Mul(dUVdy[1]).Sub(dPdy.Mul(dUVdx[1]))).Mul(winding))
	bitangent := orthonormalize(shading.Normalize(dPdx.Mul(dUVdy[0]).Sub(dPdy.Mul(dUVdx[0]))).Mul(winding))
	if given := v.world.Tangent; given[3] != 0 {
		tangent = orthonormalize(given.Vec3())
		bitangent = normal.Cross(tangent).Mul(sl.Sign(given[3]) * side)
	}
	if m.NormalScale != 0 {
		tilt := tangent.Mul(mapped[0]).Add(bitangent.Mul(mapped[1])).Mul(m.NormalScale * side)
		s.Normal = shading.Normalize(tilt.Add(normal.Mul(mapped[2])))
	}
	return s, normal
}
