// Package radiance reads Radiance HDR (RGBE) images.
package radiance

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// A File is an image whose header has been read, so that its size can be checked before its pixels are.
type File struct {
	Width, Height int

	// A file can store its scanlines in any of eight orientations. In the decoded image, the first starts at the
	// index origin, lineStep leads to the next scanline, and pixelStep to the next pixel within one.
	scanlines, length           int
	origin, lineStep, pixelStep int
	exposure                    float64
	xyz                         bool
	body                        []byte
}

// Open reads the header.
func Open(data []byte) (*File, error) {
	f := &File{exposure: 1, body: data}
	for pastVariables := false; ; {
		text, rest, ok := bytes.Cut(f.body, []byte("\n"))
		if !ok {
			return nil, fmt.Errorf("header: %w", io.ErrUnexpectedEOF)
		}
		f.body = rest
		switch line := strings.TrimSpace(string(text)); {
		case line == "":
			pastVariables = true
		case pastVariables:
			return f, f.setResolution(line)
		default:
			if err := f.setVariable(line); err != nil {
				return nil, err
			}
		}
	}
}

func (f *File) setVariable(line string) error {
	name, value, _ := strings.Cut(line, "=")
	value = strings.TrimSpace(value)
	switch name {
	case "FORMAT":
		f.xyz = value == "32-bit_rle_xyze"
		if !f.xyz && value != "32-bit_rle_rgbe" {
			return fmt.Errorf("the format %.40q is neither RGBE nor XYZE", value)
		}
	case "EXPOSURE":
		// Each program that scaled the pixels added a line.
		exposure, err := strconv.ParseFloat(value, 64)
		f.exposure *= exposure
		if err != nil || math.IsNaN(exposure) || f.exposure < 1e-100 || f.exposure > 1e100 {
			return fmt.Errorf("the exposure %.40q is not a positive number of a usable size", value)
		}
	}
	return nil
}

// setResolution reads a line such as "-Y 512 +X 1024", in which Y points up and the first axis changes slowest.
func (f *File) setResolution(line string) error {
	var slow, fast string
	var scanlines, length int32
	_, err := fmt.Sscanf(line, "%s %d %s %d", &slow, &scanlines, &fast, &length)
	f.scanlines = int(scanlines)
	f.length = int(length)
	f.Width, f.Height = f.length, f.scanlines
	if strings.HasSuffix(slow, "X") {
		f.Width, f.Height = f.Height, f.Width
	}
	axes := map[string]struct{ origin, step int }{
		"+X": {origin: 0, step: 1},
		"-X": {origin: f.Width - 1, step: -1},
		"-Y": {origin: 0, step: f.Width},
		"+Y": {origin: (f.Height - 1) * f.Width, step: -f.Width},
	}
	a, slowKnown := axes[slow]
	b, fastKnown := axes[fast]
	if err != nil || !slowKnown || !fastKnown || slow[1] == fast[1] || min(scanlines, length) < 1 {
		return fmt.Errorf("%.40q is not a size such as \"-Y 512 +X 1024\"", line)
	}
	f.origin = a.origin + b.origin
	f.lineStep = a.step
	f.pixelStep = b.step
	return nil
}
