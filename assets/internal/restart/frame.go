package restart

import (
	"encoding/binary"
	"errors"
	"image"
	"slices"
)

// A frame is an image's size and components.
type frame struct {
	size       image.Point
	components []*component
	// An MCU, the unit of an interleaved scan, has so many blocks of the most finely sampled component.
	mcuAcross, mcuDown int
}

// A component is one channel of an image, in blocks of 8x8 samples.
type component struct {
	id, quantizationTable byte
	// The component has so many blocks in each MCU.
	mcuAcross, mcuDown int
	width, height      int

	// dc has the DC coefficient of each block that holds samples. It is nil until a scan has given them.
	dc []int16
	// segments has the file's tables, restart intervals and this component's AC scans, in their order.
	segments []byte
}

func ceilDivide(a, b int) int { return (a + b - 1) / b }

func (c *component) blocks() (across, down int) {
	return ceilDivide(c.width, 8), ceilDivide(c.height, 8)
}

var (
	errBadFrame = errors.New("its frame header is invalid")
	errBadScan  = errors.New("a scan's header is invalid")
)

func readFrame(payload []byte) (*frame, error) {
	const heightAt, widthAt, countAt, componentsAt = 1, 3, 5, 6
	if len(payload) <= componentsAt || len(payload) != componentsAt+3*int(payload[countAt]) {
		return nil, errBadFrame
	}
	f := &frame{size: image.Pt(int(binary.BigEndian.Uint16(payload[widthAt:])), int(binary.BigEndian.Uint16(payload[heightAt:])))}
	for fields := range slices.Chunk(payload[componentsAt:], 3) {
		c := &component{id: fields[0], mcuAcross: int(fields[1] >> 4), mcuDown: int(fields[1] & 15), quantizationTable: fields[2]}
		if c.mcuAcross == 0 || c.mcuDown == 0 {
			return nil, errBadFrame
		}
		f.components = append(f.components, c)
		f.mcuAcross = max(f.mcuAcross, c.mcuAcross)
		f.mcuDown = max(f.mcuDown, c.mcuDown)
	}
	for _, c := range f.components {
		c.width = ceilDivide(f.size.X*c.mcuAcross, f.mcuAcross)
		c.height = ceilDivide(f.size.Y*c.mcuDown, f.mcuDown)
	}
	return f, nil
}

func (f *frame) subsampleRatio() (ratio image.YCbCrSubsampleRatio, ok bool) {
	luma, blue, red := f.components[0], f.components[1], f.components[2]
	if blue.mcuAcross != red.mcuAcross || blue.mcuDown != red.mcuDown || luma.mcuAcross%blue.mcuAcross != 0 || luma.mcuDown%blue.mcuDown != 0 {
		return 0, false
	}
	ratio, ok = map[image.Point]image.YCbCrSubsampleRatio{
		{1, 1}: image.YCbCrSubsampleRatio444, {1, 2}: image.YCbCrSubsampleRatio440,
		{2, 1}: image.YCbCrSubsampleRatio422, {2, 2}: image.YCbCrSubsampleRatio420,
		{4, 1}: image.YCbCrSubsampleRatio411, {4, 2}: image.YCbCrSubsampleRatio410,
	}[image.Pt(luma.mcuAcross/blue.mcuAcross, luma.mcuDown/blue.mcuDown)]
	return ratio, ok
}

// A scan is what a scan's header says.
type scan struct {
	components []*component
	// dcTables has the number of each component's Huffman table.
	dcTables []byte
	isDC     bool
	// A first scan gives coefficients down to lowBit, and a refinement gives that bit alone.
	isRefinement bool
	lowBit       byte
}

func (f *frame) readScan(payload []byte) (s scan, err error) {
	if len(payload) < 6 || len(payload) != 4+2*int(payload[0]) {
		return s, errBadScan
	}
	spectrumAt := len(payload) - 3
	for fields := range slices.Chunk(payload[1:spectrumAt], 2) {
		i := slices.IndexFunc(f.components, func(c *component) bool { return c.id == fields[0] })
		if i < 0 || slices.Contains(s.components, f.components[i]) {
			return s, errBadScan
		}
		s.components = append(s.components, f.components[i])
		s.dcTables = append(s.dcTables, fields[1]>>4)
	}
	approximation := payload[spectrumAt+2]
	s.isDC = payload[spectrumAt] == 0
	s.isRefinement = approximation>>4 > 0
	s.lowBit = approximation & 15
	if !s.isDC && len(s.components) > 1 {
		return s, errBadScan
	}
	return s, nil
}

func (f *frame) addScan(from segment, dc *dcDecoder) error {
	s, err := f.readScan(from.payload)
	if err != nil {
		return err
	}
	if s.isDC {
		return dc.decodeScan(f, &s, from.coded)
	}
	c := s.components[0]
	c.segments = append(c.segments, from.whole...)
	return nil
}
