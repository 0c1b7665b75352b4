// Package sound plays a game's sounds and music through gopxl/beep. docs/sound.md is the manual.
//
// All of it is safe from any goroutine, and playing allocates nothing. A number that is NaN or infinite is ignored.
package sound

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/gopxl/beep/v2"

	"github.com/scoria/scoria/internal/finite"
)

// SampleRate is that of every mixer.
const SampleRate beep.SampleRate = 48000

// maxVoices is how many sounds play at once.
const maxVoices = 128

// A Group is a volume and a pause that some voices share, such as the music's. The zero value plays at full volume.
type Group struct {
	// volume has its bits flipped by those of 1, which makes that the zero value.
	volume atomic.Uint32
	paused atomic.Bool
}

// SetVolume scales the amplitude of its voices, present and future.
func (g *Group) SetVolume(volume float32) {
	if finite.All(volume) {
		g.volume.Store(math.Float32bits(max(volume, 0)) ^ math.Float32bits(1))
	}
}

// Volume returns what was set.
func (g *Group) Volume() float32 { return math.Float32frombits(g.volume.Load() ^ math.Float32bits(1)) }

// SetPaused holds its voices where they are, or lets them go on.
func (g *Group) SetPaused(paused bool) { g.paused.Store(paused) }

// A Mixer adds up voices. [Open] returns one that the speaker plays. The zero value is for mixing into memory, with [Mixer.Stream].
type Mixer struct {
	// Master is over all voices, whatever their own groups.
	Master Group

	mu       sync.Mutex
	voices   [maxVoices]voice
	listener listener
	limiter  limiter
	// plays counts the voices that have started, and mixed the samples.
	plays, mixed uint64
	closed       bool
}

// A listener is where positioned voices are heard from. The zero value is at the origin, and looks along -Z.
type listener struct {
	position mgl32.Vec3
	rotation mgl32.Quat
}

// SetListener takes a camera's Position and Rotation.
func (m *Mixer) SetListener(position mgl32.Vec3, rotation mgl32.Quat) {
	if finite.All(position[:]...) && finite.All(rotation.X(), rotation.Y(), rotation.Z(), rotation.W) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.listener = listener{position: position, rotation: rotation.Normalize()}
	}
}

// Stream fills a block with the next samples, left and right. With Err it makes the mixer a beep.Streamer, which ends when it is closed.
func (m *Mixer) Stream(block [][2]float64) (n int, more bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return 0, false
	}
	clear(block)
	for i := range m.voices {
		if v := &m.voices[i]; v.clip != nil {
			v.mix(block, &m.Master, m.listener)
		}
	}
	m.limiter.apply(block)
	m.mixed += uint64(len(block))
	return len(block), true
}

// Err returns nil, since mixing cannot fail.
func (*Mixer) Err() error { return nil }

// Close stops every voice. Later ones do not play.
func (m *Mixer) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
	clear(m.voices[:])
	return nil
}

// A limiter turns the sum down while it would clip, and back up slowly.
type limiter struct {
	// excess is how far the latest peak was over full scale. It decays.
	excess float64
}

func (l *limiter) apply(block [][2]float64) {
	const releaseSeconds = 0.2
	const decay = 1 - 1/(releaseSeconds*float64(SampleRate))
	for i, sample := range block {
		l.excess = max(decay*l.excess, math.Abs(sample[0])-1, math.Abs(sample[1])-1)
		block[i] = [2]float64{sample[0] / (1 + l.excess), sample[1] / (1 + l.excess)}
	}
}
