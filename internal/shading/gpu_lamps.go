package shading

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/shaders/sl"
)

// A Light is a punctual light as the device has it. It is directional if its Range is zero, and otherwise a lamp.
type Light struct {
	Position  mgl32.Vec3
	Range     float32
	Direction mgl32.Vec3
	// A spot light's attenuation is the square of cos*ConeScale + ConeBias.
	ConeScale float32
	// Color includes the intensity.
	Color mgl32.Vec3
	// ConeBias is also the share of a directional light that shines through walls.
	ConeBias float32
	// Tile is the corner of its shadow map in the atlas, and TileSize the side of a face, in texels. That is zero if it casts no shadow.
	Tile     mgl32.Vec2
	TileSize float32
	// Spread is the tangent of the half angle of a narrow spot light's one face. At zero the map is a cube's six, in three columns.
	Spread float32
	// MapOrigin is where the lamp stood when its map was drawn, which can be some frames ago.
	MapOrigin mgl32.Vec3
	_         float32
}

// At returns the direction to the light from a point, and what arrives there.
// That follows the inverse square law down to a least squared distance, and is windowed so that it ends at the range.
func (l *Light) At(p mgl32.Vec3, minDistanceSqr float32) (toLight, color mgl32.Vec3) {
	if l.Range == 0 {
		return l.Direction.Mul(-1), l.Color
	}
	offset := l.Position.Sub(p)
	distanceSqr := offset.LenSqr()
	toLight = Normalize(offset)
	ratioSqr := distanceSqr / (l.Range * l.Range)
	cone := Saturate(-toLight.Dot(l.Direction)*l.ConeScale + l.ConeBias)
	return toLight, l.Color.Mul(Saturate(1-ratioSqr*ratioSqr) * cone * cone / sl.Max(distanceSqr, minDistanceSqr))
}

// maxBulbRadius is that of the largest mesh that is taken for the bulb or the shade of a lamp inside it.
const maxBulbRadius = 0.55

// IsBulb reports that an object with a bounding sphere is part of the lamp.
func (l *Light) IsBulb(sphere mgl32.Vec4) bool {
	return l.Range > 0 && sphere[3] < maxBulbRadius && sl.Distance(sphere.Vec3(), l.Position) < sphere[3]
}

// A Face is one side of one lamp's shadow map, or one of the sun's cascades.
type Face int32

// NewFace takes the lamp's index among the lights.
func NewFace(lamp, side int32) Face { return Face(lamp<<3 | side) }

// Cascade returns its index, if it is the sun's.
func (f Face) Cascade() int { return int(f) }

// Lamp returns its index among the lights.
func (f Face) Lamp() int { return int(f >> 3) }

// Side returns which of a cube's it is.
func (f Face) Side() int32 { return int32(f & 7) }

// ToFace takes a point to the clip space of a side, in which it is seen if z is at least the size of x and of y.
// The face is a little wider than it need be, so that the filter stays inside it.
func (l *Light) ToFace(side int32, p mgl32.Vec3) mgl32.Vec3 {
	local := p.Sub(l.MapOrigin)
	switch {
	case l.Spread > 0:
		tangent, bitangent := Basis(l.Direction)
		local = mgl32.Vec3{local.Dot(tangent), local.Dot(bitangent), local.Dot(l.Direction)}
	case side>>1 == 0:
		local = mgl32.Vec3{local[1], local[2], local[0]}
	case side>>1 == 1:
		local = mgl32.Vec3{local[2], local[0], local[1]}
	}
	return local.Vec2().Mul(l.zoom()).Vec3(local[2] * float32(1-2*(side&1)))
}

func (l *Light) zoom() float32 {
	zoom := 1 - 2/l.TileSize
	if l.Spread > 0 {
		zoom /= l.Spread
	}
	return zoom
}

// SidesOf returns a bit for each side that a sphere may show in.
func (l *Light) SidesOf(sphere mgl32.Vec4) (mask uint32) {
	reach := sphere[3] * sl.Sqrt(1+l.zoom()*l.zoom())
	for side := range int32(6) {
		local := l.ToFace(side, sphere.Vec3())
		if sl.Max(sl.Abs(local[0]), sl.Abs(local[1])) < local[2]+reach && (side == 0 || l.Spread == 0) {
			mask |= 1 << side
		}
	}
	return mask
}

// SidesOfBox does the same for a box along the world's axes, and is zero if that is out of range.
func (l *Light) SidesOfBox(center, halfSize mgl32.Vec3) (mask uint32) {
	offset := center.Sub(l.MapOrigin)
	gaps := sl.Max(sl.Abs(offset).Sub(halfSize), mgl32.Vec3{})
	for side := range 6 {
		axis := side / 2
		farthest := offset[axis]*float32(1-2*(side%2)) + halfSize[axis]
		if l.Spread > 0 || l.zoom()*sl.Max(gaps[(axis+1)%3], gaps[(axis+2)%3]) < farthest {
			mask |= 1 << side
		}
	}
	if gaps.Len() >= l.Range {
		return 0
	}
	return mask
}

// TexelAt returns the width of one of the map's texels at a distance.
func (l *Light) TexelAt(distance float32) float32 { return 2 * distance / (l.zoom() * l.TileSize) }

// CoarseTile is the side of the faces of the least important lamps, unless there are thousands.
const CoarseTile = 16

