//go:build cgo || !linux

package main

import (
	"log/slog"
	"time"

	"github.com/gopxl/beep/v2/speaker"
)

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
