package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A shader is built without these where a material or a renderer has no use for them.
const (
	hasMaps        = true
	hasHoles       = true
	softensShadows = true
)

// Inputs is what the renderer gives each draw. The inputs of a custom shader embed it.
type Inputs struct {
	vertices sl.Buffer[Vertex]
	indices  sl.Buffer[uint32] `gpu:"index"`
	draw     drawInputs
	material materialInputs
	lighting lighting
}

type drawInputs struct {
	placements sl.Buffer[placement]
	visible    sl.Buffer[member]
	posed      sl.Buffer[frame]
	// The draw's objects are at first, first+step and so on in visible. PosedCount is the vertices of each, if they are posed.
	view, first, step, posedCount int
	hasColors                     bool
}

// The maps of a material.
const (
	colorMap = iota
	emissionMap
	metalRoughMap
	normalMap
	occlusionMap
	mapCount
)

type materialInputs struct {
	color                               mgl32.Vec4
	emission                            mgl32.Vec3
	metallic, roughness                 float32
	normalScale, occlusionShare, cutoff float32
	blended, unlit, emits               bool
	maps                                [mapCount]mapInputs
}

type mapInputs struct {
	image sl.Image
	// u and v come from the two sets of coordinates, and the offset.
	u, v   mgl32.Vec4
	offset mgl32.Vec2
}

// Time returns the seconds that the scene has run for. It starts again from zero after each [TimePeriod].
func (in Inputs) Time() float32 { return in.lighting.constants.time }

// Attributes is what the vertex shader of a material takes.
type Attributes struct {
	sl.Vertex
	position, normal mgl32.Vec3
	tangent, color   mgl32.Vec4
	uv, uv2          mgl32.Vec2
}

// Varyings passes from [Place] to [Shade].
type Varyings struct {
	at         frame
	uv, color  mgl32.Vec4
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
	d := in.draw
	object := *d.visible.At(d.first + d.step*v.Instance)
	matrix := d.placements.At(int(object.node)).matrix
	at := frame{v.position, v.normal, v.tangent}.through(matrix)
	if d.posedCount > 0 {
		at = *d.posed.At(int(object.rank)*d.posedCount + v.Index)
	}
	p := Point{at.position, at.normal, v.uv, mgl32.Vec4{1, 1, 1, 1}, v.position, matrix.apply(mgl32.Vec4{3: 1})}
	if d.hasColors {
		p.Color = v.color
	}
	if move != nil {
		move(&p)
	}
	position = in.lighting.constants.toClip[d.view].Mul4x1(p.Position.Vec4(1))
	return position, Varyings{frame{p.Position, p.Normal, at.tangent}, p.UV.Vec4(v.uv2.Elem()), p.Color, object.handedness(d.placements.At(int(object.facing)).matrix)}
}

// A Surface is a material at one pixel, with its maps applied, for a custom shader to change.
type Surface struct {
	// Position and Normal are in the world. ToEye is a unit vector.
	Position, Normal, ToEye mgl32.Vec3
	UV                      mgl32.Vec2
	Color                   mgl32.Vec4
	Emission                mgl32.Vec3
	Metallic, Roughness     float32
	// Occlusion is the share of the sky's light that gets there.
	Occlusion float32
}

// brightest keeps a pixel finite as a half float, even after blending.
const brightest = 30000

// Shade is the fragment shader of a material. Change may be nil.
func Shade(f sl.Fragment, v Varyings, in Inputs, change func(*Surface)) mgl32.Vec4 {
	k, m := in.lighting.constants, in.material
	s, plane := m.surface(f, v, unit(k.eye.Vec3().Sub(v.at.position.Mul(k.eye[3]))))
	if change != nil {
		change(&s)
	}
	if hasHoles && s.Color[3] < m.cutoff {
		f.Discard()
	}
	if in.draw.view > 0 { // a shadow
		return mgl32.Vec4{}
	}
	// Where the normal turns quickly, a sharp highlight would flicker.
	turn := sl.Fwidth(plane)
	s.Normal, s.Metallic = unit(s.Normal), saturate(s.Metallic)
	s.Roughness = sl.Min(sl.Max(s.Roughness, leastRoughness)+0.7*sl.Max(sl.Max(turn[0], turn[1]), turn[2])*sl.Step(0.5, v.at.normal.LenSqr()), 1)

	light, distance := s.Color.Vec3(), -k.view.Row(2).Dot(s.Position.Vec4(1))
	if !m.unlit {
		light = in.lighting.reflected(&s, plane, f.Pixel, distance)
	}
	if m.emits {
		light = light.Add(s.Emission)
	}
	light = sl.Mix(k.fogColor, light, sl.Exp(-k.fogDensity*sl.Max(distance, 0)))
	alpha := float32(1)
	if m.blended {
		alpha = saturate(s.Color[3])
	}
	return sl.Clamp(light, 0, brightest).Mul(alpha).Vec4(alpha)
}

