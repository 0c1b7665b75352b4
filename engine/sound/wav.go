package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/gopxl/beep/v2"
)

// beep's own reader of WAV files lacks samples of 32 bits, which audio editors save by default.

// A wavFormat is the start of a "fmt " chunk.
type wavFormat struct {
	Encoding, Channels   uint16
	Rate, BytesPerSecond uint32
	BytesPerFrame, Bits  uint16
}

const (
	integerEncoding = 1
	floatEncoding   = 3
	// An extensibleEncoding has the true one further on in its chunk.
	extensibleEncoding, subformatAt = 0xfffe, 24
	// unknownSize is what a recorder leaves that cannot go back to fill in a chunk's.
	unknownSize = math.MaxUint32
)

func decodeWAV(data []byte) (*Clip, error) {
	const fileHeader, chunkHeader = 12, 8
	var format wavFormat
	for rest := data[fileHeader:]; len(rest) >= chunkHeader; {
		id, size := string(rest[:4]), int64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[chunkHeader:]
		if size == unknownSize {
			size = int64(len(rest))
		}
		if size > int64(len(rest)) {
			return nil, fmt.Errorf("it is cut short: its %q chunk has %d of its %d bytes", id, len(rest), size)
		}
		switch chunk := rest[:size]; id {
		case "fmt ":
			if _, err := binary.Decode(chunk, binary.LittleEndian, &format); err != nil {
				return nil, fmt.Errorf("its format is damaged: %w", err)
			}
			if format.Encoding == extensibleEncoding && size >= subformatAt+2 {
				format.Encoding = binary.LittleEndian.Uint16(chunk[subformatAt:])
			}
		case "data":
			return format.decode(chunk)
		}
		rest = rest[min(size+size%2, int64(len(rest))):]
	}
	return nil, errors.New("it has no chunk of samples")
}

func (f wavFormat) decode(frames []byte) (*Clip, error) {
	width, frameBytes := (int(f.Bits)+7)/8, int(f.BytesPerFrame)
	read := f.sampleReader(width)
	switch {
	case f.Channels > 2:
		return nil, tooManyChannels(int(f.Channels))
	case read == nil:
		return nil, fmt.Errorf("its samples have encoding %d and %d bits; save it as uncompressed PCM", f.Encoding, f.Bits)
	case f.Channels == 0 || frameBytes != int(f.Channels)*width:
		return nil, fmt.Errorf("its format is damaged: %d channels of %d bits do not take %d bytes", f.Channels, f.Bits, frameBytes)
	case len(frames)/frameBytes > maxSamples:
		return nil, errTooLong
	}
	stream := beep.StreamerFunc(func(block [][2]float64) (n int, more bool) {
		n = min(len(block), len(frames)/frameBytes)
		for i := range n {
			block[i] = [2]float64{read(frames), read(frames[frameBytes-width:])}
			frames = frames[frameBytes:]
		}
		return n, n > 0
	})
	return NewClip(stream, beep.SampleRate(f.Rate))
}

// sampleReader returns nil for an encoding that it lacks. Of a wide integer it takes the top 16 bits, which are all that a clip keeps.
func (f wavFormat) sampleReader(width int) func([]byte) float64 {
	switch {
	case f.Encoding == integerEncoding && width == 1:
		return func(b []byte) float64 { return float64(b[0])/128 - 1 }
	case f.Encoding == integerEncoding && width > 1:
		return func(b []byte) float64 { return float64(int16(binary.LittleEndian.Uint16(b[width-2:]))) / fullScale }
	case f.Encoding == floatEncoding && width == 4:
		return func(b []byte) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(b))) }
	case f.Encoding == floatEncoding && width == 8:
		return func(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }
	}
	return nil
}
