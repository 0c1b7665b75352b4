package ui_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
)

func TestTheFocusMovesAsThePanelLooks(t *testing.T) {
	play(t, func(g *game) {
		g.Panel("grid", ui.PanelConfig{}, func() {
			g.Heading("Grid")
			g.button("top")
			g.Row(func() {
				for _, column := range "abc" {
					g.Column(func() {
						g.button(string(column) + "1")
						g.button(string(column) + "2")
					})
				}
			})
			g.button("bottom")
		})
	}, func(g *game) {
		g.wantFocus("top")
		g.walk(engine.KeyDown, "a1")
		g.walk(engine.GamepadRight, "b1", "c1", "c1")
		g.walk(engine.LeftStickDown, "c2")
		g.walk(engine.KeyLeft, "b2")
		g.walk(engine.KeyDown, "bottom", "top")
		g.walk(engine.KeyUp, "bottom", "a2")
		g.walk(engine.KeyTab, "b1", "b2")
		g.walk(engine.GamepadLeftBumper, "b1")
		g.with(engine.KeyLeftShift, engine.KeyTab)
		g.wantFocus("a2")

		g.MoveSticks(mgl32.Vec2{0.75, 0.65}, mgl32.Vec2{})
		g.Wait(3)
		g.wantFocus("b2")
		g.Unplug()
		g.Tap(engine.KeyUp)
		g.Tap(engine.KeyRight)
		g.Tap(engine.KeyDown)
		g.Wait(3)
		g.wantFocus("c2")

		g.RightToLeft = true
		g.Wait(1)
		g.walk(engine.KeyRight, "b2", "a2")
		g.Hold(engine.KeyUp)
		g.Wait(50)
		g.wantFocus("top") // holding does not wrap
	})
}

func TestTheFocusSurvivesChanges(t *testing.T) {
	language, page := 0, "main"
	hasSave, request := false, false
	play(t, func(g *game) {
		g.Panel("menu", ui.PanelConfig{}, func() {
			if page != "main" {
				g.button("apply")
				g.button("cancel")
				return
			}
			g.Button([]string{"New", "Neu"}[language])
			g.note("new")
			if hasSave {
				g.Button("Continue")
				g.note("continue")
			}
			g.Button([]string{"Settings", "Einstellungen"}[language])
			g.note("settings")
			if request {
				g.Focus()
			}
			g.Button("Quit")
			g.note("quit")
		})
	}, func(g *game) {
		g.walk(engine.KeyDown, "settings")
		language, hasSave = 1, true
		g.Wait(2)
		g.wantFocus("settings")
		g.walk(engine.KeyUp, "continue")
		hasSave = false
		g.Wait(2)
		g.wantFocus("settings")
		page = "other"
		g.Wait(2)
		g.wantFocus("apply")
		page, request = "main", true
		g.Wait(1)
		request = false
		g.Wait(1)
		g.wantFocus("quit")
	})
}

func TestADialogOverAMenu(t *testing.T) {
	var isOpen, isAsking bool
	underneath := 0
	play(t, func(g *game) {
		if g.pressed[engine.KeyEscape] > 0 {
			clear(g.pressed)
			isOpen = true
		}
		if !isOpen {
			return
		}
		g.Panel("pause", ui.PanelConfig{Anchor: ui.Left}, func() {
			if g.Back() {
				isOpen = false
			}
			if g.button("resume") {
				underneath++
			}
			if g.button("quit") {
				isAsking = true
			}
			if isAsking {
				g.Panel("sure", ui.PanelConfig{Modal: true}, func() {
					g.button("no")
					g.button("yes")
					isAsking = !g.Back()
				})
			}
		})
	}, func(g *game) {
		g.tap(engine.KeyEscape)
		g.walk(engine.KeyDown, "quit")
		g.walk(engine.KeyEnter, "no")
		g.walk(engine.KeyTab, "yes", "no")
		g.walk(engine.KeyLeft, "no")
		g.click("resume")
		want(t, "clicks under a modal panel", underneath+g.pressed[engine.MouseLeft], 0)
		g.tap(engine.GamepadB)
		g.Wait(1)
		want(t, "after B, the menu and the dialog", [2]bool{isOpen, isAsking}, [2]bool{true, false})
		g.wantFocus("quit")
		g.tap(engine.KeyEscape)
		g.Wait(2)
		want(t, "after Escape, the menu", isOpen, false)
		g.tap(engine.KeyEscape)
		g.Wait(1)
		g.wantFocus("resume")
	})
}

func TestScrollingFollowsTheFocus(t *testing.T) {
	const rows = 20
	clicked := ""
	play(t, func(g *game) {
		g.Panel("menu", ui.PanelConfig{}, func() {
			g.button("header")
			g.Scroll(150, func() {
				for i := range rows {
					if g.button(fmt.Sprint(i)) {
						clicked = fmt.Sprint(i)
					}
				}
			})
			g.note("scroll")
			if g.button("footer") {
				clicked = "footer"
			}
		})
	}, func(g *game) {
		view := g.bounds["scroll"]
		want(t, "its height", view.Height, 150)
		visit := func(k engine.Key, i int) {
			t.Helper()
			g.walk(k, fmt.Sprint(i))
			if r := g.bounds[g.focused]; r.Y < view.Y || r.Y+r.Height > view.Y+view.Height {
				t.Errorf("row %d is at %v, outside %v", i, r, view)
			}
		}
		for i := range rows {
			visit(engine.KeyDown, i)
		}
		g.walk(engine.KeyDown, "footer")
		for i := range rows {
			visit(engine.KeyUp, rows-1-i)
		}
		g.walk(engine.KeyUp, "header")
		g.click("footer")
		want(t, "a click over a row that is out of sight", clicked, "footer")

		scrolled := func() float32 { g.Wait(2); return view.Y - g.bounds["0"].Y }
		const most = rows*40 - 8 - 150
		g.MoveMouse(g.point("scroll", 0.5))
		g.Script.Scroll(mgl32.Vec2{0, -2})
		want(t, "two steps of the wheel", scrolled(), 112)
		g.MoveMouse(g.point("scroll", 0.98))
		g.Hold(engine.MouseLeft)
		g.Wait(1)
		g.MoveMouse(mgl32.Vec2{0, screenHeight})
		want(t, "dragging the bar to the end", scrolled(), most)
		g.Release(engine.MouseLeft)
		g.tap(engine.KeyPageUp)
		want(t, "a page up", scrolled(), most-118)
		g.Hold(engine.RightStickUp)
		g.Wait(45)
		want(t, "the right stick", scrolled(), 0)
		want(t, "the game's input", len(g.pressed)+int(g.wheel.Len()), 0)
	})
}
