// Package enginetest plays a game headless in a test, and compares what it shows with golden images.
//
// The game and its script take turns, so they can share variables. docs/games.md is the manual.
package enginetest

import (
	"cmp"
	"errors"
	"testing"

	"github.com/scoria/scoria/engine"
)

// A Player gives a game its input, and checks its frames.
type Player struct {
	*engine.Script
	App *engine.App

	t testing.TB
}

// Play runs a game, as engine.Main would, until the script returns. It is headless, and 320x180 unless
// the config has a size. The test fails if the game does, or if the game ends before the script.
func Play(t testing.TB, config engine.Config, game func(*engine.App) error, script func(*Player)) {
	t.Helper()
	config.Headless = true
	config.Width = cmp.Or(config.Width, 320)
	config.Height = cmp.Or(config.Height, 180)
	app, err := engine.New(config)
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if err := app.Close(); err != nil {
			t.Error(err)
		}
	}()
	finished := false
	app.Script(func(s *engine.Script) {
		script(&Player{Script: s, App: app, t: t})
		finished = true
	})
	switch err := game(app); {
	case err != nil && !errors.Is(err, engine.Quit):
		t.Error(err)
	case !finished:
		t.Error("the game ended before the script did")
	}
}

// Match is [Match] for the last frame.
func (p *Player) Match(path string, tolerance Tolerance) {
	p.t.Helper()
	picture, err := p.App.Picture()
	if err != nil {
		p.t.Fatal(err)
	}
	Match(p.t, picture, path, tolerance)
}
