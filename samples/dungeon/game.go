package main

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/action"
	"github.com/scoria/scoria/engine/save"
	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/engine/ui"
	"github.com/scoria/scoria/render/canvas"
)

// A screen is what the game is showing. The window's title has its name.
type screen string

const (
	title   screen = "title"
	playing screen = "playing"
	paused  screen = "paused"
	defeat  screen = "defeat"
	victory screen = "victory"
	// These open over the title or the pause.
	settingsMenu screen = "settings"
	keysMenu     screen = "keys"
	fileProblem  screen = "problem"
)

// The camera turns by so many radians for a pixel of the mouse, and for a second of a stick.
const mouseSensitivity, stickSensitivity = 0.003, 2.6

var pauseButton = action.Button{engine.KeyEscape, engine.GamepadStart}

// A game is the whole program: a world, and the menus and settings round it.
type game struct {
	*world
	app *engine.App
	ui  *ui.UI
	hud *canvas.Canvas
	// home is the screen that the settings return to.
	screen, home screen

	file     save.File[settings]
	settings settings
	unsaved  bool
	problem  problem
	text     *language
	// hint names the keys.
	hint string
}

func newGame(app *engine.App, mixer *sound.Mixer, file save.File[settings], heroFile string) (*game, error) {
	s, settingsErr := file.Load()
	w, err := engine.Load(app, func(l *engine.Loader) (*world, error) {
		return loadWorld(l, mixer, s.Quality, heroFile)
	}).Wait()
	if err != nil {
		return nil, err
	}
	menus, err1 := ui.New(app)
	hud, err2 := canvas.New(app.Device)
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	menus.Theme = theme()
	g := &game{world: w, app: app, ui: menus, hud: hud, file: file, settings: s}
	err = g.applySettings()
	g.audio.startMusic()
	g.show(title)
	if settingsErr != nil {
		g.report(g.text.unreadable, settingsErr)
	}
	return g, err
}

func (g *game) frame(f *engine.Frame) error {
	outcome := g.update(f)
	g.scene.Render(f.Commands, f.Screen)
	g.drawHUD(f)
	g.ui.Render(f.Commands, f.Screen)
	return outcome
}

func (g *game) update(f *engine.Frame) error {
	g.ui.Begin(f) // first, since it takes the input that the menus use
	var in intent
	var outcome error
	if g.screen == playing {
		in = g.readControls(f)
		g.checkForEnd(f)
	} else {
		outcome = g.menu(f)
	}
	if g.home == paused {
		return outcome
	}
	return cmp.Or(g.world.update(in, f.Dt), outcome)
}

func (g *game) readControls(f *engine.Frame) intent {
	c := &g.settings.Controls
	mouse := mgl32.Vec2{f.MouseDelta.X(), -f.MouseDelta.Y()}.Mul(mouseSensitivity / f.Scale)
	g.camera.turn(mouse.Add(c.Look.Value(f).Mul(stickSensitivity * f.Dt)))
	return intent{walk: g.camera.toWorld(c.Walk.Value(f)), jump: c.Jump.Pressed(f), attack: c.Attack.Pressed(f)}
}

// checkForEnd leaves play for a menu, if it is time to.
func (g *game) checkForEnd(f *engine.Frame) {
	const mourning = 1.5 // seconds
	g.seconds += f.Dt
	switch {
	case g.won():
		g.audio.chime()
		g.show(victory)
	case !g.hero.alive() && g.hero.sinceHurt > mourning:
		g.show(defeat)
	case pauseButton.Pressed(f) || f.LostFocus():
		g.show(paused)
	}
}

func (g *game) show(s screen) {
	g.screen = s
	if s != settingsMenu && s != keysMenu && s != fileProblem {
		g.home = s
	}
	if s == title {
		g.quest = quest{}
		g.restart()
	}
	g.app.SetTitle("Dungeon: " + string(s))
	g.app.CaptureMouse(s == playing && !*demo)
}

// applySettings makes them take effect.
func (g *game) applySettings() error {
	s := &g.settings
	g.text = &languages[languageIndex(s.Language)]
	g.ui.RightToLeft = g.text.rightToLeft
	g.ui.KeyPrompt = g.text.pressAKey
	g.hint = g.keyHint()
	// The square makes a slider's steps sound more even.
	g.audio.music.SetVolume(s.Music * s.Music)
	g.audio.effects.SetVolume(s.Effects * s.Effects)
	g.app.SetFullscreen(s.Fullscreen)
	return g.scene.SetConfig(sceneConfig(s.Quality))
}

// saveSettings does so if they have changed.
func (g *game) saveSettings() error {
	if !g.unsaved {
		return nil
	}
	g.unsaved = false
	return g.file.Store(g.settings)
}
