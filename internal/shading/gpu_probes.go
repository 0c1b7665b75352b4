package shading

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// Probes is the light that has bounced, and the sky's where it can be seen.
type Probes struct {
	Lattice
	Table sl.Image
	// The alpha of Radiance and Irradiance is the share of their rays that reach the sky.
	Radiance, Occluders, Irradiance sl.Image
	// Rows is the probes down each atlas.
	Rows float32
	// Cutoff is the share of a cell's weight that is taken off each probe's, so that the faint ones need not be read.
	Cutoff float32
}

// ProbeTile returns the column and row of a slot's maps.
func ProbeTile(slot uint32) (column, row int) {
	return int(slot % ProbesPerRow), int(slot / ProbesPerRow)
}

func (p Probes) uv(slot uint32, within mgl32.Vec2) mgl32.Vec2 {
	column, row := ProbeTile(slot)
	return sl.Mul(mgl32.Vec2{float32(column), float32(row)}.Add(within), mgl32.Vec2{1.0 / ProbesPerRow, 1 / p.Rows})
}

// inRayMap returns a direction's place in a map of radiance, from 0 to 1, where a filter stays inside it.
func inRayMap(direction mgl32.Vec3) mgl32.Vec2 {
	return sl.Clamp(sl.Offset(ToOctahedron(direction).Mul(0.5), 0.5), 0.51/ProbeSide, 1-0.51/ProbeSide)
}

func inIrradianceMap(normal mgl32.Vec3) mgl32.Vec2 {
	return sl.Offset(ToOctahedron(normal).Mul(0.5*(IrradianceSide-1)/IrradianceSide), 0.5)
}

// RadianceAt samples a probe at a place in its map.
func (p Probes) RadianceAt(slot uint32, within mgl32.Vec2) mgl32.Vec4 {
	return p.Radiance.SampleLevel(p.uv(slot, within), 0)
}

// IrradianceOf returns a probe's for a normal, divided by π.
func (p Probes) IrradianceOf(slot uint32, normal mgl32.Vec3) mgl32.Vec4 {
	return p.Irradiance.SampleLevel(p.uv(slot, inIrradianceMap(normal)), 0)
}

// AtEye returns the mean of the irradiance at the camera, from above and from below.
func (p Probes) AtEye() mgl32.Vec4 {
	const middle = IrradianceSide / 2
	return sl.Mix(p.Irradiance.Load(middle, middle), p.Irradiance.Load(0, 0), 0.5)
}

// NewOccluder describes what a ray has hit, at an offset from its probe in spacings: the plane, as the vector whose dot
// product with any point of it is 1, and the distance. The planes make the test exact where a distance alone would be out by a texel.
func NewOccluder(offset, normal mgl32.Vec3) mgl32.Vec4 {
	return normal.Mul(1 / sl.Min(offset.Dot(normal), -1e-3)).Vec4(sl.Min(offset.Len(), NoOccluder/2))
}

// NoOccluder is the distance of a ray that hits nothing, in a half float.
const NoOccluder = 60000

// Each of a probe's tests is a ramp, so that its light fades out along a surface.
const (
	// An occluder counts up to these multiples of the point's distance, since its ray is a little off the point's direction.
	nearOccluder, farOccluder = 1.2, 1.4
	// planeDepth is how far behind its plane a point is hidden, as a share of the probe's distance from that.
	planeDepth = 0.005
	// fullSay is the bilinear weight from which one ray alone hides a point. Under leastVisible, that counts as hidden.
	fullSay, leastVisible = 0.28, 0.13
)

// Sees tests a point against what the four rays round it have hit. Any one can hide it, since a little of the sun is a lot in a cellar.
// It also reports whether the probe is in the open, and not inside something.
func (p Probes) Sees(slot uint32, offset mgl32.Vec3) (visible, isOpen float32) {
	texel := sl.Offset(ToOctahedron(offset).Mul(ProbeSide/2), (ProbeSide-1)/2.0)
	corner, within := sl.Floor(texel), sl.Fract(texel)
	perDistance := sl.InvSqrt(offset.LenSqr() + 1e-9)
	visible = 1
	for i := range int32(4) {
		ray := wrapTexel(corner.Add(mgl32.Vec2{float32(i & 1), float32(i >> 1)}))
		occluder := p.Occluders.SampleLevel(p.uv(slot, sl.Offset(ray, 0.5).Mul(1.0/ProbeSide)), 0)
		isNearer := ramp(farOccluder, nearOccluder, occluder[3]*perDistance)
		isBehind := ramp(1, 1+planeDepth, occluder.Vec3().Dot(offset))
		bilinear := bilinearWeight(i, within)
		isOpen += bilinear * sl.Sign(occluder[3])
		visible *= 1 - isNearer*isBehind*ramp(0, fullSay, bilinear)
	}
	return ramp(leastVisible, 1, visible) * visible, isOpen
}

// wrapTexel takes one that is just outside an octahedral map across the edge, where the map meets itself mirrored.
func wrapTexel(texel mgl32.Vec2) mgl32.Vec2 {
	const last = ProbeSide - 1
	inside := sl.Clamp(texel, 0, last)
	wrapped := inside
	if texel[1] != inside[1] {
		wrapped[0] = last - inside[0]
	}
	if texel[0] != inside[0] {
		wrapped[1] = last - inside[1]
	}
	return wrapped
}

