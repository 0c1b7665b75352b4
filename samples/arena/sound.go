package main

import (
	"log/slog"
	"math"
	"time"

	"github.com/gopxl/beep/v2"
	"github.com/gopxl/beep/v2/speaker"

	"github.com/scoria/scoria/shaders/sl"
)

// A sound is a tone that slides from one pitch to another as it fades. Noise takes a share of its place.
type sound struct{ seconds, from, to, noise, volume float64 }

var (
	shotSound      = sound{0.09, 1300, 350, 0.1, 0.08}
	enemyShotSound = sound{0.2, 300, 520, 0, 0.1}
	blastSound     = sound{0.55, 130, 35, 0.75, 0.4}
	hurtSound      = sound{0.25, 190, 80, 0.3, 0.35}
	waveSound      = sound{0.6, 330, 880, 0, 0.15}
	endSound       = sound{1.8, 420, 40, 0.15, 0.35}
)

const sampleRate = beep.SampleRate(44100)

func (s sound) stream() beep.Streamer {
	length := int(s.seconds * float64(sampleRate))
	var done int
	var phase, rumble float64
	random := sl.NewRand(0, 1)
	return beep.StreamerFunc(func(samples [][2]float64) (n int, more bool) {
		for ; n < len(samples) && done < length; n, done = n+1, done+1 {
			spent := float64(done) / float64(length)
			turn := 2 * math.Pi * s.from * math.Pow(s.to/s.from, spent) / float64(sampleRate)
			phase, rumble = phase+turn, rumble+min(8*turn, 1)*(float64(random.Between(-3, 3))-rumble)
			level := s.volume * min(float64(done)/100, 1) * (1 - spent) * (1 - spent) // a sudden start would click
			x := level * math.Tanh(2*((1-s.noise)*math.Sin(phase)+s.noise*rumble))
			samples[n] = [2]float64{x, x}
		}
		return n, n > 0
	})
}

// sounds is the speaker. A nil one is silent.
type sounds struct{}

func newSounds() *sounds {
	if err := speaker.Init(sampleRate, sampleRate.N(40*time.Millisecond)); err != nil {
		slog.Info("the game will be silent: " + err.Error())
		return nil
	}
	return new(sounds)
}

func (s *sounds) play(what sound) {
	if s != nil {
		speaker.Play(what.stream())
	}
}
