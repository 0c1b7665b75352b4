package main

import (
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
)

// pauseMenu is on the screen in each frame that calls it. It works by mouse, keyboard and gamepad.
func (g *game) pauseMenu(app *engine.App, u *ui.UI) (quit bool) {
	u.Panel("pause", ui.PanelConfig{Modal: true}, func() {
		u.Heading("Paused")
		if u.Button("Resume") || u.Back() {
			app.SetPaused(false)
		}
		move := &g.controls.Move
		move.Up.Rebind(u.KeyButton("Up", move.Up...))
		move.Down.Rebind(u.KeyButton("Down", move.Down...))
		move.Left.Rebind(u.KeyButton("Left", move.Left...))
		move.Right.Rebind(u.KeyButton("Right", move.Right...))
		quit = u.Button("Quit")
	})
	return quit
}
