package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// A sprite is a billboard as it lies in the picture, in pixels from the top left.
type sprite struct {
	// side runs from the centre to the right edge of the texture.
	center, side mgl32.Vec2
	viewDepth    float32
	// aspect is its height over its width.
	aspect float32
	// frame is the place in a flipbook.
	frame float32
	style uint32
	// color has the opacity in W. albedo is what it reflects of the sun and the lamps.
	color, albedo halves
}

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

// pixels bounds those that the sprite covers.
func (s sprite) pixels(resolution mgl32.Vec2) box {
	reach := sl.Abs(s.side).Add(sl.Abs(s.up()))
	return pixelsBetween(s.center.Sub(reach), s.center.Add(reach), resolution)
}

// A fragment is a sprite at one pixel.
type fragment struct {
	// corner runs from -1 to 1, with +Y at the top of the texture. dx and dy are its changes to the next pixels.
	corner, dx, dy   mgl32.Vec2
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
	return f, sl.Max(sl.Abs(f.corner[0]), sl.Abs(f.corner[1])) <= 1
}
