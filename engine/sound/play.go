package sound

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/finite"
)

// PlayConfig says how a voice starts. The zero value plays a clip once, as it is.
type PlayConfig struct {
	Group *Group
	Loop  bool
	// Volume scales the amplitude, and Pitch the speed. Both default to 1.
	Volume, Pitch float32
	// FadeIn is the seconds that it takes to rise from silence.
	FadeIn float32
	// Radius is the metres within which a positioned voice has its full volume. Beyond, that falls as 1/distance. It defaults to 5.
	Radius float32
}

const defaultRadius = 5

// A Voice is one playing of a clip. Once that has ended, and for the zero value, its methods do nothing.
type Voice struct {
	mixer *Mixer
	slot  int
	play  uint64
}

// Play starts a clip. If 128 voices are playing, it replaces the quietest, and a loop only if all are loops.
func (m *Mixer) Play(clip *Clip, config PlayConfig) Voice { return m.start(newVoice(clip, config)) }

// PlayAt starts one at a place in the world, which is heard from the [Mixer.SetListener].
func (m *Mixer) PlayAt(clip *Clip, position mgl32.Vec3, config PlayConfig) Voice {
	if !finite.All(position[:]...) {
		return Voice{}
	}
	v := newVoice(clip, config)
	v.position = position
	v.isPositioned = true
	return m.start(v)
}

func newVoice(clip *Clip, config PlayConfig) voice {
	v := voice{
		clip:     clip,
		group:    config.Group,
		loops:    config.Loop,
		volume:   positiveOr(config.Volume, 1),
		pitch:    min(positiveOr(config.Pitch, 1), maxPitch),
		radius:   positiveOr(config.Radius, defaultRadius),
		envelope: 1,
	}
	if seconds := positiveOr(config.FadeIn, 0); seconds > 0 {
		v.envelope = 0
		v.envelopeStep = stepOver(seconds)
	}
	return v
}

func positiveOr(x, otherwise float32) float32 {
	if x > 0 && finite.All(x) {
		return x
	}
	return otherwise
}

func (m *Mixer) start(v voice) Voice {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed || v.clip == nil || len(v.clip.samples) == 0 {
		return Voice{}
	}
	slot := 0
	for i := range m.voices {
		if m.voices[i].mattersLess(&m.voices[slot]) {
			slot = i
		}
	}
	m.plays++
	v.play = m.plays
	v.gains = v.targetGains(&m.Master, m.listener)
	m.voices[slot] = v
	return Voice{mixer: m, slot: slot, play: v.play}
}

// edit reports that the voice is still playing.
func (h Voice) edit(change func(*voice)) (isPlaying bool) {
	if h.mixer == nil {
		return false
	}
	h.mixer.mu.Lock()
	defer h.mixer.mu.Unlock()
	v := &h.mixer.voices[h.slot]
	if v.play == h.play {
		change(v)
	}
	return v.play == h.play
}

// Playing reports that it has not ended. A paused voice has not.
func (h Voice) Playing() bool { return h.edit(func(*voice) {}) }

// Stop ends it, after fading out over some seconds. Zero is as quick as can be without a click.
func (h Voice) Stop(fade float32) {
	h.edit(func(v *voice) { v.envelopeStep = -stepOver(max(positiveOr(fade, 0), rampSeconds)) })
}

// SetVolume changes PlayConfig.Volume. Zero is silent.
func (h Voice) SetVolume(volume float32) {
	if finite.All(volume) {
		h.edit(func(v *voice) { v.volume = max(volume, 0) })
	}
}

// SetPitch changes PlayConfig.Pitch, up to 64. Zero holds it where it is.
func (h Voice) SetPitch(pitch float32) {
	if finite.All(pitch) {
		h.edit(func(v *voice) { v.pitch = mgl32.Clamp(pitch, 0, maxPitch) })
	}
}

// SetPosition moves it in the world.
func (h Voice) SetPosition(position mgl32.Vec3) {
	if finite.All(position[:]...) {
		h.edit(func(v *voice) {
			v.position = position
			v.isPositioned = true
		})
	}
}