// Ambient is a weighted sum of probes' light.
type Ambient struct {
	Irradiance, Radiance mgl32.Vec4
	Weight               float32
}

func (a *Ambient) add(other Ambient, scale float32) {
	a.Irradiance = a.Irradiance.Add(other.Irradiance.Mul(scale))
	a.Radiance = a.Radiance.Add(other.Radiance.Mul(scale))
	a.Weight += other.Weight * scale
}

// A ProbeQuery is the directions for which light is wanted.
type ProbeQuery struct {
	Normal, Mirror mgl32.Vec3
	WantsRadiance  bool
}

func (p Probes) sample(slot uint32, q ProbeQuery) Ambient {
	a := Ambient{Irradiance: p.IrradianceOf(slot, q.Normal), Weight: 1}
	if q.WantsRadiance {
		a.Radiance = p.RadianceAt(slot, inRayMap(q.Mirror))
	}
	return a
}

// Find returns a key's slot, if its probe has its light.
func (p Probes) Find(key ProbeKey) (slot uint32, exists bool) {
	entry := p.Table.LoadUint(key.Texel())
	return entry & ProbeSlotMask, entry&^ProbeSlotMask == key.Tag()|ProbeReady
}

// nextProbe takes corners of a cell out of a mask, up to the first that has a probe.
//
// The loops here test at their ends, since Mesa 22 runs the whole body of the iteration that leaves a loop.
func (p Probes) nextProbe(cell ProbeKey, corners *uint32) (corner int32, slot uint32, exists bool) {
	for {
		if *corners != 0 {
			corner = int32(bits.TrailingZeros32(*corners)) & 7
			*corners &= *corners - 1
			slot, exists = p.Find(cell.Corner(corner))
		}
		if exists || *corners == 0 {
			break
		}
	}
	return corner, slot, exists
}

// interpolate sums the probes that a receiver can see, with trilinear weights. It also sums them all, seen or not.
func (p Probes) interpolate(n Neighborhood, q ProbeQuery) (seen, all Ambient) {
	corners, cutoff := n.Corners(p.Cutoff)
	for {
		if i, slot, exists := p.nextProbe(n.Key, &corners); exists {
			weight := sl.Max(n.weight(i)-cutoff, 0)
			visible, isOpen := p.Sees(slot, n.lifted.Sub(cornerOf(i)))
			light := p.sample(slot, q)
			seen.add(light, weight*visible)
			all.add(light, weight*isOpen)
		}
		if corners == 0 {
			break
		}
	}
	return seen, all
}

const (
	// A receiver trusts the probes that it sees once they have this share of the weight of all in its cell.
	enoughWeight = 0.25
	// leastWeight is that of the probes in a cell under which they count as missing.
	leastWeight = 0.01
	// fullWeight is 1, but for rounding.
	fullWeight = 0.999
)

// Gather goes through one level or two. Over its last third a level fades into the next, which also stands in where it has no probes.
// Where it has some and the receiver cannot see them, coarser ones would only leak, so the sum's weight stays under 1.
// Nearby is the probes of those levels, seen or not.
func (p Probes) Gather(r Receiver, q ProbeQuery, level float32, levels int32) (sum, nearby Ambient) {
	share, left := Saturate(3-3*sl.Fract(level)), float32(1)
	for i := int32(level); ; i++ {
		seen, all := p.interpolate(p.Around(r, i), q)
		taken := left * share * Saturate(all.Weight/leastWeight)
		nearby.add(all, taken)
		sum.add(seen, taken/sl.Max(seen.Weight, enoughWeight*all.Weight+1e-9))
		left -= taken
		share = 1
		if i+1 >= int32(level)+levels || left <= 1-fullWeight {
			break
		}
	}
	return sum, nearby
}

// standIns interpolates those round a point. If the nearest is missing, it returns the camera's probe.
func (p Probes) standIns(position mgl32.Vec3, q ProbeQuery) (mean Ambient, isAlone bool) {
	cell, within := p.CellOf(position, int32(p.LevelAt(position)))
	nearest := int32(sl.Step(0.5, within).Dot(mgl32.Vec3{1, 2, 4}))
	var sum Ambient
	for i := int32(0); ; i++ {
		slot, exists := p.Find(cell.Corner(i ^ nearest).StandIn())
		isAlone = i == 0 && !exists
		if isAlone {
			slot = EyeProbe
		}
		if exists || isAlone {
			sum.add(p.sample(slot, q), trilinearWeight(within.Sub(cornerOf(i^nearest))))
		}
		if isAlone || i == 7 {
			break
		}
	}
	mean.add(sum, 1/sum.Weight)
	return mean, isAlone
}

// guess is for a receiver that can see no probe. Stand-ins are in its own space. Without any, the probes nearby
// may be only behind a beam, or on the sunny side of a wall. So it takes their light, up to twice that at the camera.
func (p Probes) guess(position mgl32.Vec3, nearby Ambient, q ProbeQuery) Ambient {
	known, isAlone := p.standIns(position, q)
	most := float32(1)
	if isAlone {
		most = 2
	}
	nearby.add(known, 0.001)
	return Ambient{
		Irradiance: sl.Min(known.Irradiance.Mul(most), nearby.Irradiance.Mul(1/nearby.Weight)),
		Radiance:   sl.Min(known.Radiance.Mul(most), nearby.Radiance.Mul(1/nearby.Weight)),
		Weight:     1,
	}
}
