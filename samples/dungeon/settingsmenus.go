package main

import (
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/action"
	"github.com/scoria/scoria/engine/sound"
	"github.com/scoria/scoria/engine/ui"
	"github.com/scoria/scoria/render/lit"
)

var form = ui.PanelConfig{Width: 560, Modal: true}

func (g *game) settingsMenu() error {
	u, text, s := g.ui, g.text, &g.settings
	language, quality := languageIndex(s.Language), int(s.Quality)
	var changed, leaving bool
	u.Panel("settings", form, func() {
		u.Heading(text.settings)
		changed = u.Choice(text.language, &language, languageNames...)
		changed = u.Choice(text.quality, &quality, text.qualities...) || changed
		changed = u.Checkbox(text.fullscreen, &s.Fullscreen) || changed
		changed = u.Slider(text.music, &s.Music, 0, 1) || changed
		if u.Slider(text.effects, &s.Effects, 0, 1) {
			changed = true
			g.audio.play(g.audio.Step, g.hero.position(), sound.PlayConfig{})
		}
		if u.Button(text.keys) {
			g.show(keysMenu)
		}
		leaving = u.Button(text.back) || u.Back()
	})
	s.Language = languages[language].code
	s.Quality = lit.Quality(quality)
	err := g.noteChange(changed)
	if leaving {
		g.finishSaving(g.saveSettings())
	}
	return err
}

func (g *game) keysMenu() error {
	u, text, c := g.ui, g.text, &g.settings.Controls
	var changed bool
	binding := func(label string, button *action.Button) {
		if key := u.KeyButton(label, *button...); key != engine.NoKey {
			c.rebind(button, key)
			changed = true
		}
	}
	u.Panel("keys", form, func() {
		u.Heading(text.keys)
		binding(text.forwards, &c.Walk.Up)
		binding(text.backwards, &c.Walk.Down)
		binding(text.left, &c.Walk.Left)
		binding(text.right, &c.Walk.Right)
		binding(text.jump, &c.Jump)
		binding(text.attack, &c.Attack)
		if u.Button(text.defaults) {
			*c = defaultSettings().Controls
			changed = true
		}
		if u.Button(text.back) || u.Back() {
			g.show(settingsMenu)
		}
	})
	return g.noteChange(changed)
}

// noteChange applies the settings at once. They are saved when the menu closes.
func (g *game) noteChange(changed bool) error {
	if !changed {
		return nil
	}
	g.unsaved = true
	return g.applySettings()
}

// A problem is one with the settings' file.
type problem struct{ heading, cause string }

func (g *game) report(heading string, err error) {
	g.problem = problem{heading: heading, cause: err.Error()}
	g.show(fileProblem)
}

func (g *game) finishSaving(err error) {
	if err != nil {
		g.report(g.text.unsaved, err)
	} else {
		g.show(g.home)
	}
}

func (g *game) problemMenu() {
	u := g.ui
	u.Panel("problem", form, func() {
		u.Heading(g.problem.heading)
		u.Label(g.problem.cause)
		if u.Button(g.text.leave) || u.Back() {
			g.show(g.home)
		}
		if u.Button(g.text.replace) {
			g.finishSaving(g.file.Replace(g.settings))
		}
	})
}
