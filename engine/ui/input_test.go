package ui_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
)

func TestAMenuTakesOnlyWhatItUses(t *testing.T) {
	isOpen := true
	play(t, func(g *game) {
		if isOpen {
			g.Panel("menu", ui.PanelConfig{}, func() { isOpen = !g.button("resume") })
		}
	}, func(g *game) {
		g.tap(engine.KeyUp, engine.KeyTab, engine.GamepadLeft, engine.LeftStickUp, engine.GamepadRightBumper)
		g.MoveSticks(mgl32.Vec2{0.35, 0}, mgl32.Vec2{})
		g.Wait(2)
		g.Unplug()
		want(t, "the keys that reached the game", len(g.pressed), 0)
		want(t, "its walk", g.walked, mgl32.Vec2{})

		others := []engine.Key{engine.KeyW, engine.KeyEscape, engine.GamepadStart, engine.KeyPageDown, engine.MouseLeft}
		g.tap(others...)
		for _, k := range others {
			want(t, k.String()+", in frames and in steps", g.pressed[k], 2)
		}

		clear(g.pressed)
		g.walked = mgl32.Vec2{}
		g.Hold(engine.KeyLeft)
		g.Hold(engine.GamepadA)
		g.Wait(10)
		want(t, "the menu", isOpen, false)
		want(t, "after it closed, with its keys still down", len(g.pressed)+int(g.walked.Len()), 0)
		g.Release(engine.GamepadA)
		g.tap(engine.GamepadA)
		want(t, "the next press", g.pressed[engine.GamepadA], 2)
	})
}

func TestAHUDTakesOnlyTheMouseThatIsOnIt(t *testing.T) {
	clicks := 0
	play(t, func(g *game) {
		g.Panel("hud", ui.PanelConfig{Anchor: ui.Bottom, NoFocus: true, NoBackground: true}, func() {
			g.Label("Health")
			g.note("health")
			if g.button("potion") {
				clicks++
			}
		})
	}, func(g *game) {
		g.click("potion")
		g.tap(engine.MouseRight)
		g.Script.Scroll(mgl32.Vec2{0, 1})
		g.Wait(1)
		want(t, "clicks", clicks, 1)
		want(t, "the game's input", len(g.pressed)+int(g.wheel.Len()), 0)
		g.tap(engine.KeySpace)
		want(t, "jumps, in frames and in steps", g.pressed[engine.KeySpace], 2)
		g.click("health")
		want(t, "clicks through a label", g.pressed[engine.MouseLeft], 2)

		g.moved = mgl32.Vec2{}
		g.Hold(engine.MouseLeft)
		g.Wait(1)
		g.MoveMouse(g.point("potion", 0.5))
		g.Wait(2)
		g.Release(engine.MouseLeft)
		g.Wait(1)
		want(t, "a drag of the game's that crosses it", g.moved, g.point("potion", 0.5).Sub(g.point("health", 0.5)).Mul(2))

		g.App.CaptureMouse(true)
		g.click("potion")
		want(t, "the game's clicks, with a captured mouse", g.pressed[engine.MouseLeft], 6)
		want(t, "the button's", clicks, 1)
	})
}
