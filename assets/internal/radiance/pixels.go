package radiance

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// rgbe is three mantissas and the exponent that they share.
type rgbe [4]byte

var errRun = errors.New("a run goes past its end")

// Pixels returns linear, finite colours, top row first.
func (f *File) Pixels() ([]mgl32.Vec3, error) {
	if len(f.body)/4 < f.scanlines {
		return nil, io.ErrUnexpectedEOF
	}
	var scale [256]float64
	for e := 1; e < len(scale); e++ {
		scale[e] = math.Ldexp(1, e-128-8) / f.exposure
	}
	pix := make([]mgl32.Vec3, f.Width*f.Height)
	line := make([]rgbe, f.length)
	data := f.body
	for i := range f.scanlines {
		var err error
		data, err = readScanline(line, data)
		if err != nil {
			return nil, fmt.Errorf("scanline %d: %w", i+1, err)
		}
		index := f.origin + i*f.lineStep
		for _, p := range line {
			r, g, b := float64(p[0]), float64(p[1]), float64(p[2])
			if f.xyz {
				// From CIE XYZ to linear sRGB.
				x, y, z := r, g, b
				r = 3.2406*x - 1.5372*y - 0.4986*z
				g = -0.9689*x + 1.8758*y + 0.0415*z
				b = 0.0557*x - 0.2040*y + 1.0570*z
			}
			s := scale[p[3]]
			pix[index] = mgl32.Vec3{clampToFloat32(r * s), clampToFloat32(g * s), clampToFloat32(b * s)}
			index += f.pixelStep
		}
	}
	return pix, nil
}

func clampToFloat32(v float64) float32 { return float32(min(max(v, 0), math.MaxFloat32)) }

// readScanline fills a line, and returns the rest of the data.
func readScanline(line []rgbe, data []byte) ([]byte, error) {
	if len(line) < 8 || len(line) > 0x7fff || len(data) < 4 || data[0] != 2 || data[1] != 2 || data[2] > 127 {
		return readPixels(line, data)
	}
	if length := int(data[2])<<8 | int(data[3]); length != len(line) {
		return nil, fmt.Errorf("it has %d pixels, and the header says %d", length, len(line))
	}
	return readChannels(line, data[4:])
}

// readChannels reads the new run-length encoding, which compresses each channel separately.
func readChannels(line []rgbe, data []byte) ([]byte, error) {
	for channel := range 4 {
		for rest := line; len(rest) > 0; {
			if len(data) < 2 {
				return nil, io.ErrUnexpectedEOF
			}
			count := int(data[0])
			size := int(data[0])
			step := 1
			if count > 128 {
				// A run repeats one byte. Otherwise count bytes follow.
				count -= 128
				size = 1
				step = 0
			}
			if count > len(rest) {
				return nil, errRun
			}
			if size >= len(data) {
				return nil, io.ErrUnexpectedEOF
			}
			for i := range count {
				rest[i][channel] = data[1+i*step]
			}
			rest = rest[count:]
			data = data[1+size:]
		}
	}
	return data, nil
}

// readPixels reads uncompressed pixels and the old run-length encoding. In that, (1, 1, 1, n) repeats the last pixel,
// and each such marker that follows another counts 256 times as much.
func readPixels(line []rgbe, data []byte) ([]byte, error) {
	for x, shift := 0, 0; x < len(line); data = data[4:] {
		if len(data) < 4 {
			return nil, io.ErrUnexpectedEOF
		}
		p := rgbe(data)
		if p[0] != 1 || p[1] != 1 || p[2] != 1 {
			line[x] = p
			x++
			shift = 0
			continue
		}
		count := int64(p[3]) << shift
		if x == 0 || shift > 24 || count > int64(len(line)-x) {
			return nil, errRun
		}
		for range count {
			line[x] = line[x-1]
			x++
		}
		shift += 8
	}
	return data, nil
}
