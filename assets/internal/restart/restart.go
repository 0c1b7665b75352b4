// Package restart reads the progressive JPEG files with restart markers that image/jpeg misreads.
//
// In a scan of one component, a restart interval counts blocks, but that package counts whole MCUs. The two differ for the
// luma of an image whose chroma is subsampled. They are the same in a grey image, so each component is rewritten as one.
// Its AC scans are copied as they are. Only the DC scans, which interleave the components, have to be decoded here.
package restart

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/jpeg"

	"github.com/scoria/scoria/internal/parallel"
)

// Affects reports whether a JPEG file is progressive and subsampled, and has restart markers.
func Affects(data []byte) bool {
	var isSubsampled, hasInterval bool
	for s := range segments(data) {
		switch s.marker {
		case progressiveFrame:
			f, err := readFrame(s.payload)
			isSubsampled = err == nil && len(f.components) > 1 && f.mcuAcross*f.mcuDown > 1
		case restartInterval:
			hasInterval = hasInterval || string(s.payload) != "\x00\x00"
		case startOfScan:
			if !isSubsampled {
				return false
			}
		}
	}
	return isSubsampled && hasInterval
}

// Decode decodes a YCbCr file that Affects reports. The size is the one that the caller has checked, from jpeg.DecodeConfig.
func Decode(data []byte, size image.Point) (*image.YCbCr, error) {
	f, err := split(data, size)
	if err != nil {
		return nil, err
	}
	ratio, ok := f.subsampleRatio()
	if !ok {
		return nil, errors.New("its chroma is subsampled in an unusual way")
	}
	var planes [3]*image.Gray
	err = parallel.For(len(planes), func(i int) error {
		decoded, err := jpeg.Decode(bytes.NewReader(f.components[i].greyFile()))
		planes[i], _ = decoded.(*image.Gray)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &image.YCbCr{
		Y: planes[0].Pix, Cb: planes[1].Pix, Cr: planes[2].Pix,
		YStride: planes[0].Stride, CStride: planes[1].Stride,
		SubsampleRatio: ratio, Rect: planes[0].Rect,
	}, nil
}

// split decodes the DC scans, and gives each component the tables and the AC scans that it needs.
func split(data []byte, size image.Point) (*frame, error) {
	var f *frame
	var dc dcDecoder
	// shared is the segments so far that every component needs, and that have not yet been given to them.
	var shared []byte
	for s := range segments(data) {
		var err error
		switch s.marker {
		case progressiveFrame:
			isSecond := f != nil
			f, err = readFrame(s.payload)
			if err == nil && (isSecond || f.size != size || len(f.components) != 3) {
				err = errors.New("it has two frames")
			}
		case huffmanTables, quantizationTables, restartInterval:
			shared = append(shared, s.whole...)
			err = dc.readTables(s)
		case startOfScan, endOfImage:
			if f == nil {
				return nil, errors.New("it has no frame before its first scan")
			}
			for _, c := range f.components {
				c.segments = append(c.segments, shared...)
			}
			shared = nil
			if s.marker == endOfImage {
				return f, nil
			}
			err = f.addScan(s, &dc)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, errCutShort
}

// greyFile returns a progressive JPEG file of the component alone.
func (c *component) greyFile() []byte {
	const precision, componentCount, noSubsampling = 8, 1, 0x11
	header := []byte{precision}
	header = binary.BigEndian.AppendUint16(header, uint16(c.height))
	header = binary.BigEndian.AppendUint16(header, uint16(c.width))
	header = append(header, componentCount, c.id, noSubsampling, c.quantizationTable)

	file := []byte{0xff, startOfImage}
	file = appendSegment(file, progressiveFrame, header)
	file = c.appendDCScan(file)
	file = append(file, c.segments...)
	return append(file, 0xff, endOfImage)
}