func (m mapInputs) at(uv mgl32.Vec4) mgl32.Vec2 {
	return mgl32.Vec2{m.u.Dot(uv), m.v.Dot(uv)}.Add(m.offset)
}

// surface also returns the normal without its map.
func (m materialInputs) surface(f sl.Fragment, v Varyings, toEye mgl32.Vec3) (s Surface, plane mgl32.Vec3) {
	side := v.handedness
	if f.Back {
		side = -side
	}
	across, down := sl.Dx(v.at.position), sl.Dy(v.at.position)
	if plane = unit(v.at.normal).Mul(side); v.at.normal.LenSqr() < 1e-6 {
		plane = unit(unit(down).Cross(unit(across)))
	}
	s = Surface{v.at.position, plane, toEye, v.uv.Vec2(), sl.Mul(m.color, v.color), m.emission, m.metallic, m.roughness, 1}
	if !hasMaps {
		return s, plane
	}
	texel := func(i int) mgl32.Vec4 { return m.maps[i].image.Sample(m.maps[i].at(v.uv)) }
	metalRough, bump := texel(metalRoughMap), sl.Offset(texel(normalMap).Vec3().Mul(2), -1)
	s.Color, s.Emission = sl.Mul(s.Color, texel(colorMap)), sl.Mul(s.Emission, texel(emissionMap).Vec3())
	s.Metallic, s.Roughness, s.Occlusion = s.Metallic*metalRough[2], s.Roughness*metalRough[1], sl.Mix(1, texel(occlusionMap)[0], m.occlusionShare)

	// Without tangents, the map's right and up are where u grows and v falls on the triangle.
	uv := m.maps[normalMap].at(v.uv)
	du, dv := sl.Dx(uv), sl.Dy(uv)
	flat := func(d mgl32.Vec3) mgl32.Vec3 { return unit(d.Sub(plane.Mul(d.Dot(plane)))) }
	turn := sl.Sign(du[0]*dv[1] - du[1]*dv[0])
	right, up := flat(unit(across.Mul(dv[1]).Sub(down.Mul(du[1]))).Mul(turn)), flat(unit(across.Mul(dv[0]).Sub(down.Mul(du[0]))).Mul(turn))
	if tangent := v.at.tangent; tangent[3] != 0 {
		right = flat(tangent.Vec3())
		up = plane.Cross(right).Mul(sl.Sign(tangent[3]) * side)
	}
	if m.normalScale != 0 {
		s.Normal = unit(right.Mul(bump[0]).Add(up.Mul(bump[1])).Mul(m.normalScale * side).Add(plane.Mul(bump[2])))
	}
	return s, plane
}

func (l lighting) reflected(s *Surface, plane mgl32.Vec3, pixel mgl32.Vec2, distance float32) (sum mgl32.Vec3) {
	k, r := l.constants, newReflector(s, s.ToEye, l.albedo)
	if s.Normal.Dot(k.toSun) > 0 {
		sum = sl.Mul(r.direct(k.toSun), k.sunlight).Mul(l.sunlit(s.Position, plane, distance))
	}
	l.eachLamp(pixel, distance, s.Position, func(towards, light mgl32.Vec3) { sum = sum.Add(sl.Mul(r.direct(towards), light)) })

	// A rough surface's highlight leans towards its normal.
	mirror := sl.Mix(sl.Reflect(s.ToEye.Mul(-1), s.Normal), s.Normal, r.alpha*r.alpha)
	mirrored := l.specular.SampleCubeLevel(turned(mirror, k.skyTurn), s.Roughness*(specularLevels-1))
	averaged := l.diffuse.SampleCubeLevel(turned(s.Normal, k.skyTurn), 0)
	return sum.Add(r.ambient(mirrored.Vec3(), averaged.Vec3()).Mul(k.skyBrightness * s.Occlusion))
}

func turned(d mgl32.Vec3, angle float32) mgl32.Vec3 {
	flat := sl.Rotate(mgl32.Vec2{d[0], d[2]}, angle)
	return mgl32.Vec3{flat[0], d[1], flat[1]}
}

func standardVertex(v Attributes, in Inputs) (mgl32.Vec4, Varyings) { return Place(v, in, nil) }

func standardFragment(f sl.Fragment, v Varyings, in Inputs) mgl32.Vec4 { return Shade(f, v, in, nil) }
