package sound

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"time"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/mp3"
	"github.com/gopxl/beep/v2/vorbis"

	"github.com/scoria/scoria/internal/termtext"
)

// A Clip is a sound in memory, at four bytes a sample. It never changes, so any number of voices can play it.
type Clip struct {
	samples [][2]int16
	rate    beep.SampleRate
}

const (
	// maxSamples is 23 minutes at 48 kHz, in 256 MiB.
	maxSamples       = 1 << 26
	minRate, maxRate = 1000, 768_000
	fullScale        = 1 << 15
)

var errTooLong = fmt.Errorf("it has over %d samples", maxSamples)

// NewClip records a streamer, such as a synthesiser, until it ends. Samples are clamped to between -1 and 1.
func NewClip(s beep.Streamer, rate beep.SampleRate) (*Clip, error) {
	if rate < minRate || rate > maxRate {
		return nil, fmt.Errorf("its sample rate is %d Hz, and must be from %d to %d", rate, minRate, maxRate)
	}
	clip := &Clip{rate: rate}
	if seeker, hasLength := s.(beep.StreamSeeker); hasLength && seeker.Len()-seeker.Position() > maxSamples {
		return nil, errTooLong
	}
	block := make([][2]float64, 4096)
	for len(clip.samples) <= maxSamples {
		n, more := s.Stream(block)
		for _, sample := range block[:n] {
			clip.samples = append(clip.samples, [2]int16{quantize(sample[0]), quantize(sample[1])})
		}
		if !more || n == 0 {
			if err := s.Err(); err != nil {
				return nil, err
			}
			return clip, nil
		}
	}
	return nil, errTooLong
}

func quantize(x float64) int16 {
	if math.IsNaN(x) {
		return 0
	}
	return int16(min(max(math.Round(x*fullScale), math.MinInt16), math.MaxInt16))
}

// Duration returns how long it plays at its own pitch.
func (c *Clip) Duration() time.Duration { return c.rate.D(len(c.samples)) }

// Load decodes a WAV, Ogg Vorbis or MP3 file, in mono or stereo. It goes by the file's contents, and not its name.
func Load(files fs.FS, name string) (*Clip, error) {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, termtext.Error(err)
	}
	clip, err := decode(data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = fmt.Errorf("it is cut short: %w", err)
	}
	if err != nil {
		return nil, termtext.Error(fmt.Errorf("%s: %w", name, err))
	}
	return clip, nil
}

// A memoryFile can seek, which the decoders need to find a file's length.
type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

// The first page of an Ogg file names its codec, and Vorbis then gives its channels.
const oggCodecAt, oggChannelsAt = 28, 39

func decode(data []byte) (clip *Clip, err error) {
	defer func() {
		if recovered := recover(); recovered != nil { // the libraries trust their input
			clip, err = nil, fmt.Errorf("it is damaged: %v", recovered)
		}
	}()
	has := func(at int, text string) bool { return len(data) > at && bytes.HasPrefix(data[at:], []byte(text)) }
	var open func(io.ReadCloser) (beep.StreamSeekCloser, beep.Format, error)
	switch {
	case has(0, "RIFF") && has(8, "WAVE"):
		return decodeWAV(data)
	case has(0, "OggS") && !has(oggCodecAt, "\x01vorbis"):
		return nil, errors.New("it is an Ogg file of a codec other than Vorbis, such as Opus; save it as Ogg Vorbis")
	case has(0, "OggS") && data[oggChannelsAt] > 2:
		return nil, tooManyChannels(int(data[oggChannelsAt]))
	case has(0, "OggS"):
		open = vorbis.Decode
	case has(0, "ID3") || has(0, "\xff"):
		open = mp3.Decode
	default:
		return nil, errors.New("it is not a WAV, Ogg Vorbis or MP3 file")
	}
	stream, format, err := open(memoryFile{bytes.NewReader(data)})
	if err != nil {
		return nil, err
	}
	return NewClip(stream, format.SampleRate)
}

func tooManyChannels(channels int) error {
	return fmt.Errorf("it has %d channels; save it in mono or stereo", channels)
}
