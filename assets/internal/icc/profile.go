// Package icc reads the ICC profiles of grey, RGB and CMYK pictures: those of tone curves and a matrix, such as
// Display P3, and those of lookup tables, such as a printer's.
package icc

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// maxChannels is CMYK's.
const maxChannels = 4

// A Profile says what the numbers of a picture mean.
type Profile struct {
	// Channels is 1 for grey, 3 for RGB and 4 for CMYK.
	Channels int
	// ToSRGB takes what the curves or the table give to linear sRGB.
	ToSRGB mgl32.Mat3

	// A profile has curves, which are alike for grey, or else a table and the darkest colour of that.
	curves [3]curve
	table  *table
	black  mgl32.Vec3
}

// d50 is the white of the connection space.
var d50 = mgl32.Vec3{0.9642, 1, 0.8249}

// xyzToSRGB is the inverse of sRGB's primaries, adapted to D50 as those of every profile are.
func xyzToSRGB() mgl32.Mat3 {
	return mgl32.Mat3{0.43607, 0.22249, 0.01392, 0.38515, 0.71687, 0.09708, 0.14307, 0.06061, 0.71410}.Inv()
}

// Places in the header.
const versionAt, colorSpaceAt, connectionSpaceAt = 8, 16, 20

// ChannelsOf returns those of the pictures that a profile is for, even if it is damaged. It is zero for other kinds.
func ChannelsOf(data []byte) int {
	if len(data) < connectionSpaceAt {
		return 0
	}
	switch string(data[colorSpaceAt:connectionSpaceAt]) {
	case "GRAY":
		return 1
	case "RGB ":
		return 3
	case "CMYK":
		return maxChannels
	}
	return 0
}

// Parse reports false for a profile of another kind, or a damaged one.
func Parse(data []byte) (*Profile, bool) {
	p := &Profile{Channels: ChannelsOf(data)}
	if len(data) < tagTableAt+4 || p.Channels == 0 {
		return nil, false
	}
	isLab := string(data[connectionSpaceAt:][:4]) == "Lab "
	switch {
	case p.parseTable(data, isLab), p.Channels == 1 && p.parseGrey(data, isLab), p.Channels == 3 && !isLab && p.parseMatrix(data):
		return p, true
	}
	return nil, false
}

func (p *Profile) parseMatrix(data []byte) bool {
	const xyzSize = 20
	var toXYZ mgl32.Mat3
	for c, letter := range []string{"r", "g", "b"} {
		primary := findTag(data, letter+"XYZ")
		p.curves[c], _ = parseCurve(findTag(data, letter+"TRC"))
		if len(primary) < xyzSize || p.curves[c] == nil {
			return false
		}
		for row := range 3 {
			toXYZ.Set(row, c, float32(fixedPoint(primary[8+4*row:])))
		}
	}
	p.ToSRGB = xyzToSRGB().Mul3(toXYZ)
	return true
}

func (p *Profile) parseGrey(data []byte, isLab bool) bool {
	tone, _ := parseCurve(findTag(data, "kTRC"))
	luminance := tone
	if isLab { // then the curve gives lightness
		luminance = func(x float64) float64 { return float64(labToXYZ(100*tone(x), 0, 0).Y()) }
	}
	p.curves = [3]curve{luminance, luminance, luminance}
	p.ToSRGB = mgl32.Ident3()
	return tone != nil
}

// parseTable takes the perceptual intent, which every profile of tables must have.
func (p *Profile) parseTable(data []byte, isLab bool) bool {
	p.table = parseTable(findTag(data, "A2B0"), p.Channels, isLab)
	if p.table == nil {
		return false
	}
	// Version 4 fixes the perceptual black. Before that it is as dark as the device can go.
	const version4Black, lightestBlack = 0.0034731, 0.184
	luminance := float32(version4Black)
	if data[versionAt] < 4 {
		var darkest [maxChannels]float64
		if p.Channels == maxChannels {
			darkest = [maxChannels]float64{1, 1, 1, 1}
		}
		luminance = mgl32.Clamp(p.table.toXYZ(darkest).Y(), 0, lightestBlack)
	}
	// Black point compensation stretches the colours so that this is sRGB's black, and white stays white.
	p.black = d50.Mul(luminance)
	p.ToSRGB = xyzToSRGB().Mul(1 / (1 - luminance))
	return true
}

// HasTable reports that the profile converts by LookUp, and not by Linear and ToSRGB.
func (p *Profile) HasTable() bool { return p.table != nil }

// LookUp takes a pixel's channels, each from 0 to 1, to linear sRGB.
func (p *Profile) LookUp(channels [maxChannels]float64) mgl32.Vec3 {
	return p.ToSRGB.Mul3x1(p.table.toXYZ(channels).Sub(p.black))
}

// Linear returns the linear value, from 0 to 1, of each number of a channel that has so many levels.
func (p *Profile) Linear(channel, levels int) []float32 {
	linear := make([]float32, levels)
	for level := range linear {
		linear[level] = float32(clampUnit(p.curves[channel](float64(level) / float64(levels-1))))
	}
	return linear
}

const tagTableAt = 128

// findTag returns nil for a tag that is absent or cut short.
func findTag(data []byte, signature string) []byte {
	const entrySize = 12 // a signature, an offset and a size
	entries := data[tagTableAt+4:]
	for i := range min(int(binary.BigEndian.Uint32(data[tagTableAt:])), len(entries)/entrySize) {
		entry := entries[i*entrySize:]
		offset, size := int(binary.BigEndian.Uint32(entry[4:])), int(binary.BigEndian.Uint32(entry[8:]))
		if string(entry[:4]) == signature && offset+size <= len(data) {
			return data[offset : offset+size]
		}
	}
	return nil
}

// fixedPoint reads an s15Fixed16Number.
func fixedPoint(data []byte) float64 {
	return math.Ldexp(float64(int32(binary.BigEndian.Uint32(data))), -16)
}
