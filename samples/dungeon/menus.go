package main

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
	"github.com/scoria/scoria/render/canvas"
)

var (
	parchment = mgl32.Vec4{0.9, 0.8, 0.62, 1}
	dialog    = ui.PanelConfig{Width: 340, Align: canvas.Center, Modal: true}
)

func theme() ui.Theme {
	t := ui.DefaultTheme()
	t.TextSize = 20
	t.HeadingSize = 34
	t.Padding = 24
	t.Radius = 3
	t.Text = parchment
	t.Panel = mgl32.Vec4{0.012, 0.009, 0.008, 0.985}
	t.Control = mgl32.Vec4{0.05, 0.032, 0.024, 1}
	return t
}

// menu shows the present screen's. It returns engine.Quit if the player asks to.
func (g *game) menu(f *engine.Frame) error {
	g.ui.Scale = screenScale(f) / f.Scale
	switch g.screen {
	case title:
		return g.titleMenu()
	case paused:
		g.pauseMenu(f)
	case settingsMenu:
		return g.settingsMenu()
	case keysMenu:
		return g.keysMenu()
	case fileProblem:
		g.problemMenu()
	case defeat:
		g.defeatMenu()
	case victory:
		g.victoryMenu()
	}
	return nil
}

func (g *game) titleMenu() (outcome error) {
	u, text := g.ui, g.text
	u.Panel("title", ui.PanelConfig{Anchor: ui.Left, Offset: mgl32.Vec2{titleMargin, 70}, Width: titleWidth, NoBackground: true}, func() {
		if u.Button(text.play) {
			g.show(playing)
		}
		if u.Button(text.settings) {
			g.show(settingsMenu)
		}
		if u.Button(text.quit) {
			outcome = engine.Quit
		}
	})
	return outcome
}

func (g *game) pauseMenu(f *engine.Frame) {
	u, text := g.ui, g.text
	u.Panel("pause", dialog, func() {
		u.Heading(text.paused)
		if u.Button(text.resume) || u.Back() || f.Pressed(engine.GamepadStart) {
			g.show(playing)
		}
		if u.Button(text.settings) {
			g.show(settingsMenu)
		}
		if u.Button(text.giveUp) {
			g.show(title)
		}
	})
}

func (g *game) defeatMenu() {
	u, text := g.ui, g.text
	u.Panel("defeat", dialog, func() {
		u.Heading(text.lost)
		if u.Button(text.retry) {
			g.restart()
			g.show(playing)
		}
		if u.Button(text.giveUp) {
			g.show(title)
		}
	})
}

func (g *game) victoryMenu() {
	u, text := g.ui, g.text
	score := func(label string, n int) {
		var digits [20]byte // on the stack, so that a frame allocates nothing
		u.Row(func() {
			u.Label(label)
			u.Label(string(strconv.AppendInt(digits[:0], int64(n), 10)))
		})
	}
	u.Panel("victory", dialog, func() {
		u.Heading(text.won)
		score(text.time, int(g.seconds))
		score(text.wounds, g.wounds)
		if u.Button(text.back) {
			g.show(title)
		}
	})
}
