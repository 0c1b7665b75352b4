package main

import (
	"testing"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/enginetest"
)

// After you change how the game looks, run this once with SCORIA_UPDATE=1.
func TestCatchingASun(t *testing.T) {
	g := newGame()
	enginetest.Play(t, engine.Config{}, g.run, func(p *enginetest.Player) {
		p.Hold(engine.KeyD)
		p.Wait(30)
		if g.score != 1 {
			t.Errorf("the score is %d, want 1", g.score)
		}
		p.Match("testdata/moved.png", enginetest.Tolerance{})
	})
}

func TestRebindingAKey(t *testing.T) {
	g := newGame()
	enginetest.Play(t, engine.Config{Width: 320, Height: 320}, g.run, func(p *enginetest.Player) {
		// Pause, go down to "Up", give it I, and resume.
		for _, key := range []engine.Key{engine.KeyEscape, engine.KeyDown, engine.KeyEnter, engine.KeyI, engine.KeyEscape} {
			p.Tap(key)
			p.Wait(2)
		}
		p.Hold(engine.KeyI)
		p.Wait(10)
		if g.player.Now.Y() <= 0 {
			t.Errorf("the player is at %v, and has not moved up", g.player.Now)
		}
	})
}
