package images

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/icc"
	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/metadata"
	"github.com/scoria/scoria/assets/internal/quote"
	"github.com/scoria/scoria/internal/parallel"
)

// DecodeSRGB is DecodeUpright for a picture of colours, which it converts from the file's colour space to sRGB.
func DecodeSRGB(l *loader.Loader, name string, data []byte) (image.Image, error) {
	embedded := metadata.ProfileOf(data)
	profile, ok := icc.Parse(embedded)
	if c := metadata.CalibrationOf(data); embedded == nil && c != (metadata.Calibration{}) {
		profile, ok = icc.FromChromaticities(c.Exponent, c.Chromaticities), true
	}
	if !ok && embedded == nil || ok && isSRGB(profile) {
		return DecodeUpright(l, name, data)
	}
	decoded, err := Decode(l, name, data)
	if err != nil {
		return nil, err
	}
	_, hasInks := decoded.(*image.CMYK)
	if !ok {
		return nil, fmt.Errorf("the ICC profile that gives the colours of %s is damaged or of an unsupported kind; export the picture as sRGB", quote.Name(name))
	}
	orientation := metadata.OrientationOf(data)
	suits := hasInks == (profile.Channels == cmykChannels)
	if !suits && orientation == (metadata.Orientation{}) {
		return decoded, nil
	}
	out, err := toNRGBA(l, name, decoded)
	if err != nil {
		return nil, err
	}
	if suits && (profile.Channels != 1 || isGrey(out)) {
		convertColors(out, decoded, profile)
	}
	return turnUpright(l, name, out, orientation)
}

const cmykChannels = 4

// isGrey goes by the pixels, since decoders give grey with alpha as RGBA.
func isGrey(m *image.NRGBA) bool {
	for pixel := range slices.Chunk(m.Pix, 4) {
		if pixel[0] != pixel[1] || pixel[0] != pixel[2] {
			return false
		}
	}
	return true
}

// A pixelLayout says where a pixel's big-endian samples are in a row. One of grey has a single sample for every channel.
type pixelLayout struct{ pixelBytes, channelStride, sampleBytes int }

func (p pixelLayout) sample(row []byte, x, channel int) int {
	at := x*p.pixelBytes + channel*p.channelStride
	if p.sampleBytes == 1 {
		return int(row[at])
	}
	return int(binary.BigEndian.Uint16(row[at:]))
}

func (p pixelLayout) levels() int { return 1 << (8 * p.sampleBytes) }

// convertColors clips the colours that sRGB lacks, and leaves alpha alone. It reads the decoded picture where that has more bits or channels.
func convertColors(out *image.NRGBA, decoded image.Image, profile *icc.Profile) {
	pix, stride := out.Pix, out.Stride
	layout := pixelLayout{pixelBytes: 4, channelStride: 1, sampleBytes: 1}
	wide := pixelLayout{pixelBytes: 8, channelStride: 2, sampleBytes: 2}
	switch m := decoded.(type) {
	case *image.CMYK:
		pix, stride = m.Pix, m.Stride
	case *image.NRGBA64:
		pix, stride, layout = m.Pix, m.Stride, wide
	case *image.RGBA64:
		pix, stride, layout = straightPixels(m), m.Stride, wide
	case *image.Gray16:
		pix, stride, layout = m.Pix, m.Stride, pixelLayout{pixelBytes: 2, sampleBytes: 2}
	}
	convertRow := rowByCurves
	if profile.HasTable() {
		convertRow = rowByTable
	}
	convert := convertRow(profile, layout, newSRGBEncoder())
	_ = parallel.For(out.Rect.Dy(), func(y int) error {
		convert(out.Pix[y*out.Stride:][:4*out.Rect.Dx()], pix[y*stride:])
		return nil
	})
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
	if p.HasTable() {
		return false
	}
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

// encodedSteps makes a step near black a fifth of a level.
const encodedSteps = 1 << 14

// An srgbEncoder is srgbByte as a table.
type srgbEncoder [encodedSteps + 1]byte

func newSRGBEncoder() *srgbEncoder {
	e := new(srgbEncoder)
	for i := range e {
		e[i] = srgbByte(float32(i) / encodedSteps)
	}
	return e
}

func (e *srgbEncoder) encode(linear float32) byte {
	return e[min(max(int(linear*encodedSteps+0.5), 0), encodedSteps)]
}

func rowByCurves(p *icc.Profile, layout pixelLayout, srgb *srgbEncoder) func(to, from []byte) {
	var linear [3][]float32
	for c := range linear {
		linear[c] = p.Linear(c, layout.levels())
	}
	m := p.ToSRGB
	return func(to, from []byte) {
		for x := range len(to) / 4 {
			r, g, b := linear[0][layout.sample(from, x, 0)], linear[1][layout.sample(from, x, 1)], linear[2][layout.sample(from, x, 2)]
			for c := range 3 {
				to[4*x+c] = srgb.encode(m[c]*r + m[3+c]*g + m[6+c]*b)
			}
		}
	}
}

func rowByTable(p *icc.Profile, layout pixelLayout, srgb *srgbEncoder) func(to, from []byte) {
	return func(to, from []byte) {
		for x := range len(to) / 4 {
			var channels [cmykChannels]float64
			for c := range p.Channels {
				channels[c] = float64(layout.sample(from, x, c)) / float64(layout.levels()-1)
			}
			for c, linear := range p.LookUp(channels) {
				to[4*x+c] = srgb.encode(linear)
			}
		}
	}
}
