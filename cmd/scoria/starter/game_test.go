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
