// Package icc reads the ICC profiles that consist of three tone curves and a matrix, as Display P3, Adobe RGB and ProPhoto RGB do.
package icc

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// A Profile says what the numbers of an RGB picture mean.
type Profile struct {
	curves [3]curve
	// ToSRGB takes linear colours to linear sRGB.
	ToSRGB mgl32.Mat3
}

// srgbToXYZ has sRGB's primaries as its columns, adapted to D50 as those of every profile are.
var srgbToXYZ = mgl32.Mat3{0.43607, 0.22249, 0.01392, 0.38515, 0.71687, 0.09708, 0.14307, 0.06061, 0.71410}

// Parse reports false for a profile of another kind, or a damaged one.
func Parse(data []byte) (*Profile, bool) {
	const colorSpacesAt, xyzSize = 16, 20
	if len(data) < tagTableAt+4 || string(data[colorSpacesAt:][:8]) != "RGB XYZ " {
		return nil, false
	}
	var p Profile
	var toXYZ mgl32.Mat3
	for c, letter := range []string{"r", "g", "b"} {
		primary := findTag(data, letter+"XYZ")
		p.curves[c] = parseCurve(findTag(data, letter+"TRC"))
		if len(primary) < xyzSize || p.curves[c] == nil {
			return nil, false
		}
		for row := range 3 {
			toXYZ.Set(row, c, float32(fixedPoint(primary[8+4*row:])))
		}
	}
	p.ToSRGB = srgbToXYZ.Inv().Mul3(toXYZ)
	return &p, true
}

// Linear returns the linear value, from 0 to 1, of each number of a channel that has so many levels.
func (p *Profile) Linear(channel, levels int) []float32 {
	table := make([]float32, levels)
	for level := range table {
		if v := float32(p.curves[channel](float64(level) / float64(levels-1))); finite.All(v) {
			table[level] = mgl32.Clamp(v, 0, 1)
		}
	}
	return table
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
