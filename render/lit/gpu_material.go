package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/meshlet"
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

// An Instance is one copy of a mesh, relative to the node that shows it, as a kernel can write it.
// It means what it says, so start from [NewInstance]. With a Scale of zero it is hidden.
type Instance struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
	// Tint multiplies the node's, and Values add to the node's.
	Tint, Values mgl32.Vec4
}

// NewInstance returns one at a position, and otherwise as its mesh and material are.
func NewInstance(position mgl32.Vec3) Instance {
	return Instance{Position: position, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}, Tint: mgl32.Vec4{1, 1, 1, 1}}
}

// Inputs is what a scene gives each draw. The inputs of a custom shader embed it.
type Inputs struct {
	vertices   sl.Buffer[Vertex]
	indices    sl.Buffer[uint32] `gpu:"index"`
	draw       shading.DrawInputs
	material   shading.MaterialInputs
	lighting   shading.Lighting
	visibility shading.VisibilityInputs
	bounds     sl.Buffer[shading.AtomicBounds]
	capture    shading.CaptureInputs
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
	values     mgl32.Vec4 `gpu:"flat"`
	// scale is that of its object, for the thickness of glass.
	handedness, scale float32 `gpu:"flat"`
}

// A Point is a vertex in the world, for a custom shader to move.
type Point struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
	Color            mgl32.Vec4
	// Local is its position in its mesh, and Origin that of its node in the world.
	Local, Origin mgl32.Vec3
	// Values are its node's or instance's own. [Surface] gets them too.
	Values mgl32.Vec4
}

// Place is the vertex shader of a material. Move, which may be nil, also moves the shadow.
func Place(v Attributes, in Inputs, move func(*Point)) (position mgl32.Vec4, out Varyings) {
	draw := in.draw
	object := draw.Objects.At(draw.Object(v.Instance))
	matrix := object.Matrix
	world := shading.VertexFrame{Position: v.position, Normal: v.normal, Tangent: v.tangent}.Transformed(matrix)
	if draw.IsDeformed {
		world = *draw.Deformed.At(int(object.FirstDeformed + int32(v.Index)))
	}
	p := Point{
		Position: world.Position,
		Normal:   world.Normal,
		UV:       v.uv,
		Color:    object.Tint,
		Local:    v.position,
		Origin:   matrix.Apply(mgl32.Vec4{3: 1}),
		Values:   object.Values,
	}
	if draw.HasColors {
		p.Color = sl.Mul(p.Color, v.color)
	}
	if move != nil {
		move(&p)
	}
	if shading.ShowsClusters {
		p.Values = clusterColor(draw.Visible.Cluster(v.Instance))
	}
	position = in.toClip(v.Instance, p.Position)
	*intrinsic.Private[placedVertex]() = placedVertex{clip: position, point: point{world: p.Position, normal: p.Normal, color: p.Color}}
	return position, Varyings{
		world:      shading.VertexFrame{Position: p.Position, Normal: p.Normal, Tangent: world.Tangent},
		uvs:        p.UV.Vec4(v.uv2.Elem()),
		color:      p.Color,
		values:     p.Values,
		handedness: object.Handedness,
		scale:      matrix.Apply(mgl32.Vec4{1, 1, 1, 0}).Len() / sl.Sqrt[float32](3),
	}
}

// toClip projects a point of an instance for the view that is being drawn.
func (in Inputs) toClip(instance int, p mgl32.Vec3) mgl32.Vec4 {
	if shading.DrawsLamps {
		return in.lighting.PlaceInAtlas(in.draw.Visible.Face(instance), p)
	}
	if shading.DrawsSun {
		return in.lighting.PlaceInCascade(in.draw.Visible.Face(instance).Cascade(), p)
	}
	return in.lighting.Frame.ViewProjection.Mul4x1(p.Vec4(1))
}

