package ui_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/action"
	"github.com/scoria/scoria/engine/ui"
)

func TestButtonsAndCheckboxes(t *testing.T) {
	var presses [2]int
	var on bool
	changes := 0
	play(t, func(g *game) {
		g.Panel("menu", ui.PanelConfig{}, func() {
			for i, name := range []string{"first", "second"} {
				if g.Button("Same") {
					presses[i]++
				}
				g.note(name)
			}
			if g.Checkbox("Same", &on) {
				changes++
			}
			g.note("box")
		})
	}, func(g *game) {
		g.click("second")
		want(t, "after a click", presses, [2]int{0, 1})
		g.wantFocus("second")
		g.MoveMouse(g.point("first", 0.5))
		g.Tap(engine.MouseLeft)
		g.Wait(1)
		want(t, "after a click within a frame", presses, [2]int{1, 1})

		g.Hold(engine.MouseLeft)
		g.Wait(2)
		g.MoveMouse(g.point("second", 0.5))
		g.Release(engine.MouseLeft)
		g.tap(engine.MouseRight)
		want(t, "after a drag from one to the other, and a right click", presses, [2]int{1, 1})

		g.tap(engine.KeyEnter, engine.KeySpace, engine.GamepadDown, engine.GamepadA)
		want(t, "after keys", presses, [2]int{3, 2})
		g.Hold(engine.KeyEnter)
		g.Wait(40)
		g.Release(engine.KeyEnter)
		want(t, "after holding Enter", presses, [2]int{3, 3})

		g.clickAt(g.point("box", 0.05))
		want(t, "after a click on its label, the box", on, true)
		g.tap(engine.GamepadA)
		want(t, "after A, the box", on, false)
		want(t, "its changes", changes, 2)
	})
}

func TestSliders(t *testing.T) {
	volume, nan := float32(7), float32(math.NaN())
	count, huge := 3, 0
	play(t, func(g *game) {
		g.Panel("menu", ui.PanelConfig{Width: 400}, func() {
			g.Slider("", &volume, 0, 1)
			g.note("volume")
			g.SliderInt("Count", &count, 5, 1)
			g.Slider("NaN", &nan, -1, 1)
			g.SliderInt("", &huge, math.MinInt, math.MaxInt)
			g.note("huge")
		})
	}, func(g *game) {
		want(t, "a value that is out of range", volume, 7)
		g.tap(engine.KeyLeft, engine.GamepadLeft, engine.LeftStickLeft, engine.KeyRight)
		want(t, "two steps below the top", volume, 0.9)
		for _, rightToLeft := range []bool{false, true} {
			g.RightToLeft = rightToLeft
			g.Wait(2)
			atLeft, atRight := float32(0), float32(1)
			if rightToLeft {
				atLeft, atRight = 1, 0
			}
			g.MoveMouse(g.point("volume", 0.5))
			g.Hold(engine.MouseLeft)
			g.Wait(1)
			if volume < 0.5 || volume > 0.65 { // the value's text takes the end of the row
				t.Errorf("in the middle it is %v", volume)
			}
			g.MoveMouse(mgl32.Vec2{screenWidth, 0})
			g.Wait(1)
			want(t, "dragged off to the right", volume, atRight)
			g.MoveMouse(mgl32.Vec2{})
			g.Wait(1)
			g.Release(engine.MouseLeft)
			g.Wait(1)
			g.MoveMouse(g.point("volume", 0.5))
			g.tap(engine.KeyLeft)
			want(t, "let go off to the left", volume, atLeft)
		}
		g.RightToLeft = false
		g.tap(engine.KeyDown, engine.KeyRight)
		want(t, "a range that runs backwards", count, 2)
		g.Hold(engine.GamepadLeft)
		g.Wait(20)
		want(t, "before the first repeat", count, 3)
		g.Wait(30)
		g.Release(engine.GamepadLeft)
		want(t, "after many", count, 5)
		g.tap(engine.KeyDown, engine.KeyRight)
		want(t, "a step from NaN", nan, -0.9)

		g.MoveMouse(g.point("huge", 0.2))
		g.Hold(engine.MouseLeft)
		g.Wait(1)
		g.MoveMouse(mgl32.Vec2{screenWidth, 0})
		g.Wait(1)
		want(t, "the largest int", huge, math.MaxInt)
	})
}

func TestChoice(t *testing.T) {
	index, none := 9, 0
	play(t, func(g *game) {
		g.Panel("menu", ui.PanelConfig{}, func() {
			g.Choice("", &index, "Low", "Medium", "High")
			g.note("choice")
			g.Choice("Empty", &none)
		})
	}, func(g *game) {
		step := func(what string, wanted int) { t.Helper(); want(t, what, index, wanted) }
		step("out of range and untouched", 9)
		g.tap(engine.KeyRight)
		step("from out of range", 0)
		g.tap(engine.KeyLeft)
		step("round the start", 2)
		g.tap(engine.GamepadA)
		step("round the end", 0)
		g.clickAt(g.point("choice", 0.95))
		step("the right arrow", 1)
		g.clickAt(g.point("choice", 0.05))
		step("the left arrow", 0)
		g.RightToLeft = true
		g.Wait(2)
		g.clickAt(g.point("choice", 0.05))
		g.tap(engine.KeyLeft)
		step("leftwards twice, mirrored", 2)
		g.tap(engine.KeyDown, engine.KeyRight, engine.KeyEnter)
		want(t, "no options", none, 0)
	})
}

func TestRebinding(t *testing.T) {
	jump := action.Button{engine.KeySpace, engine.GamepadA}
	backs := 0
	play(t, func(g *game) {
		g.Panel("keys", ui.PanelConfig{}, func() {
			jump.Rebind(g.KeyButton("Jump", jump...))
			g.note("jump")
			g.button("other")
			if g.Back() {
				backs++
			}
		})
	}, func(g *game) {
		wantKeys := func(what string, keys ...engine.Key) {
			t.Helper()
			want(t, what, [2]engine.Key(jump), [2]engine.Key(keys))
		}
		g.tap(engine.KeyEnter, engine.KeyJ, engine.KeyK)
		wantKeys("a letter", engine.GamepadA, engine.KeyJ)
		g.tap(engine.GamepadA, engine.GamepadB)
		wantKeys("the button that goes back", engine.KeyJ, engine.GamepadB)
		g.tap(engine.KeyEnter)
		g.Hold(engine.KeyDown)
		g.Wait(40)
		g.Release(engine.KeyDown)
		wantKeys("a key that moves the focus", engine.GamepadB, engine.KeyDown)
		g.wantFocus("jump")
		g.click("jump")
		g.click("jump")
		g.tap(engine.KeyK)
		wantKeys("a click on the button itself", engine.GamepadB, engine.MouseLeft)

		g.tap(engine.KeyEnter, engine.KeyEscape, engine.KeyK)
		g.tap(engine.GamepadA)
		g.Wait(5 * 60)
		g.tap(engine.KeyK)
		wantKeys("after cancelling", engine.GamepadB, engine.MouseLeft)
		want(t, "going back", backs, 0)
		want(t, "the game's keys", len(g.pressed), 1)
		want(t, "its Ks, in frames and in steps", g.pressed[engine.KeyK], 8)
	})
}
