package icc

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// bradford takes XYZ to the cone responses in which one white is adapted to another.
var bradford = mgl32.Mat3{0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296}

// FromChromaticities returns the RGB profile that decodes by an exponent, and whose white, red, green and blue have
// some x and y. With an exponent of zero it has sRGB's curve, and with chromaticities that span no gamut, sRGB's colours.
func FromChromaticities(exponent float64, points [4]mgl32.Vec2) *Profile {
	decode := srgbCurve
	if exponent > 0 {
		decode = func(x float64) float64 { return math.Pow(x, exponent) }
	}
	p := &Profile{Channels: 3, curves: [3]curve{decode, decode, decode}, ToSRGB: mgl32.Ident3()}
	var xyz [4]mgl32.Vec3
	for i, xy := range points {
		xyz[i] = xy.Vec3(1 - xy[0] - xy[1])
	}
	white := xyz[0].Mul(1 / xyz[0][1])
	primaries := mgl32.Mat3FromCols(xyz[1], xyz[2], xyz[3])
	amounts := primaries.Inv().Mul3x1(white)
	from, to := bradford.Mul3x1(white), bradford.Mul3x1(d50)
	adapt := bradford.Inv().Mul3(mgl32.Diag3(mgl32.Vec3{to[0] / from[0], to[1] / from[1], to[2] / from[2]})).Mul3(bradford)
	toSRGB := xyzToSRGB().Mul3(adapt).Mul3(primaries).Mul3(mgl32.Diag3(amounts))
	if min(amounts[0], amounts[1], amounts[2]) > 0 && finite.All(toSRGB[:]...) {
		p.ToSRGB = toSRGB
	}
	return p
}

func srgbCurve(x float64) float64 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return math.Pow((x+0.055)/1.055, 2.4)
}
