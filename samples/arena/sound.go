package main

import (
	"math"

	"github.com/gopxl/beep/v2"

	"github.com/scoria/scoria/shaders/sl"
)

// A sound is a tone that sweeps from one frequency to another, in Hz, as it fades. It is mixed with a fraction of noise.
type sound struct{ seconds, from, to, noise, volume float64 }

var (
	shotSound      = sound{seconds: 0.09, from: 1300, to: 350, noise: 0.1, volume: 0.08}
	enemyShotSound = sound{seconds: 0.2, from: 300, to: 520, noise: 0, volume: 0.1}
	blastSound     = sound{seconds: 0.55, from: 130, to: 35, noise: 0.75, volume: 0.4}
	hurtSound      = sound{seconds: 0.25, from: 190, to: 80, noise: 0.3, volume: 0.35}
	waveSound      = sound{seconds: 0.6, from: 330, to: 880, noise: 0, volume: 0.15}
	endSound       = sound{seconds: 1.8, from: 420, to: 40, noise: 0.15, volume: 0.35}
)

const sampleRate = beep.SampleRate(44100)

func (s sound) stream() beep.Streamer {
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
