package ui_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/engine/ui"
	"github.com/scoria/scoria/render/canvas"
)

// typeKeys sends words such as "ctrl+A", and text between quotes, all within one frame.
func (g *game) typeKeys(script string) {
	modifiers := map[string]engine.Key{"ctrl": engine.KeyLeftControl, "shift": engine.KeyRightShift, "cmd": engine.KeyLeftSuper, "alt": engine.KeyRightAlt}
	for i, part := range strings.Split(script, "'") {
		if i%2 == 1 {
			g.Type(part)
			continue
		}
		for word := range strings.FieldsSeq(part) {
			var chord []engine.Key
			for name := range strings.SplitSeq(word, "+") {
				k, err := engine.ParseKey(name)
				if err != nil {
					k = modifiers[name]
				}
				g.Hold(k)
				chord = append(chord, k)
			}
			for _, k := range chord {
				g.Release(k)
			}
		}
	}
	g.Wait(1)
}

func TestEditingText(t *testing.T) {
	text := ""
	play(t, func(g *game) {
		g.Panel("form", ui.PanelConfig{}, func() {
			before := text
			if changed, _ := g.TextField("Name", &text); changed != (text != before) {
				t.Errorf("from %q to %q, it reports a change: %v", before, text, changed)
			}
		})
	}, func(g *game) {
		for _, k := range []struct{ start, keys, want string }{
			{"", "'helo' Left 'l' End '!'", "hello!"},
			{"ab", "Backspace 'c' Backspace Backspace Backspace 'd'", "d"},
			{"abc", "Home Delete Right Delete Delete", "b"},
			{"abc", "shift+Left shift+Left 'X'", "aX"},
			{"abc", "shift+Home Left '<' shift+End Right '>'", "<abc>"},
			{"one two, three", "ctrl+Left ctrl+Left '_' ctrl+Right '_'", "one _two_, three"},
			{"one two  ", "ctrl+Backspace Home ctrl+Delete", " "},
			{"abc", "ctrl+A ctrl+C End '-' cmd+V", "abc-abc"},
			{"abc", "shift+Left ctrl+X Home ctrl+C ctrl+V", "cab"},
			{"abc", "ctrl+alt+A 'ą' Space ' '", "abcą "},
			{"ae\u0301🇳🇴👩‍👩‍👧", "Backspace Left Backspace", "a🇳🇴"},
			{"אבג", "Right '-' Home Left '+'", "א+ב-ג"},
			{"a\xffb", "Left Backspace", "ab"},
		} {
			text = k.start
			g.typeKeys("End " + k.keys)
			want(t, k.start+" after "+k.keys, text, k.want)
		}
		for pasted, wanted := range map[string]string{
			"two\r\nlines\tand\x00 more\n": "two lines and more",
			"":                             "kept",
			strings.Repeat("x", 4097):      "kept",
		} {
			text = "kept"
			g.App.SetClipboard(pasted)
			g.typeKeys("ctrl+A ctrl+V")
			want(t, "after pasting", text, wanted)
		}
		text = "abc"
		g.typeKeys("End")
		text = "éé"
		g.typeKeys("'!'")
		want(t, "after the game put a letter round the caret", text, "é!é")
		want(t, "what reached the game", len(g.pressed)+len(g.typed), 0)
	})
}

func TestSelectingWithTheMouse(t *testing.T) {
	text := "one two three"
	play(t, func(g *game) {
		g.Panel("form", ui.PanelConfig{}, func() {
			g.button("first")
			g.TextField("", &text)
			g.note("field")
		})
	}, func(g *game) {
		const inset = 10
		after := func(prefix string) mgl32.Vec2 {
			return g.point("field", 0).Add(mgl32.Vec2{inset + canvas.TextStyle{}.Measure(prefix)[0], 0})
		}
		selected := func() string {
			g.App.SetClipboard("")
			g.typeKeys("ctrl+C")
			return g.App.Clipboard()
		}
		g.MoveMouse(after("one t"))
		g.Hold(engine.MouseLeft)
		g.Wait(1)
		g.MoveMouse(after("on"))
		g.Wait(1)
		g.Release(engine.MouseLeft)
		want(t, "a drag", selected(), "e t")
		g.Hold(engine.KeyLeftShift)
		g.clickAt(after("one two thr"))
		g.Release(engine.KeyLeftShift)
		want(t, "a click with Shift", selected(), "wo thr")
		g.clickAt(after("one tw"))
		want(t, "a click", selected(), "")
		g.clickAt(after("one tw"))
		want(t, "a double click", selected(), "two")

		text = strings.Repeat("long ", 20) + "end"
		g.typeKeys("End")
		g.clickAt(g.point("field", 0.99))
		g.typeKeys("'!'")
		want(t, "a click at the right of a text that has scrolled", strings.HasSuffix(text, "end!"), true)
	})
}

func TestTypingAheadThroughAForm(t *testing.T) {
	var first, second, sent string
	play(t, func(g *game) {
		g.Panel("form", ui.PanelConfig{}, func() {
			g.TextField("Name", &first)
			if _, entered := g.TextField("Name", &second); entered {
				sent = first + " " + second
			}
		})
	}, func(g *game) {
		g.typeKeys("'Ada' Tab 'Lovelace' Enter '?' Up '!'")
		g.Wait(3)
		want(t, "what was sent", sent, "Ada Lovelace")
		want(t, "the fields", first+second, "Ada!Lovelace?")
	})
}

func TestAChatBoxHasTheKeyboardOnlyWhileTyping(t *testing.T) {
	var line, sent string
	play(t, func(g *game) {
		g.Panel("chat", ui.PanelConfig{Anchor: ui.BottomLeft, NoFocus: true}, func() {
			if g.pressed[engine.KeyT] > 0 {
				clear(g.pressed)
				g.Focus()
			}
			if _, entered := g.TextField("", &line); entered {
				sent, line = line, ""
			}
			g.note("chat")
		})
	}, func(g *game) {
		g.tap(engine.KeyT)
		g.Hold(engine.KeyW)
		g.Type("w")
		g.tap(engine.KeyDown, engine.KeyF5, engine.GamepadA, engine.KeyEnter)
		want(t, "what was sent", sent, "w")
		want(t, "the walk, with W still down", g.walked, mgl32.Vec2{})
		want(t, "the game's keys", len(g.pressed), 2)
		want(t, "F5 and A", g.pressed[engine.KeyF5]+g.pressed[engine.GamepadA], 4)
		g.wantFocus("")

		for _, leave := range []func(){func() { g.tap(engine.KeyEscape) }, func() { g.clickAt(mgl32.Vec2{300, 10}) }} {
			g.click("chat")
			g.wantFocus("chat")
			leave()
			g.wantFocus("")
		}
		g.typeKeys("D 'd'")
		want(t, "the line", line, "")
		want(t, "the game's text, in frames and in steps", g.typed, "dd")
		want(t, "its Escapes", g.pressed[engine.KeyEscape], 0)
	})
}
