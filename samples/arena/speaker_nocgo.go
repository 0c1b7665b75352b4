//go:build !cgo && linux

package main

// On Linux the speaker needs cgo, so without it the game is silent.
type sounds struct{}

func newSounds() *sounds { return nil }

func (*sounds) play(sound) {}
