package images

import (
	"encoding/binary"
	"image"
	"image/draw"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/icc"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/metadata"
)

// DecodeSRGB is DecodeUpright for a picture of colours, which it converts from the file's ICC profile to sRGB.
func DecodeSRGB(l *loader.Loader, name string, data []byte) (image.Image, error) {
	profile, ok := icc.Parse(metadata.ProfileOf(data))
	if !ok || isSRGB(profile) {
		return DecodeUpright(l, name, data)
	}
	decoded, err := Decode(l, name, data)
	if err != nil {
		return nil, err
	}
	out, err := toNRGBA(l, name, decoded)
	if err != nil {
		return nil, err
	}
	// A wide gamut needs all the bits that the file has.
	switch m := decoded.(type) {
	case *image.NRGBA64:
		convertRows(out, m.Pix, m.Stride, rowToSRGB(profile, 2))
	case *image.RGBA64:
		convertRows(out, straightPixels(m), m.Stride, rowToSRGB(profile, 2))
	default:
		convertRows(out, out.Pix, out.Stride, rowToSRGB(profile, 1))
	}
	return turnUpright(l, name, out, metadata.OrientationOf(data))
}

// straightPixels divides the colours by alpha, in place.
func straightPixels(m *image.RGBA64) []byte {
	if !m.Opaque() {
		draw.Draw((*image.NRGBA64)(m), m.Rect, m, m.Rect.Min, draw.Src)
	}
	return m.Pix
}

// isSRGB allows for the small differences between programs' sRGB profiles, so that their pictures keep their exact values.
func isSRGB(p *icc.Profile) bool {
	const tolerance = 0.005
	difference := p.ToSRGB.Sub(mgl32.Ident3())
	for _, v := range difference {
		if mgl32.Abs(v) > tolerance {
			return false
		}
	}
	for channel := range 3 {
		for level, linear := range p.Linear(channel, 256) {
			if offBy := int(srgbByte(linear)) - level; offBy < -1 || offBy > 1 {
				return false
			}
		}
	}
	return true
}

// rowToSRGB returns a function for convertRows, which clips the colours that sRGB lacks and leaves alpha alone.
func rowToSRGB(p *icc.Profile, sampleBytes int) func(to, from []byte) {
	const encodedSteps = 1 << 14 // at which a step near black is a fifth of a level
	var encoded [encodedSteps + 1]byte
	for i := range encoded {
		encoded[i] = srgbByte(float32(i) / encodedSteps)
	}
	var linear [3][]float32
	for c := range linear {
		linear[c] = p.Linear(c, 1<<(8*sampleBytes))
	}
	sample := func(row []byte, i int) int {
		if sampleBytes == 1 {
			return int(row[i])
		}
		return int(binary.BigEndian.Uint16(row[2*i:]))
	}
	m := p.ToSRGB.Mul(encodedSteps)
	return func(to, from []byte) {
		for i := 0; i < len(to); i += 4 {
			r, g, b := linear[0][sample(from, i)], linear[1][sample(from, i+1)], linear[2][sample(from, i+2)]
			for c := range 3 {
				step := int(m[c]*r + m[3+c]*g + m[6+c]*b + 0.5)
				to[i+c] = encoded[min(max(step, 0), encodedSteps)]
			}
		}
	}
}
