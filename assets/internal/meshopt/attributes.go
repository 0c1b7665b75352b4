package meshopt

import (
	"encoding/binary"
	"fmt"
)

const (
	maxStride        = 256
	maxBlockElements = 256
	maxBlockBytes    = 8192
	channelSize      = 4
)

// A plane holds the deltas of one byte of each element of a block, and the scratch byte of its last group.
type plane [maxBlockElements + 1]byte

// channelValues holds four bytes of each element of a block.
type channelValues [maxBlockElements * channelSize]byte

// An attributeStream is blocks of elements. A block has a plane for each byte of the element, and four planes make a channel.
type attributeStream struct {
	version int
	stride  int
	// data runs on into the tail, so that a group can be read before it is checked against the end of the blocks.
	data          []byte
	offset, end   int
	previous      [maxStride / channelSize]uint32
	channelModes  [maxStride / channelSize]byte
	blockElements int
}

func openAttributes(data []byte, f Format) (stream, error) {
	if f.Stride < channelSize || f.Stride > maxStride || f.Stride%channelSize != 0 {
		return nil, fmt.Errorf("byteStride is %d, and must be a multiple of 4 from 4 to 256", f.Stride)
	}
	if data[0] != 0xa0 && data[0] != 0xa1 {
		return nil, headerError(data[0], f)
	}
	s := &attributeStream{
		version:       int(data[0] & 1),
		stride:        f.Stride,
		data:          data,
		offset:        1,
		blockElements: min(maxBlockBytes/f.Stride&^(groupSize-1), maxBlockElements),
	}
	channels := f.Stride / channelSize
	tailSize := f.Stride + s.version*channels
	s.end = len(data) - max(tailSize, [...]int{32, 24}[s.version])
	// Even a block of zeros takes a byte for each channel.
	if s.end < s.offset || divideUp(f.Count, s.blockElements) > (s.end-s.offset)/channels {
		return nil, errTruncated
	}
	tail := data[len(data)-tailSize:]
	copy(s.channelModes[:], tail[f.Stride:])
	for i, mode := range s.channelModes[:channels] {
		if mode > shortDeltas && mode&15 != xorDeltas {
			return nil, fmt.Errorf("the meshopt data is damaged or truncated: %#02x is not a channel mode", mode)
		}
		s.previous[i] = binary.LittleEndian.Uint32(tail[i*channelSize:])
	}
	return s, nil
}

func divideUp(n, d int) int { return (n + d - 1) / d }

func (s *attributeStream) decode(out []byte) error {
	for len(out) > 0 {
		block := out[:min(len(out), s.blockElements*s.stride)]
		if !s.decodeBlock(block) {
			return errTruncated
		}
		out = out[len(block):]
	}
	if s.offset < s.end {
		return errLeftOver
	}
	return nil
}

// take returns the next bytes of the blocks, and whether there are so many.
func (s *attributeStream) take(n int) ([]byte, bool) {
	if n > s.end-s.offset {
		return nil, false
	}
	s.offset += n
	return s.data[s.offset-n : s.offset], true
}

func (s *attributeStream) decodeBlock(block []byte) bool {
	count := len(block) / s.stride
	channels := s.stride / channelSize
	controls, ok := s.take(s.version * channels)
	if !ok {
		return false
	}
	var planes [channelSize]plane
	var values channelValues
	for channel := range channels {
		for i := range planes {
			control := byte(controlVersion0)
			if s.version > 0 {
				control = controls[channel] >> (2 * i) & 3
			}
			if !s.decodePlane(&planes[i], count, control) {
				return false
			}
		}
		accumulate(&values, &planes, count, s.previous[channel], s.channelModes[channel])
		s.previous[channel] = binary.LittleEndian.Uint32(values[(count-1)*channelSize:])
		scatter(block[channel*channelSize:], values[:count*channelSize], s.stride)
	}
	return true
}

func scatter(out, values []byte, stride int) {
	if stride == channelSize {
		copy(out, values)
		return
	}
	offset := 0
	for i := 0; i < len(values)-3; i += channelSize {
		*(*[channelSize]byte)(out[offset : offset+channelSize : offset+channelSize]) = [channelSize]byte(values[i:])
		offset += stride
	}
}
