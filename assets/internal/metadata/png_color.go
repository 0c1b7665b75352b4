package metadata

import (
	"encoding/binary"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Calibration is what a PNG file says of its colours without a profile. The zero value of each field means sRGB's.
type Calibration struct {
	// Exponent takes a stored value to a linear one.
	Exponent float64
	// Chromaticities holds x and y of white, red, green and blue.
	Chromaticities [4]mgl32.Vec2
}

var srgbChromaticities = [4]mgl32.Vec2{{0.3127, 0.329}, {0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}}

// CalibrationOf reads the gAMA and cHRM chunks, unless an sRGB chunk overrides them.
func CalibrationOf(file []byte) (c Calibration) {
	if !isPNG(file) || pngChunk(file, "sRGB") != nil {
		return c
	}
	const numberSize, srgbGamma, tolerance = 4, 1 / 2.2, 0.001
	number := func(chunk []byte, i int) float64 {
		return float64(binary.BigEndian.Uint32(chunk[numberSize*i:])) / 100000
	}
	hasOwnColors := false
	if chunk := pngChunk(file, "cHRM"); len(chunk) == 8*numberSize {
		for i, srgb := range srgbChromaticities {
			c.Chromaticities[i] = mgl32.Vec2{float32(number(chunk, 2*i)), float32(number(chunk, 2*i+1))}
			hasOwnColors = hasOwnColors || c.Chromaticities[i].Sub(srgb).Len() > tolerance
		}
	}
	if !hasOwnColors {
		c = Calibration{}
	}
	if chunk := pngChunk(file, "gAMA"); len(chunk) == numberSize {
		// The specification has sRGB files declare a gamma of 1/2.2, and many programs then leave out the sRGB chunk.
		if gamma := number(chunk, 0); gamma > 0 && (hasOwnColors || math.Abs(gamma-srgbGamma) > tolerance) {
			c.Exponent = 1 / gamma
		}
	}
	return c
}