// clusterColor is grey for the original triangles, and otherwise a hue that turns as the error doubles. Each cluster has its own shade.
func clusterColor(c *meshlet.Cluster) mgl32.Vec4 {
	color := mgl32.Vec3{0.8, 0.8, 0.8}
	if c.Error > 0 {
		hue := sl.Floor(sl.Log2(c.Error))
		color = sl.Offset(sl.Cos(sl.Offset(mgl32.Vec3{0, 2.1, 4.2}, hue)).Mul(0.45), 0.47)
	}
	shade := float32(sl.Hash(c.FirstIndex)>>24) / 255
	return color.Mul(0.25 + 0.75*shade).Vec4(1)
}

// A Surface is a material at one pixel, with its maps applied, for a custom shader to change.
type Surface struct {
	// Position and Normal are in the world. ToEye is a unit vector.
	Position, Normal, ToEye mgl32.Vec3
	UV                      mgl32.Vec2
	Color                   mgl32.Vec4
	Emission                mgl32.Vec3
	Metallic, Roughness     float32
	// Occlusion is ambient occlusion: the share of the sky's and the bounced light that gets there.
	Occlusion float32
	// Values are its node's or instance's own.
	Values mgl32.Vec4
}

// Incident is the light of the sun or of one lamp, as it reaches a surface.
type Incident struct {
	// ToLight is a unit vector. Color is for a surface that faces the light and is in no shadow; π shows a colour as it is.
	ToLight, Color mgl32.Vec3
	// Visibility is 0 in shadow, and 1 outside it.
	Visibility float32
	// Reflected is what [Shade] would send to the eye.
	Reflected mgl32.Vec3
}

// Shade is the fragment shader of a material. Change may be nil.
func Shade(f sl.Fragment, v Varyings, in Inputs, change func(*Surface)) mgl32.Vec4 {
	return ShadeLights(f, v, in, change, nil)
}

