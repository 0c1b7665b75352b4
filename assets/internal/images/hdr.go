package images

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/loader"
	"github.com/scoria/scoria/assets/internal/radiance"
)

// An HDR is a high dynamic range image. As an [image.Image] it is clamped to sRGB.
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
	return color.NRGBA{R: srgbByte(p[0]), G: srgbByte(p[1]), B: srgbByte(p[2]), A: 255}
}

func srgbByte(linear float32) byte {
	v := float64(min(max(linear, 0), 1))
	if v <= 0.0031308 {
		return byte(255*12.92*v + 0.5)
	}
	return byte(255*(1.055*math.Pow(v, 1/2.4)-0.055) + 0.5)
}

func decodeHDR(l *loader.Loader, name string, data []byte) (image.Image, error) {
	file, err := radiance.Open(data)
	if err != nil {
		return nil, decodeError(name, "Radiance HDR", err)
	}
	if err := reserveImage(l, name, file.Width, file.Height, 12); err != nil {
		return nil, err
	}
	pix, err := file.Pixels()
	if err != nil {
		return nil, decodeError(name, "Radiance HDR", err)
	}
	return &HDR{Width: file.Width, Height: file.Height, Pix: pix}, nil
}
