package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A variant sets these when compiling, so that a shader has only what its sprites need.
const (
	textureCount = maxTextures
	hasLit       = true
	hasRibbons   = true
)

// A sprite is a billboard as it lies in the picture, in pixels from the top left, or one end of a ribbon's segment.
type sprite struct {
	// side runs from the centre to the right edge of the texture.
	center, side mgl32.Vec2
	viewDepth    float32
	// aspect is its height over its width. For a ribbon, it is the change in view depth along side.
	aspect float32
	// frame is the place in a flipbook. For a ribbon, it is the Y of a fragment's corner.
	frame float32
	// style is an index, with segmentFlag if the sprite is the start of one.
	style uint32
	// color has the opacity in W. albedo is what it reflects of the sun and the lamps, with the openness in W.
	color, albedo halves
}

const segmentFlag = 1 << 31

func (s sprite) isSegment() bool { return hasRibbons && s.style&segmentFlag != 0 }

// halves is a vector of half floats.
type halves [2]uint32

func packHalves(v mgl32.Vec4) halves {
	v = sl.Clamp(v, 0, shading.MaxRadiance)
	return halves{sl.PackHalves(v.Vec2()), sl.PackHalves(mgl32.Vec2{v[2], v[3]})}
}

func (h halves) unpack() mgl32.Vec4 { return sl.UnpackHalves(h[0]).Vec4(sl.UnpackHalves(h[1]).Elem()) }

// up runs from the centre to the top edge of the texture.
func (s sprite) up() mgl32.Vec2 { return mgl32.Vec2{s.side[1], -s.side[0]}.Mul(s.aspect) }

// A box is the first and the last of some columns and rows. It is empty if a last is before its first.
type box struct{ left, top, right, bottom int32 }

func (b box) isEmpty() bool { return b.right < b.left || b.bottom < b.top }

// pixelsBetween returns those of a picture whose centres lie between two corners. With a NaN there are none.
func pixelsBetween(low, high, resolution mgl32.Vec2) box {
	if !(low[0] < resolution[0] && low[1] < resolution[1] && high[0] > 0 && high[1] > 0) {
		return box{right: -1, bottom: -1}
	}
	first := sl.Ceil(sl.Offset(sl.Max(low, mgl32.Vec2{}), -0.5))
	last := sl.Floor(sl.Offset(sl.Min(high, resolution), -0.5))
	return box{left: int32(first[0]), top: int32(first[1]), right: int32(last[0]), bottom: int32(last[1])}
}

// pixels bounds those that a billboard covers.
func (s sprite) pixels(resolution mgl32.Vec2) box {
	reach := sl.Abs(s.side).Add(sl.Abs(s.up()))
	return pixelsBetween(s.center.Sub(reach), s.center.Add(reach), resolution)
}

// A fragment is a sprite at one pixel.
type fragment struct {
	// corner runs from -1 to 1, with +Y at the top of the texture. dx and dy are its changes to the next pixels.
	corner, dx, dy mgl32.Vec2
	// bulge is the X and Y, in the picture, of the normal that a ball or a tube would have there.
	bulge            mgl32.Vec2
	viewDepth, frame float32
	color, albedo    mgl32.Vec4
	style            uint32
}

func (s sprite) fragmentAt(pixel mgl32.Vec2) (f fragment, covered bool) {
	across := s.side.Mul(1 / s.side.LenSqr())
	upward := mgl32.Vec2{across[1], -across[0]}.Mul(1 / s.aspect)
	offset := pixel.Sub(s.center)
	f = fragment{
		corner:    mgl32.Vec2{offset.Dot(across), offset.Dot(upward)},
		dx:        mgl32.Vec2{across[0], upward[0]},
		dy:        mgl32.Vec2{across[1], upward[1]},
		viewDepth: s.viewDepth,
		frame:     s.frame,
		color:     s.color.unpack(),
		albedo:    s.albedo.unpack(),
		style:     s.style,
	}
	f.bulge = s.side.Mul(f.corner[0]).Add(mgl32.Vec2{s.side[1], -s.side[0]}.Mul(f.corner[1])).Mul(sl.InvSqrt(s.side.LenSqr()))
	return f, sl.Max(sl.Abs(f.corner[0]), sl.Abs(f.corner[1])) <= 1
}

// spriteList is a list's sprites. Where one starts a segment, ends has the other end under the same index.
type spriteList struct {
	sprites, ends sl.Buffer[sprite]
	resolution    mgl32.Vec2
}

// pixels takes a sprite that has been loaded, and its index.
func (l spriteList) pixels(s sprite, index uint32) box {
	if s.isSegment() {
		return segmentPixels(s, *l.ends.At(int(index)), l.resolution)
	}
	return s.pixels(l.resolution)
}

// fragmentAt does likewise.
func (l spriteList) fragmentAt(s sprite, index uint32, pixel mgl32.Vec2) (f fragment, covered bool) {
	if s.isSegment() {
		return segmentFragment(s, *l.ends.At(int(index)), pixel)
	}
	return s.fragmentAt(pixel)
}
