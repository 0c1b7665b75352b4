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

var errRun = errors.New("a run does not fit it")

// Pixels returns linear, finite colours, top row first.
func (f *File) Pixels() ([]mgl32.Vec3, error) {
	if len(f.body)/4 < f.scanlines {
		return nil, io.ErrUnexpectedEOF
	}
	var scale [256]float64
	for e := 1; e < len(scale); e++ {
		scale[e] = math.Ldexp(1, e-128-8) / f.exposure
	}
	pix, line, data := make([]mgl32.Vec3, f.Width*f.Height), make([]rgbe, f.length), f.body
	for i := range f.scanlines {
		var err error
		if data, err = readScanline(line, data); err != nil {
			return nil, fmt.Errorf("scanline %d: %w", i+1, err)
		}
		at := f.origin + i*f.lineStep
		for _, p := range line {
			r, g, b := float64(p[0]), float64(p[1]), float64(p[2])
			if f.xyz {
				r, g, b = 3.2406*r-1.5372*g-0.4986*b, -0.9689*r+1.8758*g+0.0415*b, 0.0557*r-0.2040*g+1.0570*b
			}
			s := scale[p[3]]
			pix[at] = mgl32.Vec3{narrow(r * s), narrow(g * s), narrow(b * s)}
			at += f.pixelStep
		}
	}
	return pix, nil
}

func narrow(v float64) float32 { return float32(min(max(v, 0), math.MaxFloat32)) }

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

// readChannels reads the new form, which has runs in each channel by itself.
func readChannels(line []rgbe, data []byte) ([]byte, error) {
	for channel := range 4 {
		for rest := line; len(rest) > 0; {
			if len(data) < 2 {
				return nil, io.ErrUnexpectedEOF
			}
			count, size, step := int(data[0]), int(data[0]), 1
			if count > 128 {
				count, size, step = count-128, 1, 0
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
			rest, data = rest[count:], data[1+size:]
		}
	}
	return data, nil
}

// readPixels reads the flat and old forms. In the old, (1, 1, 1, n) repeats the last pixel,
// and each such mark that follows another counts 256 times as much.
func readPixels(line []rgbe, data []byte) ([]byte, error) {
	for x, shift := 0, 0; x < len(line); data = data[4:] {
		if len(data) < 4 {
			return nil, io.ErrUnexpectedEOF
		}
		p := rgbe(data)
		if p[0] != 1 || p[1] != 1 || p[2] != 1 {
			line[x] = p
			x, shift = x+1, 0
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
