package main

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/samples/dungeon/art"
	"github.com/scoria/scoria/shaders/sl"
)

// audio plays the game's sounds, in two groups that have their own volumes.
type audio struct {
	art.Sounds
	mixer          *sound.Mixer
	music, effects sound.Group
	random         sl.Rand
}

// play varies the pitch a little, so that a sound that repeats does not tire.
func (a *audio) play(clip *sound.Clip, position mgl32.Vec3, config sound.PlayConfig) {
	config.Group = &a.effects
	config.Pitch = cmp.Or(config.Pitch, 1) * a.random.Between(0.92, 1.08)
	a.mixer.PlayAt(clip, position, config)
}

func (a *audio) chime() { a.mixer.Play(a.Chime, sound.PlayConfig{Group: &a.effects}) }

func (a *audio) startMusic() {
	a.mixer.Play(a.Music, sound.PlayConfig{Group: &a.music, Loop: true, FadeIn: 2})
}