// lampNear is the near plane of a face. Depth is reversed, with no far plane.
const lampNear = 0.005

// ToClip returns a point's clip position, for a viewport that has only one face.
func (l *Light) ToClip(side int32, p mgl32.Vec3) mgl32.Vec4 {
	x, y, z := l.ToFace(side, p).Elem()
	return mgl32.Vec4{x, -y, lampNear, z}
}

// FaceCorner returns a side's first texel in the atlas.
func (l *Light) FaceCorner(side int32) mgl32.Vec2 {
	return l.Tile.Add(mgl32.Vec2{float32(side >> 1), float32(side & 1)}.Mul(l.TileSize))
}

// inAtlas takes a point in a face's clip space to the atlas's texels, times z.
func (l *Light) inAtlas(side int32, local mgl32.Vec3) mgl32.Vec2 {
	return l.FaceCorner(side).Mul(local[2]).Add(sl.Offset(local.Vec2(), local[2]).Mul(l.TileSize / 2))
}

// PlaceInAtlas returns a vertex's clip position in the atlas, and clips it to its face. So one draw can serve every lamp.
func (l Lighting) PlaceInAtlas(face Face, p mgl32.Vec3) mgl32.Vec4 {
	light := loadOrZero(l.Lights, int32(face.Lamp()))
	side := face.Side()
	local := light.ToFace(side, p)
	x, y, z := local.Elem()
	intrinsic.ClipDistances(mgl32.Vec4{z - x, z + x, z - y, z + y})
	uv := sl.Div(light.inAtlas(side, local), l.Frame.AtlasSize)
	return mgl32.Vec4{2*uv[0] - z, z - 2*uv[1], lampNear, z}
}

// Visibility samples the lamp's shadow map. Against acne it moves the point along
// its normal, and never towards the lamp, which with coarse texels would take it through a wall.
func (l *Light) Visibility(atlas sl.Image, p, normal, toLight mgl32.Vec3, soft bool) float32 {
	if l.TileSize == 0 {
		return 1
	}
	soft = soft && l.TileSize >= minSoftTile
	reach := float32(1.3)
	if soft {
		reach = 2.1
	}
	cos := normal.Dot(toLight)
	texel := l.TexelAt(sl.Distance(p, l.MapOrigin))
	p = p.Add(normal.Mul(sl.Min(texel*(0.3+reach*sl.Sqrt(Saturate(1-cos*cos))), maxOffset)))
	side := int32(0)
	if l.Spread == 0 {
		side = majorSide(p.Sub(l.MapOrigin))
	}
	local := l.ToFace(side, p)
	z := sl.Max(local[2], lampNear)
	center := l.inAtlas(side, sl.Clamp(local.Vec2().Mul(1/z), 2/l.TileSize-1, 1-2/l.TileSize).Vec3(1))
	width := float32(1)
	if soft {
		width = 2
	}
	// Where the filter is wider than a corridor, its faint edge could reach past a wall, so that is dropped.
	const faint = 0.7
	return ramp(faint*ramp(maxOffset/2, maxOffset, texel), 1, filterShadow(atlas, center, lampNear/z, width))
}

// maxOffset is in metres. More could take a point across a corridor, and out through its other wall.
const maxOffset = 0.6

// minSoftTile is the size under which a map is blurred enough as it is.
const minSoftTile = 64

// majorSide returns the side of a cube that a direction points at: +X, -X, +Y and so on.
func majorSide(d mgl32.Vec3) int32 {
	side, along := int32(0), d[0]
	for axis := 1; axis < 3; axis++ {
		if sl.Abs(d[axis]) > sl.Abs(along) {
			side, along = int32(2*axis), d[axis]
		}
	}
	if along < 0 {
		side++
	}
	return side
}

// LightSlabs is how many slabs a [LightGrid] has along each axis.
const LightSlabs = 64

// A LightGrid finds the lights near any place, in view or not. For each slab along each axis it has two bit masks: the lights
// that start no later, and those that end no sooner. So a box's lights are the intersection of six, and memory is linear in lights.
type LightGrid struct {
	Masks sl.Buffer[uint32]
	Words int32
	// A point is in slab (p - Origin) * Scale.
	Origin, Scale mgl32.Vec3
}

// Slab returns the one that a coordinate is in. The end ones take all that is beyond them.
func (g LightGrid) Slab(axis int, x float32) int32 {
	return int32(sl.Clamp((x-g.Origin[axis])*g.Scale[axis], 0, LightSlabs-1))
}

// MaskAt returns the index of a slab's mask of the lights that have started. That of those that have not ended follows it.
func (g LightGrid) MaskAt(axis int, slab int32) int32 {
	return 2 * (int32(axis)*LightSlabs + slab) * g.Words
}

// Each visits the index of every light whose bounding box meets a sphere's.
func (g LightGrid) Each(sphere mgl32.Vec4, visit func(light int32)) {
	for word := range g.Words {
		mask := ^uint32(0)
		for axis := range 3 {
			mask &= loadOrZero(g.Masks, g.MaskAt(axis, g.Slab(axis, sphere[axis]+sphere[3]))+word)
			mask &= loadOrZero(g.Masks, g.MaskAt(axis, g.Slab(axis, sphere[axis]-sphere[3]))+g.Words+word)
		}
		for ; mask != 0; mask &= mask - 1 {
			visit(32*word + int32(bits.TrailingZeros32(mask)))
		}
	}
}
