package probe

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/raytrace"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A row of workgroups takes one probe, with a thread for each ray.
const (
	groupSize      = 64
	groupsPerProbe = shading.ProbeSide * shading.ProbeSide / groupSize
)

// A surface is where a ray has hit. Its normal faces the ray.
type surface struct {
	shading.Receiver
	albedo, glow mgl32.Vec3
	// area is its triangle's.
	area float32
	// isBack is for a face that is never drawn.
	isBack bool
}

func (in inputs) surfaceAt(ray raytrace.Ray, hit raytrace.Hit) (s surface) {
	triangle := in.tree.Triangle(hit)
	cross := triangle.ToB.Cross(triangle.ToC)
	s.Back = ray.Direction.Mul(-hit.Distance)
	s.Position = ray.Origin.Sub(s.Back)
	s.Normal = shading.Normalize(cross)
	if s.Normal.Dot(ray.Direction) > 0 {
		s.Normal = s.Normal.Mul(-1)
		s.isBack = !triangle.Has(shading.DoubleSided)
	}
	s.area = cross.Len() / 2
	s.albedo = sl.UnpackBytes(triangle.Albedo).Vec3()
	s.glow = triangle.Glow()
	return s
}

// lift takes a new ray clear of a surface.
func lift(r shading.Receiver) mgl32.Vec3 { return r.Normal.Mul(2e-3 + 1e-5*r.Position.Len()) }

// opaqueOnly is the Chance of a ray that passes through all cut-outs.
const opaqueOnly = 0.99

func rayFrom(r shading.Receiver, direction mgl32.Vec3, chance float32) raytrace.Ray {
	return raytrace.Ray{Origin: r.Position.Add(lift(r)), Direction: direction, Chance: chance}
}

// A job is one ray of a probe that is being updated.
type job struct {
	slot uint32
	// x and y are its texel in the probe's map, and atlasX and atlasY in the atlas.
	x, y, atlasX, atlasY int
}

// jobOf gives neighbouring threads a block of texels, whose rays visit the same nodes.
func (in inputs) jobOf(t sl.Thread) job {
	ray := int(uint8(t.X)) // an indirect dispatch has no bounds, so t.X itself would need 64 bits
	j := job{slot: *in.jobs.At(t.Group.Y), x: ray&3 | ray>>2&12, y: ray>>2&3 | ray>>4&12}
	column, row := shading.ProbeTile(j.slot)
	j.atlasX = column*shading.ProbeSide + j.x
	j.atlasY = row*shading.ProbeSide + j.y
	return j
}

// rayWidth is about the angle between neighbouring rays.
const rayWidth = 0.22

// traceRays stores the light that comes along a ray, and what it has hit.
//
//scoria:group groupSize
func traceRays(t sl.Thread, in inputs) {
	j := in.jobOf(t)
	p := in.probes.At(int(j.slot))
	origin, spacing := in.positionOf(j.slot)
	random := sl.UnpackBytes(sl.Hash(hashOf(p.key) + uint32(t.X)))
	within := sl.Offset(mgl32.Vec2{float32(j.x), float32(j.y)}, 0.5)
	ray := raytrace.Ray{
		Origin:    origin,
		Direction: shading.FromOctahedron(sl.Offset(within.Mul(2.0/shading.ProbeSide), -1)).Normalize(),
		Chance:    opaqueOnly * random[0],
	}

	hit := in.tree.Trace(ray)
	var radiance mgl32.Vec4
	occluder := mgl32.Vec4{3: shading.NoOccluder}
	if hit.Distance == raytrace.NoHit {
		radiance = in.lighting.SkyRadiance(ray.Direction, 0.25).Vec4(1)
	} else {
		s := in.surfaceAt(ray, hit)
		occluder = shading.NewOccluder(ray.Direction.Mul(hit.Distance/spacing), s.Normal)
		if s.isBack { // the probe is inside something, so nothing that way should trust it
			occluder = shading.NewOccluder(mgl32.Vec3{}, ray.Direction.Mul(-1))
		} else {
			radiance = in.radianceOf(s, ray.Chance, j.slot, p.updated != 0).Vec4(0)
		}
	}
	in.rays.Layer(0).Store(j.atlasX, j.atlasY, sl.Clamp(radiance, 0, shading.MaxRadiance))
	in.rays.Layer(1).Store(j.atlasX, j.atlasY, occluder)
}

