package assets

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/radiance"
)

// An HDR is a picture of light that may be brighter than white. As an [image.Image] it is clamped to sRGB.
type HDR struct {
	Width, Height int
	// Pix is linear and finite, top row first. A sun can exceed what a half float holds.
	Pix []mgl32.Vec3
}

// ColorModel is that of the clamped colours.
func (h *HDR) ColorModel() color.Model { return color.NRGBAModel }

// Bounds starts at (0, 0).
func (h *HDR) Bounds() image.Rectangle { return image.Rect(0, 0, h.Width, h.Height) }

// At returns a pixel, clamped to sRGB.
func (h *HDR) At(x, y int) color.Color {
	if !image.Pt(x, y).In(h.Bounds()) {
		return color.NRGBA{}
	}
	p := h.Pix[y*h.Width+x]
	return color.NRGBA{srgbByte(p[0]), srgbByte(p[1]), srgbByte(p[2]), 255}
}

func srgbByte(linear float32) byte {
	v := float64(min(max(linear, 0), 1))
	if v <= 0.0031308 {
		return byte(255*12.92*v + 0.5)
	}
	return byte(255*(1.055*math.Pow(v, 1/2.4)-0.055) + 0.5)
}

func (l *loading) decodeHDR(name string, data []byte) (image.Image, error) {
	file, err := radiance.Open(data)
	if err != nil {
		return nil, damaged(name, "Radiance HDR", err)
	}
	if err := l.reserveImage(name, file.Width, file.Height, 12); err != nil {
		return nil, err
	}
	pix, err := file.Pixels()
	if err != nil {
		return nil, damaged(name, "Radiance HDR", err)
	}
	return &HDR{file.Width, file.Height, pix}, nil
}
