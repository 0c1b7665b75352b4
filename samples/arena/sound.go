package main

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/gopxl/beep/v2"

	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/shaders/sl"
)

// sounds are heard from the camera.
type sounds struct {
	mixer                                   *sound.Mixer
	shot, enemyShot, blast, hurt, wave, end *sound.Clip
}

func (s *sounds) load() (err error) {
	record := func(t tone) *sound.Clip {
		clip, clipErr := sound.NewClip(t.stream(), sampleRate)
		err = cmp.Or(err, clipErr)
		return clip
	}
	s.shot = record(tone{seconds: 0.09, from: 1300, to: 350, noise: 0.1, volume: 0.08})
	s.enemyShot = record(tone{seconds: 0.2, from: 300, to: 520, noise: 0, volume: 0.1})
	s.blast = record(tone{seconds: 0.55, from: 130, to: 35, noise: 0.75, volume: 0.4})
	s.hurt = record(tone{seconds: 0.25, from: 190, to: 80, noise: 0.3, volume: 0.35})
	s.wave = record(tone{seconds: 0.6, from: 330, to: 880, noise: 0, volume: 0.15})
	s.end = record(tone{seconds: 1.8, from: 420, to: 40, noise: 0.15, volume: 0.35})
	return err
}

func (s *sounds) play(clip *sound.Clip) { s.mixer.Play(clip, sound.PlayConfig{}) }

// playAt has full volume as far off as the player is from the camera.
func (s *sounds) playAt(clip *sound.Clip, position mgl32.Vec3) {
	s.mixer.PlayAt(clip, position, sound.PlayConfig{Radius: 20})
}

// A tone sweeps from one frequency to another, in Hz, as it fades. It is mixed with a fraction of noise.
type tone struct{ seconds, from, to, noise, volume float64 }

const sampleRate = sound.SampleRate

func (s tone) stream() beep.Streamer {
	length := int(s.seconds * float64(sampleRate))
	var done int
	var phase, rumble float64
	random := sl.NewRand(0, 1)
	return beep.StreamerFunc(func(samples [][2]float64) (n int, more bool) {
		for n < len(samples) && done < length {
			progress := float64(done) / float64(length)
			phaseStep := 2 * math.Pi * s.from * math.Pow(s.to/s.from, progress) / float64(sampleRate)
			phase += phaseStep
			// White noise through a one-pole low-pass filter, whose cutoff follows the pitch.
			rumble += min(8*phaseStep, 1) * (float64(random.Between(-3, 3)) - rumble)
			envelope := s.volume * min(float64(done)/100, 1) * (1 - progress) * (1 - progress) // a sudden start would click
			x := envelope * math.Tanh(2*((1-s.noise)*math.Sin(phase)+s.noise*rumble))          // soft clipping
			samples[n] = [2]float64{x, x}
			n++
			done++
		}
		return n, n > 0
	})
}
