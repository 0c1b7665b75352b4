package main

import (
	"slices"

	"github.com/scoria/scoria/engine"
)

// A screen is what the game is showing.
type screen int

const (
	loading screen = iota
	title
	playing
	paused
	gameOver
)

var windowTitles = [...]string{
	title:    "Arena",
	playing:  "Arena: playing",
	paused:   "Arena: paused",
	gameOver: "Arena: game over",
}

// An arena is the whole program: one level, and one match after another in it.
type arena struct {
	app     *engine.App
	loading *engine.Loading[*level]
	*level
	match *match
	demo  bool

	screen screen
	// shownFor is the real time since the screen changed, in seconds.
	shownFor float64
	best     int
}

func newArena(app *engine.App, low bool) *arena {
	load := func(l *engine.Loader) (*level, error) {
		return loadLevel(l, low, !app.Config.Headless)
	}
	return &arena{app: app, loading: engine.Load(app, load)}
}

func (a *arena) show(s screen) {
	a.screen = s
	a.shownFor = 0
	a.app.SetTitle(windowTitles[s])
	a.app.SetPaused(s == paused)
}

func (a *arena) restart(s screen) {
	if a.match != nil {
		a.match.root.Remove()
	}
	a.match = newMatch(a.level)
	a.show(s)
}

func (a *arena) frame(f *engine.Frame) error {
	if a.screen == loading {
		level, done, err := a.loading.Result()
		if !done {
			return a.loading.Draw(f)
		}
		if err != nil {
			return err
		}
		a.level = level
		a.restart(title)
	}
	if a.screen == playing || a.screen == gameOver {
		for _, step := range f.Steps {
			a.match.step(step, a.readControls(step, f))
		}
	}
	a.shownFor += float64(f.RealDt)
	outcome := a.changeScreen(f)
	a.match.draw(f, a.screen == title)
	a.scene.Update(f.Dt)
	a.scene.Render(f.Commands, f.Screen)
	a.drawHUD(f)
	return outcome
}

// changeScreen is the game's state machine.
func (a *arena) changeScreen(f *engine.Frame) error {
	if f.Pressed(engine.KeyF11) {
		a.app.SetFullscreen(!a.app.Fullscreen())
	}
	pressed := func(keys ...engine.Key) bool { return slices.ContainsFunc(keys, f.Pressed) }
	accept := pressed(engine.KeyEnter, engine.GamepadA, engine.GamepadStart, engine.MouseLeft) || a.demo
	back := pressed(engine.KeyEscape, engine.GamepadBack)
	switch a.screen {
	case title:
		if back {
			return engine.Quit
		}
		if accept {
			a.restart(playing)
		}
	case playing:
		if a.match.health <= 0 {
			a.best = max(a.best, a.match.score)
			a.show(gameOver)
		} else if back || f.Pressed(engine.GamepadStart) {
			a.show(paused)
		}
	case paused:
		if pressed(engine.KeyQ, engine.GamepadY) {
			a.restart(title)
		} else if accept || back {
			a.show(playing)
		}
	case gameOver:
		if back {
			a.restart(title)
		} else if accept && a.shownFor > 1 { // so that a last shot does not skip the score
			a.restart(playing)
		}
	}
	a.app.SetTimeScale(1)
	if a.screen == gameOver {
		a.app.SetTimeScale(0.25) // slow motion
	}
	return nil
}