// radianceOf lights a surface as a matte one. A ray stands for a whole cone, so what is much
// brighter and smaller than that is dimmed, since it would flash as it passed from ray to ray.
func (in inputs) radianceOf(s surface, chance float32, slot uint32, hasLight bool) mgl32.Vec3 {
	lighting, probes := in.lighting, in.lighting.Probes
	coneArea := rayWidth * rayWidth * s.Back.LenSqr()
	lifted := s.Position.Add(s.Normal.Mul(0.04)) // since the maps have finer triangles
	var direct mgl32.Vec3
	in.grid.Each(s.Position.Vec4(0), func(index int32) {
		light := *lighting.Lights.At(int(index))
		toLight, color := light.At(s.Position, 1e-4+0.25*coneArea)
		cos := s.Normal.Dot(toLight)
		if cos <= 0 || color == (mgl32.Vec3{}) {
			return
		}
		if light.Range > 0 || light.ConeBias > 0 || in.escapes(s.Receiver, toLight, chance) {
			direct = direct.Add(color.Mul(cos * light.Visibility(lighting.LampMaps, lifted, s.Normal, toLight, false)))
		}
	})
	if cos := s.Normal.Dot(lighting.Frame.ToSun); cos > 0 && lighting.Frame.Sunlight != (mgl32.Vec3{}) && in.escapes(s.Receiver, lighting.Frame.ToSun, chance) {
		direct = direct.Add(lighting.Frame.Sunlight.Mul(cos))
	}

	level := sl.Floor(probes.LevelAt(s.Position)) + 1
	ambient, _ := probes.Gather(s.Receiver, shading.ProbeQuery{Normal: s.Normal}, level, 1)
	// Where there are no probes, a surface has either the open sky, or else the light of the probe that sees it.
	var guess mgl32.Vec3
	var sky float32
	switch {
	case ambient.Weight > 0.99:
	case in.escapes(s.Receiver, shading.Normalize(s.Normal.Add(mgl32.Vec3{0, 0.5, 0})), chance):
		guess = lighting.SkyIrradiance(s.Normal)
		sky = 1
	case hasLight:
		guess = probes.IrradianceOf(slot, s.Normal).Vec3()
	}
	if hasLight {
		sky += probes.IrradianceOf(slot, s.Normal)[3] + probes.IrradianceOf(slot, s.Normal.Mul(-1))[3]
	}
	irradiance := direct.Mul(1 / math.Pi).Add(ambient.Irradiance.Vec3()).Add(guess.Mul(1 - ambient.Weight))

	const calmGlow, trianglesPerObject = 4, 16
	brightest := calmGlow + s.glow.Len()*shading.Saturate(trianglesPerObject*s.area/(coneArea+1e-9))
	// In a closed room that was perfectly white, light would build up without end, and outlast its lamp.
	const whitestPaint = 0.85
	openness := ambient.Irradiance[3] + sky
	albedo := sl.Clamp(s.albedo, 0, sl.Mix[float32](whitestPaint, 1, shading.Saturate(30*openness)))
	return sl.Mul(albedo, irradiance).Add(s.glow.Mul(sl.Min(brightest/(s.glow.Len()+1e-9), 1)))
}

func (in inputs) escapes(from shading.Receiver, direction mgl32.Vec3, chance float32) bool {
	ray := rayFrom(from, direction, chance)
	ray.IsShadow = true
	return in.tree.Trace(ray).Distance == raytrace.NoHit
}