// ShadeLights is [Shade] with a function that returns what the surface sends to the eye
// of each light, such as a toon ramp. The sky's and the bounced light are added as usual.
func ShadeLights(f sl.Fragment, v Varyings, in Inputs, change func(*Surface), reflect func(Surface, Incident) mgl32.Vec3) mgl32.Vec4 {
	frame, material := in.lighting.Frame, in.material
	toEye := shading.Normalize(frame.Eye.Vec3().Sub(v.world.Position.Mul(frame.Eye[3])))
	extrapolated := v.world.Position
	if inside := *intrinsic.Private[centroid](); inside.exists {
		v.world.Position, v.world.Normal, v.color = inside.world, inside.normal, inside.color
	}
	g := gradientsOf(differentiable{position: extrapolated, normal: shading.Normalize(v.world.Normal), uvs: v.uvs})
	dPdx, dPdy := g.x.position, g.y.position
	face := faceOf(f, v, dPdx, dPdy)
	geometricNormal := face.normal
	maps := mapReader{uvs: v.uvs, gradients: g, face: face, tangent: v.world.Tangent}
	layers, gloss := sampleLayers(maps, material, v.scale)
	s := Surface{
		Position:  v.world.Position,
		Normal:    geometricNormal,
		ToEye:     toEye,
		UV:        v.uvs.Vec2(),
		Color:     sl.Mul(material.Color, v.color),
		Emission:  material.Emission,
		Metallic:  material.Metallic,
		Roughness: sl.Mix(1, material.Roughness, gloss),
		Occlusion: 1,
		Values:    v.values,
	}
	if shading.Textured {
		applyMaps(&s, maps, material)
	}
	if change != nil {
		change(&s)
	}
	*intrinsic.Private[shadedSurface]() = shadedSurface{color: s.Color, emission: s.Emission}
	isBack := f.Back == (v.handedness > 0)
	if shading.AlphaTest && (s.Color[3] < material.Cutoff || isBack && in.draw.DiscardsBack) {
		f.Discard()
	}
	// Lavapipe runs hidden fragments as helpers, and passes over them only at a real branch. IsCamera gives every material one.
	isUnused := bool(*intrinsic.Private[shading.NoDerivatives]()) && intrinsic.IsHelper()
	if shading.CoverageOnly || !in.draw.IsCamera || isUnused {
		return mgl32.Vec4{}
	}
	if shading.ShowsClusters {
		s.Color = v.values
	}
	normal := shading.Normalize(s.Normal)
	*intrinsic.Private[shadedNormal]() = shadedNormal(normal)

	// Specular anti-aliasing: where a smooth normal changes quickly, a sharp highlight would flicker, so the surface is made rougher.
	curvature := sl.Abs(g.x.normal).Add(sl.Abs(g.y.normal))
	isSmooth := sl.Step(0.5, v.world.Normal.LenSqr())
	extraRoughness := 0.7 * shading.MaxComponent(curvature) * isSmooth
	viewDepth := -frame.View.Row(2).Dot(s.Position.Vec4(1))
	light := s.Color.Vec3()
	layers.CoatRoughness += extraRoughness
	var respond shading.Response
	if reflect != nil {
		respond = func(toLight, color mgl32.Vec3, visibility float32, standard mgl32.Vec3) mgl32.Vec3 {
			return reflect(s, Incident{ToLight: toLight, Color: color, Visibility: visibility, Reflected: standard})
		}
	}
	var ambient mgl32.Vec4
	if !material.Unlit {
		light, ambient = in.lighting.Reflected(shading.Surface{
			Position:        s.Position,
			Normal:          normal,
			GeometricNormal: geometricNormal,
			ToEye:           s.ToEye,
			Color:           s.Color.Vec3(),
			Metallic:        shading.Saturate(s.Metallic),
			Roughness:       sl.Min(sl.Max(s.Roughness, shading.MinRoughness)+extraRoughness, 1),
			Occlusion:       s.Occlusion,
			Pixel:           f.Pixel,
			ViewDepth:       viewDepth,
			DepthSpan:       (sl.Abs(dPdx.Dot(toEye)) + sl.Abs(dPdy.Dot(toEye))) / 2,
			Layers:          layers,
		}, respond)
	}
	if material.Emits {
		light = light.Add(s.Emission)
	}
	light = in.lighting.Fog(light, ambient, viewDepth)
	alpha := float32(1)
	if material.Blended {
		alpha = shading.Saturate(s.Color[3])
	}
	return sl.Clamp(light, 0, shading.MaxRadiance).Mul(alpha).Vec4(alpha)
}

// faceOf has the normal without the normal map, turned to the side that is seen.
func faceOf(f sl.Fragment, v Varyings, dPdx, dPdy mgl32.Vec3) tangentFrame {
	face := tangentFrame{side: v.handedness}
	if f.Back {
		face.side = -face.side
	}
	face.normal = shading.Normalize(v.world.Normal).Mul(face.side)
	if v.world.Normal.LenSqr() < 1e-6 { // flat shading
		face.normal = shading.Normalize(shading.Normalize(dPdy).Cross(shading.Normalize(dPdx)))
	}
	return face
}

// applyMaps multiplies in the core material's textures.
func applyMaps(s *Surface, maps mapReader, m shading.MaterialInputs) {
	sample := func(i int) mgl32.Vec4 { return maps.sample(m.Maps[i]) }
	metalRough := sample(shading.MetalRoughMap)
	s.Color = sl.Mul(s.Color, sample(shading.ColorMap))
	s.Emission = sl.Mul(s.Emission, sample(shading.EmissionMap).Vec3())
	s.Metallic *= metalRough[2]
	s.Roughness *= metalRough[1]
	s.Occlusion = sl.Mix(1, sample(shading.OcclusionMap)[0], m.OcclusionStrength)
	s.Normal = maps.frameFor(m.Maps[shading.NormalMap]).bend(sample(shading.NormalMap), m.NormalScale)
}
